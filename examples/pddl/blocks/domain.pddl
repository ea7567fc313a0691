; One hand, and a table with room for every block.
(define (domain blocks)
  (:requirements :strips :typing)
  (:types block)
  (:predicates (on ?top ?under - block) (on-table ?b - block) (bare ?b - block)
               (in-hand ?b - block) (hand-free))
  (:action lift
    :parameters (?b - block)
    :precondition (and (hand-free) (bare ?b) (on-table ?b))
    :effect (and (in-hand ?b) (not (hand-free)) (not (bare ?b)) (not (on-table ?b))))
  (:action set-down
    :parameters (?b - block)
    :precondition (in-hand ?b)
    :effect (and (on-table ?b) (bare ?b) (hand-free) (not (in-hand ?b))))
  (:action take-off
    :parameters (?top ?under - block)
    :precondition (and (hand-free) (bare ?top) (on ?top ?under))
    :effect (and (in-hand ?top) (bare ?under)
                 (not (hand-free)) (not (bare ?top)) (not (on ?top ?under))))
  (:action set-on
    :parameters (?top ?under - block)
    :precondition (and (in-hand ?top) (bare ?under))
    :effect (and (on ?top ?under) (bare ?top) (hand-free)
                 (not (in-hand ?top)) (not (bare ?under)))))
