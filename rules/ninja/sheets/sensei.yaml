rulebook: ninja
name: Sensei
notes: Knows every block.
training:
  - styles: [{name: Stone Gate, maneuvers: [basic_parry, parry_all, grappling_block, arrow_parry]}]
    maneuvers: [basic_parry, parry_all, grappling_block, arrow_parry]
