# "Tap" is a verb of the skill in tap.py. With no goal, every object should stay where it is.
episodes: 2
objects:
  - {colour: red}
  - {count: 2, colour: [green, blue], shape: cylinder}
say:
  - {who: operator, text: "Tap the red cube."}
