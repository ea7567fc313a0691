# Colour decides the bin. Nobody says so, and one verdict in ten is wrong.
episodes: 20
objects:
  - count: 3
    colour: [red, green, blue, yellow]
    shape: [cube, cylinder]
    size: [small, large]
say:
  - {who: operator, text: "Sort the blocks into the bins."}
goal:
  - {when: {colour: red}, to: left_bin}
  - {when: {colour: green}, to: middle_bin}
  - {when: {colour: [blue, yellow]}, to: right_bin}
feedback: {accuracy: 0.9}
