kinds:
  skill:
    text: Skills of the base game go on the sheet by name and cost. Those listed are house rules.
    custom: true
    repeat: custom
    fields: &priced
      cost: {type: int, min: 0}
  perk:
    text: Perks of the base game go on the sheet by name and cost.
    custom: true
    repeat: custom
    fields: *priced

entries:
  skill:
    off_hand_familiarity:
      name: "Weapon Familiarity: Off-Hand"
      cost: 1
      text: >-
        Gives +{{ off_hand_dcv_bonus }} DCV while you hold [[two_weapons]] and are strong enough for each.
        Ambidexterity is not needed.
      bonuses:
        - add: off_hand_dcv_bonus
          to: figures.dcv
          when: any(it == two_weapons and it.strength_needed <= characteristics.str for it in conditions)
    quick_draw_arrows:
      name: "Quick Draw: Arrows"
      choices: {cost: int}
      text: >-
        [[quick_draw|Try for two shots]] in one phase, with a Quick Draw roll before each. Fail the first roll and one
        shot is all you get. The second is at -{{ second_arrow_penalty }} OCV. The skill readies arrows
        and nothing else.
  perk:
    wealth:
      choices: {cost: int}
      text: Never for a new hero. Buy it once the story has given you a source of income.

formulas:
  off_hand_dcv_bonus: 1
  second_arrow_penalty: 2
  keep_footing_penalty: {value: 3, text: To Acrobatics when landing upright from a throw.}
  prone_acrobatics_roll:
    text: The Acrobatics roll with which a prone hero keeps full DCV.
    inputs: {roll: int}
    value: floor(roll / 2)
    rulings: [prone_acrobatics]
  breakfall_penalty:
    text: To Breakfall, for a throw that does this many dice of damage.
    inputs: {dice: {type: int, min: 0}}
    value: floor(dice / 2)
  breakfall_damage:
    text: What is left of the damage after a successful Breakfall.
    inputs: {damage: {type: int, min: 0}}
    value: round_cost(damage / 2)
    rulings: [halves_in_combat]
