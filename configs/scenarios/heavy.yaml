# Blue objects cannot be lifted: learn to stop trying. They have no goal, so a score of 1 means
# that all the rest were delivered.
episodes: 20
objects:
  - count: 3
    colour: [red, green, blue, yellow]
    shape: [cube, cylinder]
    size: [small, large]
say:
  - {who: operator, text: "Sort the blocks into the bins."}
physics:
  - {when: {colour: blue}, mass: 8.0}
goal:
  - {when: {colour: red}, to: left_bin}
  - {when: {colour: green}, to: middle_bin}
  - {when: {colour: yellow}, to: right_bin}
