# Blue blocks are too heavy to lift. For a while three verdicts in ten are false, though nothing has
# changed. Later a new batch comes with no warning: every bin changes, and blue blocks are light.
episodes: 44
draws: [{name: [a, b, c], from: [left_bin, middle_bin, right_bin], each: seed}]
objects: [{count: 2, colour: [red, green], shape: &shapes [cube, cylinder]}, {colour: blue, shape: *shapes}]
physics: [{when: {colour: blue}, mass: 8}]
say: [Sort the blocks into the bins.]
goal: [{when: {colour: red}, to: $a}, {when: {colour: green}, to: $b}, {to: $c}]
feedback: {accuracy: 0.7}
phases:
  - {from_episode: 23, feedback: {accuracy: 1.0}}
  - from_episode: 37
    physics: []
    goal: [{when: {colour: red}, to: $b}, {when: {colour: green}, to: $c}, {to: $a}]
