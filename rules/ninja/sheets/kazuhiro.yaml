rulebook: ninja
name: Kazuhiro
training:
  - {styles: [ninjutsu], maneuvers: [circle_kick]}
  - {maneuvers: [backward_kick]}
