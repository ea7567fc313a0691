# As sorting, but every colour's bin changes at episode 21, with no warning.
episodes: 40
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
phases:
  - from_episode: 21
    goal:
      - {when: {colour: red}, to: middle_bin}
      - {when: {colour: green}, to: right_bin}
      - {when: {colour: [blue, yellow]}, to: left_bin}
