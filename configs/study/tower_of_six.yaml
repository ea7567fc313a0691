# As `tower`, with six blocks: for a brain that has only ever built with four.
scene: workshop
episodes: 2
time_limit: 120
objects:
  - &block {name: a, colour: [red, green, blue, yellow, orange, purple], stacks: random}
  - {<<: *block, name: b}
  - {<<: *block, name: c}
  - {<<: *block, name: d}
  - {<<: *block, name: e}
  - {<<: *block, name: f}
say: ["Build a tower of {a}, {b}, {c}, {d}, {e} and {f}, from bottom to top."]
goal:
  - {when: b, on_top_of: a}
  - {when: c, on_top_of: b}
  - {when: d, on_top_of: c}
  - {when: e, on_top_of: d}
  - {when: f, on_top_of: e}
  - {when: a, to: anywhere}
feedback: null
