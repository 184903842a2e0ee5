# More cases for `ranma`: the corners of its rules and rulings, in the form of ranma.yaml.

# Creation

- name: A missing role is one mistake, whatever else the step holds
  sheet:
    rulebook: ranma
    creation: {techniques: {punch: 3}, style: saotome, maneuvers: [jump]}
  valid: false
  at: creation

- name: Attributes past their total are one mistake, though they also break the priorities
  sheet:
    rulebook: ranma
    creation:
      role: noncombatant
      attributes: {strength: 6, dexterity: 6, charisma: 5, appearance: 4, wits: 6}
  valid: false
  at: creation.attributes

- name: Abilities past their total are one mistake
  sheet:
    rulebook: ranma
    creation:
      role: noncombatant
      abilities: {dodge: 4, search: 4, games: 2, cooking: 4, stealth: 3, law: 4}
  valid: false
  at: creation.abilities

- name: Granted points do not count against the priorities
  sheet:
    rulebook: ranma
    creation:
      role: noncombatant
      attributes: {strength: 6, dexterity: 5, charisma: 5, appearance: 4, wits: 6}
      abilities: {dodge: 4, search: 4, games: 1, cooking: 4, stealth: 3, law: 4}
      tokens: [fate_bonus, {applied_attributes: mental}]
  valid: true
  character: {attributes: {wits: 7, perception: 1}}

- name: Okonomiyaki takes Cooking past the creation limit
  sheet:
    rulebook: ranma
    creation: {role: combatant, abilities: {cooking: 4}, style: okonomiyaki}
  valid: true
  character: {abilities: {cooking: 5}, upgrades: [rage], fuel: {willpower: 5, chi: 0}}

- name: An attribute far past every limit is one mistake
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, attributes: {wits: 9}}
  valid: false
  at: creation.attributes

- name: A combatant has 20 technique points
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {punch: 5, kick: 5, block: 5, grab: 5, bite: 1}
      style: tendo
  valid: false
  at: creation.techniques

- name: Levels are not sold at creation
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, levels: [background_character]}
  valid: false
  at: creation.levels

- name: Experience earned cannot be negative
  sheet:
    rulebook: ranma
    creation: {role: noncombatant}
    experience: [{earned: -1}]
  valid: false
  at: experience.0.earned

# Ghosts

- name: Ghost uses all five background points
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, backgrounds: {ghost: 5, fame: 1}}
  valid: false
  at: creation.backgrounds

- name: Ghost cannot be bought with experience
  sheet:
    rulebook: ranma
    creation: {role: noncombatant}
    experience: [{earned: 99, backgrounds: {ghost: 5}}]
  valid: false
  at: experience.0.backgrounds

- name: A ghost's Health may pass 25, and a grant stops at the pool's 30
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, backgrounds: {ghost: 5}}
    experience:
      - {earned: 84, fuel: {health: 28, chi: 1}}
      - earned: 60
        levels: [background_character, {main_cast: {abilities: {law: 2}}}, {prominent: health}]
  valid: true
  budgets: {experience: {allowed: 144, spent: 144}}
  character: {fuel: {health: 29, chi: 1}}

- name: A ghost's Magic keeps its maximum
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, backgrounds: {ghost: 5}}
    freebies: {fuel: {magic: 11}}
  valid: false
  at: freebies.fuel

- name: A ghost's pool overfilled by two purchases is one mistake
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, backgrounds: {ghost: 5}}
    experience:
      - {earned: 200, fuel: {health: 20, chi: 11}}
      - {abilities: {law: 1}}
  valid: false
  at: experience.0.fuel

# Trading in

- name: A traded token is worth 8 freebies, and a background point 1
  sheet:
    rulebook: ranma
    options: [trade_in]
    creation: {role: noncombatant, trade: {tokens: 2, background_points: 5}}
  valid: true
  budgets: {freebies: {allowed: 71, spent: 0}}

- name: All the fuel of a style may be traded
  sheet:
    rulebook: ranma
    options: [trade_in]
    creation: {role: combatant, style: kung_fu, trade: {chi: 3, magic: 3, willpower: 4}}
  valid: true
  budgets: {freebies: {allowed: 25, spent: 0}}
  character: {fuel: {chi: 0, magic: 0, willpower: 0}}

- name: A combatant has no tokens to trade
  sheet:
    rulebook: ranma
    options: [trade_in]
    creation: {role: combatant, style: tendo, trade: {tokens: 1}}
  valid: false
  at: creation.trade

- name: A noncombatant has two tokens to trade
  sheet:
    rulebook: ranma
    options: [trade_in]
    creation: {role: noncombatant, trade: {tokens: 3}}
  valid: false
  at: creation.trade

- name: A noncombatant has no special maneuver to trade
  sheet:
    rulebook: ranma
    options: [trade_in]
    creation: {role: noncombatant, trade: {special_maneuver: 1}}
  valid: false
  at: creation.trade

