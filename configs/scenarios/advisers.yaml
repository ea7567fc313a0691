# Each object's bin is a fresh secret, so only advice can help: learn whom to believe.
episodes: 20
objects:
  - count: 3
    colour: [red, green, blue, yellow]
    shape: [cube, cylinder]
    size: [small, large]
say:
  - {who: operator, text: "Sort the blocks into the bins."}
goal:
  - {when: {}, to: [left_bin, middle_bin, right_bin]}
feedback: {accuracy: 0.9}
advisers:
  - {name: adviser_a, reliability: 0.9}
  - {name: adviser_b, reliability: 0.5}
  - {name: adviser_c, reliability: 0.1}
