rulebook: ranma
name: Lin
notes: A young Amazon with low ratings and a long list of tricks, who spars in the examples.

start:
  role: combatant
  attributes: {strength: 1, dexterity: 1, stamina: 1, perception: 1, intelligence: 1, wits: 2}
  abilities: {linguistics: 1}
  techniques: {punch: 1, kick: 1, block: 1, grab: 1, athletics: 1, focus: 1, parry: 1}
  style: amazon_wrestling
  fuel: {health: 10, chi: 4, magic: 4, willpower: 2}
  maneuvers:
    - jump
    - high_jump
    - triangle_jump
    - hummingbird_strike: magic
    - air_raid: chi
    - grapple
    - sweep_kick
    - illusory_attack
    - channel_battle_aura
    - deflective_attack
    - force_shield: willpower
    - chi_shield
    - san_he
    - maka_wara
    - missile_deflection
    - energy_reflection
  weapons: [sai, whip, chain, shuriken_throwing_spatula]
  languages: [{name: Japanese}]
