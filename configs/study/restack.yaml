# After some practice with three blocks, the same job comes every day in other colours: two stacks
# of three are to be made into one tower, in a set order.
scene: workshop
episodes: 12
time_limit: 120
objects:
  - &block {name: a, colour: &colours [red, green, blue, yellow, orange, purple, pink], stacks: random}
  - {<<: *block, name: b}
  - {<<: *block, name: c}
say: ["Build a tower of {a}, {b} and {c}, from bottom to top."]
goal: [{when: b, on_top_of: a}, {when: c, on_top_of: b}, {when: a, to: anywhere}]
feedback: null
phases:
  - from_episode: 6
    objects:
      - {name: b, colour: *colours}
      - {name: d, colour: *colours, on_top_of: b}
      - {name: f, colour: *colours, on_top_of: d}
      - {name: c, colour: *colours}
      - {name: a, colour: *colours, on_top_of: c}
      - {name: e, colour: *colours, on_top_of: a}
    say: ["Build a tower of {a}, {b}, {c}, {d}, {e} and {f}, from bottom to top."]
    goal:
      - {when: b, on_top_of: a}
      - {when: c, on_top_of: b}
      - {when: d, on_top_of: c}
      - {when: e, on_top_of: d}
      - {when: f, on_top_of: e}
      - {when: a, to: anywhere}