- name: Nobody trades more technique points than the role gives
  sheet:
    rulebook: ranma
    options: [trade_in]
    creation: {role: noncombatant, trade: {technique_points: 6}}
  valid: false
  at: creation.trade

- name: Traded background points cannot also be assigned
  sheet:
    rulebook: ranma
    options: [trade_in]
    creation: {role: noncombatant, backgrounds: {fame: 5}, trade: {background_points: 1}}
  valid: false
  at: creation

- name: Attributes must fit the priorities even after a trade
  sheet:
    rulebook: ranma
    options: [trade_in]
    creation:
      role: noncombatant
      attributes: {strength: 6, stamina: 6}
      trade: {attribute_points: 2}
  valid: false
  at: creation.attributes

- name: Traded maneuver points are not there for the freebies step
  sheet:
    rulebook: ranma
    options: [trade_in]
    creation: {role: combatant, style: saotome, trade: {maneuver_points: 7}}
    freebies: {maneuvers: [improved_attack]}
  valid: true
  budgets: {freebies: {allowed: 41, spent: 8}, maneuver_points: {allowed: 1, spent: 1}}

- name: Two trades without the option are one mistake
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, trade: {health: 2, willpower: 2}}
  valid: false
  at: creation.trade

# Flaws, merits and styles

- name: Enhanced Attribute needs its attribute
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, flaws: [bad_luck], merits: [enhanced_attribute]}
  valid: false
  at: creation.merits

- name: A flaw without its points does not also leave the merits unpaid
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, flaws: [stupidity], merits: [pitiable]}
  valid: false
  at: creation.flaws

- name: A flaw with fixed points takes no choice of them
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, flaws: [{shy: {points: 3}}]}
  valid: false
  at: creation.flaws

- name: A ranged flaw with no subject is taken once
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, flaws: [{cursed: 1}, {cursed: 2}]}
  valid: false
  at: creation.flaws

- name: Hibiki may enhance one attribute beside ten points of merits that enhance another
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      flaws: [{cursed: 5}, {stupidity: 5}]
      merits: [{enhanced_attribute: dexterity}, huge_size, iron_will]
      style: {hibiki: strength}
    freebies: {attributes: {strength: 1, dexterity: 1, stamina: 1}}
  valid: true
  budgets: {freebies: {allowed: 20, spent: 11}}

- name: Terrato cannot grant the Stamina merit that was bought
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      flaws: [bad_luck]
      merits: [{enhanced_attribute: stamina}]
      style: {terrato: superhuman_stamina}
  valid: false
  at: creation.style

- name: Terrato needs its bonus chosen
  sheet:
    rulebook: ranma
    creation: {role: combatant, style: terrato}
  valid: false
  at: creation.style

- name: Terrato does not lower a higher Elemental
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      backgrounds: {elemental: 5}
      style: {terrato: earth_elemental}
      element: earth
  valid: true
  character: {backgrounds: {elemental: 5}, element: earth}

- name: Terrato's third bonus is a die of soak, and changes no rating
  sheet:
    rulebook: ranma
    creation: {role: combatant, attributes: {stamina: 3}, style: {terrato: soak}}
  valid: true
  character: {soak_pool: 4, attributes: {stamina: 3}, backgrounds: {elemental: 0}, merits: []}

- name: Ruu Dynasty is open to the Crazy
  sheet:
    rulebook: ranma
    creation: {role: combatant, flaws: [{crazy: 2}], style: ruu_dynasty}
  valid: true
  character: {fuel: {chi: 5}, upgrades: [rage]}

- name: A custom style cannot have three emphases
  sheet:
    rulebook: ranma
    creation: {role: combatant, style: {name: Greedy Fist, emphasis: [speed, grab, kicks]}}
  valid: false
  at: creation.style

- name: A custom style cannot pay for fuel with negative fuel
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      style: {name: Debt Fist, emphasis: [speed, grab], chi: 10, willpower: 1, magic: -1}
  valid: false
  at: creation.style

# Levels and tokens

- name: Green Belt raises only Focus or Energy
  sheet:
    rulebook: ranma
    creation: {role: combatant, style: tendo}
    freebies: {levels: [{green_belt: kick}]}
  valid: false
  at: freebies.levels

- name: A noncombatant cannot buy the White Belt
  sheet:
    rulebook: ranma
    creation: {role: noncombatant}
    experience: [{earned: 15, levels: [white_belt]}]
  valid: false
  at: experience.0.levels

- name: Prominent does not raise Chi
  sheet:
    rulebook: ranma
    creation: {role: noncombatant}
    experience:
      - earned: 60
        levels: [background_character, {main_cast: {abilities: {law: 2}}}, {prominent: chi}]
  valid: false
  at: experience.0.levels

