# The printed character sheet.

sheet:
  character: {show: [role, style, level, curse, element, budgets.experience]}
  figures: {show: [initiative_bonus, soak_pool, automatic_soak, minutes_to_heal]}
  tracks:
    name: Health and fuel
    show:
      - pools.health
      - pools.chi
      - pools.magic
      - pools.willpower
      - pools.rage
      - pools.second_winds
      - pools.lucky_rerolls
      - pools.unlucky_rerolls
      - pools.fated_rerolls
  wear: {name: Wear on weapons, show: [pools.break]}
  conditions: {show: [conditions, circumstances, form], lines: true}
  attributes: {show: attributes, dots: true}
  abilities: {show: abilities, where: "abilities[this] > 0", dots: true}
  backgrounds: {show: backgrounds, where: "backgrounds[this] > 0", dots: true}
  techniques:
    show: entries.technique
    where: techniques[this] > 0
    columns:
      Dots: techniques[this]
      Hit: to_hit_pool(this)
      Damage: damage_pool(this)
  defence:
    name: Dodging
    show: "[dexterity, perception]"
    columns: {Dice: rating_now(this) + abilities.dodge}
  attacks:
    show: maneuvers
    where: is_attack(this)
    columns:
      Speed: true_speed
      Initiative: effective(initiative_bonus) + attack_speed(this)
      To hit: dice_to_hit
      Damage dice: dice_of_damage
      Cost: cost
  special_maneuvers:
    show: special_maneuvers
    columns:
      Speed: true_speed
      Initiative: effective(initiative_bonus) + attack_speed(special = this)
      To hit: dice_to_hit
      Damage dice: dice_of_damage
      Fuel: fuel_burnt
      Rage: rage
      Effects: effects
  weapons:
    show: weapons
    columns:
      Speed: true_speed
      Initiative: effective(initiative_bonus) + attack_speed(weapon = this)
      To hit: dice_to_hit
      Damage: true_damage
      Damage dice: dice_of_damage
      Soak: true_soak
      Break: true_break
  other_maneuvers:
    show: maneuvers
    where: not is_attack(this)
    columns: {Speed: true_speed, Cost: cost}
    wide: true
    lines: true
  specialties: {name: Specializations and adds, show: [specializations, adds]}
  tokens: {show: tokens, lines: true}
  merits: {name: Merits and flaws, show: [merits, flaws], lines: true}
  languages: {show: languages}
