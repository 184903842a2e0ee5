# Acceptance cases for `ranma`. A legal case gives budgets and a subset of the character.
# An illegal case has one mistake, and `at` is its step and section, or the step alone
# where no one section is to blame.

# Roles and the shape of a sheet

- name: A combatant starts at White Belt with Health 10 and the fuel of the style
  sheet:
    rulebook: ranma
    name: Aki
    creation: {role: combatant, style: saotome}
  valid: true
  budgets: {freebies: {allowed: 20, spent: 0}, maneuver_points: {allowed: 8, spent: 0}}
  character:
    role: combatant
    style: saotome
    level: 1
    levels: [white_belt]
    fuel: {health: 10, chi: 5, willpower: 5}

- name: A noncombatant starts as an Extra with Health 8, Willpower 8 and 50 freebies
  sheet:
    rulebook: ranma
    name: Daisuke
    creation: {role: noncombatant}
  valid: true
  budgets: {freebies: {allowed: 50, spent: 0}}
  character: {role: noncombatant, level: 1, levels: [extra], fuel: {health: 8, willpower: 8}}

- name: A sheet must state its role
  sheet:
    rulebook: ranma
    name: Emi
    creation: {attributes: {wits: 2}}
  valid: false
  at: creation

- name: A combatant must have a style
  sheet:
    rulebook: ranma
    name: Hiro
    creation: {role: combatant}
  valid: false
  at: creation

- name: A noncombatant cannot have a style
  sheet:
    rulebook: ranma
    name: Jun
    creation: {role: noncombatant, attributes: {wits: 2}, style: tendo}
  valid: false
  at: creation.style

- name: Flaws belong to creation and cannot be taken with freebies
  sheet:
    rulebook: ranma
    name: Kaede
    creation: {role: noncombatant}
    freebies: {attributes: {wits: 1}, flaws: [shy]}
  valid: false
  at: freebies.flaws

- name: Sections run in the rulebook's order whatever the order of keys, and repeating a rating is free
  sheet:
    rulebook: ranma
    name: Noboru
    creation: {role: combatant, attributes: {strength: 3}, techniques: {kick: 2}, style: saotome}
    experience:
      - special_maneuvers: [{name: Heel Drop, technique: kick, effects: {damage: 3}}]
        techniques: {kick: 3}
        attributes: {strength: 3}
        earned: 24
  valid: true
  budgets: {experience: {allowed: 24, spent: 24}}
  character: {attributes: {strength: 3}, techniques: {kick: 3}, special_maneuvers: [Heel Drop]}

- name: A rating cannot be set below what a grant has made it
  sheet:
    rulebook: ranma
    name: Rin
    creation: {role: combatant, attributes: {perception: 3}, style: kung_fu}
    freebies: {attributes: {perception: 3}}
  valid: false
  at: freebies.attributes

# Limits

- name: Priorities are inferred, so any category may be the largest, and every creation cap may be reached
  sheet:
    rulebook: ranma
    name: Sora
    creation:
      role: combatant
      attributes: {perception: 6, wits: 5, strength: 4, stamina: 5, charisma: 6}
      abilities: {law: 4, history: 4, culture: 1, cooking: 4, stealth: 3, dodge: 4}
      techniques: {punch: 5, kick: 5, block: 5, grab: 5}
      backgrounds: {fame: 5}
      style: saotome
  valid: true
  budgets: {freebies: {allowed: 20, spent: 0}}
  character:
    attributes: {perception: 6, charisma: 6}
    abilities: {dodge: 4}
    techniques: {grab: 5}
    backgrounds: {fame: 5}

- name: Creation cannot assign an attribute above 6
  sheet:
    rulebook: ranma
    name: Taro
    creation: {role: noncombatant, attributes: {strength: 7}}
  valid: false
  at: creation.attributes

- name: Creation cannot assign an ability above 4
  sheet:
    rulebook: ranma
    name: Umeko
    creation: {role: noncombatant, abilities: {cooking: 5}}
  valid: false
  at: creation.abilities

- name: Creation cannot assign a technique above 5
  sheet:
    rulebook: ranma
    name: Yuka
    creation: {role: combatant, techniques: {punch: 6}, style: tendo}
  valid: false
  at: creation.techniques

- name: Two attribute categories of 10 do not fit 11/9/6, though the total is under 26
  sheet:
    rulebook: ranma
    name: Aki
    creation: {role: noncombatant, attributes: {strength: 5, dexterity: 5, charisma: 5, appearance: 5}}
  valid: false
  at: creation.attributes

- name: The smallest ability category holds at most 4
  sheet:
    rulebook: ranma
    name: Daisuke
    creation:
      role: noncombatant
      abilities: {dodge: 4, search: 1, cooking: 4, stealth: 1, law: 4, history: 1}
  valid: false
  at: creation.abilities

- name: A noncombatant has only 5 technique points
  sheet:
    rulebook: ranma
    name: Emi
    creation: {role: noncombatant, techniques: {taunt: 4, block: 2}}
  valid: false
  at: creation.techniques

- name: Grants and freebies may pass the creation caps
  sheet:
    rulebook: ranma
    name: Hiro
    creation:
      role: combatant
      attributes: {perception: 6}
      abilities: {dodge: 4}
      techniques: {focus: 5}
      style: kung_fu
    freebies: {attributes: {perception: 8}, abilities: {dodge: 8}, techniques: {focus: 7}}
  valid: true
  budgets: {freebies: {allowed: 20, spent: 18}}
  character: {attributes: {perception: 8}, abilities: {dodge: 8}, techniques: {focus: 7}}

- name: No trait passes 8
  sheet:
    rulebook: ranma
    name: Jun
    creation: {role: noncombatant, attributes: {wits: 6}}
    freebies: {attributes: {wits: 9}}
  valid: false
  at: freebies.attributes

- name: No background passes 5
  sheet:
    rulebook: ranma
    name: Kaede
    creation: {role: noncombatant, backgrounds: {allies: 5}}
    freebies: {backgrounds: {allies: 6}}
  valid: false
  at: freebies.backgrounds

- name: Health reaches 25 and the other fuels reach 10
  sheet:
    rulebook: ranma
    name: Noboru
    creation: {role: noncombatant}
    freebies: {fuel: {health: 17, chi: 10, magic: 10, willpower: 10}}
    experience:
      - {earned: 24, fuel: {health: 25}}
  valid: true
  budgets: {freebies: {allowed: 50, spent: 49}, experience: {allowed: 24, spent: 24}}
  character: {fuel: {health: 25, chi: 10, magic: 10, willpower: 10}}

- name: Health cannot pass 25
  sheet:
    rulebook: ranma
    name: Rin
    creation: {role: combatant, style: saotome}
    experience:
      - {earned: 60, fuel: {health: 26}}
  valid: false
  at: experience.0.fuel

- name: Chi cannot pass 10
  sheet:
    rulebook: ranma
    name: Sora
    creation: {role: combatant, style: saotome}
    freebies: {fuel: {chi: 11}}
  valid: false
  at: freebies.fuel

# Prices

- name: Freebies buy each kind of rating at its flat price, to the last point
  sheet:
    rulebook: ranma
    name: Taro
    creation: {role: combatant, style: saotome}
    freebies:
      attributes: {strength: 1}
      abilities: {cooking: 2}
      techniques: {kick: 1}
      backgrounds: {fame: 2}
      fuel: {health: 11, magic: 1}
  valid: true
  budgets: {freebies: {allowed: 20, spent: 20}}
  character: {fuel: {health: 11, magic: 1}}

- name: A combatant cannot spend 21 freebies
  sheet:
    rulebook: ranma
    name: Umeko
    creation: {role: combatant, style: saotome}
    freebies: {abilities: {cooking: 4, dodge: 4, law: 2}, backgrounds: {fame: 1}}
  valid: false
  at: freebies.backgrounds

- name: In experience a first point costs 8 for an attribute, 3 for an ability or technique, 4 for a background and 6 for a fuel
  sheet:
    rulebook: ranma
    name: Yuka
    creation: {role: combatant, style: saotome}
    experience:
      - earned: 30
        attributes: {wits: 1}
        abilities: {law: 1}
        techniques: {bite: 1}
        backgrounds: {fame: 1}
        fuel: {magic: 1}
  valid: true
  budgets: {experience: {allowed: 30, spent: 24}}

- name: A new attribute cannot be had for 7 experience
  sheet:
    rulebook: ranma
    name: Aki
    creation: {role: noncombatant}
    experience:
      - {earned: 7, attributes: {wits: 1}}
  valid: false
  at: experience.0.attributes

