rulebook: lantern_road
name: Pip
notes: Illegal twice over, to show what the validator says.
creation:
  classes: {warden: 1}
  attributes: {might: 2, grace: 2, heart: 2}
  feats: [cleave]
  weapons: [sword]
  gear: [mail_shirt]
