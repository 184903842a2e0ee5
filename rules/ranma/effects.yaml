# The parts from which a special maneuver is built. `rated` bounds how much of one it may have.

kinds:
  effect:
    text: One part of a special maneuver. A drawback has negative points, and pays for other parts.
    part_of: special_maneuver
    fields:
      points: {type: number, name: Points each}
    rated: {min: 0}

entries:
  effect:
    damage:
      text: More dice of damage, or fewer. With several hits, the design may `split` it among them.
      points: 1
      rated: {min: lowest_modifier, max: special_levels(owner.level).top_modifier}
      rulings: [damage_and_speed_limits]
    speed:
      text: A bonus to initiative, or a penalty.
      points: 1
      rated: {min: lowest_modifier, max: special_levels(owner.level).top_modifier}
      rulings: [damage_and_speed_limits]
    to_hit:
      name: To Hit
      text: A better chance of landing, or a worse one.
      points: 2
      rated: {min: lowest_to_hit}
    hits_twice:
      text: Two hits, each soaked apart. A Rage maneuver deals half its damage with each.
      points: 4
      rated: {max: 1}
      excludes: [hits_three_times, fury]
      rulings: [opposed_effects]
    hits_three_times:
      text: Three hits, each soaked apart.
      points: 8
      rated: {max: 1}
      requires:
        rule: not owner.rage
        message: A Rage maneuver cannot hit three times.
        reads: it is not a Rage maneuver
      rulings: [opposed_effects]
    knockdown:
      text: The target falls, and has -{{ knockdown_penalty }} speed in the next round.
      points: 2
      rated: {max: 1}
    usable_in_air:
      name: Usable in Air
      text: It works in mid-leap as well as on the ground.
      points: 2
      rated: {max: 1}
      excludes: [air_only]
      rulings: [opposed_effects]
    air_only:
      text: It works in mid-leap and nowhere else.
      points: 0
      rated: {max: 1}
      rulings: [opposed_effects]
    ranged:
      text: It strikes from afar, or throws a projectile.
      points: 3
      rated: {max: 1}
    mobility:
      text: It moves you in some new way, such as flying or teleporting.
      points: 6
      rated: {max: 1}
    immobilize:
      text: The target is held fast.
      points: 4
      rated: {max: 1}
    interrupt:
      text: You can use it at any moment of the round, whatever your initiative.
      points: 3
      rated: {max: 1}
    fury:
      text: >-
        Rage sets [[tables.fury_hits|the number of hits]] and not the damage, which is rolled as
        usual. It cannot have further hits from another effect.
      points: 8
      rated: {max: 1}
      requires:
        rule: owner.rage
        message: Only a Rage maneuver can be a Fury attack.
        reads: it is a Rage maneuver
    augmentative:
      text: >-
        Besides working alone, it can be laid on top of any technique or maneuver, be it a friend's
        or the other half of your own double attack.
      points: 4
      rated: {max: 1}
    extra_fuel:
      text: Each use burns one more point of fuel.
      points: -2
      excludes: [less_fuel]
      rulings: [opposed_effects]
    less_fuel:
      text: Each use burns one point of fuel fewer.
      points: 2
      rated: {max: 1}
      requires:
        rule: not owner.rage
        message: A Rage maneuver has no fuel cost to lower.
        reads: it is not a Rage maneuver
      rulings: [opposed_effects]
    condition:
      text: Something must happen first, such as a round spent blocking.
      points: -2
    heal:
      text: It restores a point of Health.
      points: 1
    heal_aggravated:
      text: It mends a point of aggravated damage. Round the total price up.
      points: 2½
      rulings: [printed_halves]
    other:
      text: Any other benefit or drawback, for as many points as the Storyteller rules.
      points: 1
      rated: {min: -most_other_points, max: most_other_points}

formulas:
  lowest_modifier: {text: The worst damage or speed that a design may have., value: -5}
  lowest_to_hit: -4
  most_other_points: {text: The most that an unlisted benefit or drawback is worth., value: 6}

tables:
  fury_hits:
    text: How often a Fury attack strikes.
    key: {name: Rage, from: 0, to: 20}
    value: {type: int, name: Hits}
    rows: {0-4: 1, 5-8: 2, 9-12: 3, 13-16: 4, 17+: 5}

examples:
  - {formula: fury_hits(4), gives: 1, about: tables.fury_hits}
  - {formula: fury_hits(17), gives: 5, about: tables.fury_hits}

rulings:
  damage_and_speed_limits:
    problem: One limit is printed for "Damage or Speed". Is it shared?
    reading: No. Each may reach the limit on its own.
  opposed_effects:
    problem: The book does not forbid taking effects that contradict each other.
    reading: The two multiple hits, the two air effects and the two fuel effects exclude each other.
