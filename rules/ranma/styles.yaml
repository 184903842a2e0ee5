# The schools of martial arts. A sheet may invent one, which must pass the same checks.

kinds:
  style:
    text: A school of martial arts. It supplies a combatant's fuel and makes some maneuvers cheaper.
    custom: true
    fields:
      emphasis:
        name: Emphases
        type: list of emphasis
        where: count(emphasis) == 2 and emphasis[1] != emphasis[2]
        message: A style has two different emphases.
      chi: {type: int, min: 0, default: 0}
      magic: {type: int, min: 0, default: 0}
      willpower: {type: int, min: 0, default: 0}
      rage: {type: bool, default: false}
      theme: optional text
      bonus: optional text
      edges: {type: optional map of edge to int, custom: false}
      # The sample bonuses for an invented style.
      favoured_weapon: {type: optional weapon, text: It does more damage.}
      raises:
        text: Points for one trait or two.
        type: optional map of trait to int
        min: 1
        where: sum(raises) <= invented_style_points
        message: A style raises traits by {{ invented_style_points }} points in all.
      any_weapon: {type: optional bool, text: A weapon's technique counts as 1 at least.}
      free_soak: {type: optional bool, text: One damage of each hit is soaked without a roll.}
      anything_goes: {type: optional bool, text: A Black Belt of any style can teach its students.}
    checks:
      one_bonus:
        rule: >-
          not at_least(2, given(favoured_weapon), sum(raises) > 0, any_weapon, free_soak, anything_goes)
        message: A style has one bonus.
        text: A style has no more than one bonus.
      fuel_total:
        rule: fuel_spent(this) <= style_fuel_points
        message: >-
          A style has {{ style_fuel_points }} points of fuel, of which Rage takes
          {{ fuel_points_for_rage }}. This one uses {{ fuel_spent(this) }}.
    grants:
      - {add: chi, to: fuel.chi}
      - {add: magic, to: fuel.magic}
      - {add: willpower, to: fuel.willpower}
      - {give: entries.upgrade.rage, to: upgrades, when: rage}
      - add: raises[raised]
        to: attributes[raised]
        for: raised in entries.attribute where raised in raises
        reads: the attributes that it raises
      - add: raises[raised]
        to: abilities[raised]
        for: raised in entries.ability where raised in raises
        reads: the abilities that it raises
      - add: raises[raised]
        to: techniques[raised]
        for: raised in entries.technique where raised in raises
        reads: the techniques that it raises
    bonuses:
      - {add: 1, to: automatic_soak, when: free_soak}
      - {add: invented_style_points, to: favoured_weapon.true_damage, when: given(favoured_weapon)}

formulas:
  style_fuel_points: 10
  fuel_points_for_rage: {name: Fuel points for Rage, value: 5}
  invented_style_points: {text: What an invented style adds to a weapon's damage or to traits., value: 2}
  unfamiliar_weapon_rating:
    text: The least that a technique counts for when it is used with a weapon.
    value: if style.any_weapon then 1 else style.edges[untrained_technique]
  favourite_special:
    text: Of the special maneuvers that are marked as the favourite, the one learned last.
    value: reverse([each for each in special_maneuvers where each.favourite])[1]
  favourite_bonus:
    text: The dice to hit that [[karate]] adds to a special maneuver.
    inputs: {special: special_maneuver}
    value: if special.favourite and special == favourite_special then style.edges[favourite_dice] else 0
    rulings: [karate_dice]
  fuel_spent:
    text: How many of its fuel points a style uses.
    inputs: {school: style}
    value: >-
      school.chi + school.magic + school.willpower
      + (if school.rage then fuel_points_for_rage else 0)

entries:
  style:
    saotome:
      name: Saotome School of Anything-Goes Martial Arts
      text: Ranma's school borrows from every other, so that nothing can catch it unready.
      emphasis: [speed, focus]
      chi: 5
      willpower: 5
      bonus: &anything_goes Needs no Grand Master to learn another style's special maneuvers.
      anything_goes: true
    tendo:
      name: Tendo School of Anything-Goes Martial Arts
      text: Akane's branch of the art prefers plain, solid blows to spectacle.
      emphasis: [strength, athletics]
      chi: 4
      willpower: 6
      bonus: *anything_goes
      anything_goes: true
    ninomya:
      name: Ninomya School of Anything-Goes Martial Arts
      text: Miss Hinako's odd offshoot feeds on the Chi and Magic of its opponents.
      emphasis: [focus, channeling]
      chi: 4
      magic: 5
      willpower: 1
      bonus: *anything_goes
      anything_goes: true
    hibiki:
      name: Hibiki Style of Martial Arts
      text: Whatever Ryoga happened to learn while he was lost.
      emphasis: [strength, focus]
      chi: 2
      willpower: 3
      rage: true
      bonus: Enhanced Attribute for a physical attribute, at no cost in merit points.
      choices:
        attribute:
          type: attribute
          where: attribute.category == physical
          message: The Hibiki style enhances a physical attribute.
      grants: [{give: enhanced_attribute, to: merits, with: {attribute: attribute}}]
    amazon_wrestling:
      text: The win-at-any-price art of Shampoo and Cologne, taught to women alone.
      emphasis: [strength, agility]
      chi: 4
      magic: 4
      willpower: 2
      bonus: Soaks some damage without a roll.
      bonuses: [{add: 1, to: automatic_soak}]
    rhythmic_gymnastics:
      text: A gym class that Kodachi has turned into armed combat, with every prop a weapon.
      emphasis: [agility, weapons]
      chi: 2
      willpower: 8
      bonus: You can use any weapon a little, even without its technique.
      edges: {untrained_technique: 1}
    kendo:
      text: Kuno's way of the sword, in which a practice blade can split a boulder.
      emphasis: [athletics, weapons]
      chi: 1
      willpower: 4
      rage: true
      bonus: Swords and bokken hit harder.
      edges: {sword_damage: +2}
      bonuses:
        - add: edges[sword_damage]
          to: weapon.true_damage
          for: weapon in weapons where weapon.family == sword
      rulings: [weapons_of_styles]
    hidden_weapons:
      text: Mousse buries his foes under an arsenal drawn from nowhere.
      emphasis: [magic, weapons]
      chi: 5
      magic: 5
      bonus: Your clothes hold any number of weapons.
    okonomiyaki:
      name: Okonomiyaki Offensive Cooking
      text: Ukyo fights with a giant spatula and whatever is on the griddle.
      emphasis: [athletics, stamina]
      willpower: 5
      rage: true
      bonus: Better Cooking, harder blows with a spatula, and quicker feet on a grill.
      edges: {spatula_damage: +1, grill_speed: +1}
      grants: [{add: 1, to: abilities.cooking}]
      bonuses:
        - add: edges[spatula_damage]
          to: weapon.true_damage
          for: weapon in weapons where weapon.family == spatula
        - {add: "edges[grill_speed]", to: rolls.initiative.speed, when: circumstances.on_a_grill}
      rulings: [weapons_of_styles]
    capoeira:
      text: A fight disguised as a dance, by turns flowing and furious.
      emphasis: [agility, speed]
      chi: 2
      magic: 1
      willpower: 7
      bonus: Every maneuver is faster.
      bonuses: [{add: 1, to: speed_bonus}]
    kung_fu:
      text: The Shaolin art, whose countless forms imitate beasts and people.
      emphasis: [focus, illusion]
      chi: 3
      magic: 3
      willpower: 4
      bonus: Better Perception and Focus.
      grants:
        - {add: 1, to: attributes.perception}
        - {add: 1, to: techniques.focus}
    karate:
      text: Any hard-hitting school from the action films, Shotokan and Muay Thai among them.
      emphasis: [punches, kicks]
      chi: 1
      willpower: 4
      rage: true
      bonus: One special maneuver rolls more dice. You may switch when you learn another.
      edges: {favourite_dice: +3}
      rulings: [karate_dice]
    ruu_dynasty:
      name: Ruu Dynasty Kung Fu
      text: A school of beams and blasts that hoards Chi at some cost to sanity.
      emphasis: [focus, illusion]
      chi: 5
      rage: true
      bonus: You and anyone else who is Crazy can teach each other, whatever your styles and levels.
      requires: flaws.crazy
    terrato:
      name: Terrato Jiu Jutsu
      text: >-
        A Korean school that follows the earth dragon and ends fights in a few shattering blows.
        Its bonus is a choice between power over earth, superhuman Stamina and a better soak.
      emphasis: [strength, focus]
      chi: 3
      magic: 3
      willpower: 4
      choices:
        bonus: one of earth_elemental, superhuman_stamina, soak
      grants:
        - {raise: backgrounds.elemental, to: 3, when: bonus == earth_elemental}
        - give: enhanced_attribute
          to: merits
          with: {attribute: stamina}
          when: bonus == superhuman_stamina
      bonuses: [{add: 1, to: soak_pool, when: bonus == soak}]
      rulings: [superhuman_stamina]
    police_riot_fu:
      name: Police Riot-Fu
      text: A patchwork of holds and strikes for making arrests.
      emphasis: [speed, agility]
      chi: 5
      willpower: 5
      bonus: Handcuffs land more often, and a billy club hits harder.
      edges: {handcuff_to_hit: +1, billy_club_damage: +1}
      bonuses:
        - add: edges[billy_club_damage]
          to: weapon.true_damage
          for: weapon in weapons where weapon.family == baton
        - {add: "edges[handcuff_to_hit]", to: hit_roll.dice_to_hit, when: with_handcuffs in situation}
      rulings: [weapons_of_styles]
    four_winds:
      name: Four Winds Style Karate
      text: Karate laced with sigils that call up the traditional elements.
      emphasis: [channeling, elemental]
      chi: 1
      magic: 6
      willpower: 3
      bonus: Every special maneuver hits harder.
      bonuses: [{add: 1, to: special_damage_bonus}]

rulings:
  karate_dice:
    name: Karate's dice
    problem: Karate adds dice "on" a special maneuver, which has more than one roll.
    reading: They are dice to hit. Mark the maneuver as `favourite` when you learn it.
  weapons_of_styles:
    name: Weapons of the styles
    problem: Some styles favour swords, spatulas or a billy club, but no list says which those are.
    reading: >-
      Each weapon states its family. A billy club is a club or a tonfa, and a throwing spatula takes
      no bonus. Handcuffs have no figures, so they are a [[with_handcuffs|situation]].
  superhuman_stamina:
    problem: Terrato offers a Superhuman Stamina merit, which the list of merits lacks.
    reading: It is Enhanced Attribute for Stamina, free of charge as in the Hibiki style.

claims:
  styles_are_even:
    text: Every printed style uses all of its fuel points.
    for: {school: entries.style}
    holds: fuel_spent(school) == style_fuel_points
