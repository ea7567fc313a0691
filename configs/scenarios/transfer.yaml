# Each object goes to the bin of its own colour. At episode 16 all the colours are new.
episodes: 20
objects:
  - {count: 3, colour: [red, green, blue], shape: [cube, cylinder], size: [small, large]}
paint: {left_bin: red, middle_bin: green, right_bin: blue}
say:
  - {who: operator, text: "Sort the blocks into the bins."}
goal:
  - {when: {colour: red}, to: left_bin}
  - {when: {colour: green}, to: middle_bin}
  - {when: {colour: blue}, to: right_bin}
feedback: {accuracy: 0.9}
phases:
  - from_episode: 16
    objects:
      - {count: 3, colour: [yellow, purple, cyan], shape: [cube, cylinder], size: [small, large]}
    paint: {left_bin: purple, middle_bin: cyan, right_bin: yellow}
    goal:
      - {when: {colour: purple}, to: left_bin}
      - {when: {colour: cyan}, to: middle_bin}
      - {when: {colour: yellow}, to: right_bin}