- name: An attribute costs 16 from 4 to 5 and 30 from 5 to 6
  sheet:
    rulebook: ranma
    name: Daisuke
    creation: {role: noncombatant, attributes: {strength: 4}}
    experience:
      - {earned: 16, attributes: {strength: 5}}
      - {earned: 30, attributes: {strength: 6}}
  valid: true
  budgets: {experience: {allowed: 46, spent: 46}}
  character: {attributes: {strength: 6}}

- name: Several points in one step are priced one at a time, and only traits get dearer above 5
  sheet:
    rulebook: ranma
    name: Emi
    creation:
      role: combatant
      abilities: {dodge: 4}
      techniques: {kick: 4}
      backgrounds: {sensei: 3}
      style: saotome
    experience:
      - earned: 130
        abilities: {dodge: 7}
        techniques: {kick: 6}
        backgrounds: {sensei: 5}
        fuel: {chi: 8}
  valid: true
  budgets: {experience: {allowed: 130, spent: 128}}

- name: Experience cannot be spent before it is earned
  sheet:
    rulebook: ranma
    name: Hiro
    creation: {role: noncombatant, abilities: {cooking: 3}}
    experience:
      - {earned: 5, abilities: {cooking: 4}}
      - {earned: 20}
  valid: false
  at: experience.0.abilities

- name: Freebies left over do not become experience
  sheet:
    rulebook: ranma
    name: Jun
    creation: {role: noncombatant}
    freebies: {abilities: {law: 1}}
    experience:
      - {earned: 1, abilities: {law: 2}}
  valid: false
  at: experience.0.abilities

- name: Energy Gathering costs double at creation, with freebies and with experience
  sheet:
    rulebook: ranma
    name: Kaede
    creation: {role: combatant, backgrounds: {energy_gathering: 2, fame: 1}, style: saotome}
    freebies: {backgrounds: {energy_gathering: 3}}
    experience:
      - {earned: 18, backgrounds: {energy_gathering: 4}}
  valid: true
  budgets: {freebies: {allowed: 20, spent: 2}, experience: {allowed: 18, spent: 18}}
  character: {backgrounds: {energy_gathering: 4}}

- name: Energy Gathering 3 needs more than the 5 background points
  sheet:
    rulebook: ranma
    name: Noboru
    creation: {role: noncombatant, backgrounds: {energy_gathering: 3}}
  valid: false
  at: creation.backgrounds

- name: Enhanced Attribute halves each point of its own attribute, rounded up per point
  sheet:
    rulebook: ranma
    name: Rin
    creation:
      role: combatant
      attributes: {strength: 2, dexterity: 2}
      flaws: [bad_luck]
      merits: [{enhanced_attribute: strength}]
      style: saotome
    freebies: {attributes: {strength: 4, dexterity: 3}}
    experience:
      - {earned: 23, attributes: {strength: 6}}
  valid: true
  budgets: {freebies: {allowed: 20, spent: 11}, experience: {allowed: 23, spent: 23}}
  character: {attributes: {strength: 6, dexterity: 3}}

- name: Enhanced Attribute gives no discount in the creation step
  sheet:
    rulebook: ranma
    name: Sora
    creation:
      role: noncombatant
      attributes: {strength: 6, stamina: 6}
      flaws: [bad_luck]
      merits: [{enhanced_attribute: strength}]
  valid: false
  at: creation.attributes

- name: A ghost pays 4 a point for Health or Chi, past their own maxima, up to a sum of 30
  sheet:
    rulebook: ranma
    name: Taro
    creation: {role: noncombatant, backgrounds: {ghost: 5}}
    freebies: {fuel: {chi: 12, magic: 1}}
    experience:
      - {earned: 40, fuel: {health: 18}}
  valid: true
  budgets: {freebies: {allowed: 50, spent: 49}, experience: {allowed: 40, spent: 40}}
  character: {backgrounds: {ghost: 5}, fuel: {health: 18, chi: 12, magic: 1}}

- name: A ghost's Health and Chi together cannot pass 30
  sheet:
    rulebook: ranma
    name: Umeko
    creation: {role: combatant, backgrounds: {ghost: 5}, style: saotome}
    experience:
      - {earned: 70, fuel: {health: 26}}
  valid: false
  at: experience.0.fuel

- name: Ghost is 0 or 5
  sheet:
    rulebook: ranma
    name: Yuka
    creation: {role: noncombatant, backgrounds: {ghost: 4}}
  valid: false
  at: creation.backgrounds

- name: Ghost cannot be bought after the creation step
  sheet:
    rulebook: ranma
    name: Aki
    creation: {role: noncombatant}
    freebies: {backgrounds: {ghost: 5}}
  valid: false
  at: freebies.backgrounds

- name: Rage costs 10 freebies, and a noncombatant may have it
  sheet:
    rulebook: ranma
    name: Daisuke
    creation: {role: noncombatant}
    freebies: {upgrades: [rage]}
    experience:
      - {earned: 27, upgrades: [bonus_token]}
  valid: true
  budgets: {freebies: {allowed: 50, spent: 10}, experience: {allowed: 27, spent: 27}}
  character: {upgrades: [rage, bonus_token]}

- name: Rage cannot be bought by one whose style has granted it
  sheet:
    rulebook: ranma
    name: Emi
    creation: {role: combatant, style: kendo}
    freebies: {upgrades: [rage]}
  valid: false
  at: freebies.upgrades

- name: The bonus token is bought once in a lifetime
  sheet:
    rulebook: ranma
    name: Hiro
    creation: {role: noncombatant}
    freebies: {upgrades: [bonus_token]}
    experience:
      - {earned: 27, upgrades: [bonus_token]}
  valid: false
  at: experience.0.upgrades

- name: A combatant cannot buy the bonus token
  sheet:
    rulebook: ranma
    name: Jun
    creation: {role: combatant, style: saotome}
    freebies: {upgrades: [bonus_token]}
  valid: false
  at: freebies.upgrades

# Adds and what is free

- name: An add costs its trait's next point, by the same formula at 8, and Enhanced Attribute halves it
  sheet:
    rulebook: ranma
    name: Kaede
    options: [adds]
    creation:
      role: combatant
      attributes: {strength: 5}
      abilities: {dodge: 4}
      techniques: {punch: 5}
      style: {hibiki: strength}
    freebies: {abilities: {dodge: 8}}
    experience:
      - {earned: 72, adds: {strength: 1, dodge: 1, punch: 1}}
  valid: true
  budgets: {freebies: {allowed: 20, spent: 8}, experience: {allowed: 72, spent: 72}}
  character: {adds: {strength: 1, dodge: 1, punch: 1}, attributes: {strength: 5}}

- name: Adds need their option
  sheet:
    rulebook: ranma
    name: Noboru
    options: [trade_in]
    creation: {role: noncombatant, attributes: {wits: 5}}
    experience:
      - {earned: 30, adds: {wits: 1}}
  valid: false
  at: experience.0.adds

- name: An add needs its trait at 5
  sheet:
    rulebook: ranma
    name: Rin
    options: [adds]
    creation: {role: noncombatant, attributes: {wits: 4}}
    experience:
      - {earned: 30, adds: {wits: 1}}
  valid: false
  at: experience.0.adds

- name: A trait has at most one add
  sheet:
    rulebook: ranma
    name: Sora
    options: [adds]
    creation: {role: noncombatant, attributes: {wits: 5}}
    experience:
      - {earned: 99, adds: {wits: 2}}
  valid: false
  at: experience.0.adds

- name: Specializations, an element, a curse and weapons are free, and weapons may repeat
  sheet:
    rulebook: ranma
    name: Taro
    creation:
      role: combatant
      attributes: {dexterity: 4}
      abilities: {cooking: 3}
      backgrounds: {elemental: 1}
      style: okonomiyaki
      specializations: [{dexterity: balance}, {cooking: {area: noodles}}]
      element: fire
      weapons: [knife, knife, {katana: wooden}]
    experience:
      - {curse: panda, weapons: [{giant_spatula_carpet_beater: {make: exceptional_damage}}]}
  valid: true
  budgets: {freebies: {allowed: 20, spent: 0}, experience: {allowed: 0, spent: 0}}
  character:
    abilities: {cooking: 4}
    specializations: [dexterity, cooking]
    element: fire
    curse: panda
    weapons: [knife, knife, katana, giant_spatula_carpet_beater]

