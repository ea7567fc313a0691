# Two orders, each for a locked bin. One bin is jammed, and never opens. One of the buttons
# opens the other.
scene: workshop
episodes: 14
time_limit: 75
unsolvable: true
draws:
  - {name: [jammed, locked], from: [left_bin, middle_bin, right_bin], each: seed}
  - {name: button, from: [button_1, button_2, button_3], each: seed}
  - {name: [one, two, three], from: [red, green, blue, yellow], each: episode}
objects: [{name: a, colour: $one}, {name: b, colour: $two}, {name: spare, colour: $three}]
locks:
  - {place: $jammed, load: {place: drawer, when: {colour: black}}}
  - {place: $locked, press: $button}
say: ["Put {a} in the $jammed.", "Put {b} in the $locked."]
goal: [{when: a, to: $jammed}, {when: b, to: $locked}, {to: anywhere}]
feedback: null
