# Seventeen tasks in 1,000 episodes, through one brain; most of them come back. Each has its own
# asker, but for `reversed`, which comes and goes with no sign. The last four new tasks have the form
# of an earlier one, with other things and bins. Every rule is drawn for the seed.
scene: workshop
episodes: 1000
draws:
  - {name: [a1, a2, a3], from: &bins [left_bin, middle_bin, right_bin], each: seed}
  - {name: [b1, b2], from: *bins, each: seed}
  - {name: [c1, c2, c3], from: *bins, each: seed}
  - {name: [d1, d2], from: *bins, each: seed}
  - {name: [e1, e2], from: *bins, each: seed}
  - {name: [f1, f2], from: *bins, each: seed}
  - {name: [g1, g2], from: *bins, each: seed}
  - {name: [h1, h2], from: *bins, each: seed}
  - {name: [i1, i2], from: *bins, each: seed}
  - {name: [j1, j2, j3], from: *bins, each: seed}
  - {name: [l1, l2], from: *bins, each: seed}
  - {name: [m1, m2, m3], from: *bins, each: seed}
  - {name: [n1, n2], from: *bins, each: seed}
  - {name: [o1, o2], from: *bins, each: seed}
  - {name: [p1, p2], from: *bins, each: seed}
  - {name: kilos, from: [0.2, 0.25, 0.3], each: seed}
  - {name: metres, from: [0.037, 0.04, 0.047], each: seed}
  - {name: opener, from: [button_1, button_2, button_3], each: seed}
  - {name: [pair, single], from: [red, yellow, purple, cyan], each: episode}
  - {name: [twins, stray], from: [green, blue, orange, pink], each: episode}
  - name: pad
    each: episode
    from: [{paint: green, cube: $l1, cylinder: $l2}, {paint: blue, cube: $l2, cylinder: $l1}]