- name: A specialization needs its trait at 4 when it is taken, not later
  sheet:
    rulebook: ranma
    name: Umeko
    creation: {role: noncombatant, attributes: {wits: 3}, specializations: [{wits: banter}]}
    freebies: {attributes: {wits: 4}}
  valid: false
  at: creation.specializations

- name: A trait has one specialization
  sheet:
    rulebook: ranma
    name: Yuka
    creation:
      role: noncombatant
      attributes: {wits: 4, charisma: 4}
      specializations: [{wits: banter}]
    freebies: {specializations: [{wits: bargaining}]}
  valid: false
  at: freebies.specializations

- name: An element needs the Elemental background
  sheet:
    rulebook: ranma
    name: Aki
    creation: {role: noncombatant, backgrounds: {artifact: 2}, element: water}
  valid: false
  at: creation.element

# Trading in

- name: Everything that a combatant trades has its own rate, and shrinks for good
  sheet:
    rulebook: ranma
    name: Daisuke
    options: [trade_in]
    creation:
      role: combatant
      style: saotome
      trade: {attribute_points: 2, technique_points: 1, ability_points: 2, background_points: 1, health: 1, chi: 2, maneuver_points: 3, special_maneuver: 1}
  valid: true
  budgets: {freebies: {allowed: 59, spent: 0}, maneuver_points: {allowed: 5, spent: 0}}
  character: {fuel: {health: 9, chi: 3, willpower: 5}}

- name: The proceeds of a trade are added exactly and rounded down once
  sheet:
    rulebook: ranma
    name: Emi
    options: [trade_in]
    creation: {role: noncombatant, trade: {attribute_points: 1, ability_points: 1, willpower: 1}}
    freebies: {fuel: {health: 25}, attributes: {wits: 1}}
  valid: true
  budgets: {freebies: {allowed: 56, spent: 56}}
  character: {fuel: {willpower: 7}}

- name: Half a freebie from a trade buys nothing
  sheet:
    rulebook: ranma
    name: Hiro
    options: [trade_in]
    creation: {role: combatant, style: saotome, trade: {chi: 1}}
    freebies: {abilities: {cooking: 4, dodge: 4, law: 2}, backgrounds: {fame: 1}}
  valid: false
  at: freebies.backgrounds

- name: Trading needs its option
  sheet:
    rulebook: ranma
    name: Jun
    options: [adds]
    creation: {role: noncombatant, trade: {health: 1}}
  valid: false
  at: creation.trade

- name: Health may be traded down to 1 and another fuel to 0, which then costs as a first point
  sheet:
    rulebook: ranma
    name: Kaede
    options: [trade_in]
    creation: {role: noncombatant, trade: {health: 7, willpower: 8}}
    experience:
      - {earned: 7, fuel: {willpower: 2}}
  valid: true
  budgets: {freebies: {allowed: 75, spent: 0}, experience: {allowed: 7, spent: 7}}
  character: {fuel: {health: 1, willpower: 2}}

- name: Health cannot be traded down to 0
  sheet:
    rulebook: ranma
    name: Noboru
    options: [trade_in]
    creation: {role: combatant, style: saotome, trade: {health: 10}}
  valid: false
  at: creation.trade

- name: Nobody trades fuel that the style did not give
  sheet:
    rulebook: ranma
    name: Rin
    options: [trade_in]
    creation: {role: combatant, style: saotome, trade: {magic: 1}}
  valid: false
  at: creation.trade

- name: A noncombatant has no maneuver points to trade
  sheet:
    rulebook: ranma
    name: Sora
    options: [trade_in]
    creation: {role: noncombatant, trade: {maneuver_points: 1}}
  valid: false
  at: creation.trade

- name: Traded attribute points cannot also be assigned
  sheet:
    rulebook: ranma
    name: Taro
    options: [trade_in]
    creation:
      role: noncombatant
      attributes: {strength: 6, dexterity: 5, charisma: 5, appearance: 4, wits: 5}
      trade: {attribute_points: 2}
  valid: false
  at: creation

- name: A traded token slot stays lost after a new level
  sheet:
    rulebook: ranma
    name: Umeko
    options: [trade_in]
    creation: {role: noncombatant, trade: {tokens: 1}, tokens: [deep_pockets]}
    freebies: {levels: [background_character], tokens: [bag_of_tricks, fate_bonus]}
  valid: false
  at: freebies.tokens

- name: A traded special maneuver cannot also be taken
  sheet:
    rulebook: ranma
    name: Yuka
    options: [trade_in]
    creation:
      role: combatant
      techniques: {punch: 3}
      style: saotome
      trade: {special_maneuver: 1}
      special_maneuvers: [{name: Jab, technique: punch, effects: {damage: 2}}]
  valid: false
  at: creation.special_maneuvers

# Flaws and merits

- name: Ten merit points are legal against ten flaw points, and some picks repeat with a different choice
  sheet:
    rulebook: ranma
    name: Aki
    creation:
      role: noncombatant
      flaws: [{phobia: {points: 3, of: cats}}, {phobia: 1}, {enemy: 5}, {compulsion: tidying}]
      merits:
        - {enhanced_attribute: wits}
        - {enhanced_attribute: {attribute: charisma}}
        - {acute_sense: smell}
        - acute_sense
        - {danger_sense: 2}
  valid: true
  budgets: {freebies: {allowed: 50, spent: 0}}
  character:
    flaws: [phobia, phobia, enemy, compulsion]
    merits: [enhanced_attribute, enhanced_attribute, acute_sense, acute_sense, danger_sense]

- name: Merits stop at 10 points however many flaws there are
  sheet:
    rulebook: ranma
    name: Daisuke
    creation:
      role: noncombatant
      flaws: [{cursed: 5}, oblivious, abductee]
      merits: [desperation, huge_size, loveable]
  valid: false
  at: creation.merits

- name: Merit points cannot pass flaw points
  sheet:
    rulebook: ranma
    name: Emi
    creation: {role: noncombatant, flaws: [paranoid], merits: [{danger_sense: 3}]}
  valid: false
  at: creation.merits

- name: A flaw with a range needs its points
  sheet:
    rulebook: ranma
    name: Hiro
    creation: {role: noncombatant, flaws: [stupidity]}
  valid: false
  at: creation.flaws

- name: A flaw's points stay inside its range
  sheet:
    rulebook: ranma
    name: Jun
    creation: {role: noncombatant, flaws: [{crazy: 1}]}
  valid: false
  at: creation.flaws

- name: A repeatable flaw cannot be taken twice with no choice to tell the two apart
  sheet:
    rulebook: ranma
    name: Kaede
    creation: {role: noncombatant, flaws: [{phobia: 1}, {phobia: {points: 2}}]}
  valid: false
  at: creation.flaws

- name: Power Item is for combatants
  sheet:
    rulebook: ranma
    name: Noboru
    creation: {role: noncombatant, flaws: [power_item]}
  valid: false
  at: creation.flaws

- name: A ghost cannot have Second Wind
  sheet:
    rulebook: ranma
    name: Rin
    creation: {role: noncombatant, backgrounds: {ghost: 5}, flaws: [oblivious], merits: [second_wind]}
  valid: false
  at: creation.merits

# Styles

- name: Hibiki grants Rage, and Enhanced Attribute outside the merit count
  sheet:
    rulebook: ranma
    name: Sora
    creation: {role: combatant, style: {hibiki: {attribute: stamina}}}
    freebies: {attributes: {stamina: 2}}
  valid: true
  budgets: {freebies: {allowed: 20, spent: 6}}
  character: {style: hibiki, merits: [enhanced_attribute], upgrades: [rage], fuel: {chi: 2, willpower: 3}}

- name: Hibiki enhances only a physical attribute
  sheet:
    rulebook: ranma
    name: Taro
    creation: {role: combatant, style: {hibiki: wits}}
  valid: false
  at: creation.style

- name: Hibiki cannot grant the very merit that was bought
  sheet:
    rulebook: ranma
    name: Umeko
    creation:
      role: combatant
      flaws: [bad_luck]
      merits: [{enhanced_attribute: strength}]
      style: {hibiki: strength}
  valid: false
  at: creation.style

- name: Ruu Dynasty requires the flaw Crazy
  sheet:
    rulebook: ranma
    name: Yuka
    creation: {role: combatant, flaws: [{cursed: 2}], style: ruu_dynasty}
  valid: false
  at: creation.style

