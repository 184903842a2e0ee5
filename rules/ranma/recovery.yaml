# Health, fuel and Rage in play: how they are lost, spent and won back.

pools:
  health:
    text: At 0 you are out cold. A ghost's holds its Chi as well.
    max: if is_ghost then fuel.health + fuel.chi else fuel.health
    sorts: [normal, aggravated]
    rulings: [below_zero]
  chi: {max: if is_ghost then 0 else fuel.chi, resets: night}
  magic: {max: fuel.magic, resets: night}
  willpower: {max: fuel.willpower, resets: night}
  rage:
    text: It rises with every point of damage that you take.
    max: if upgrades.rage then highest_rage else 0
    starts: empty
  second_winds: {max: if merits.second_wind then 1 else 0, resets: session}

formulas:
  is_conscious: pools.health > 0 or conditions.desperate
  hours_of_sleep: 8
  fuel_left:
    inputs: {reserve: fuel}
    value: >-
      if reserve == magic then pools.magic
      else if reserve == willpower then pools.willpower
      else if reserve == chi and not is_ghost then pools.chi
      else pools.health
  fuel_share:
    text: What one fuel pays of a cost. Unless the player names some, each is used up in its turn.
    inputs: {reserve: fuel, points: int, fuels: list of fuel, pay_with: optional list of fuel}
    let:
      named: "[each for each in pay_with where each in fuels]"
      place: position(reserve, fuels)
      owed: max(0, points - sum(fuel_left(fuels[earlier]) for earlier in 1..(place - 1)))
    value: >-
      if count(named) > 0
      then count(point for point in 1..points where named[min(point, count(named))] == reserve)
      else if place == 0 then 0
      else if place == count(fuels) then owed
      else min(owed, fuel_left(reserve))
    rulings: [mixed_fuel]

actions:
  suffer:
    name: Take damage
    text: Lose Health, after any soak. An attack does this for you.
    inputs: {damage: {type: int, min: 0}}
    let:
      aggravated_points: if is_ghost then 0 else aggravated_damage(damage, pools.health)
      felled: pools.health > 0 and damage >= pools.health
    effects:
      # Aggravated damage needs room in the pool, and takes it from the normal damage.
      - {gain: aggravated_points - pools.health, to: health, sort: normal}
      - {lose: aggravated_points, from: health, sort: aggravated}
      - {lose: damage - aggravated_points, from: health, sort: normal}
      - {gain: damage, to: rage}
      - {give: desperate, to: conditions, lasts: {round: 2}, when: felled and merits.desperation}
      - say: "{{ self.name }} is out cold."
        when: felled and not is_conscious and not is_ghost
        reads: if this leaves you unconscious and you are no ghost, the log says that you are out cold
      - say: "{{ self.name }} fades away."
        when: felled and not is_conscious and is_ghost
        reads: if it leaves a ghost unconscious, the log says that the ghost fades away

  rally:
    name: Second Wind
    text: Get back up with all but your aggravated damage healed.
    requires: {rule: merits.second_wind, message: This needs the Second Wind merit.}
    costs: {second_winds: 1, willpower: second_wind_willpower}
    effects:
      - {gain: pools.health.normal, to: health, sort: normal}
      - {remove: desperate, from: conditions}

  rest:
    text: The fight is over and time goes by. A day includes a night's sleep.
    inputs:
      minutes: {type: number, min: 0, default: 0}
      hours: {type: int, min: 0, default: 0}
      days: {type: int, min: 0, default: 0}
      sleep: {type: bool, default: false, name: With a full night's sleep}
      together: {type: bool, default: false, text: "Your allies, companion and sidekick rest too."}
    effects:
      - do: recover
        by: who
        for: who in (if together then [self] + retinue else [self])
        with:
          minutes: max(minutes + 60 * (hours + 24 * days), if sleep then 60 * hours_of_sleep else 0)
          slept: sleep or days > 0
        reads: >-
          you recover for that time, or for {{ hours_of_sleep }} hours at least if you sleep; so does
          your retinue, if you rest together
    rulings: [resting]

  recover:
    inner: true
    inputs: {minutes: number, slept: bool}
    let:
      days_of_rest: minutes / (24 * 60) + sum(each.days for each in conditions where each == convalescing)
      mended: floor(days_of_rest / days_to_mend)
    effects:
      - {pass: fight, when: not slept}
      - {pass: night, when: slept}
      - {lose: floor(rage_lost_per_hour * minutes / 60), from: rage}
      - gain: ghost_recovery(floor(minutes * healing_rate(merits.unstoppable)))
        to: health
        when: is_ghost
        reads: a ghost regains Health for the minutes that pass, twice as fast with {{ unstoppable }}
      - gain: pools.health.normal
        to: health
        sort: normal
        when: not is_ghost and minutes >= minutes_to_heal
        reads: anyone else regains all normal damage, once {{ minutes_to_heal }} have passed
      - {gain: mended, to: health, sort: aggravated}
      - {remove: convalescing, from: conditions}
      - give: convalescing
        to: conditions
        with: {days: days_of_rest - mended * days_to_mend}
        when: pools.health.aggravated > 0 and days_of_rest > mended * days_to_mend
        reads: >-
          if aggravated damage is left, you are {{ convalescing }}, and the days of rest that are over
          count towards the next point

  burn:
    name: Burn fuel
    inner: true
    inputs: {points: int, fuels: list of fuel, pay_with: optional list of fuel}
    costs:
      health: if is_ghost then fuel_share(chi, points, fuels, pay_with) else 0
      chi: if is_ghost then 0 else fuel_share(chi, points, fuels, pay_with)
      magic: fuel_share(magic, points, fuels, pay_with)
      willpower: fuel_share(willpower, points, fuels, pay_with)

rulings:
  below_zero:
    problem: Damage below 0 is "recorded as aggravated", and the book sets no limit to it.
    reading: >-
      Health stops at 0, and each further point turns a point of normal damage into aggravated. So
      nobody has more aggravated damage than their full Health.
  mixed_fuel:
    problem: A basic maneuver may cost "2 Chi or Magic". Can it be one of each?
    reading: Yes, unless its fuel was chosen when it was learned.
  last_round:
    problem: Desperation lasts "one round after" Health runs out.
    reading: It lasts for the rest of that round and all of the next.
  resting:
    problem: The book gives times for healing and for Rage to cool, but not what a shorter rest does.
    reading: >-
      Normal damage heals all at once or not at all, Rage cools a point at a time, and rests add up
      toward the next point of aggravated damage. A night's sleep is {{ hours_of_sleep }} hours.
