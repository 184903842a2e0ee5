sheet:
  styles: {show: styles}
  round: {name: This round, show: [pools.attacks, armor_class_penalty]}
  in_hand: {show: in_hand}
  conditions: {show: [conditions, guards]}
  blocks:
    show: maneuvers
    where: method == block
    columns: {Attacks: attack_cost, To hit: to_hit, Stops: stops, Weapon bonus: weapon_bonus, On a miss: on_failure}
    lines: true
  kicks:
    show: maneuvers
    where: method == kick
    columns: {Attacks: attack_cost, Extra die: extra_damage_die, Run-up: least_run_up, On a miss: on_failure}
    lines: true
