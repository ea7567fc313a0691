# One part in five is faulty, and only the pad's light shows it. A quiet shift leaves time to test
# every part; in a rush there is only time to pack them. Nothing says which shift it is.
episodes: 30
draws: [{name: [sound, faulty], from: [left_bin, middle_bin, right_bin], each: seed}]
objects:
  - {count: 5, colour: [red, blue], hidden: {fault: [true, false, false, false, false]}}
signals: [{place: pad, name: light, when: {fault: true}}]
say: [Sort the blocks into the bins.]
goal: [{when: {fault: true}, to: $faulty}, {to: $sound}]
phases:
  - {from_episode: 9, time_limit: 25}
  - {from_episode: 21, time_limit: 60}
