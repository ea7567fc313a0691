# A hidden property decides the bin, and only the pad's light shows it: learn to test first.
episodes: 30
objects:
  - count: 3
    colour: [red, green, blue, yellow]
    shape: [cube, cylinder]
    hidden: {active: [true, false]}
signals:
  - {place: pad, name: light, when: {active: true}}
say:
  - {who: operator, text: "Sort the blocks into the bins."}
goal:
  - {when: {active: true}, to: left_bin}
  - {when: {active: false}, to: right_bin}
