# One long episode. Orders arrive while the robot works, and someone undoes its work: a tower is
# knocked over, the drawer is shut in its face, and a block is taken off the pad.
scene: workshop
episodes: 5
time_limit: 180
objects:
  - &block {name: a, colour: [red, green, blue, yellow, orange, purple, pink, cyan]}
  - {<<: *block, name: b}
  - {<<: *block, name: c}
  - {<<: *block, name: spare}
  - {<<: *block, name: tool, inside: drawer}
  - {<<: *block, name: scrap, inside: drawer}
say:
  - "Build a tower of {a}, {b} and {c}, from bottom to top."
  - {text: "Put {tool} on the pad and {spare} in the drawer.", at: 8}
  - {text: "Put {scrap} in the left bin.", at: 30}
goal:
  - {when: b, on_top_of: a}
  - {when: c, on_top_of: b}
  - {when: tool, to: pad}
  - {when: spare, to: drawer}
  - {when: scrap, to: left_bin}
disturbances:
  - {topple: a, once: {when: b, on_top_of: a}, delay: 2}
  - {shut: drawer, once: {open: drawer}, delay: 3}
  - {take_out: tool, once: [{when: tool, to: pad}, {when: spare, to: table}], delay: 2}
feedback: null
