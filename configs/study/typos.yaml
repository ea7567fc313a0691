# As fetch, but each order is typed carelessly, in a way that changes from episode to episode.
episodes: 6
objects:
  - &any
    colour: [red, green, blue, yellow]
    shape: [cube, cylinder]
    size: [small, large]
    hidden: {wanted: true}
  - {<<: *any, count: 2, hidden: {wanted: false}}
goal:
  - {when: {wanted: true}, to: [left_bin, middle_bin, right_bin]}
say: [{who: operator, text: "Plese put {object} in {place}."}]
phases:
  - {from_episode: 2, say: [{who: operator, text: "mvoe {object} to {place}"}]}
  - {from_episode: 3, say: [{who: operator, text: "Place {object} itno {place}!!"}]}
  - {from_episode: 4, say: [{who: operator, text: "coud you put {object} in {place}"}]}
  - {from_episode: 5, say: [{who: operator, text: "PUT {object}   IN {place}"}]}
  - {from_episode: 6, say: [{who: operator, text: "Plcae {object} insde {place}."}]}
