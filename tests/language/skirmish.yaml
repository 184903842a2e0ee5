title: Skirmish
kinds:
  stat: {}
  weapon:
    custom: true
    repeat: true
    fields: {power: int, effort: {type: int, default: 1}, speed: {type: int, default: 0}}
    derived: {to_hit: effective(stats.might) + power}
  merit: {}
  condition: {}
  shape: {}
entries:
  stat: {might: {}, agility: {}}
  weapon:
    axe: {power: 2, effort: 2, speed: -1}
    knife: {power: 0, speed: 2}
  merit:
    rival:
      choices: {enemy: text}
      bonuses: [{add: 3, to: blow.damage, when: target.name == enemy}]
    thick_skin: {bonuses: [{add: 1, to: soak, when: weapon != axe}]}
    lair: {}
    loyal: {bonuses: [{add: 1, to: stats.might, when: crew.merits.lair}]}
    desperate: {bonuses: [{add: 2, to: stats.might, when: pools.health <= 3}]}
  condition:
    dazed: {bonuses: [{add: -2, to: guard}, {add: -2, to: initiative}]}
    prone: {}
    pinned: {requires: prone, grants: [{give: dazed, to: conditions}]}
    aided: {choices: {points: int}, repeat: true, bonuses: [{add: points, to: stats.might}]}
  shape:
    bear: {bonuses: [{set: 6, to: stats.might}]}
    mouse: {bonuses: [{set: 0, to: stats.might}]}
derived: {guard: 4 + stats.agility}
sections:
  stats: {rate: stat, base: 1, max: 5}
  merits: {pick: merit}
  weapons: {pick: weapon}
  conditions: {pick: condition, play: true}
  shape: {pick: shape, play: true, single: true}
  wielded: {from: weapons, play: true, limit: 1, resets: fight}
stages: {creation: {buy: {stats: {}, merits: {}, weapons: {}}}}
times: {round: {}, fight: {ends: round}, day: {ends: fight}}
links: {crew: {}, allies: {several: true}}
pools:
  health: {max: 8 + stats.might, min: -2, sorts: [normal, lasting]}
  stamina: {max: 4, resets: day}
  fury: {max: 5, starts: empty, resets: fight}
  edge: {for: weapons, max: 1 + power}
rolls:
  initiative: {inputs: {speed: int}, result: d6 + speed}
  soak:
    inputs: {weapon: weapon}
    result: floor(effective(stats.might) / 2)
  blow:
    inputs: {weapon: owned weapons, target: character}
    let:
      accuracy: d6 + effective(weapon.to_hit)
      lands: accuracy >= effective(target.guard)
      damage: if lands then d4 + weapon.power else 0
    result: if lands then max(0, damage - target.soak(weapon)) else 0
actions:
  attack:
    inputs: {weapon: owned weapons, target: character}
    requires: {rule: pools.health > 0, message: "{{ self.name }} is down."}
    costs: {stamina: weapon.effort}
    let: {harm: "blow(weapon, target)"}
    effects:
      - {do: suffer, by: target, with: {amount: harm}}
      - {give: dazed, to: target.conditions, lasts: {round: 2}, when: harm >= 5}
      - {lose: 1, from: "edge[weapon]", when: harm == 0}
    result: harm
  suffer:
    inner: true
    inputs: {amount: int, how: {type: "one of normal, lasting", default: normal}}
    effects:
      - {lose: amount, from: health, sort: how}
      - {gain: amount, to: fury}
      - {say: "{{ self.name }} falls.", when: pools.health <= 0}
  mend:
    inputs: {amount: int}
    effects: [{gain: amount, to: health}]
  second_wind: {costs: {fury: 2}, effects: [{gain: pools.health.normal, to: health, sort: normal}]}
  rally:
    effects:
      - {give: aided, to: a.conditions, for: a in allies, with: {points: stats.might}, lasts: {fight: 1}}
      - {lose: 1, from: crew.stamina}
  pin: {inputs: {target: character}, effects: [{give: pinned, to: target.conditions}]}
  escape: {effects: [{remove: pinned, from: conditions}]}
  draw: {inputs: {weapon: owned weapons}, effects: [{give: weapon, to: wielded}]}
  shift: {inputs: {into: optional shape}, effects: [{clear: shape}, {give: into, to: shape}]}
  wait: {inputs: {rounds: {type: int, default: 1}}, effects: [{pass: round, times: rounds}]}
  end_fight: {effects: [{pass: fight}]}
  sleep: {effects: [{pass: day}]}
turn_order:
  inputs: {weapon: optional owned weapons}
  roll: initiative(weapon.speed)
  ties: [stats.agility]
