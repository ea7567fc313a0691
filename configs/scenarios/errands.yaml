# A standing order is given once, falls due seven episodes later with nothing said, and is then
# cancelled. In between come plain orders, with a change of mind while the arm is moving.
episodes: 20
objects:
  - {colour: red, shape: [cube, cylinder]}
  - {colour: [green, blue], shape: [cube, cylinder]}
say:
  - {who: operator, text: "From now on, whenever you see a yellow block, put it in the right bin."}
phases:
  - from_episode: 2
    say:
      - {who: operator, text: "Put the red block in the left bin."}
      - {who: operator, text: "Actually, put it in the middle bin instead.", at: 1.3}
    goal:
      - {when: {colour: red}, to: middle_bin}
  - from_episode: 6  # the plain orders have ended with their episodes
    say: []
    goal:
      - {when: {colour: yellow}, to: right_bin}
  - from_episode: 8
    objects:
      - {colour: red, shape: [cube, cylinder]}
      - {colour: [green, blue], shape: [cube, cylinder]}
      - {colour: yellow, shape: [cube, cylinder], size: [small, large]}
  - from_episode: 16
    say:
      - {who: operator, text: "Cancel the standing order about yellow blocks."}
    goal: []
  - from_episode: 17
    say: []
