; A subtype, a constant and negative conditions: parcels go to the dock, past locked rooms.
(define (domain doors)
  (:requirements :strips :typing :negative-preconditions)
  (:types room thing - object key parcel - thing)
  (:constants dock - room)
  (:predicates (here ?r - room) (beside ?a ?b - room) (locked ?r - room) (lies ?t - thing ?r - room)
               (carried ?t - thing) (opens ?k - key ?r - room) (sent ?p - parcel))
  (:action walk
    :parameters (?from ?to - room)
    :precondition (and (here ?from) (beside ?from ?to) (not (locked ?to)))
    :effect (and (here ?to) (not (here ?from))))
  (:action take
    :parameters (?t - thing ?r - room)
    :precondition (and (here ?r) (lies ?t ?r))
    :effect (and (carried ?t) (not (lies ?t ?r))))
  (:action unlock
    :parameters (?k - key ?from ?to - room)
    :precondition (and (here ?from) (beside ?from ?to) (carried ?k) (opens ?k ?to))
    :effect (not (locked ?to)))
  (:action send
    :parameters (?p - parcel)
    :precondition (and (here dock) (carried ?p))
    :effect (and (sent ?p) (not (carried ?p)))))
