kinds:
  foe:
    text: "A foe's whole sheet is its name and a line such as `start: {foe: bandit}`."
    fields:
      health: int
      defence: int
      attack: int
      strikes_as: weapon
      of_the_gloam: {name: Of the Gloam, type: bool, default: false}
    bonuses:
      - {set: this.health, to: derived.health}
      - {set: this.defence, to: derived.defence}
      - {set: this.attack, to: derived.attack}
      - {add: -light_penalty, to: derived.attack, when: of_the_gloam and not conditions.in_the_dark}

entries:
  foe:
    wick_moth:
      {health: 1, defence: 9, attack: 0, strikes_as: knife, text: They come by the dozen.}
    bandit:
      {health: 7, defence: 9, attack: 1, strikes_as: bow, text: Would rather be paid.}
    gloam_hound:
      {health: 10, defence: 10, attack: 3, strikes_as: lamp_pole, of_the_gloam: true, text: Hunts in threes.}
    snuffer:
      {health: 30, defence: 13, attack: 6, strikes_as: sword, of_the_gloam: true, text: Flames die at its touch.}
