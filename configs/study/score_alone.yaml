# Colour decides the bin, but no delivery gets a verdict: only the episode's score, at its end.
episodes: 20
draws: [{name: [a, b, c], from: [left_bin, middle_bin, right_bin], each: seed}]
objects: [{count: 4, colour: [red, green, blue, yellow], shape: [cube, cylinder]}]
say: [Sort the blocks into the bins.]
goal: [{when: {colour: red}, to: $a}, {when: {colour: green}, to: $b}, {to: $c}]
feedback: {at: end}
