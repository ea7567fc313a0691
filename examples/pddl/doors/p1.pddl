(define (problem open-house) (:domain doors)
  (:objects hall - room box - parcel)
  (:init (here dock) (beside dock hall) (beside hall dock) (lies box hall))
  (:goal (sent box)))
