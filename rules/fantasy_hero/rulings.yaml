rulings:
  base_game:
    name: The base game
    problem: The house rules lean on Fantasy Hero throughout, and reprint none of it.
    reading: >-
      To build a hero we borrow three facts, and mark each where it is used: the primary characteristics with their
      costs and human range, the way that modifiers give an active and a real cost, and the rounding
      after each of those two steps. Players state everything else themselves, by name and cost.
  odd_inheritance:
    problem: Half of an odd total of experience is not a whole number.
    reading: It is rounded down, so 15 leaves {{ inheritance(15) }}.
  characteristic_range:
    problem: The house rules do not say whether a hero may pass a maximum, or go below a base for points.
    reading: Neither is allowed.
  race_rounding:
    problem: A race's cuts can leave a fraction of a point, and no rounding is given.
    reading: The race is added up exactly and rounded once, as a cost.
  lost_packages:
    problem: The text points to a page of sample races and packages, which our copy lacks.
    reading: None is listed. A sheet states its own.
  prone_acrobatics:
    problem: >-
      The rule asks a prone hero to make the roll by more than half. Its example lets a roll of 14
      succeed on a 7, which is exactly half.
    reading: The example wins. The roll is halved and rounded down.
  shrinking_levels:
    problem: The loss of Running is given for each level of Shrinking. The bonus to hiding may or may not be.
    reading: It is for each level too.
  halves_in_combat:
    problem: Several combat rules halve or multiply a figure, and none says how to round it.
    reading: As elsewhere, a half goes the way of the hero whose figure it is.
  ninja_hero:
    problem: Hindering circumstances and the further grabs are cited from Ninja Hero, by page alone.
    reading: They are named here, and their rules stay in that book.
  figures:
    problem: The rules of play use OCV, Stun and other figures whose formulas are in the base game.
    reading: >-
      A sheet copies them, at no charge. Points spent on raising one are listed as a power. A hero is
      knocked out at 0 Stun, so a sheet without that figure cannot attack or cast.
  base_rolls:
    problem: The house rules change skill rolls and attack rolls, but do not say how either is made.
    reading: >-
      As in the base game, 3d6 must come to the skill's number or less, and for an attack that number is
      11 plus OCV less DCV. The base game's other modifiers are the player's to supply.
  opposed_rolls:
    problem: Casual Strength and reserved actions set one roll against another, with no word on who wins.
    reading: >-
      The better margin wins. On a tie a grab holds, and a reserved action is rolled again.
  held_casters:
    problem: A caster who is held cannot gesture at all, yet each limb that is held gives only a penalty.
    reading: The penalty is for a grab of a limb. A grab of the torso or of both arms stops the spell.
  respite:
    problem: The text gives no time for an impairing wound to fade, nor for the limit on Aid to start afresh.
    reading: Both happen when the GM grants a respite. Body and Stun each have the limit to themselves.
  mental_defense_points:
    problem: The power adds to Mental Defense, at a rate that is not given.
    reading: Each point of its base cost adds one.
