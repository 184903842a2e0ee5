rolls:
  grab_location:
    text: Where a grab takes hold, on the base game's hit location chart.
    result: 2d6 + 1

formulas:
  pin_arms_penalty: {value: 2, text: To OCV for a grab that pins both arms.}
  one_handed_grab_strength:
    text: For holding or squeezing.
    inputs: {strength: int}
    value: strength - 5
  one_handed_grab_bonus:
    text: What is left of a martial-arts bonus.
    inputs: {bonus: int}
    value: round_benefit(bonus / 2)
    rulings: [halves_in_combat]
  grabbed_dcv:
    text: The victim's DCV against the grabber's free hand.
    inputs: {dcv: int}
    value: round_benefit(dcv / 2)
    rulings: [halves_in_combat]
  grabbed_limb_penalty: {value: 1, text: To the OCV of someone held by one limb who strikes back.}
  two_handed_grip_strength:
    text: For keeping a two-handed weapon against a disarm.
    inputs: {strength: int}
    value: strength + 5
  shot_into_melee_penalty: {value: 2, text: To OCV.}
  stray_shot_margin: {value: 2, text: The widest miss that endangers the other fighter.}
  shot_strays:
    text: Whether a shot into a melee is rolled again, against the target's opponent.
    inputs: {missed_by: int}
    value: 1 <= missed_by <= stray_shot_margin