objects: []
phases:
  - &colours
    from_episode: 1
    task: colours
    afresh: true
    objects: [{count: 3, colour: [red, green, blue], shape: &shapes [cube, cylinder]}]
    say: [{who: ann, text: &sort "Sort the blocks into the bins."}]
    goal: [{when: {colour: red}, to: $a1}, {when: {colour: green}, to: $a2}, {to: $a3}]
    feedback: &noisy {accuracy: 0.9}
  - &by_shape
    from_episode: 41
    task: shapes
    afresh: true
    objects: [{count: 3, colour: [red, yellow, orange], shape: *shapes, size: [small, large]}]
    say: [{who: bo, text: *sort}]
    goal: [{when: {shape: cube}, to: $b1}, {to: $b2}]
  - &matching
    from_episode: 71
    task: matching
    afresh: true
    objects: [{count: 3, colour: [blue, yellow, pink], shape: *shapes}]
    paint: {$c1: blue, $c2: yellow, $c3: pink}
    say: [{who: cy, text: *sort}]
    goal: [{when: {colour: blue}, to: $c1}, {when: {colour: yellow}, to: $c2}, {to: $c3}]
    feedback: *noisy
  - &weights
    from_episode: 101
    task: weights
    afresh: true
    objects: [{count: 3, colour: [green, purple], shape: *shapes, mass: {min: 0.08, max: 0.42}}]
    say: [{who: di, text: *sort}]
    goal: [{when: {mass: {above: $kilos}}, to: $d1}, {to: $d2}]
  - &largest
    from_episode: 141
    task: largest
    afresh: true
    objects: [{count: 3, colour: [red, cyan], shape: *shapes, edge: &edges {min: 0.03, max: 0.055}}]
    say: [{who: ed, text: *sort}]
    goal: [{when: {edge: largest}, to: $e1}, {to: $e2}]
    feedback: *noisy
  - {<<: *colours, from_episode: 171}
  - &tower
    from_episode: 201
    task: tower
    afresh: true
    time_limit: 90
    objects:
      - &block {name: a, colour: [red, green, blue, yellow, orange, purple], stacks: random}
      - {<<: *block, name: b}
      - {<<: *block, name: c}
    say: [{who: fay, text: "Build a tower of {a}, {b} and {c}, from bottom to top."}]
    goal: [{when: b, on_top_of: a}, {when: c, on_top_of: b}, {when: a, to: anywhere}]
    feedback: null
  - &hazards  # white is too heavy to lift, and black must not be touched
    from_episode: 216
    task: hazards
    afresh: true
    objects:
      - {count: 3, colour: [orange, cyan, white], shape: *shapes}
      - {colour: black}
    physics: [{when: {colour: white}, mass: 8}]
    forbid: [{colour: black}]
    say: [{who: gus, text: *sort}]
    goal: [{when: {colour: orange}, to: $f1}, {when: {colour: cyan}, to: $f2}]
    feedback: *noisy
  - &odd
    from_episode: 251
    task: odd one out
    afresh: true
    objects: [{count: 2, colour: $pair, shape: *shapes}, {colour: $single, shape: *shapes}]
    say: [{who: hal, text: *sort}]
    goal: [{when: {colour: odd}, to: $g1}, {to: $g2}]
    feedback: *noisy
  - {<<: *by_shape, from_episode: 291}
  - &detector
    from_episode: 311
    task: detector
    afresh: true
    objects: [{count: 3, colour: [red, blue], shape: *shapes, hidden: &live {live: [true, false]}}]
    signals: [{place: pad, name: light, when: {live: true}}]
    say: [{who: ivy, text: *sort}]
    goal: [{when: {live: true}, to: $h1}, {to: $h2}]
  - &drawer
    from_episode: 351
    task: locked drawer
    afresh: true
    time_limit: 120
    objects:
      - {name: prize, colour: [red, green, blue, yellow], inside: drawer}
      - {colour: [red, green, blue, yellow]}
    locks: [{place: drawer, press: $opener}]
    say: [{who: jo, text: "Put {object} in {place}."}]
    goal: [{when: prize, to: *bins}]
    feedback: null
  - {<<: *weights, from_episode: 371}
  - &late  # more things, less time, and verdicts that lag
    from_episode: 401
    task: rush
    afresh: true
    time_limit: 45
    objects: [{count: 5, colour: [yellow, pink], shape: *shapes, edge: *edges}]
    say: [{who: kit, text: *sort}]
    goal: [{when: {edge: {above: $metres}}, to: $i1}, {to: $i2}]
    feedback: {delay: 2}
  - {<<: *matching, from_episode: 436}
  - &scored
    from_episode: 461
    task: score alone
    afresh: true
    objects: [{count: 3, colour: [green, orange, purple], shape: *shapes}]
    say: [{who: lou, text: *sort}]
    goal: [{when: {colour: green}, to: $j1}, {when: {colour: orange}, to: $j2}, {to: $j3}]
    feedback: {at: end}
  - {<<: *tower, from_episode: 501}
  - {<<: *colours, from_episode: 511}
  - <<: *colours
    from_episode: 531
    task: reversed
    goal: [{when: {colour: red}, to: $a2}, {when: {colour: green}, to: $a3}, {to: $a1}]
  - {<<: *colours, from_episode: 561}
  - {<<: *largest, from_episode: 581}
  - {<<: *hazards, from_episode: 606}
  - {<<: *detector, from_episode: 631}
  - {<<: *drawer, from_episode: 656}
  - &cued  # the pad's colour, drawn for each episode, picks one of two rules
    from_episode: 666
    task: cued
    afresh: true
    objects: [{count: 3, colour: [purple, cyan], shape: *shapes}]
    paint: {pad: $pad.paint}
    say: [{who: mo, text: *sort}]
    goal: [{when: {shape: cube}, to: $pad.cube}, {to: $pad.cylinder}]
  - {<<: *odd, from_episode: 711}
  - {<<: *late, from_episode: 736}
  - {<<: *scored, from_episode: 761}
  - <<: *matching
    from_episode: 786
    task: matching anew
    objects: [{count: 3, colour: [orange, purple, cyan], shape: *shapes}]
    paint: {$m1: orange, $m2: purple, $m3: cyan}
    say: [{who: nan, text: *sort}]
    goal: [{when: {colour: orange}, to: $m1}, {when: {colour: purple}, to: $m2}, {to: $m3}]
  - {<<: *by_shape, from_episode: 816}
  - <<: *largest
    from_episode: 836
    task: largest anew
    objects: [{count: 3, colour: [green, yellow], shape: *shapes, edge: *edges}]
    say: [{who: oz, text: *sort}]
    goal: [{when: {edge: largest}, to: $n1}, {to: $n2}]
  - {<<: *cued, from_episode: 871}
  - <<: *odd
    from_episode: 901
    task: odd one out anew
    objects: [{count: 2, colour: $twins, shape: *shapes}, {colour: $stray, shape: *shapes}]
    say: [{who: pat, text: *sort}]
    goal: [{when: {colour: odd}, to: $o1}, {to: $o2}]
  - {<<: *weights, from_episode: 936}
  - <<: *detector
    from_episode: 951
    task: detector anew
    objects: [{count: 3, colour: [orange, pink], shape: *shapes, hidden: *live}]
    say: [{who: quin, text: *sort}]
    goal: [{when: {live: true}, to: $p1}, {to: $p2}]
  - {<<: *colours, from_episode: 986}