- name: Terrato raises Elemental to 3, not by 3, and that allows Elemental Effect
  sheet:
    rulebook: ranma
    name: Aki
    creation:
      role: combatant
      backgrounds: {elemental: 1, family: 4}
      style: {terrato: earth_elemental}
      maneuvers: [elemental_effect]
    experience:
      - {earned: 9, backgrounds: {elemental: 4}}
  valid: true
  budgets: {experience: {allowed: 9, spent: 9}, maneuver_points: {allowed: 8, spent: 3}}
  character: {backgrounds: {elemental: 4, family: 4}}

- name: Terrato's Superhuman Stamina is Enhanced Attribute for Stamina
  sheet:
    rulebook: ranma
    name: Daisuke
    creation: {role: combatant, style: {terrato: {bonus: superhuman_stamina}}}
    experience:
      - {earned: 6, attributes: {stamina: 2}}
  valid: true
  budgets: {experience: {allowed: 6, spent: 6}}
  character: {merits: [enhanced_attribute], attributes: {stamina: 2}}

- name: A custom style spends 5 of its 10 on Rage, and its emphases give discounts
  sheet:
    rulebook: ranma
    name: Emi
    creation:
      role: combatant
      style: {name: Tea Ceremony, emphasis: [weapons, stamina], chi: 2, willpower: 3, rage: true, theme: cups and whisks}
      maneuvers: [maka_wara, paired_weapons, power_kick]
  valid: true
  budgets: {maneuver_points: {allowed: 8, spent: 8}}
  character: {style: Tea Ceremony, fuel: {chi: 2, willpower: 3}, upgrades: [rage]}

- name: A custom style with Rage cannot have 6 fuel
  sheet:
    rulebook: ranma
    name: Hiro
    creation:
      role: combatant
      style: {name: Tea Ceremony, emphasis: [weapons, stamina], chi: 3, willpower: 3, rage: true}
  valid: false
  at: creation.style

- name: A custom style needs two different emphases
  sheet:
    rulebook: ranma
    name: Jun
    creation: {role: combatant, style: {name: Fast Fist, emphasis: [speed, speed], chi: 10}}
  valid: false
  at: creation.style

# Levels

- name: Levels cost 15, 15, 30 and 30, and may be listed in any order
  sheet:
    rulebook: ranma
    name: Kaede
    creation: {role: combatant, style: saotome}
    experience:
      - {earned: 90, levels: [grand_master, brown_belt, {green_belt: energy}, black_belt]}
  valid: true
  budgets: {experience: {allowed: 90, spent: 90}}
  character: {level: 5, techniques: {energy: 1}}

- name: Freebies buy one level only
  sheet:
    rulebook: ranma
    name: Noboru
    creation: {role: noncombatant}
    freebies: {levels: [background_character, {main_cast: {abilities: {law: 2}}}]}
  valid: false
  at: freebies.levels

- name: A level cannot be skipped
  sheet:
    rulebook: ranma
    name: Rin
    creation: {role: combatant, style: saotome}
    experience:
      - {earned: 45, levels: [{green_belt: focus}, black_belt]}
  valid: false
  at: experience.0.levels

- name: A level must belong to one's role
  sheet:
    rulebook: ranma
    name: Sora
    creation: {role: combatant, style: saotome}
    experience:
      - {earned: 15, levels: [background_character]}
  valid: false
  at: experience.0.levels

- name: A technique bought in the step of Green Belt is priced before the grant
  sheet:
    rulebook: ranma
    name: Taro
    creation: {role: combatant, techniques: {focus: 4}, style: saotome}
    experience:
      - {earned: 27, levels: [{green_belt: focus}], techniques: {focus: 5}}
  valid: true
  budgets: {experience: {allowed: 27, spent: 27}}
  character: {techniques: {focus: 6}, level: 2}

- name: A technique bought after Green Belt is priced from the granted rating
  sheet:
    rulebook: ranma
    name: Umeko
    creation: {role: combatant, techniques: {focus: 4}, style: saotome}
    experience:
      - {earned: 15, levels: [{green_belt: focus}]}
      - {earned: 25, techniques: {focus: 6}}
  valid: true
  budgets: {experience: {allowed: 40, spent: 40}}
  character: {techniques: {focus: 6}, level: 2}

- name: Main Cast may give both points to one ability, and grants stop at the maximum
  sheet:
    rulebook: ranma
    name: Yuka
    creation: {role: noncombatant, abilities: {cooking: 4}}
    freebies: {abilities: {cooking: 7}, levels: [background_character], fuel: {willpower: 9}}
    experience:
      - {earned: 45, levels: [{main_cast: {abilities: {cooking: 2}}}, {prominent: willpower}]}
  valid: true
  budgets: {freebies: {allowed: 50, spent: 22}, experience: {allowed: 45, spent: 45}}
  character: {abilities: {cooking: 8}, fuel: {willpower: 10}, level: 4}

- name: Main Cast gives two points in all
  sheet:
    rulebook: ranma
    name: Aki
    creation: {role: noncombatant}
    experience:
      - {earned: 30, levels: [background_character, {main_cast: {abilities: {law: 2, cooking: 1}}}]}
  valid: false
  at: experience.0.levels

# Tokens

- name: Tokens may be listed before the token they need
  sheet:
    rulebook: ranma
    name: Daisuke
    creation:
      role: noncombatant
      attributes: {strength: 6, dexterity: 2}
      tokens: [{applied_attributes: physical}, fate_bonus]
  valid: true
  budgets: {freebies: {allowed: 50, spent: 0}}
  character: {attributes: {strength: 7, dexterity: 3, stamina: 1}}

- name: A token needs the one before it on its path
  sheet:
    rulebook: ranma
    name: Emi
    creation: {role: noncombatant, tokens: [fate_bonus, bag_of_tricks]}
  valid: false
  at: creation.tokens

- name: Creation gives two tokens
  sheet:
    rulebook: ranma
    name: Hiro
    creation: {role: noncombatant, tokens: [fate_bonus, deep_pockets, benefit_of_doubt]}
  valid: false
  at: creation.tokens

- name: A combatant has no tokens
  sheet:
    rulebook: ranma
    name: Jun
    creation: {role: combatant, attributes: {wits: 1}, style: saotome, tokens: [fate_bonus]}
  valid: false
  at: creation.tokens

- name: The cycle may be walked from training through Martial Arts to Applied Attributes
  sheet:
    rulebook: ranma
    name: Kaede
    creation: {role: noncombatant, tokens: [basic_training, basic_training_2]}
    freebies:
      levels: [background_character]
      upgrades: [bonus_token]
      tokens: [advanced_training, martial_arts]
    experience:
      - earned: 15
        levels: [{main_cast: {abilities: {law: 2}}}]
        tokens: [{applied_attributes: mental}]
  valid: true
  budgets: {freebies: {allowed: 50, spent: 30}, experience: {allowed: 15, spent: 15}}
  character:
    tokens: [basic_training, basic_training_2, advanced_training, martial_arts, applied_attributes]
    attributes: {perception: 1, intelligence: 1, wits: 1}

- name: The cycle may be walked from Applied Attributes to Martial Arts, which allows one special maneuver
  sheet:
    rulebook: ranma
    name: Noboru
    creation:
      role: noncombatant
      techniques: {punch: 3}
      tokens: [fate_bonus, {applied_attributes: social}]
    freebies:
      levels: [background_character]
      upgrades: [bonus_token]
      tokens: [martial_arts, advanced_training]
      special_maneuvers: [{name: Slap, technique: punch, effects: {damage: 2}}]
  valid: true
  budgets: {freebies: {allowed: 50, spent: 40}}
  character: {special_maneuvers: [Slap], level: 2}

- name: The three tokens of the cycle cannot justify each other
  sheet:
    rulebook: ranma
    name: Rin
    creation: {role: noncombatant}
    freebies:
      levels: [background_character]
      tokens: [advanced_training, martial_arts, {applied_attributes: social}]
  valid: false
  at: freebies.tokens
  errors: 3

- name: Applied Attributes reached through Martial Arts does not open Source
  sheet:
    rulebook: ranma
    name: Sora
    creation: {role: noncombatant, tokens: [basic_training, basic_training_2]}
    experience:
      - earned: 57
        levels: [background_character, {main_cast: {abilities: {law: 2}}}]
        upgrades: [bonus_token]
        tokens: [advanced_training, martial_arts, {applied_attributes: mental}]
      - {earned: 30, levels: [{prominent: health}], tokens: [{source: {fuel: {health: 1}}}]}
  valid: false
  at: experience.1.tokens