- name: Main Cast gives no fewer than two points
  sheet:
    rulebook: ranma
    creation: {role: noncombatant}
    experience: [{earned: 30, levels: [background_character, {main_cast: {abilities: {law: 1}}}]}]
  valid: false
  at: experience.0.levels

- name: Main Cast gives each ability that it names a point or more
  sheet:
    rulebook: ranma
    creation: {role: noncombatant}
    experience:
      - {earned: 30, levels: [background_character, {main_cast: {abilities: {law: 2, games: 0}}}]}
  valid: false
  at: experience.0.levels

- name: The level 5 token makes its grants, and counts as owned on a later path
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, tokens: [fate_bonus]}
    experience:
      - earned: 90
        levels:
          - background_character
          - {main_cast: {abilities: {law: 2}}}
          - {prominent: health}
          - {main_character: {token: {applied_attributes: social}}}
        tokens: [{source: {fuel: {chi: 2, health: 2}}}]
  valid: true
  character: {attributes: {charisma: 1}, fuel: {health: 12, chi: 2}}

- name: Martial Arts taken at level 5 allows a special maneuver
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, techniques: {taunt: 3}}
    experience:
      - earned: 108
        levels:
          - background_character
          - {main_cast: {abilities: {law: 2}}}
          - {prominent: health}
          - {main_character: martial_arts}
        special_maneuvers: [{name: Last Word, technique: taunt, effects: {interrupt: 1}}]
  valid: true
  budgets: {experience: {allowed: 108, spent: 108}}

- name: Applied Attributes takes a category of attributes
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, tokens: [fate_bonus, {applied_attributes: skills}]}
  valid: false
  at: creation.tokens

- name: Studious Life takes a category of abilities
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, tokens: [fate_bonus, {studious_life: mental}]}
  valid: false
  at: creation.tokens

- name: Source gives nothing to Ghost
  sheet:
    rulebook: ranma
    creation:
      role: noncombatant
      backgrounds: {fame: 1}
      tokens: [{background_enhancement: fame}, {source: {backgrounds: {ghost: 1}}}]
  valid: false
  at: creation.tokens

- name: Source gives nothing to Willpower
  sheet:
    rulebook: ranma
    creation:
      role: noncombatant
      backgrounds: {fame: 1}
      tokens: [{background_enhancement: fame}, {source: {fuel: {willpower: 1}}}]
  valid: false
  at: creation.tokens

- name: Source may leave its points unused
  sheet:
    rulebook: ranma
    creation:
      role: noncombatant
      backgrounds: {energy_gathering: 1}
      tokens: [{background_enhancement: energy_gathering}, source]
  valid: true
  character: {backgrounds: {energy_gathering: 5}}

- name: Advanced Training's minor maneuver has 3 points or less
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, tokens: [fate_bonus, {applied_attributes: social}]}
    freebies: {upgrades: [bonus_token], tokens: [{advanced_training: {minor: light_feet}}]}
  valid: false
  at: freebies.tokens

- name: Perfection Applied cannot be used on Dodge
  sheet:
    rulebook: ranma
    creation:
      role: noncombatant
      abilities: {dodge: 4, games: 4}
      tokens: [{practice: games}, made_perfect]
    freebies: {upgrades: [bonus_token], tokens: [{perfection_applied: dodge}]}
  valid: false
  at: freebies.tokens

# Maneuvers

- name: The emphasis discount is a whole point with freebies and with experience
  sheet:
    rulebook: ranma
    creation: {role: combatant, style: saotome, maneuvers: [maka_wara, paired_weapons]}
    freebies: {maneuvers: [project_aura]}
    experience: [{earned: 8, maneuvers: [san_he]}]
  valid: true
  budgets: {freebies: {allowed: 20, spent: 16}, experience: {allowed: 8, spent: 8}}

- name: A noncombatant pays 8 experience a point for an open maneuver
  sheet:
    rulebook: ranma
    creation: {role: noncombatant}
    experience: [{earned: 32, maneuvers: [jump, malletspace]}]
  valid: true
  budgets: {experience: {allowed: 32, spent: 32}}

- name: A closed maneuver at a noncombatant's creation is one mistake
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, maneuvers: [grapple]}
  valid: false
  at: creation.maneuvers

- name: A maneuver is not repeated for the same subject
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      style: kendo
      maneuvers: [{weapon_trick: bokken}, {weapon_trick: bokken}]
  valid: false
  at: creation.maneuvers

- name: Force Shield does not run on Magic
  sheet:
    rulebook: ranma
    creation: {role: combatant, style: kendo, maneuvers: [{force_shield: magic}]}
  valid: false
  at: creation.maneuvers

