kinds:
  weapon:
    fields:
      cost: {type: int, min: 0, text: In coins.}
      weight: number
      attribute: {type: attribute, text: What you add to a strike.}
      damage_die: {type: int, text: How many sides it has.}
    derived:
      to_hit:
        text: What you add to a [[strike]] with it.
        value: effective(attack) + effective(attributes[attribute])

entries:
  weapon:
    knife: {cost: 2, weight: 1/2, attribute: grace, damage_die: 4}
    lamp_pole: {cost: 1, weight: 2, attribute: might, damage_die: 6, text: Reaches a wick or a wolf.}
    sword: {cost: 12, weight: 1, attribute: might, damage_die: 8}
    bow: {cost: 10, weight: 1, attribute: grace, damage_die: 6, text: "Each shot uses an [[arrow]]."}
