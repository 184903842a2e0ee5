rulebook: ninja
name: Kazuhiro in a hurry
notes: Illegal. The circle kick comes first.
training:
  - {styles: [ninjutsu], maneuvers: [backward_kick]}