- name: Parts of two paths do not add up to one
  sheet:
    rulebook: ranma
    name: Taro
    creation: {role: noncombatant, tokens: [fate_bonus, basic_training]}
    freebies: {levels: [background_character], tokens: [advanced_training]}
  valid: false
  at: freebies.tokens

- name: A token from a later step cannot justify one in an earlier step
  sheet:
    rulebook: ranma
    name: Umeko
    creation: {role: noncombatant, tokens: [kawaii_invincibility]}
    freebies: {tokens: [benefit_of_doubt]}
  valid: false
  at: creation.tokens

- name: A slot may be filled in any later step, and seven tokens is the most, one of them through level 5
  sheet:
    rulebook: ranma
    name: Yuka
    creation: {role: noncombatant}
    experience:
      - earned: 117
        levels:
          - background_character
          - {main_cast: {abilities: {law: 2}}}
          - {prominent: health}
          - {main_character: {token: basic_training_2}}
        upgrades: [bonus_token]
      - tokens:
          - deep_pockets
          - bag_of_tricks
          - bag_of_wonders
          - benefit_of_doubt
          - kawaii_invincibility
          - fate_bonus
  valid: true
  budgets: {experience: {allowed: 117, spent: 117}}
  character:
    level: 5
    tokens:
      - basic_training_2
      - deep_pockets
      - bag_of_tricks
      - bag_of_wonders
      - benefit_of_doubt
      - kawaii_invincibility
      - fate_bonus

- name: Level 5 adds no slot to the list of tokens
  sheet:
    rulebook: ranma
    name: Aki
    creation: {role: noncombatant, tokens: [deep_pockets, bag_of_tricks]}
    experience:
      - earned: 90
        levels:
          - background_character
          - {main_cast: {abilities: {law: 2}}}
          - {prominent: health}
          - {main_character: {token: kawaii_invincibility}}
        tokens: [bag_of_wonders, fate_bonus, basic_training, basic_training_2]
  valid: false
  at: experience.0.tokens

- name: A token taken at level 5 does not stand in for the rest of its path
  sheet:
    rulebook: ranma
    name: Daisuke
    creation: {role: noncombatant, tokens: [fate_bonus]}
    experience:
      - earned: 90
        levels:
          - background_character
          - {main_cast: {abilities: {law: 2}}}
          - {prominent: health}
          - {main_character: {token: bag_of_tricks}}
      - {tokens: [bag_of_wonders]}
  valid: false
  at: experience.1.tokens

- name: Level 5 waives the path but not the conditions on a token's choices
  sheet:
    rulebook: ranma
    name: Emi
    creation: {role: noncombatant, abilities: {cooking: 3}}
    experience:
      - earned: 90
        levels:
          - background_character
          - {main_cast: {abilities: {law: 2}}}
          - {prominent: health}
          - {main_character: {token: {perfection_applied: {ability: cooking}}}}
  valid: false
  at: experience.0.levels

- name: Level 5 does not allow a token to repeat
  sheet:
    rulebook: ranma
    name: Hiro
    creation: {role: noncombatant, tokens: [fate_bonus]}
    experience:
      - earned: 90
        levels:
          - background_character
          - {main_cast: {abilities: {law: 2}}}
          - {prominent: health}
          - {main_character: {token: fate_bonus}}
  valid: false
  at: experience.0.levels

- name: Practice makes an ability 8, and Perfection Applied leaves its ability's rating alone
  sheet:
    rulebook: ranma
    name: Jun
    creation:
      role: noncombatant
      abilities: {cooking: 4, games: 4}
      tokens: [{practice: cooking}, made_perfect]
    freebies: {levels: [background_character], tokens: [{perfection_applied: games}]}
  valid: true
  budgets: {freebies: {allowed: 50, spent: 15}}
  character: {abilities: {cooking: 8, games: 4}}

- name: Practice cannot be used on Dodge
  sheet:
    rulebook: ranma
    name: Kaede
    creation: {role: noncombatant, abilities: {dodge: 4, games: 4}, tokens: [{practice: dodge}]}
  valid: false
  at: creation.tokens

- name: Practice needs its ability at 4
  sheet:
    rulebook: ranma
    name: Noboru
    creation: {role: noncombatant, abilities: {games: 3}, tokens: [{practice: games}]}
  valid: false
  at: creation.tokens

- name: Practice waits for a later token in its list to bring the ability to 4, and Studious Life skips abilities at 0
  sheet:
    rulebook: ranma
    name: Rin
    creation: {role: noncombatant, abilities: {cooking: 3, stealth: 1, law: 2}}
    freebies:
      levels: [background_character]
      tokens: [{practice: cooking}, {studious_life: skills}, fate_bonus]
    experience:
      - {earned: 3, abilities: {swimming: 1}}
  valid: true
  budgets: {freebies: {allowed: 50, spent: 15}, experience: {allowed: 3, spent: 3}}
  character: {abilities: {cooking: 8, stealth: 2, swimming: 1, law: 2}}

- name: Background Enhancement needs its background at 1
  sheet:
    rulebook: ranma
    name: Sora
    creation: {role: noncombatant, backgrounds: {fame: 1}, tokens: [{background_enhancement: allies}]}
  valid: false
  at: creation.tokens

- name: Source spreads four points, of which a point of Energy Gathering takes two
  sheet:
    rulebook: ranma
    name: Taro
    creation:
      role: noncombatant
      backgrounds: {fame: 1}
      tokens:
        - {background_enhancement: fame}
        - {source: {abilities: {law: 1}, backgrounds: {energy_gathering: 1}, fuel: {chi: 1}}}
    experience:
      - {earned: 1, fuel: {chi: 2}}
  valid: true
  budgets: {experience: {allowed: 1, spent: 1}}
  character: {backgrounds: {fame: 5, energy_gathering: 1}, abilities: {law: 1}, fuel: {chi: 2}}

- name: Two points of Energy Gathering use up all of Source
  sheet:
    rulebook: ranma
    name: Umeko
    creation:
      role: noncombatant
      backgrounds: {fame: 1}
      tokens:
        - {background_enhancement: fame}
        - {source: {backgrounds: {energy_gathering: 2}, fuel: {health: 1}}}
  valid: false
  at: creation.tokens

- name: Source gives at most 2 to Chi
  sheet:
    rulebook: ranma
    name: Yuka
    creation:
      role: noncombatant
      backgrounds: {fame: 1}
      tokens: [{background_enhancement: fame}, {source: {fuel: {chi: 3}}}]
  valid: false
  at: creation.tokens

- name: Rich History repeats for a different background
  sheet:
    rulebook: ranma
    name: Aki
    creation:
      role: noncombatant
      backgrounds: {fame: 5}
      tokens: [fate_bonus, {studious_life: talents}]
    freebies:
      backgrounds: {resources: 5}
      levels: [background_character]
      upgrades: [bonus_token]
      tokens: [{rich_history: fame}, {rich_history: resources}]
  valid: true
  budgets: {freebies: {allowed: 50, spent: 35}}
  character: {tokens: [fate_bonus, studious_life, rich_history, rich_history]}

- name: Rich History cannot repeat for the same background
  sheet:
    rulebook: ranma
    name: Daisuke
    creation:
      role: noncombatant
      backgrounds: {fame: 5}
      tokens: [fate_bonus, {studious_life: talents}]
    freebies:
      backgrounds: {resources: 5}
      levels: [background_character]
      upgrades: [bonus_token]
      tokens: [{rich_history: fame}, {rich_history: fame}]
  valid: false
  at: freebies.tokens

- name: Rich History needs its background at 5
  sheet:
    rulebook: ranma
    name: Emi
    creation:
      role: noncombatant
      backgrounds: {fame: 4}
      tokens: [fate_bonus, {studious_life: talents}]
    freebies: {levels: [background_character], tokens: [{rich_history: fame}]}
  valid: false
  at: freebies.tokens

- name: Basic Training names a maneuver of 3 points or less
  sheet:
    rulebook: ranma
    name: Hiro
    creation: {role: noncombatant, tokens: [{basic_training: light_feet}]}
  valid: false
  at: creation.tokens

# Basic maneuvers

- name: An emphasis takes 1 off once, even if both match, and never below 1
  sheet:
    rulebook: ranma
    name: Jun
    creation:
      role: combatant
      style: capoeira
      maneuvers: [missile_deflection, throw, sweep_kick, improved_attack]
  valid: true
  budgets: {freebies: {allowed: 20, spent: 0}, maneuver_points: {allowed: 8, spent: 8}}

