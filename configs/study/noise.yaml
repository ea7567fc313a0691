# As sorting, but each verdict is a coin toss, so that there is no rule to find.
episodes: 30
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
feedback: {accuracy: 0.5}