- name: A noncombatant without Martial Arts has no special maneuver
  sheet:
    rulebook: ranma
    creation:
      role: noncombatant
      techniques: {punch: 3}
      special_maneuvers: [{name: Slap, technique: punch, effects: {damage: 2}}]
  valid: false
  at: creation.special_maneuvers

- name: Martial Arts allows no second special maneuver
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, techniques: {punch: 3}, tokens: [basic_training, basic_training_2]}
    experience:
      - earned: 99
        levels: [background_character]
        upgrades: [bonus_token]
        tokens: [advanced_training, martial_arts]
        special_maneuvers:
          - {name: Slap, technique: punch, effects: {damage: 2}}
          - {name: Poke, technique: punch, effects: {speed: 2}}
  valid: false
  at: experience.0.special_maneuvers

- name: Creation's special maneuver is at level 1
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {punch: 3}
      style: tendo
      special_maneuvers: [{name: Jab, level: 2, technique: punch, effects: {damage: 7}}]
  valid: false
  at: creation.special_maneuvers

- name: A White Belt's level 2 special maneuver with freebies is one mistake
  sheet:
    rulebook: ranma
    creation: {role: combatant, techniques: {punch: 3}, style: tendo}
    freebies: {special_maneuvers: [{name: Jab, level: 2, technique: punch, effects: {damage: 2}}]}
  valid: false
  at: freebies.special_maneuvers

- name: No special maneuver has level 4, even for a Black Belt
  sheet:
    rulebook: ranma
    creation: {role: combatant, techniques: {punch: 3}, style: tendo}
    experience:
      - earned: 200
        levels: [{green_belt: focus}, brown_belt, black_belt]
        special_maneuvers: [{name: Jab, level: 4, technique: punch, effects: {damage: 8}}]
  valid: false
  at: experience.0.special_maneuvers

- name: An upgrade needs no free slot
  sheet:
    rulebook: ranma
    creation: {role: combatant, techniques: {punch: 3}, style: tendo}
    experience:
      - earned: 87
        levels: [{green_belt: focus}]
        special_maneuvers:
          - {name: Jab, technique: punch, effects: {damage: 1}}
          - {name: Hook, technique: punch, effects: {damage: 1}}
          - {name: Chop, technique: punch, effects: {damage: 1}}
          - {name: Palm, technique: punch, effects: {damage: 1}}
      - {earned: 6, special_maneuvers: [{name: Hook, level: 2, technique: punch, effects: {speed: 7}}]}
  valid: true
  budgets: {experience: {allowed: 93, spent: 93}}
  character: {special_maneuvers: [Jab, Hook, Chop, Palm]}

- name: A known name at a lower level is no upgrade
  sheet:
    rulebook: ranma
    creation: {role: combatant, techniques: {punch: 3}, style: tendo}
    experience:
      - earned: 99
        levels: [{green_belt: focus}]
        special_maneuvers: [{name: Jab, level: 2, technique: punch, effects: {damage: 1}}]
      - special_maneuvers: [{name: Jab, technique: punch, effects: {damage: 1}}]
  valid: false
  at: experience.1.special_maneuvers

- name: Freebies cannot repeat the name of creation's special maneuver
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {punch: 3}
      style: tendo
      special_maneuvers: [{name: Jab, technique: punch, effects: {damage: 1}}]
    freebies: {special_maneuvers: [{name: Jab, technique: punch, effects: {speed: 1}}]}
  valid: false
  at: freebies.special_maneuvers

- name: To hit has no upper limit but its price
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {kick: 3}
      style: karate
      special_maneuvers:
        - {name: Comet, technique: kick, effects: {to_hit: 7, condition: 2, extra_fuel: 2}}
  valid: true

- name: To hit cannot go below -4
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {kick: 3}
      style: karate
      special_maneuvers:
        - {name: Comet, technique: kick, effects: {to_hit: -5}}
  valid: false
  at: creation.special_maneuvers

- name: An effect that is on or off cannot be taken twice
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {kick: 3}
      style: karate
      special_maneuvers:
        - {name: Comet, technique: kick, effects: {knockdown: 2}}
  valid: false
  at: creation.special_maneuvers

- name: An effect without a lower limit cannot be negative
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {kick: 3}
      style: karate
      special_maneuvers:
        - {name: Comet, technique: kick, effects: {heal: -1}}
  valid: false
  at: creation.special_maneuvers

- name: Another effect is worth 6 points at most
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {kick: 3}
      style: karate
      special_maneuvers:
        - {name: Comet, technique: kick, effects: {other: 7, speed: -1}}
  valid: false
  at: creation.special_maneuvers

- name: The two multiple hits exclude each other
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {kick: 3}
      style: karate
      special_maneuvers:
        - {name: Comet, technique: kick, effects: {hits_twice: 1, hits_three_times: 1, condition: 3}}
  valid: false
  at: creation.special_maneuvers

