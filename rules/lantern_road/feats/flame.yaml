entries:
  feat:
    kindle:
      path: flame
      ember_cost: 1
      text: Light any wick that you can see, with or without oil. It burns until morning.
      requires: skills.lore >= 2 and attributes.heart >= 1
    flare:
      path: flame
      ember_cost: 1
      text: Your lamp spits fire. It strikes as a [[bow]] does, with Heart in place of Grace.
      requires: kindle
    mending_glow:
      path: flame
      ember_cost: 2
      text: Someone in your lamplight regains a d6 of health.
      requires: kindle and skills.healing >= 1
    warding_light:
      path: flame
      text: The dark flinches from you.
      requires: kindle
      bonuses: [{add: 2, to: defence, type: ward}]
    beacon:
      path: flame
      ember_cost: 3
      text: For one fight, no creature of the Gloam can enter your lamplight.
      requires:
        - warding_light
        - rule: feats_on_path(flame) >= 3
          message: Beacon needs three other flame feats.
          reads: you have three other flame feats
    false_dawn:
      path: flame
      ember_cost: 6
      text: For a mile around, it is day for an hour.
      requires:
        - beacon and flare and classes.lamplighter >= 5
        - gm("has seen the sun rise beyond the Gloam")
