# The style bonuses that depend on the moment.
# In styles.yaml, each style states the size of its own and what they reach.

kinds:
  edge:
    text: A style's bonus that applies only with the right weapon, place or maneuver.

entries:
  edge:
    untrained_technique:
      name: Technique for an unfamiliar weapon
      text: The rating that you use when you have none in the technique that a weapon needs.
    sword_damage:
      name: Damage with a sword
      text: Added to the damage of any sword, the [[bokken]] included.
    spatula_damage:
      name: Damage with a spatula
      text: Added to the damage of a spatula.
    grill_speed:
      name: Speed on a grill
      text: Added to your speed while you fight on a cooking grill.
    favourite_dice:
      name: Dice for one special maneuver
      text: Added to the dice to hit of the special maneuver that you favour.
    handcuff_to_hit:
      name: To hit with handcuffs
      text: Added to hit when you attack with handcuffs.
    billy_club_damage:
      name: Damage with a billy club
      text: Added to the damage of a billy club.
