# More cases for `fantasy_hero`: the corners of its rules and rulings.

- name: Custom entries may share a name, and may cost nothing
  sheet:
    rulebook: fantasy_hero
    creation:
      disadvantages: [{name: Hunted, points: 5}, {name: Hunted, points: 0}]
      packages: [{name: Guild, cost: 1}, {name: Guild, cost: 0}]
      skills: [{name: Language, cost: 2}, {name: Language, cost: 0}]
      perks: [{name: Contact, cost: 1}, {name: Contact, cost: 1}]
      powers:
        - {name: Bolt, base: 6, limitations: [{name: Odd, value: 1}, {name: Odd, value: 1}]}
        - {name: Bolt, base: 1}
  valid: true
  budgets: {points: {allowed: 80, spent: 8}}

- name: A printed modifier is taken once on a power
  sheet:
    rulebook: fantasy_hero
    creation: {powers: [{name: Bolt, base: 9, advantages: [zero_endurance, zero_endurance]}]}
  valid: false
  at: creation.powers

- name: Quick Draw for arrows is bought once
  sheet:
    rulebook: fantasy_hero
    creation: {skills: [{quick_draw_arrows: 3}, {quick_draw_arrows: 3}]}
  valid: false
  at: creation.skills

- name: A limitation is no advantage
  sheet:
    rulebook: fantasy_hero
    creation: {powers: [{name: Bolt, base: 9, advantages: [extra_time_half_phase]}]}
  valid: false
  at: creation.powers

- name: A chosen value is above 0
  sheet:
    rulebook: fantasy_hero
    creation: {powers: [{name: Bolt, base: 9, limitations: [{gestures: -1}]}]}
  valid: false
  at: creation.powers

- name: Gestures need their value
  sheet:
    rulebook: fantasy_hero
    creation: {powers: [{name: Bolt, base: 9, limitations: [gestures]}]}
  valid: false
  at: creation.powers

- name: The Acrobatics limitation is only for DCV Levels
  sheet:
    rulebook: fantasy_hero
    creation: {powers: [{name: Dance, base: 5, limitations: [acrobatics_roll]}]}
  valid: false
  at: creation.powers

- name: A power's base is 1 or more
  sheet:
    rulebook: fantasy_hero
    creation: {powers: [{name: Bolt, base: 0}]}
  valid: false
  at: creation.powers

- name: A stated cost is a whole number
  sheet:
    rulebook: fantasy_hero
    creation: {skills: [{name: Riding, cost: 1.5}]}
  valid: false
  at: creation.skills

- name: A stated cost is not negative
  sheet:
    rulebook: fantasy_hero
    experience: [{perks: [{wealth: -1}]}]
  valid: false
  at: experience.0.perks

- name: A custom advantage has no cap
  sheet:
    rulebook: fantasy_hero
    creation: {powers: [{name: Bolt, base: 10, advantages: [{name: Wide, value: 2}]}]}
  valid: true
  budgets: {points: {spent: 30}}

- name: Too many disadvantages are one mistake, however long the hero plays
  sheet:
    rulebook: fantasy_hero
    creation: {disadvantages: [{name: Cursed, points: 80}, {name: Poor, points: 5}]}
    experience: [{earned: 1}, {earned: 1}]
  valid: false
  at: creation.disadvantages

- name: Silver is bought at creation only
  sheet:
    rulebook: fantasy_hero
    experience: [{silver: 1}]
  valid: false
  at: experience.0.silver

- name: A race is chosen at creation only
  sheet:
    rulebook: fantasy_hero
    experience: [{race: {name: Elf}}]
  valid: false
  at: experience.0.race

- name: A race with nothing special still costs a point
  sheet:
    rulebook: fantasy_hero
    creation: {race: {name: Islander}}
  valid: true
  budgets: {points: {spent: 1}}

- name: A race's quarter points are kept until the end
  sheet:
    rulebook: fantasy_hero
    creation: {race: {name: Troll, characteristics: {com: -1, str: -1, dex: 1}, powers: 2}}
  valid: true
  budgets: {points: {spent: 4}}

- name: A hero with no history goes on from there
  sheet:
    rulebook: fantasy_hero
    start:
      race: {name: Ogre, characteristics: {str: 5}}
      characteristics: {str: 24}
      perks: [{wealth: 5}]
      budgets: {points: 1/2}
    experience: [{earned: 1, characteristics: {str: 25, com: 11}}]
  valid: true
  budgets: {points: {allowed: "3/2", spent: "3/2"}}
  character: {characteristics: {str: 25, dex: 10}}

- name: With no history the race's maximum still holds
  sheet:
    rulebook: fantasy_hero
    start: {race: {name: Imp, characteristics: {str: -5}}, characteristics: {str: 16}}
  valid: false
  at: start.characteristics

- name: Body is multiplied after defenses
  rulebook: fantasy_hero
  eval: body_taken(7, 3, 2)
  value: 8

- name: Stun is multiplied before defenses
  rulebook: fantasy_hero
  eval: stun_taken(7, 3, 10, 0)
  value: 11

- name: A blow does at least as much Stun as Body
  rulebook: fantasy_hero
  eval: stun_taken(7, 1, 10, 4)
  value: 4

- name: Over half of an odd Body impairs
  rulebook: fantasy_hero
  eval: wound(6, 11)
  value: impairing

- name: One point under minus CON is the first step down
  rulebook: fantasy_hero
  eval: unconsciousness_level(-16, 15)
  value: 1

- name: A miss by 2 strays, and a hit or a miss by 3 does not
  rulebook: fantasy_hero
  eval: shot_strays(2) and not shot_strays(3) and not shot_strays(0)
  value: true

- name: With no history disadvantages still stop at 75
  sheet:
    rulebook: fantasy_hero
    start: {disadvantages: [{name: Cursed, points: 76}]}
    experience: [{earned: 1}]
  valid: false
  at: start.disadvantages

- name: With no history only what is unspent and what is earned can be spent
  sheet:
    rulebook: fantasy_hero
    start:
      story: 5
      disadvantages: [{name: Hunted, points: 50}]
      race: {name: Elf, characteristics: {dex: 2, ego: -2}}
      characteristics: {dex: 21}
      silver: 2
      budgets: {points: 1}
    experience: [{earned: 2, characteristics: {dex: 22}}]
  valid: true
  budgets: {points: {allowed: 3, spent: 3}}
  character: {characteristics: {dex: 22, ego: 8}, extra_silver: 2000, mental_defense: 2}

- name: Both steps of a power's cost can end in a half
  sheet:
    rulebook: fantasy_hero
    creation:
      powers:
        - name: Aim
          power: combat_levels
          base: 5
          advantages: [zero_endurance]
          limitations: [only_hit_location]
  valid: true
  budgets: {points: {spent: 3}}

- name: The cap on Charges leaves other advantages alone
  sheet:
    rulebook: fantasy_hero
    creation: {powers: [{name: Bolt, base: 10, advantages: [zero_endurance, {charges: 2}]}]}
  valid: true
  budgets: {points: {spent: 20}}

- name: Side effects on one power do not let another have them at random
  sheet:
    rulebook: fantasy_hero
    creation:
      powers:
        - {name: Bolt, base: 10, limitations: [{side_effects: 1}]}
        - {name: Glow, base: 10, limitations: [random_side_effects]}
  valid: false
  at: creation.powers.1

- name: A characteristic far past its maximum is not also over the budget
  sheet:
    rulebook: fantasy_hero
    creation: {characteristics: {dex: 50}}
  valid: false
  at: creation.characteristics.dex