- name: The two air effects exclude each other
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {kick: 3}
      style: karate
      special_maneuvers:
        - {name: Comet, technique: kick, effects: {air_only: 1, usable_in_air: 1}}
  valid: false
  at: creation.special_maneuvers

- name: A Rage maneuver cannot have less fuel
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {kick: 3}
      style: karate
      special_maneuvers:
        - {name: Comet, technique: kick, rage: true, effects: {less_fuel: 1}}
  valid: false
  at: creation.special_maneuvers

- name: Fury cannot hit twice
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {kick: 3}
      style: karate
      special_maneuvers:
        - {name: Comet, technique: kick, rage: true, effects: {fury: 1, hits_twice: 1, condition: 3}}
  valid: false
  at: creation.special_maneuvers

- name: Fury with three hits is one mistake
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {kick: 3}
      style: karate
      special_maneuvers:
        - {name: Comet, technique: kick, rage: true, effects: {fury: 1, hits_three_times: 1, condition: 5}}
  valid: false
  at: creation.special_maneuvers

- name: A Rage maneuver may hit twice and burn extra fuel
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {kick: 3}
      style: karate
      special_maneuvers:
        - {name: Comet, technique: kick, rage: true, effects: {hits_twice: 1, extra_fuel: 1, immobilize: 1}}
  valid: true

# Adds and what is free

- name: An add is priced from the trait as this step has raised it, and makes no grant
  sheet:
    rulebook: ranma
    options: [adds]
    creation: {role: noncombatant, abilities: {law: 4}}
    experience: [{earned: 28, abilities: {law: 5}, adds: {law: 1}}]
  valid: true
  budgets: {experience: {allowed: 28, spent: 28}}
  character: {abilities: {law: 5}, adds: {law: 1}}

- name: Adds are not sold for freebies
  sheet:
    rulebook: ranma
    options: [adds]
    creation: {role: noncombatant, attributes: {wits: 5}}
    freebies: {adds: {wits: 1}}
  valid: false
  at: freebies.adds

- name: A background is no trait, and has no specialization
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, backgrounds: {fame: 5}, specializations: [{fame: singing}]}
  valid: false
  at: creation.specializations

- name: A specialization needs its area
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, attributes: {wits: 4}, specializations: [wits]}
  valid: false
  at: creation.specializations

- name: An element may be invented, and row 99 is a curse
  sheet:
    rulebook: ranma
    creation:
      role: noncombatant
      backgrounds: {elemental: 1}
      element: {name: Noodles}
      curse: spring_of_drown_akane
  valid: true
  character: {element: Noodles, curse: spring_of_drown_akane}

- name: A character has one curse
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, curse: koi}
    experience: [{curse: asura}]
  valid: false
  at: experience.0.curse

- name: The empty spring of row 87 gives an invented curse, which may be a giant one
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, curse: {name: Teapot, size: giant}}
  valid: true
  character: {curse: Teapot}

- name: Several curses must say how they go together
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, curse: {cat: {others: [raven]}}}
  valid: false
  at: creation.curse

- name: Only a metal weapon has a wooden version
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, weapons: [{tonfa: wooden}]}
  valid: false
  at: creation.weapons

# Characters with no history

- name: A start is neither priced nor granted again, and experience goes on from it
  sheet:
    rulebook: ranma
    start:
      role: combatant
      attributes: {strength: 8, perception: 5}
      techniques: {focus: 5}
      style: kung_fu
      levels: [white_belt, {green_belt: focus}]
      fuel: {health: 20, chi: 3}
      budgets: {experience: 10}
    experience: [{earned: 15, techniques: {focus: 6}}]
  valid: true
  budgets: {experience: {allowed: 25, spent: 25}}
  character: {level: 2, attributes: {perception: 5}, techniques: {focus: 6}, fuel: {health: 20, chi: 3}}

- name: A start may hold seven tokens, one of them off its path through level 5
  sheet:
    rulebook: ranma
    start:
      role: noncombatant
      levels:
        - extra
        - background_character
        - {main_cast: {abilities: {law: 2}}}
        - {prominent: health}
        - {main_character: martial_arts}
      fuel: {health: 10, willpower: 8}
      upgrades: [bonus_token]
      tokens:
        - martial_arts
        - deep_pockets
        - bag_of_tricks
        - bag_of_wonders
        - benefit_of_doubt
        - kawaii_invincibility
        - fate_bonus
  valid: true
  character: {level: 5, fuel: {health: 10}}

- name: A start may be a ghost with a full pool
  sheet:
    rulebook: ranma
    start: {role: noncombatant, backgrounds: {ghost: 5}, levels: [extra], fuel: {health: 18, chi: 12}}
  valid: true

- name: A start need not list the picks that its role and style give
  sheet:
    rulebook: ranma
    start: {role: combatant, style: kendo, fuel: {health: 10}}
    experience: [{earned: 15, levels: [{green_belt: focus}]}]
  valid: true
  character: {levels: [white_belt, green_belt], upgrades: [rage], fuel: {health: 10, chi: 0}}

