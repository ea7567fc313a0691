# Your own scene and object:
#   aci check examples/mesh_scene/tidy.yaml
#   aci run scenario=examples/mesh_scene/tidy.yaml
scene: workbench.usda
episodes: 3
objects:
  - {usd: jar.usda, label: jar}
  - {colour: blue}
physics:
  - {when: {label: jar}, mass: 0.15}
say:
  - {who: operator, text: "Put {object} in {place}."}
goal:
  - {when: {label: jar}, to: crate}
  - {when: {colour: blue}, to: tray}