- name: Creation has 8 maneuver points, and a double match does not stretch them
  sheet:
    rulebook: ranma
    name: Kaede
    creation:
      role: combatant
      style: capoeira
      maneuvers: [missile_deflection, deflective_attack, improved_attack]
  valid: false
  at: creation.maneuvers

- name: With freebies the points left from the 8 go first, and each further point costs 4
  sheet:
    rulebook: ranma
    name: Noboru
    creation: {role: combatant, style: karate, maneuvers: [power_punch, project_aura]}
    freebies: {maneuvers: [light_feet, power_kick]}
  valid: true
  budgets: {freebies: {allowed: 20, spent: 12}, maneuver_points: {allowed: 8, spent: 8}}

- name: With experience every point costs 4, even with some of the 8 unspent, and Jump may be listed last
  sheet:
    rulebook: ranma
    name: Rin
    creation: {role: combatant, style: tendo}
    experience:
      - {earned: 16, maneuvers: [balance, jump]}
  valid: true
  budgets: {experience: {allowed: 16, spent: 16}, maneuver_points: {allowed: 8, spent: 0}}

- name: A starred maneuver needs Jump
  sheet:
    rulebook: ranma
    name: Sora
    creation: {role: combatant, style: tendo, maneuvers: [pounce]}
    freebies: {maneuvers: [throw]}
  valid: false
  at: creation.maneuvers

- name: Some maneuvers repeat with a different choice
  sheet:
    rulebook: ranma
    name: Taro
    creation:
      role: combatant
      style: kendo
      maneuvers:
        - {signature_weapon: bokken}
        - {signature_weapon: {of: roses}}
        - signature_weapon
        - {air_raid: willpower}
        - {force_shield: chi}
  valid: true
  budgets: {maneuver_points: {allowed: 8, spent: 7}}
  character: {maneuvers: [signature_weapon, signature_weapon, signature_weapon, air_raid, force_shield]}

- name: A different fuel does not let Force Shield repeat
  sheet:
    rulebook: ranma
    name: Umeko
    creation:
      role: combatant
      style: saotome
      maneuvers: [{force_shield: chi}, {force_shield: willpower}]
  valid: false
  at: creation.maneuvers

- name: Elemental Effect requires the Elemental background
  sheet:
    rulebook: ranma
    name: Yuka
    creation:
      role: combatant
      backgrounds: {artifact: 1}
      style: four_winds
      maneuvers: [elemental_effect]
  valid: false
  at: creation.maneuvers

- name: A noncombatant pays 4 a point for a maneuver that a token names and 8 for any other open one
  sheet:
    rulebook: ranma
    name: Aki
    creation: {role: noncombatant, tokens: [{basic_training: malletspace}, {basic_training_2: balance}]}
    freebies: {maneuvers: [malletspace, jump, produce_sign]}
    experience:
      - {earned: 16, maneuvers: [balance]}
  valid: true
  budgets: {freebies: {allowed: 50, spent: 44}, experience: {allowed: 16, spent: 16}}

- name: A noncombatant buys no maneuver at creation, even one that a token names
  sheet:
    rulebook: ranma
    name: Daisuke
    creation: {role: noncombatant, tokens: [{basic_training: throw}], maneuvers: [throw]}
  valid: false
  at: creation.maneuvers

- name: A noncombatant cannot buy a maneuver that is neither named nor open
  sheet:
    rulebook: ranma
    name: Emi
    creation: {role: noncombatant, tokens: [{basic_training: throw}]}
    freebies: {maneuvers: [grapple]}
  valid: false
  at: freebies.maneuvers

- name: A token that names a maneuver does not waive Jump
  sheet:
    rulebook: ranma
    name: Hiro
    creation: {role: noncombatant, tokens: [{basic_training: pounce}]}
    freebies: {maneuvers: [pounce]}
  valid: false
  at: freebies.maneuvers

# Special maneuvers

- name: Drawbacks pay for effects, damage and speed are capped each on its own, and an effect at 0 is absent
  sheet:
    rulebook: ranma
    name: Jun
    creation:
      role: combatant
      techniques: {kick: 3}
      style: saotome
      special_maneuvers:
        - {name: Comet, technique: kick, effects: {damage: 6, speed: 6, to_hit: -2, condition: 1, air_only: 1, usable_in_air: 0}}
    freebies:
      special_maneuvers:
        - {name: Boulder, technique: kick, effects: {damage: -5, to_hit: -4, hits_three_times: 1, mobility: 1, immobilize: 1, heal: 1}}
  valid: true
  budgets: {freebies: {allowed: 20, spent: 10}}
  character: {special_maneuvers: [Comet, Boulder]}

- name: A level 1 special maneuver has 6 points
  sheet:
    rulebook: ranma
    name: Kaede
    creation:
      role: combatant
      techniques: {kick: 3}
      style: saotome
      special_maneuvers: [{name: Comet, technique: kick, effects: {ranged: 1, knockdown: 1, damage: 2}}]
  valid: false
  at: creation.special_maneuvers

- name: Damage stops at 6 at level 1, whatever pays for it
  sheet:
    rulebook: ranma
    name: Noboru
    creation:
      role: combatant
      techniques: {kick: 3}
      style: saotome
      special_maneuvers: [{name: Comet, technique: kick, effects: {damage: 7, speed: -3}}]
  valid: false
  at: creation.special_maneuvers

- name: Speed cannot go below -5
  sheet:
    rulebook: ranma
    name: Rin
    creation:
      role: combatant
      techniques: {kick: 3}
      style: saotome
      special_maneuvers: [{name: Comet, technique: kick, effects: {damage: 6, speed: -6}}]
  valid: false
  at: creation.special_maneuvers

- name: Healing two aggravated wounds costs 5, since the total is rounded and not each wound, and a granted point counts toward the technique
  sheet:
    rulebook: ranma
    name: Sora
    creation:
      role: combatant
      techniques: {focus: 2}
      style: kung_fu
      special_maneuvers: [{name: Warm Palm, technique: focus, effects: {heal_aggravated: 2, heal: 1}}]
  valid: true
  budgets: {freebies: {allowed: 20, spent: 0}}
  character: {special_maneuvers: [Warm Palm], techniques: {focus: 3}}

- name: Healing three aggravated wounds costs 8
  sheet:
    rulebook: ranma
    name: Taro
    creation:
      role: combatant
      techniques: {focus: 3}
      style: saotome
      special_maneuvers: [{name: Warm Palm, technique: focus, effects: {heal_aggravated: 3, speed: -1}}]
  valid: false
  at: creation.special_maneuvers

- name: A special maneuver needs its technique at 3
  sheet:
    rulebook: ranma
    name: Umeko
    creation:
      role: combatant
      techniques: {punch: 2}
      style: saotome
      special_maneuvers: [{name: Jab, technique: punch, effects: {damage: 2}}]
  valid: false
  at: creation.special_maneuvers

- name: A Rage maneuver needs Rage when it is taken
  sheet:
    rulebook: ranma
    name: Yuka
    creation:
      role: combatant
      techniques: {punch: 3}
      style: tendo
      special_maneuvers: [{name: Tantrum, technique: punch, rage: true, effects: {hits_twice: 1}}]
  valid: false
  at: creation.special_maneuvers

- name: Rage bought in the same step allows a Fury attack
  sheet:
    rulebook: ranma
    name: Aki
    creation: {role: combatant, techniques: {punch: 3}, style: tendo}
    experience:
      - earned: 33
        special_maneuvers: [{name: Tantrum, technique: punch, rage: true, effects: {fury: 1, condition: 1}}]
        upgrades: [rage]
  valid: true
  budgets: {experience: {allowed: 33, spent: 33}}
  character: {special_maneuvers: [Tantrum]}

- name: Fury needs a Rage maneuver
  sheet:
    rulebook: ranma
    name: Daisuke
    creation:
      role: combatant
      techniques: {punch: 3}
      style: karate
      special_maneuvers: [{name: Tantrum, technique: punch, rage: false, effects: {fury: 1, condition: 1}}]
  valid: false
  at: creation.special_maneuvers

- name: A Rage maneuver cannot hit three times
  sheet:
    rulebook: ranma
    name: Emi
    creation:
      role: combatant
      techniques: {punch: 3}
      style: karate
      special_maneuvers:
        - {name: Flurry, technique: punch, rage: true, effects: {hits_three_times: 1, damage: -2}}
  valid: false
  at: creation.special_maneuvers

- name: The two fuel effects exclude each other
  sheet:
    rulebook: ranma
    name: Hiro
    creation:
      role: combatant
      techniques: {punch: 3}
      style: saotome
      special_maneuvers: [{name: Jab, technique: punch, effects: {extra_fuel: 1, less_fuel: 1}}]
  valid: false
  at: creation.special_maneuvers

