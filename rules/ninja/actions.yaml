actions:
  attack:
    text: An ordinary blow. It gives the hit points of damage.
    inputs:
      target: character
      needs: &needs {type: int, text: "The least that hits on a d20, by the base game."}
      damage: &damage {type: dice, text: "Your usual damage, by the base game."}
      using: {type: "one of hand, foot, weapon", default: hand}
    requires:
      - rule: using != hand or has_a_hand_free
        message: Both of your hands are holding on.
        reads: to strike with a hand, you have one free
      - rule: using != weapon or (count(in_hand) > 0 and not is_struggling)
        message: You have no weapon that is free to strike.
        reads: to strike with a weapon, you hold one and are not struggling over any
    costs: {attacks: 1}
    let: {dealt: "if attack_roll(target, needs) then roll(damage) else 0"}
    effects:
      - &struck {give: struck_at, to: target.conditions, with: {opponent: self.name}, lasts: {round: 1}}
    result: dealt
  kick:
    text: It gives the hit points of damage.
    inputs:
      maneuver: owned maneuvers
      target: character
      needs: *needs
      damage: *damage
      run_up: {type: int, min: 0, default: 0, text: The feet of room that you have for a run.}
    requires:
      - rule: maneuver.method == kick
        message: "{{ maneuver }} is no kick."
        reads: the maneuver is a kick
      - rule: maneuver.weapons_allowed != none or count(in_hand) == 0
        message: "{{ maneuver }} allows no weapon."
        reads: your hands are empty, if the kick allows no weapon
      - rule: run_up >= maneuver.least_run_up
        message: "{{ maneuver }} needs {{ maneuver.least_run_up }} feet to run."
        reads: you have room for the run-up that the kick needs
    costs: {attacks: maneuver.attack_cost}
    let:
      hit: attack_roll(target, needs, maneuver)
      usual: if hit then roll(damage) else 0
      extra: if hit and given(maneuver.extra_damage_die) then die(maneuver.extra_damage_die) else 0
    effects:
      - *struck
      - {do: stumble, when: not hit and maneuver == circle_kick}
    result: usual + extra
    rulings: [kicking_armed]
  parry:
    text: Take it in place of the attacker's roll, whoever has the initiative. If it fails, the blow lands.
    inputs:
      maneuver: owned maneuvers
      attacker: character
      needs: *needs
      blow: {type: "one of melee, missile", default: melee}
      aware: {type: bool, default: true, text: You know that the blow is coming.}
    requires:
      - rule: maneuver.method == block and maneuver != grappling_block
        message: "{{ maneuver }} is no parry."
        reads: the maneuver is a block, other than {{ grappling_block }}
      - rule: maneuver.stops == blow
        message: "{{ maneuver }} does not stop that sort of attack."
        reads: the block stops that sort of blow
      - rule: aware or not maneuver.whole_round
        message: You do not see it coming.
        reads: you see the blow coming, if the block lasts the whole round
      - rule: maneuver.whole_round or not has_condition(struck_at, attacker)
        message: "{{ maneuver }} stops only an opponent's first blow of the round."
        reads: >-
          it is the attacker's first blow at you in this round, unless the block lasts the whole round
    costs: {attacks: if maneuver in guards then 0 else maneuver.attack_cost}
    let: {parried: "attack_roll(attacker, needs, maneuver)"}
    effects:
      - give: maneuver
        to: guards
        when: maneuver.whole_round and maneuver not in guards
        reads: a block that lasts the whole round joins {{ guards }}
      - &blow_spent {lose: 1, from: attacker.attacks}
      - &blow_met {give: struck_at, to: conditions, with: {opponent: attacker.name}, lasts: {round: 1}}
    result: parried
  catch_weapon:
    name: Grappling block
    text: Take it in place of the attacker's roll. It gives whether you catch the weapon.
    inputs:
      attacker: character
      needs: *needs
      attacker_needs: {type: int, text: The least with which the attacker hits you.}
      hand_busy: {type: bool, default: false, text: One of your hands is tied or carries something.}
    requires:
      - maneuvers.grappling_block
      - rule: count(attacker.in_hand) > 0
        message: "{{ attacker.name }} has no weapon to catch."
        reads: the attacker holds a weapon
      - rule: not is_struggling and (count(in_hand) > 0 or not hand_busy)
        message: It takes your weapon hand, or both hands if you are unarmed.
        reads: you are not struggling over a weapon, and you hold one or have both hands free
    costs: {attacks: grappling_block.attack_cost}
    let:
      caught: attack_roll(attacker, needs, grappling_block)
      disarmed: not caught and count(in_hand) > 0 and attacker.attack_roll(self, attacker_needs)
    effects:
      - *blow_spent
      - *blow_met
      - {give: holding_on, to: conditions, with: {opponent: attacker.name}, when: caught}
      - {give: weapon_caught, to: attacker.conditions, with: {opponent: self.name}, when: caught}
      - {clear: in_hand, when: disarmed, reads: "if you are disarmed, your hands are empty"}
    result: caught
    rulings: [fouled_weapon]
  wrench_free:
    text: One Strength check, for one attack.
    inputs: {holder: character, strength: int}
    requires: &caught
      rule: has_condition(weapon_caught, holder)
      message: "{{ holder.name }} is not holding your weapon."
      reads: the holder has caught your weapon
    costs: {attacks: 1}
    let: {outcome: free_weapon(strength)}
    effects:
      - {do: let_go, with: {holder: holder}, when: outcome == disarmed}
      - {remove: weapon_caught, from: conditions, when: outcome == recovered}
      - {remove: holding_on, from: holder.conditions, when: outcome == recovered}
    result: outcome
  let_go:
    text: Leave your weapon to whoever has caught it. It takes no attack.
    inputs: {holder: character}
    requires: *caught
    effects:
      - give: weapon
        to: holder.in_hand
        for: weapon in in_hand
        with: {hands: weapon.hands}
        reads: the holder takes whatever you have in hand
      - {clear: in_hand, reads: your hands are empty}
      - {remove: weapon_caught, from: conditions}
      - {remove: holding_on, from: holder.conditions}
  wield:
    text: Leave the weapon out to empty your hands.
    inputs: {weapon: optional weapon, hands: {type: int, min: 1, max: 2, default: 1}}
    requires:
      rule: not is_struggling
      message: The struggle over a weapon has to end first.
      reads: you are not struggling over a weapon
    effects:
      - {clear: in_hand, reads: you put down what you hold}
      - {give: weapon, to: in_hand, with: {hands: hands}, reads: you take up the weapon}
  end_round:
    name: End the round
    effects:
      - {pass: round}
      - {lose: 1, from: attacks, when: conditions.owes_an_attack}
      - {remove: owes_an_attack, from: conditions}
  stumble:
    inner: true
    effects:
      - {give: off_balance, to: conditions, lasts: {round: 1}}
      - {give: owes_an_attack, to: conditions, when: pools.attacks == 0}
      - {lose: 1, from: attacks}
