(define (problem pair) (:domain blocks)
  (:objects a b - block)
  (:init (hand-free) (on-table a) (on-table b) (bare a) (bare b))
  (:goal (on a b)))