- name: Creation gives one special maneuver
  sheet:
    rulebook: ranma
    name: Jun
    creation:
      role: combatant
      techniques: {punch: 3}
      style: saotome
      special_maneuvers:
        - {name: Jab, technique: punch, effects: {damage: 2}}
        - {name: Hook, technique: punch, effects: {damage: 2}}
  valid: false
  at: creation.special_maneuvers

- name: The special maneuver not taken at creation is lost, so two cost 20 freebies
  sheet:
    rulebook: ranma
    name: Kaede
    creation: {role: combatant, techniques: {punch: 3}, style: saotome}
    freebies:
      special_maneuvers:
        - {name: Jab, technique: punch, effects: {damage: 2}}
        - {name: Hook, technique: punch, effects: {damage: 2}}
  valid: true
  budgets: {freebies: {allowed: 20, spent: 20}}

- name: Freebies buy only level 1 special maneuvers, even for a Green Belt
  sheet:
    rulebook: ranma
    name: Noboru
    options: [trade_in]
    creation: {role: combatant, techniques: {punch: 3}, style: saotome, trade: {technique_points: 5}}
    freebies:
      levels: [{green_belt: focus}]
      special_maneuvers: [{name: Jab, level: 2, technique: punch, effects: {damage: 2}}]
  valid: false
  at: freebies.special_maneuvers

- name: A special maneuver's level cannot pass the character's
  sheet:
    rulebook: ranma
    name: Rin
    creation: {role: combatant, techniques: {punch: 3}, style: saotome}
    experience:
      - earned: 60
        levels: [{green_belt: focus}]
        special_maneuvers: [{name: Jab, level: 3, technique: punch, effects: {damage: 2}}]
  valid: false
  at: experience.0.special_maneuvers

- name: Climbing a special maneuver one level at a time costs 6 and 10, and each level raises its caps
  sheet:
    rulebook: ranma
    name: Sora
    creation:
      role: combatant
      techniques: {punch: 3, kick: 3}
      style: saotome
      special_maneuvers: [{name: Jab, technique: punch, effects: {damage: 2}}]
    experience:
      - earned: 21
        levels: [{green_belt: focus}]
        special_maneuvers: [{name: Jab, level: 2, technique: punch, effects: {damage: 7, speed: 1}}]
      - earned: 25
        levels: [brown_belt]
        special_maneuvers: [{name: Jab, level: 3, technique: kick, effects: {damage: 8, knockdown: 1}}]
  valid: true
  budgets: {experience: {allowed: 46, spent: 46}}
  character: {special_maneuvers: [Jab], level: 3}

- name: Going from level 1 to 3 at once costs 20, a new level 2 costs 24 and a new level 3 costs 35
  sheet:
    rulebook: ranma
    name: Taro
    creation:
      role: combatant
      techniques: {punch: 3}
      style: saotome
      special_maneuvers: [{name: Jab, technique: punch, effects: {damage: 2}}]
    experience:
      - earned: 109
        levels: [{green_belt: energy}, brown_belt]
        special_maneuvers:
          - {name: Jab, level: 3, technique: punch, effects: {damage: 2}}
          - {name: Hook, level: 2, technique: punch, effects: {damage: 2}}
          - {name: Cross, level: 3, technique: punch, effects: {damage: 2}}
  valid: true
  budgets: {experience: {allowed: 109, spent: 109}}
  character: {special_maneuvers: [Jab, Hook, Cross]}

- name: A known name at the same level is no upgrade
  sheet:
    rulebook: ranma
    name: Umeko
    creation:
      role: combatant
      techniques: {punch: 3}
      style: saotome
      special_maneuvers: [{name: Jab, technique: punch, effects: {damage: 2}}]
    experience:
      - earned: 40
        levels: [{green_belt: focus}]
        special_maneuvers: [{name: Jab, level: 1, technique: punch, effects: {damage: 2}}]
  valid: false
  at: experience.0.special_maneuvers

- name: A White Belt owns at most three special maneuvers
  sheet:
    rulebook: ranma
    name: Yuka
    creation:
      role: combatant
      techniques: {punch: 3}
      style: saotome
      special_maneuvers: [{name: Jab, technique: punch, effects: {damage: 2}}]
    freebies:
      special_maneuvers:
        - {name: Hook, technique: punch, effects: {damage: 2}}
        - {name: Cross, technique: punch, effects: {damage: 2}}
    experience:
      - {earned: 33, special_maneuvers: [{name: Chop, technique: punch, effects: {damage: 2}}]}
  valid: false
  at: experience.0.special_maneuvers

- name: A Black Belt still owns at most five special maneuvers
  sheet:
    rulebook: ranma
    name: Aki
    creation:
      role: combatant
      techniques: {punch: 3}
      style: saotome
      special_maneuvers: [{name: Jab, technique: punch, effects: {damage: 2}}]
    freebies:
      special_maneuvers:
        - {name: Hook, technique: punch, effects: {damage: 2}}
        - {name: Cross, technique: punch, effects: {damage: 2}}
    experience:
      - earned: 96
        levels: [{green_belt: energy}, brown_belt, black_belt]
        special_maneuvers:
          - {name: Chop, technique: punch, effects: {damage: 2}}
          - {name: Palm, technique: punch, effects: {damage: 2}}
      - {earned: 48, special_maneuvers: [{name: Elbow, technique: punch, effects: {damage: 2}}]}
  valid: false
  at: experience.1.special_maneuvers

- name: A noncombatant's special maneuver stays at level 1
  sheet:
    rulebook: ranma
    name: Daisuke
    creation: {role: noncombatant, techniques: {punch: 3}, tokens: [basic_training, basic_training_2]}
    freebies:
      levels: [background_character]
      upgrades: [bonus_token]
      tokens: [advanced_training, martial_arts]
      special_maneuvers: [{name: Slap, technique: punch, effects: {damage: 2}}]
    experience:
      - earned: 6
        special_maneuvers: [{name: Slap, level: 2, technique: punch, effects: {damage: 2}}]
  valid: false
  at: experience.0.special_maneuvers

# Whole characters

- name: A kung fu student spends every starting point and then trains three times
  sheet:
    rulebook: ranma
    name: Mei
    creation:
      role: combatant
      attributes: {strength: 3, dexterity: 5, stamina: 3, perception: 4, intelligence: 2, wits: 3, charisma: 2, manipulation: 1, appearance: 3}
      abilities: {alertness: 2, dodge: 4, insight: 2, awareness: 1, acrobatics: 4, meditation: 3, style_lore: 2, culture: 2}
      techniques: {punch: 4, kick: 5, block: 3, athletics: 4, focus: 3, grab: 1}
      backgrounds: {sensei: 3, family: 2}
      flaws: [shy, {phobia: {points: 2, of: cats}}, bad_luck, {obsession: dumplings}]
      merits: [perfect_balance, {enhanced_attribute: dexterity}, light_sleeper]
      style: kung_fu
      maneuvers: [jump, high_jump, power_kick, balance]
      special_maneuvers:
        - {name: Crane Storm, level: 1, technique: kick, effects: {damage: 4, usable_in_air: 1}}
      specializations: [{dexterity: balance}, {kick: aerial}]
      curse: crane
      weapons: [quarterstaff]
    freebies:
      attributes: {dexterity: 6, strength: 4}
      abilities: {cooking: 1}
      fuel: {health: 12, chi: 7}
    experience:
      - {earned: 20, abilities: {cooking: 2}, levels: [{green_belt: focus}]}
      - earned: 25
        attributes: {dexterity: 7}
        special_maneuvers:
          - {name: Crane Storm, level: 2, technique: kick, effects: {damage: 4, usable_in_air: 1, hits_twice: 1, extra_fuel: 1}}
      - {earned: 30, techniques: {focus: 6}, maneuvers: [chi_shield]}
  valid: true
  budgets: {freebies: {allowed: 20, spent: 20}, experience: {allowed: 75, spent: 74}, maneuver_points: {allowed: 8, spent: 8}}
  character:
    level: 2
    attributes: {strength: 4, dexterity: 7, perception: 5}
    techniques: {focus: 6}
    fuel: {health: 12, chi: 7, magic: 3, willpower: 4}
    special_maneuvers: [Crane Storm]
    curse: crane

