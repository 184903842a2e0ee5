rulebook: ninja
name: Kazuhiro tries to fly
notes: Illegal. Ninjutsu has no flying kick.
training:
  - {styles: [ninjutsu], maneuvers: [circle_kick]}
  - {maneuvers: [flying_kick]}
