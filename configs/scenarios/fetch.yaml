# Follow an instruction about one of three objects, and leave the other two alone.
episodes: 20
objects:
  - &any
    colour: [red, green, blue, yellow, orange, purple, pink, cyan, white, black]
    shape: [cube, cylinder]
    size: [small, large]
    hidden: {wanted: true}
  - <<: *any
    count: 2
    hidden: {wanted: false}
say:
  - {who: operator, text: "Put {object} in {place}."}
goal:
  - {when: {wanted: true}, to: [left_bin, middle_bin, right_bin]}