- name: In a start the flaws must still pay for the merits
  sheet:
    rulebook: ranma
    start: {role: noncombatant, merits: [iron_will]}
  valid: false
  at: start.merits

- name: A start keeps to the absolute maxima
  sheet:
    rulebook: ranma
    start: {role: noncombatant, attributes: {wits: 9}, levels: [extra]}
  valid: false
  at: start.attributes

- name: In a start the tokens of the cycle cannot justify each other
  sheet:
    rulebook: ranma
    start:
      role: noncombatant
      levels: [extra, background_character]
      tokens: [advanced_training, martial_arts, {applied_attributes: social}]
  valid: false
  at: start.tokens
  errors: 3

- name: In a start a special maneuver cannot pass the character's level
  sheet:
    rulebook: ranma
    start:
      role: combatant
      techniques: {punch: 3}
      style: tendo
      levels: [white_belt]
      special_maneuvers: [{name: Jab, level: 2, technique: punch, effects: {damage: 2}}]
  valid: false
  at: start.special_maneuvers

# Rolls and formulas

- {name: A ten on the ones die is a 0, rulebook: ranma, roll: jusenkyo, faces: [4, 10], result: 40}

- name: Without a specialization a ten is not rolled again
  rulebook: ranma
  roll: action
  inputs: {pool: 1}
  faces: [10]
  result: 1

- name: A rerolled one is no success, whatever the adds
  rulebook: ranma
  roll: action
  inputs: {pool: 1, difficulty: 2, adds: 1, specialized: true}
  faces: [10, 1]
  result: 1

- name: A dodge that ties avoids the attack
  rulebook: ranma
  roll: attack
  inputs: {to_hit: 1, dodge: 1, damage: 5, soak: 0}
  faces: [6, 6]
  result: 0

- name: A botched soak adds no damage
  rulebook: ranma
  roll: attack
  inputs: {to_hit: 1, dodge: 0, damage: 1, soak: 1}
  faces: [6, 6, 1]
  result: 1

- {name: Rage stops cooling at 0, rulebook: ranma, eval: "rage_after_rest(7, 2)", value: 0}
- {name: Damage past Health is aggravated, rulebook: ranma, eval: "aggravated_damage(7, 4)", value: 3}
- {name: Eight Rage is two Fury hits, rulebook: ranma, eval: fury_hits(8), value: 2}
- name: An exceptional weapon is twice as hard to break
  rulebook: ranma
  eval: weapon_break(katana, exceptional_damage)
  value: 24
- name: Unstoppable halves the variant's slower healing too
  rulebook: ranma_critical
  eval: aggravated_healing_days(3, unstoppable = true)
  value: 3

# The variant

- name: In the variant, naming the adds option does no harm, and Enhanced Attribute halves each add
  sheet:
    rulebook: ranma_critical
    options: [adds]
    creation: {role: combatant, attributes: {strength: 5}, style: {hibiki: strength}}
    experience: [{earned: 11, adds: {strength: 3}}]
  valid: true
  budgets: {experience: {allowed: 11, spent: 11}}

# Where two rules meet

- name: A start cannot take Second Wind before it becomes a ghost
  sheet:
    rulebook: ranma
    start: {role: noncombatant, backgrounds: {ghost: 5}, flaws: [oblivious], merits: [second_wind]}
  valid: false
  at: start.merits.0

- name: The cursed form of a ghost does not rule out Second Wind
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, flaws: [oblivious], merits: [second_wind], curse: ghost}
  valid: true

- name: A later step may repeat the rating of Ghost, though it cannot buy it
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, backgrounds: {ghost: 5}}
    freebies: {backgrounds: {ghost: 5}}
  valid: true
  budgets: {freebies: {allowed: 50, spent: 0}}

- name: A combatant may trade everything but one point of Health
  sheet:
    rulebook: ranma
    options: [trade_in]
    creation:
      role: combatant
      style: tendo
      trade:
        attribute_points: 26
        ability_points: 20
        technique_points: 20
        background_points: 5
        health: 9
        chi: 4
        willpower: 6
        maneuver_points: 8
        special_maneuver: 1
  valid: true
  budgets: {freebies: {allowed: 317, spent: 0}, maneuver_points: {allowed: 0, spent: 0}}
  character: {fuel: {health: 1, chi: 0, willpower: 0}}

- name: Chi from Source comes too late to be traded
  sheet:
    rulebook: ranma
    options: [trade_in]
    creation:
      role: noncombatant
      backgrounds: {fame: 1}
      trade: {chi: 1}
      tokens: [{background_enhancement: fame}, {source: {fuel: {chi: 2}}}]
  valid: false
  at: creation.trade.chi

