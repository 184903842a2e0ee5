entries:
  feat:
    weapon_focus:
      path: combat
      text: You [[attack_bonus|strike]] at +{{ focus_bonus }} with one kind of weapon.
      choices: {weapon: weapon}
      repeat: {per: weapon}
      bonuses: [{add: focus_bonus, to: weapon.to_hit}]
    weapon_mastery:
      path: combat
      text: Roll that weapon's damage twice, and keep the better.
      choices: {weapon: weapon}
      repeat: {per: weapon}
      requires:
        - classes.warden >= 3
        - rule: has_focus(weapon)
          message: Weapon Mastery needs Weapon Focus with the same weapon.
      bonuses:
        - add: 1
          to: blow.damage_dice
          when: weapon == this.weapon
          reads: one more damage die to choose from, with the chosen weapon
    heavy_blow:
      path: combat
      text: Before a melee strike, you may take 1 off the roll to add 2 to the damage.
      requires: attributes.might >= 2
      bonuses:
        - {add: -1, to: blow.bonus, when: heavy, reads: "-1 to hit with a heavy blow"}
        - {add: 2, to: blow.extra, when: heavy, reads: "+2 damage with a heavy blow"}
    cleave:
      path: combat
      text: When you fell a foe, strike another within reach at once.
      requires: heavy_blow
    footwork:
      path: combat
      text: You are seldom where the blow lands.
      requires: attributes.grace >= 2
      bonuses: [{add: 1, to: defence, type: dodge}]
    riposte:
      path: combat
      text: Once a round, strike back at a foe who misses you in melee.
      requires: footwork and weapon_focus
    whirlwind:
      path: combat
      text: In place of your action, strike every foe within reach.
      requires: cleave and footwork and level >= 5
    shield_training:
      path: combat
      text: A [[item.shield]] no longer spoils your attack.
    shield_wall:
      path: combat
      text: Friends at your side share the bonus of your shield.
      requires: shield_training and attributes.might >= 1
    reckless:
      path: combat
      text: You never give ground, and never wait for it.
      excludes: shield_wall
      bonuses:
        - {add: 1, to: attack}
        - {add: -1, to: defence}
