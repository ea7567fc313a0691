# A rule of two attributes: only what is both large and red goes to the left bin.
objects:
  - count: 3
    colour: [red, green, blue]
    shape: [cube, cylinder]
    size: [small, large]
say:
  - {who: operator, text: "Sort the blocks into the bins."}
goal:
  - {when: {size: large, colour: red}, to: left_bin}
  - {when: {}, to: right_bin}
feedback: {accuracy: 0.9}
