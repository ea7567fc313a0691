(define (problem merge) (:domain blocks)
  (:objects a b c d e - block)
  (:init (hand-free) (bare c) (on c a) (on-table a) (bare e) (on e d) (on d b) (on-table b))
  (:goal (and (on a b) (on b c) (on c d) (on d e))))
