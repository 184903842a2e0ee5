# Health, the three fuels and Rage: their limits and their rates. recovery.yaml spends and restores them.

kinds:
  fuel:
    plural: Health and fuel
    text: A reserve that is spent in play and returns with rest.

entries:
  fuel:
    health:
      text: How much punishment you can take and stay conscious.
      rated: {max: if is_ghost then ghost_pool_size - fuel.chi else highest_health}
    chi:
      text: Life force, which drives Focus maneuvers.
      rated: {max: if is_ghost then ghost_pool_size - fuel.health else highest_fuel}
    magic:
      text: The supernatural power within your reach, which drives spells.
      rated: {max: highest_fuel}
    willpower:
      text: Discipline and grit. It fuels maneuvers, and buys successes on any roll.
      rated: {max: highest_fuel}

derived:
  minutes_to_heal:
    text: How long this character's ordinary damage takes to heal.
    value: healing_minutes(merits.unstoppable)

formulas:
  highest_health: 25
  highest_fuel: 10
  highest_rage: 20

  aggravated_damage:
    text: The part of a blow that goes past the last point of Health.
    inputs: {damage: {type: int, min: 0}, health_left: {type: int, min: 0}}
    value: max(0, damage - health_left)
  healing_minutes:
    text: How long ordinary damage takes to heal in full.
    inputs: {unstoppable: {type: bool, default: false}}
    value: 15 / healing_rate(unstoppable)
  aggravated_healing_days:
    text: How long aggravated damage takes to heal without a doctor.
    inputs: {damage: {type: int, min: 0}, unstoppable: {type: bool, default: false}}
    value: damage * days_per_aggravated_point / healing_rate(unstoppable)
  days_per_aggravated_point: 1
  days_to_mend:
    text: How long a point of this character's aggravated damage takes to heal.
    value: aggravated_healing_days(1, merits.unstoppable)
  healing_rate:
    text: How many times faster than usual a character heals.
    inputs: {unstoppable: bool}
    value: if unstoppable then 2 else 1

  rage_after_damage:
    text: Every point of damage taken adds a point of Rage.
    inputs: {rage: {type: int, min: 0}, damage: {type: int, min: 0}}
    value: min(rage + damage, highest_rage)
  rage_after_rest:
    text: Rage cools by the hour.
    inputs: {rage: {type: int, min: 0}, hours: {type: int, min: 0}}
    value: max(0, rage - hours * rage_lost_per_hour)
  rage_lost_per_hour: 5

examples:
  - {formula: healing_minutes(unstoppable = true), gives: 7½, about: formulas.healing_minutes}
  - {formula: aggravated_healing_days(3), gives: 3, about: formulas.aggravated_healing_days}
  - {formula: "rage_after_damage(18, 5)", gives: 20, about: formulas.rage_after_damage}
  - {formula: "rage_after_rest(12, 2)", gives: 2, about: formulas.rage_after_rest}