- name: A schoolyard bookmaker rises to Prominent on two token paths and starts a third
  sheet:
    rulebook: ranma
    name: Sayuri
    creation:
      role: noncombatant
      attributes: {charisma: 3, manipulation: 6, appearance: 2, perception: 3, intelligence: 4, wits: 2, strength: 1, dexterity: 3, stamina: 2}
      abilities: {finance: 4, law: 3, investigation: 2, sense_deception: 4, expression: 3, bookie: 4}
      techniques: {taunt: 4, block: 1}
      backgrounds: {contacts: 3, resources: 2}
      flaws: [{obsession: money}, {enemy: {points: 3, of: the kendo club}}]
      merits: [business_sense, {boon_favour: {points: 3, of: the principal}}]
      tokens:
        - {background_enhancement: contacts}
        - {source: {abilities: {finance: 1}, backgrounds: {resources: 2}, fuel: {health: 1}}}
      specializations: [{manipulation: haggling}]
      weapons: [schoolbags]
    freebies:
      attributes: {wits: 4}
      abilities: {etiquette: 2}
      backgrounds: {fame: 1}
      levels: [background_character]
      fuel: {health: 10, willpower: 10}
      upgrades: [bonus_token]
      tokens: [{rich_history: contacts}, {practice: bookie}]
    experience:
      - earned: 15
        levels: [{main_cast: {abilities: {law: 1, etiquette: 1}}}]
        tokens: [made_perfect]
        specializations: [{law: contracts}]
      - earned: 42
        backgrounds: {resources: 5}
        levels: [{prominent: health}]
        tokens: [benefit_of_doubt]
  valid: true
  budgets: {freebies: {allowed: 50, spent: 50}, experience: {allowed: 57, spent: 57}}
  character:
    level: 4
    abilities: {finance: 5, law: 4, etiquette: 3, bookie: 8}
    backgrounds: {contacts: 5, resources: 5, fame: 1}
    fuel: {health: 12, willpower: 10}
    tokens: [background_enhancement, source, rich_history, practice, made_perfect, benefit_of_doubt]

- name: A lost wanderer trades learning for strength and later buys an add
  sheet:
    rulebook: ranma
    name: Goro
    options: [trade_in, adds]
    creation:
      role: combatant
      attributes: {strength: 5, dexterity: 2, stamina: 4, charisma: 3, manipulation: 1, appearance: 4, perception: 1, intelligence: 2, wits: 2}
      abilities: {survival: 4, climbing: 3, repairs: 2, dodge: 3, intimidation: 3, geography: 2}
      techniques: {punch: 5, block: 3, grab: 3, focus: 4, throwing: 3, crushing: 2}
      backgrounds: {companion: 2}
      flaws: [{bad_direction_sense: 5}, shy, {vengeance: an old classmate}, low_self_image]
      merits: [unstoppable, {rival: an old classmate}, cast_iron_stomach]
      style: {hibiki: strength}
      trade: {attribute_points: 2, ability_points: 3, background_points: 3}
      maneuvers: [power_punch, grapple, {signature_weapon: umbrella}, san_he]
      special_maneuvers:
        - {name: Gloom Burst, technique: focus, rage: true, effects: {ranged: 1, knockdown: 1, damage: 3, speed: -2}}
      curse: piglet
      weapons: [{umbrella: exceptional_damage}]
    freebies:
      attributes: {strength: 7}
      levels: [{green_belt: focus}]
      fuel: {health: 11}
      maneuvers: [project_aura]
    experience:
      - {earned: 12, attributes: {dexterity: 3}}
      - {earned: 18, adds: {strength: 1}}
      - earned: 24
        special_maneuvers:
          - {name: Rockbreaker, level: 2, technique: punch, effects: {damage: 7, ranged: 1, condition: 1}}
  valid: true
  budgets: {freebies: {allowed: 36, spent: 32}, experience: {allowed: 54, spent: 53}, maneuver_points: {allowed: 8, spent: 8}}
  character:
    level: 2
    attributes: {strength: 7, dexterity: 3}
    techniques: {focus: 5}
    adds: {strength: 1}
    fuel: {health: 11, chi: 2, willpower: 3}
    upgrades: [rage]

- name: A library ghost learns to swing a mallet and to command shadow
  sheet:
    rulebook: ranma
    name: Yurei
    creation:
      role: noncombatant
      attributes: {perception: 4, intelligence: 5, wits: 2, charisma: 2, manipulation: 2, appearance: 5, strength: 1, dexterity: 4, stamina: 1}
      abilities: {history: 4, mysteries: 3, obscure_facts: 2, hiding: 4, awareness: 3, stealth: 4}
      techniques: {energy: 3, grab: 2}
      backgrounds: {ghost: 5}
      flaws: [amnesiac, {compulsion: shelving books}, tame]
      merits: [ghost_sense, photographic_memory]
      tokens: [fate_bonus, {applied_attributes: mental}]
    freebies:
      backgrounds: {elemental: 2}
      levels: [background_character]
      fuel: {health: 10, chi: 2, magic: 5}
      tokens: [{advanced_training: {minor: malletspace, major: illusory_attack}}]
      maneuvers: [malletspace]
      element: shadow
    experience:
      - earned: 35
        levels: [{main_cast: {abilities: {mysteries: 2}}}]
        tokens: [martial_arts]
        special_maneuvers:
          - {name: Cold Whisper, technique: energy, effects: {immobilize: 1, ranged: 1, damage: -1}}
      - {earned: 45, fuel: {chi: 3}, maneuvers: [illusory_attack, {elemental_effect: dimming lamps}]}
  valid: true
  budgets: {freebies: {allowed: 50, spent: 50}, experience: {allowed: 80, spent: 77}}
  character:
    level: 3
    attributes: {perception: 5, intelligence: 6, wits: 3}
    abilities: {mysteries: 5}
    fuel: {health: 10, chi: 3, magic: 5, willpower: 8}
    element: shadow

- name: The founder of a school climbs to Grand Master and owns six special maneuvers
  sheet:
    rulebook: ranma
    name: Master Fude
    creation:
      role: combatant
      attributes: {strength: 2, dexterity: 5, stamina: 2, perception: 4, intelligence: 4, wits: 3, charisma: 3, manipulation: 2, appearance: 1}
      abilities: {expression: 4, dodge: 3, insight: 2, culture: 4, elemental_mystic_lore: 3, meditation: 4}
      techniques: {slashing: 5, thrusting: 3, parry: 4, energy: 4, feint: 2, throwing: 2}
      backgrounds: {energy_gathering: 1, buildings: 2, artifact: 1}
      flaws: [power_item, overconfident]
      merits: [calm_heart, reputation]
      style: {name: Combat Calligraphy, emphasis: [weapons, magic], chi: 3, magic: 5, willpower: 2, theme: ink and brushes, bonus: brushes never run dry}
      maneuvers: [{signature_weapon: brush}, {weapon_trick: brush}, illusory_attack, paired_weapons]
      special_maneuvers: [{name: First Stroke, technique: slashing, effects: {damage: 3, speed: 3}}]
    freebies:
      fuel: {magic: 10, chi: 8}
      special_maneuvers: [{name: Ink Cloud, technique: energy, effects: {ranged: 1, other: 3}}]
    experience:
      - {earned: 15, levels: [{green_belt: energy}]}
      - earned: 30
        special_maneuvers:
          - {name: Seal Script, level: 2, technique: energy, effects: {immobilize: 1, ranged: 1, speed: 1}}
          - {name: First Stroke, level: 2, technique: slashing, effects: {damage: 4, speed: 4}}
      - {earned: 28, backgrounds: {energy_gathering: 2}, levels: [brown_belt]}
      - earned: 40
        special_maneuvers:
          - {name: Full Stop, level: 3, technique: thrusting, effects: {interrupt: 1, damage: 5, to_hit: 1}}
          - {name: First Stroke, level: 3, technique: slashing, effects: {hits_three_times: 1, speed: 2}}
      - {earned: 55, techniques: {energy: 6}, levels: [black_belt]}
      - earned: 70
        levels: [grand_master]
        special_maneuvers:
          - {name: Flying White, technique: energy, effects: {mobility: 1}}
          - {name: Blotter, technique: parry, effects: {augmentative: 1, less_fuel: 1}}
  valid: true
  budgets: {freebies: {allowed: 20, spent: 20}, experience: {allowed: 238, spent: 232}, maneuver_points: {allowed: 8, spent: 8}}
  character:
    level: 5
    style: Combat Calligraphy
    techniques: {energy: 6}
    special_maneuvers: [First Stroke, Ink Cloud, Seal Script, Full Stop, Flying White, Blotter]