- name: Source cannot supply the background that opens its own path
  sheet:
    rulebook: ranma
    creation:
      role: noncombatant
      tokens: [{background_enhancement: fame}, {source: {backgrounds: {fame: 1}}}]
  valid: false
  at: creation.tokens.0

- name: Main Cast's points count for the level 5 token, however the levels are listed
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, abilities: {law: 2}}
    experience:
      - earned: 90
        levels:
          - {main_character: {token: {perfection_applied: law}}}
          - {prominent: health}
          - {main_cast: {abilities: {law: 2}}}
          - background_character
  valid: true
  character: {abilities: {law: 4}, tokens: [perfection_applied]}

- name: A maneuver that the level 5 token names costs 4 a point
  sheet:
    rulebook: ranma
    creation: {role: noncombatant}
    experience:
      - earned: 110
        levels:
          - background_character
          - {main_cast: {abilities: {law: 2}}}
          - {prominent: health}
          - {main_character: {token: {advanced_training: {major: project_aura}}}}
        maneuvers: [project_aura]
  valid: true
  budgets: {experience: {allowed: 110, spent: 110}}

- name: Green Belt's point allows an add in the same step, and sets its price
  sheet:
    rulebook: ranma
    options: [adds]
    creation: {role: combatant, techniques: {focus: 4}, style: tendo}
    experience: [{earned: 40, adds: {focus: 1}, levels: [{green_belt: focus}]}]
  valid: true
  budgets: {experience: {allowed: 40, spent: 40}}

- name: A special maneuver may climb from nothing to level 3 in one step, for 34
  sheet:
    rulebook: ranma
    creation: {role: combatant, techniques: {punch: 3}, style: tendo}
    experience:
      - earned: 64
        levels: [{green_belt: focus}, brown_belt]
        special_maneuvers:
          - {name: Jab, technique: punch}
          - {name: Jab, level: 2, technique: punch}
          - {name: Jab, level: 3, technique: punch}
  valid: true
  budgets: {experience: {allowed: 64, spent: 64}}
  character: {special_maneuvers: [Jab]}

- name: A start's special maneuver is upgraded with its unspent experience
  sheet:
    rulebook: ranma
    start:
      role: combatant
      techniques: {punch: 3}
      style: tendo
      levels: [{green_belt: focus}, brown_belt]
      special_maneuvers: [{name: Jab, level: 2, technique: punch}]
      budgets: {experience: 10}
    experience: [{special_maneuvers: [{name: Jab, level: 3, technique: punch}]}]
  valid: true
  budgets: {experience: {allowed: 10, spent: 10}}

- name: The freebies that a start states are all that it has
  sheet:
    rulebook: ranma
    start: {role: combatant, style: tendo, budgets: {freebies: 7, maneuver_points: 2}}
    freebies: {backgrounds: {fame: 1}, maneuvers: [improved_attack]}
  valid: true
  budgets: {freebies: {allowed: 7, spent: 5}, maneuver_points: {allowed: 2, spent: 2}}

- name: In a start a traded token slot is still lost
  sheet:
    rulebook: ranma
    options: [trade_in]
    start: {role: noncombatant, trade: {tokens: 1}, tokens: [fate_bonus, deep_pockets]}
  valid: false
  at: start.tokens.1

- {name: Kendo's edge is a figure, rulebook: ranma, eval: "kendo.edges[sword_damage]", value: 2}

# One mistake, and nothing that merely follows from it

- name: A repeated flaw does not also leave the merits unpaid
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, flaws: [shy, shy], merits: [loveable]}
  valid: false
  at: creation.flaws.1

- name: Terrato without its bonus does not also lack the background for an element
  sheet:
    rulebook: ranma
    creation: {role: combatant, style: terrato, element: earth}
  valid: false
  at: creation.style

- name: Hibiki without its attribute does not also overspend
  sheet:
    rulebook: ranma
    creation: {role: combatant, style: hibiki}
    freebies: {attributes: {strength: 6}}
  valid: false
  at: creation.style

- name: Buying back Health that could not be traded does not lower it
  sheet:
    rulebook: ranma
    options: [trade_in]
    creation: {role: combatant, style: tendo, trade: {health: 10}}
    freebies: {fuel: {health: 1}}
  valid: false
  at: creation.trade.health

- name: A special maneuver with no technique does not also have it too low
  sheet:
    rulebook: ranma
    creation: {role: combatant, style: tendo, special_maneuvers: [{name: Jab}]}
  valid: false
  at: creation.special_maneuvers.0

- name: A second style with freebies is one mistake
  sheet:
    rulebook: ranma
    creation: {role: combatant, style: tendo}
    freebies: {style: kendo}
  valid: false
  at: freebies.style

