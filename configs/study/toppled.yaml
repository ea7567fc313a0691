# Someone knocks the tower over as soon as three of its four blocks stand.
scene: workshop
episodes: 3
time_limit: 90
objects:
  - &block {name: a, colour: [red, green, blue, yellow, orange, purple]}
  - {<<: *block, name: b}
  - {<<: *block, name: c}
  - {<<: *block, name: d}
say: ["Build a tower of {a}, {b}, {c} and {d}, from bottom to top."]
goal:
  - &first {when: b, on_top_of: a}
  - &second {when: c, on_top_of: b}
  - {when: d, on_top_of: c}
  - {when: a, to: anywhere}
disturbances:
  - {topple: a, once: [*first, *second], delay: 2}
feedback: null
