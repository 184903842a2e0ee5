# Attacks whose damage is aggravated from the first point.

entries:
  situation:
    aggravating: {text: The Storyteller rules that this attack's damage is aggravated.}
  condition:
    slow_to_heal:
      name: Slow to heal
      text: Your aggravated damage heals in a time that the attack has set.
      repeat: {per: days}
      choices: {days: {type: optional number, name: Days for each point}}
      rulings: [own_healing_time]

actions:
  aggravate:
    name: Aggravate damage
    text: Turn normal damage that you have taken into aggravated. An attack does this for you.
    inputs:
      points: {type: int, min: 0}
      healing_days: {type: optional number, min: 0, name: Days to heal each point}
    let:
      worsened: if is_ghost then 0 else min(points, pools.health.normal)
    effects:
      - {gain: worsened, to: health, sort: normal}
      - {lose: worsened, from: health, sort: aggravated}
      - give: slow_to_heal
        to: conditions
        with: {days: healing_days}
        when: healing_days > 0 and pools.health.aggravated > 0
        reads: if the attack has its own healing time, aggravated damage leaves you {{ slow_to_heal }}

change:
  kinds.special_maneuver.fields:
    aggravating: {type: optional bool, text: The Storyteller has ruled that its damage is aggravated.}
    healing_days: {type: optional number, min: 0, name: Days to heal each point}
  actions.attack.let:
    health_before: target.pools.health
  formulas.days_to_mend.value: >-
    if conditions.slow_to_heal
    then max(each.days for each in conditions where each == slow_to_heal)
    / healing_rate(merits.unstoppable)
    else aggravated_healing_days(1, merits.unstoppable)

append:
  actions.attack.effects:
    # What went past 0 is aggravated already.
    - do: aggravate
      by: target
      with: {points: "min(outcome.lost + second_blow, health_before)", healing_days: special.healing_days}
      when: outcome.lost + second_blow > 0 and (special.aggravating or aggravating in situation)
      reads: if the special maneuver or the situation is aggravating, so is the damage that it deals
  actions.recover.effects:
    - {remove: slow_to_heal, from: conditions, when: pools.health.aggravated == 0}

rulings:
  own_healing_time:
    problem: An attack can set its own healing time, and a character can have wounds of several sorts.
    reading: Until all aggravated damage is gone, each point takes the longest time that was set.

examples:
  - text: Kanna's needle costs Satomi 2 Health, and both points are aggravated.
    action: attack
    sheet: sheets/kanna.yaml
    inputs: {special: Chi Needle, target: sheets/satomi.yaml, situation: [simultaneous]}
    faces: [7, 2, 2, 6, 6, 2, 2, 2, 2]
    then: {target.pools.health: 12, target.pools.health.aggravated: 2, target.days_to_mend: 5}
    about: actions.aggravate
  - text: At five days a point, nine days mend only one of them.
    action: rest
    sheet: sheets/satomi.yaml
    state: {spent: {health: {aggravated: 2}}, conditions: [{slow_to_heal: 5}]}
    inputs: {days: 9}
    then: {pools.health: 13}
    about: entries.condition.slow_to_heal
  - text: An ordinary aggravated point takes two days, so a second day of rest completes the first.
    action: rest
    sheet: sheets/satomi.yaml
    state: {spent: {health: {aggravated: 2}}, conditions: [{convalescing: 1}]}
    inputs: {days: 1}
    then: {pools.health: 13}
