# Four blocks start in random stacks. Build the tower that is asked for, in few moves.
scene: workshop
episodes: 15
time_limit: 90
objects:
  - &block {name: a, colour: [red, green, blue, yellow, orange, purple], stacks: random}
  - {<<: *block, name: b}
  - {<<: *block, name: c}
  - {<<: *block, name: d}
say: ["Build a tower of {a}, {b}, {c} and {d}, from bottom to top."]
goal:
  - {when: b, on_top_of: a}
  - {when: c, on_top_of: b}
  - {when: d, on_top_of: c}
  - {when: a, to: anywhere}
feedback: null
