# What a character has, and who a character knows.

kinds:
  background:
    text: An advantage of circumstance. Each needs a story that explains it.
    fields:
      price_factor: {type: int, min: 1, default: 1, name: Price multiplier}

entries:
  background:
    allies:
      text: Friends who come when they can. Spread the points over several, or pool them in one.
    companion:
      text: An animal, spirit or stranger creature, from a mere pet up to a true familiar.
    buildings:
      text: Property of your own. More points make it bigger or better placed.
    contacts:
      text: Informants, named before play, who seldom talk for free. Nabiki would be the very best.
    fame:
      text: How widely you are known and adored, which is not always convenient.
    resources:
      text: A steady income from a source that you name. See [[tables.resource_levels]].
    sensei:
      text: A teacher who still has lessons and advice for you, and whose name colours yours.
    sidekick:
      text: A devoted follower who is always there, and who often needs rescuing.
    animal_hybrid:
      text: >-
        A streak of beast in your blood. A little shows in the eyes and teeth, more adds a tail,
        and the most leaves you barely human to look at.
    elemental:
      text: >-
        Command of one [[kinds.element|element]]. You soak its attacks at
        +{{ elemental_soak_modifier }}, and those of its weakness at -{{ elemental_soak_modifier }}.
      bonuses:
        - add: elemental_soak_modifier
          to: rolls.soak.dice_to_soak
          when: given(element) and element == own_element
          reads: "+{{ elemental_soak_modifier }} to soak an attack of your own element"
        - add: -elemental_soak_modifier
          to: rolls.soak.dice_to_soak
          when: given(element) and element == own_element.weak_to
          reads: >-
            -{{ elemental_soak_modifier }} to soak an attack of the element to which yours is weak
    family:
      text: More points mean more relatives, odder ones, and more visits to help or to meddle.
    energy_gathering:
      text: Each point makes your Focus and Energy maneuvers [[formulas.technique_speed|faster]].
      price_factor: 2
    artifact:
      text: >-
        You begin with a relic that lends some unusual power. The great ones are unbreakable, and
        come with a catch. Relics found in play need no points.
    ghost:
      text: >-
        You are dead, and it is all or nothing. You drift through walls, though wards stop you, and
        you never take aggravated damage. Health and Chi form one pool of up to
        {{ ghost_pool_size }}, which regains {{ ghost_recovery(60) }} points an hour. When it is
        empty you fade away for a while.
      rated: {increment: 5}
      rulings: [ghost_at_creation, ghost_pool]

formulas:
  highest_background: 5
  is_ghost:
    value: backgrounds.ghost > 0
    reads: you are a ghost
  ghost_pool_size:
    text: The most Health and Chi that a ghost has, together.
    value: 30
    rulings: [ghost_pool]
  ghost_point_price:
    text: What a ghost pays for a point of Health or Chi, in freebies or experience.
    value: 4
  ghost_recovery:
    text: The points that return to a ghost's pool over time.
    inputs: {minutes: {type: int, min: 0}}
    value: 2 * floor(minutes / 15)

tables:
  resource_levels:
    key: {name: Resources, from: 1, to: 5}
    columns:
      income: {type: int, name: Yen a month}
      home: text
    rows:
      1: {income: 50000, home: Small apartment}
      2: {income: 100000, home: Modest apartment}
      3: {income: 200000, home: House}
      4: {income: 500000, home: Small mansion}
      5: {income: 1500000, home: Large mansion}
    text: A hundred yen are about one dollar.

rulings:
  ghost_at_creation:
    problem: Ghost must be taken whole, but the book does not say when.
    reading: Only with the background points of creation, never with freebies or experience.
  ghost_pool:
    problem: A ghost's Health and Chi are one pool, while every other rule treats them as two.
    reading: >-
      The sheet still records both. Their own maxima are lifted, their sum stops at
      {{ ghost_pool_size }} (for grants too), and a point of either costs {{ ghost_point_price }}.
