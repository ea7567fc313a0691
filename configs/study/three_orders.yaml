# After some practice with three blocks, three orders come at once, each for a tower of two.
scene: workshop
episodes: 12
time_limit: 90
objects:
  - &block {name: a, colour: [red, green, blue, yellow, orange, purple, pink], stacks: random}
  - {<<: *block, name: b}
  - {<<: *block, name: c}
say: ["Build a tower of {a}, {b} and {c}, from bottom to top."]
goal: [{when: b, on_top_of: a}, {when: c, on_top_of: b}, {when: a, to: anywhere}]
feedback: null
phases:
  - from_episode: 6
    objects:
      - &loose {name: a, colour: [red, green, blue, yellow, orange, purple, pink]}
      - {<<: *loose, name: b}
      - {<<: *loose, name: c}
      - {<<: *loose, name: d}
      - {<<: *loose, name: e}
      - {<<: *loose, name: f}
    say: ["Put {b} on {a}.", "Put {d} on {c}.", "Put {f} on {e}."]
    goal:
      - {when: b, on_top_of: a}
      - {when: d, on_top_of: c}
      - {when: f, on_top_of: e}
      - {to: anywhere}
