# As sorting, but shape decides the bin.
episodes: 20
objects:
  - count: 3
    colour: [red, green, blue, yellow]
    shape: [cube, cylinder]
    size: [small, large]
say:
  - {who: operator, text: "Sort the blocks into the bins."}
goal:
  - {when: {shape: cube}, to: left_bin}
  - {when: {shape: cylinder}, to: right_bin}
feedback: {accuracy: 0.9}
