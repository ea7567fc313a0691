# As sorting, but it takes two attributes to tell the bin.
episodes: 20
objects:
  - count: 3
    colour: [red, green, blue, yellow]
    shape: [cube, cylinder]
    size: [small, large]
say:
  - {who: operator, text: "Sort the blocks into the bins."}
goal:
  - {when: {size: large, colour: red}, to: left_bin}
  - {when: {}, to: right_bin}
feedback: {accuracy: 0.9}
