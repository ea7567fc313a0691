(define (problem upside-down) (:domain blocks)
  (:objects a b c - block)
  (:init (hand-free) (bare a) (on a b) (on b c) (on-table c))
  (:goal (and (on c b) (on b a))))
