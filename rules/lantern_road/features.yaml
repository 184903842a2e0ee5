kinds:
  feature:
    name: Class feature

entries:
  feature:
    stand_fast:
      text: Nothing moves you from where you have chosen to stand.
      bonuses: [{add: 1, to: defence}]
    last_to_fall:
      name: Last to Fall
      text: Once a journey, a blow that would fell you leaves you at 1 health.
    first_strike:
      text: You act before everyone else in the first round of a fight.
      bonuses: [{add: 20, to: initiative, when: first_round}]
    light_step:
      text: You are hard to hit for as long as you travel light.
      bonuses: [{add: 1, to: defence, type: dodge, when: load <= load_limit / 2}]
    hidden_ways:
      text: Once a journey, lead the party around an event after hearing what it is.
    deep_well:
      text: Your flame has more to draw on.
      bonuses: [{add: attributes.heart, to: embers}]
    undying_flame:
      text: No wind, water or creature can put out a lamp that you hold.
