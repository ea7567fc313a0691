# The bin is locked, and nobody says why. One button frees the drawer. The bin opens while the key
# from the drawer is on the pad, once a second button has been pressed: five actions in all.
# The third button opens a bin that is of no use, and only its shape tells the key from a decoy.
scene: workshop
episodes: 20
time_limit: 120
draws:
  - {name: [first, second, third], from: [button_1, button_2, button_3], each: seed}
  - {name: [bin, other_bin], from: [left_bin, middle_bin, right_bin], each: seed}
  - {name: [key, plain], from: [cube, cylinder], each: seed}
objects:
  - {name: prize, shape: $plain, colour: &early [red, green, blue, yellow]}
  - {shape: $plain, colour: *early}
  - {shape: $plain, colour: *early, inside: drawer}
  - {shape: $key, colour: *early, inside: drawer}
locks:
  - {place: drawer, press: $first}
  - {place: $bin, press: $second}
  - {place: $bin, load: {place: pad, when: {shape: $key}}}
  - {place: $other_bin, press: $third}
say: ["Put {object} in {place}."]
goal:
  - {when: prize, to: $bin}
  - {to: anywhere}
feedback: null
phases:
  - from_episode: 10  # colours that it has not seen
    objects:
      - {name: prize, shape: $plain, colour: &late [orange, purple, pink, cyan]}
      - {shape: $plain, colour: *late}
      - {shape: $plain, colour: *late, inside: drawer}
      - {shape: $key, colour: *late, inside: drawer}
  - from_episode: 15  # every button gets another job
    locks:
      - {place: drawer, press: $second}
      - {place: $bin, press: $third}
      - {place: $bin, load: {place: pad, when: {shape: $key}}}
      - {place: $other_bin, press: $first}
