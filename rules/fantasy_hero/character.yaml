sections:
  story:
    name: Background story
    text: Points that the GM awards for a written background.
    number: int
    min: 0
    max: story_limit
  inherited_experience:
    text: All the experience of the player's last hero, if that hero died. A retired one leaves none.
    number: int
    min: 0
  earned: {name: Experience earned, number: int, min: 0}
  disadvantages: {pick: disadvantage}
  race: {pick: race, single: true, text: A hero without one is human.}
  packages: {pick: package}
  characteristics:
    rate: characteristic
    base: racial_base(this)
    min: racial_base(this)
    max: racial_maximum(this)
    rulings: [characteristic_range]
  figures: {name: Figures from the base game, rate: figure}
  native_language: {pick: language, single: true}
  everyman: {name: Everyman talents, pick: everyman_skill, limit: everyman_talents}
  silver: {name: Points spent on silver, number: int, min: 0}
  skills: {pick: skill}
  perks: {pick: perk}
  powers: {pick: power}
  conditions: {pick: condition, play: true}
  spells_up: {text: Spells that have been cast and still last., from: powers, play: true}

stages:
  creation:
    buy:
      story: {}
      inherited_experience: {}
      disadvantages:
        reads: >-
          nothing; each adds its points to your character points, up to {{ disadvantage_limit }} in
          all
      race: {pay: {points: race_cost(this)}}
      packages: {pay: {points: cost - bonus}}
      characteristics: {pay: {points: cost}}
      figures: {}
      native_language: {}
      everyman: {}
      silver: {pay: {points: amount}}
      skills: {pay: {points: cost}}
      perks:
        pay: {points: cost}
        requires:
          rule: this != wealth
          message: Wealth has to be earned in play. A new hero can buy silver instead.
          reads: it is not {{ wealth }}, which has to be earned in play
      powers: {pay: {points: power_cost(this)}}
  experience:
    repeats: true
    buy:
      earned: {}
      characteristics: {pay: {points: cost}}
      figures: {}
      skills: {pay: {points: cost}}
      perks: {pay: {points: cost}}
      powers: {pay: {points: power_cost(this)}}
