# What is asked for is hidden in the drawer. Once the drawer is shut again, a second order names
# either the other thing that was seen in it, or one that is nowhere: then it must stay shut.
scene: workshop
episodes: 10
time_limit: 90
draws:
  - {name: [one, two, shown, absent], from: [red, green, blue, yellow, orange, purple], each: episode}
  - {name: [bin, next_bin], from: [left_bin, middle_bin, right_bin], each: episode}
  - name: then
    each: episode
    from:
      - {colour: $two, goal: {when: second, to: $next_bin, step: 3}}
      - {colour: $absent, goal: {shut: drawer, step: 3}}
objects:
  - {name: first, colour: $one, inside: drawer}
  - {name: second, colour: $two, inside: drawer}
  - {colour: $shown}
say:
  - "Put the $one cube in the $bin."
  - {text: "Shut the drawer.", once: {when: first, to: $bin}, delay: 2}
  - text: "Put the $then.colour cube in the $next_bin."
    once: [{when: first, to: $bin}, {shut: drawer}]
    delay: 3
goal:
  - {when: first, to: $bin, step: 1}
  - {shut: drawer, step: 2}
  - $then.goal
feedback: null