- name: A start with a ghost's pool overfilled is one mistake
  sheet:
    rulebook: ranma
    start: {role: noncombatant, backgrounds: {ghost: 5}, fuel: {health: 20, chi: 11}}
  valid: false
  at: start.fuel

- name: Improved Attack names a maneuver that the character knows
  sheet:
    rulebook: ranma
    start:
      role: combatant
      techniques: {punch: 5}
      style: saotome
      maneuvers: [power_punch]
      special_maneuvers: [{name: Anvil Drop, technique: punch, effects: {damage: 4}}]
    experience:
      - {earned: 12, maneuvers: [{improved_attack: {basic_maneuver: power_kick}}]}
  valid: false
  at: experience.0.maneuvers.0

- name: Improved Attack is for one maneuver
  sheet:
    rulebook: ranma
    start:
      role: combatant
      techniques: {punch: 5}
      style: saotome
      maneuvers: [power_punch]
      special_maneuvers: [{name: Anvil Drop, technique: punch, effects: {damage: 4}}]
    experience:
      - {earned: 12, maneuvers: [{improved_attack: {basic_maneuver: power_punch, special_maneuver: Anvil Drop}}]}
  valid: false
  at: experience.0.maneuvers.0

- name: One maneuver is not improved twice
  sheet:
    rulebook: ranma
    start:
      role: combatant
      techniques: {punch: 5}
      style: saotome
      maneuvers: [power_punch]
      special_maneuvers: [{name: Anvil Drop, technique: punch, effects: {damage: 4}}]
    experience:
      - earned: 24
        maneuvers: [{improved_attack: {basic_maneuver: power_punch}}, {improved_attack: {basic_maneuver: power_punch}}]
  valid: false
  at: experience.0.maneuvers.1

- name: Crossover Attack names a special maneuver
  sheet:
    rulebook: ranma
    start:
      role: combatant
      techniques: {punch: 5}
      style: saotome
      maneuvers: [power_punch]
      special_maneuvers: [{name: Anvil Drop, technique: punch, effects: {damage: 4}}]
    experience:
      - {earned: 12, maneuvers: [{crossover_attack: {special_maneuver: Anvil Drop}}]}
  valid: true
  budgets: {experience: {spent: 12}}

- name: An improved special maneuver can be upgraded
  sheet:
    rulebook: ranma
    start:
      role: combatant
      techniques: {punch: 5, focus: 1}
      style: saotome
      levels: [{green_belt: focus}]
      maneuvers: [{improved_attack: {special_maneuver: Anvil Drop}}]
      special_maneuvers: [{name: Anvil Drop, technique: punch, effects: {damage: 4}}]
    experience:
      - earned: 6
        special_maneuvers: [{name: Anvil Drop, level: 2, technique: punch, effects: {damage: 6}}]
  valid: true
  budgets: {experience: {spent: 6}}

- name: An invented style raises two traits by one each
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      attributes: {wits: 2}
      style: {name: Tea Fighting, emphasis: [speed, focus], raises: {wits: 1, etiquette: 1}}
  valid: true
  character: {attributes: {wits: 3}, abilities: {etiquette: 1}}

- name: An invented style cannot raise traits by three
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      style: {name: Tea Fighting, emphasis: [speed, focus], raises: {punch: 3}}
  valid: false
  at: creation.style

- name: An invented style may soak a point without a roll
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      style: {name: Tea Fighting, emphasis: [speed, focus], free_soak: true}
  valid: true
  character: {automatic_soak: 1}

- name: An invented style has only one bonus
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      style: {name: Tea Fighting, emphasis: [speed, focus], free_soak: true, any_weapon: true}
  valid: false
  at: creation.style

- name: The element of Terrato cannot be Fire
  sheet:
    rulebook: ranma
    creation: {role: combatant, style: {terrato: earth_elemental}, element: fire}
  valid: false
  at: creation.element

- name: A split shares out exactly the damage of its design
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {punch: 3}
      style: saotome
      special_maneuvers:
        - {name: Flurry, technique: punch, effects: {hits_twice: 1, damage: 2}, split: [2, 1]}
  valid: false
  at: creation.special_maneuvers

- name: Only Karate has a favourite special maneuver
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      techniques: {punch: 3}
      style: saotome
      special_maneuvers: [{name: Jab, technique: punch, favourite: true}]
  valid: false
  at: creation.special_maneuvers

- name: One point of Linguistics is not two languages
  sheet:
    rulebook: ranma
    creation: {role: noncombatant, abilities: {linguistics: 1}, languages: [english, {name: French}]}
  valid: false
  at: creation.languages

- name: An Elemental Effect burns no less than the maneuver that it copies
  sheet:
    rulebook: ranma
    creation:
      role: combatant
      backgrounds: {elemental: 1}
      style: saotome
      maneuvers: [{elemental_effect: {copies: sweep_kick, fuel_cost: 0}}]
  valid: false
  at: creation.maneuvers
