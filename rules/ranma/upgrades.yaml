# The two things that a character buys once in a lifetime.

kinds:
  upgrade:
    text: Bought once, with freebies or experience.
    fields:
      price_in_freebies: int
      price_in_experience: int

entries:
  upgrade:
    rage:
      text: You build up Rage as you are hurt, and can design special maneuvers that spend it.
      price_in_freebies: 10
      price_in_experience: 15
      rulings: [rage_for_anyone]
    bonus_token:
      text: Room for one more token.
      price_in_freebies: 15
      price_in_experience: 27
      requires: {rule: role == noncombatant, message: Only a noncombatant can buy the bonus token.}

rulings:
  rage_for_anyone:
    name: Rage for anyone
    problem: Rage is said to work only within a style that has it, yet both price lists sell it.
    reading: Anyone who lacks Rage may buy it, whatever their style or role.
