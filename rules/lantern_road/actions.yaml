actions:
  attack:
    text: Strike with a weapon. A foe leaves the weapon out.
    inputs:
      weapon: optional owned weapons
      target: character
      heavy: {type: bool, default: false, text: "With [[heavy_blow]]."}
      unseen: {type: bool, default: false, text: The target has not seen you.}
    requires:
      - &standing
        rule: pools.health > 0
        message: "{{ self.name }} is down."
        reads: you have some health left
      - rule: given(weapon) or given(foe)
        message: Choose a weapon.
        reads: you name a weapon, unless you are a foe
      - rule: not heavy or (feats.heavy_blow and weapon != bow)
        message: A heavy blow takes the feat and a melee weapon.
        reads: a heavy blow takes {{ heavy_blow }}, and any weapon but a {{ bow }}
    costs: {arrows: if weapon == bow then 1 else 0}
    let: {damage: "blow(if given(foe) then foe.strikes_as else weapon, target, heavy, unseen)"}
    effects: [&hurt {do: suffer, by: target, with: {damage: damage}, when: damage > 0}]
    result: damage
  flare:
    inputs: {target: character}
    requires: [*standing, feats.flare]
    costs: {embers: entries.feat.flare.ember_cost}
    let: {damage: "strike(effective(attack) + attributes.heart, effective(target.defence), bow)"}
    effects: [*hurt]
    result: damage
  mending_glow:
    inputs: {target: character}
    requires: [*standing, feats.mending_glow]
    costs: {embers: entries.feat.mending_glow.ember_cost}
    let: {mended: d6}
    effects: [{gain: mended, to: target.health}]
    result: mended
  first_aid:
    text: Get someone who is down back on their feet.
    inputs: {target: character}
    requires:
      - *standing
      - {rule: target.pools.health == 0, message: "{{ target.name }} is not down."}
    let: {outcome: "test(skill_bonus(healing), difficulties(tricky))"}
    effects: [{gain: 1, to: target.health, when: outcome != failure}]
    result: outcome
  leave_the_light: {effects: [{give: in_the_dark, to: conditions}]}
  enter_the_light: {effects: [{remove: in_the_dark, from: conditions}]}
  end_round: {name: End the round, effects: [{pass: round}]}
  rest:
    text: A night at an inn ends the journey.
    effects: [{pass: journey}, {clear: conditions}]
  suffer:
    text: Lose health. With [[last_to_fall]], the first blow that would fell you leaves you at 1.
    inner: true
    inputs: {damage: {type: int, min: 0}}
    let: {holds_on: 0 < pools.health <= damage and pools.last_stand > 0}
    effects:
      - {lose: if holds_on then pools.health - 1 else damage, from: health}
      - {lose: 1, from: last_stand, when: holds_on}
      - {give: staggered, to: conditions, lasts: {round: 2}, when: damage >= staggering_damage}
      - {say: "{{ self.name }} is down.", when: pools.health == 0}
