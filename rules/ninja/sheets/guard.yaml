rulebook: ninja
name: Guard
notes: No martial artist, but he has a sword.
state:
  in_hand: [other]
