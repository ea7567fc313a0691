# As sorting, but shape decides the bin:  aci run scenario=examples/scenarios/shape_decides.yaml
objects:
  - count: 3
    colour: [red, green, blue, yellow]
    shape: [cube, cylinder]
    size: [small, large]
say:
  - {who: operator, text: "Sort the blocks into the bins."}
goal:
  - {when: {shape: cube}, to: right_bin}
  - {when: {shape: cylinder}, to: left_bin}
feedback: {accuracy: 0.9}
