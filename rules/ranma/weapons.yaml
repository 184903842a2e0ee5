# The weapons as usually made. weapon_makes.yaml has the wooden and exceptional ones.

kinds:
  weapon:
    text: Weapons have no price. Own what suits the character.
    fields:
      speed: int
      damage: int
      soak: {type: int, min: 0}
      break: {type: int, min: 1}
      uses: {type: list of technique, name: Techniques}
      range: {type: optional int, name: Range in feet}
      metal: {type: bool, default: false}
      sharp: {type: optional bool, name: Bladed or spiked}
      family:
        text: Some styles and rules are for one family of weapons.
        type: optional one of sword, spatula, baton, lash, bow, dart
      link_soak: {type: optional int, name: Soak of one link}
      soak_against_blades: optional int
      guard_dice: {type: optional int, name: Dice to block or parry}
      note: optional text
    choices:
      make:
        type: optional make
        where: metal or make != wooden
        message: Only a metal weapon has a wooden version.
    derived:
      true_speed: {text: With its make., value: "weapon_speed(this, make)"}
      true_damage: {text: With its make and its owner's style., value: "weapon_damage(this, make)"}
      true_soak: {text: With its make., value: "weapon_soak(this, make)"}
      true_break: {text: With its make., value: "weapon_break(this, make)"}
      dice_to_hit:
        name: Dice to hit
        text: With its owner's best technique for it.
        value: attack_dice(best_technique(uses), weapon = this)
      dice_of_damage:
        name: Dice of damage
        text: With that technique. It is 0 where the damage is flat.
        value: >-
          if family == dart then 0
          else attack_damage_dice(best_technique(uses), effective(this.true_damage), weapon = this)
    rulings: [metal_weapons]

formulas:
  blade_penalty: {text: Taken off the roll to hit with a spiked or metal-bladed weapon., value: 1}
  most_shuriken_thrown: 4

rulings:
  metal_weapons:
    problem: Some rules apply to bladed or to metal weapons, but the book lists neither.
    reading: The list of weapons marks both. A wooden copy has no blade.
  odd_weapon_figures:
    problem: A few figures come with an exception, such as a chain's soak for each link.
    reading: The weapon keeps its main number, and the exception is stated beside it.

entries:
  weapon:
    quarterstaff:
      text: A plain pole as tall as its owner.
      speed: 0
      damage: +2
      soak: 5
      break: 4
      uses: [slashing, thrusting]
    nunchaku:
      text: Two short sticks joined by a cord.
      speed: +1
      damage: +2
      soak: 4
      break: 3
      uses: [feint]
    broadsword:
      text: A wide and heavy blade.
      speed: -1
      damage: +4
      soak: 6
      break: 10
      uses: [slashing]
      metal: true
      sharp: true
      family: sword
    rapier:
      text: A slender duelling sword.
      speed: +2
      damage: +1
      soak: 5
      break: 5
      uses: [thrusting]
      metal: true
      sharp: true
      family: sword
    katana:
      text: The curved sword of the samurai.
      speed: +1
      damage: +3
      soak: 6
      break: 12
      uses: [slashing, thrusting]
      metal: true
      sharp: true
      family: sword
    spear:
      text: A steel point on a long shaft.
      speed: 0
      damage: +3
      soak: 5
      break: 4
      uses: [thrusting]
      metal: true
      sharp: true
    club:
      text: A stout stick, or a gymnast's pin.
      speed: +1
      damage: +1
      soak: 5
      break: 5
      uses: [slashing]
      family: baton
    hoop:
      text: A gymnast's ring, to snare with or to fling.
      speed: 0
      damage: +1
      soak: 3
      break: 2
      uses: [entangle, throwing]
    ribbon:
      text: A long streamer on a wand.
      speed: +1
      damage: +1
      soak: 7
      break: 2
      uses: [entangle]
      note: Soaks nothing against a cutting edge.
      soak_against_blades: 0
      rulings: [odd_weapon_figures]
    knife:
      text: A short blade, quick in the hand.
      speed: +2
      damage: +1
      soak: 5
      break: 4
      uses: [slashing, thrusting]
      metal: true
      sharp: true
    mallet:
      text: An outsized wooden hammer, for settling arguments.
      speed: -2
      damage: +4
      soak: 5
      break: 5
      uses: [slashing, crushing]
    chain:
      text: A length of heavy links.
      speed: -2
      damage: +2
      soak: 35
      break: 3
      uses: [entangle]
      metal: true
      note: A single link soaks 3.
      link_soak: 3
      rulings: [odd_weapon_figures]
    bokken:
      text: A wooden practice sword.
      speed: +2
      damage: +1
      soak: 3
      break: 4
      uses: [slashing, thrusting]
      family: sword
    lantern:
      name: Lantern (Bombari)
      text: A great metal globe on a handle, as Shampoo carries.
      speed: -1
      damage: +3
      soak: 6
      break: 10
      uses: [slashing]
      metal: true
    giant_spatula_carpet_beater:
      name: Giant Spatula/Carpet Beater
      text: A household tool grown to the size of an oar.
      speed: 0
      damage: +3
      soak: 5
      break: 7
      uses: [slashing, thrusting]
      metal: true
      family: spatula
    butterfly_knife:
      text: A short, broad chopping blade.
      speed: 0
      damage: +2
      soak: 5
      break: 5
      uses: [slashing, thrusting]
      metal: true
      sharp: true
    kris:
      text: A dagger with a pistol grip.
      speed: +2
      damage: +2
      soak: 6
      break: 8
      uses: [slashing]
      metal: true
      sharp: true
    kusari:
      text: A weapon swung on a chain.
      speed: 0
      damage: +2
      soak: 35
      break: 3
      uses: [slashing, entangle]
      range: 15
      metal: true
      note: A single link soaks 4. Can disarm or grab.
      family: lash
      link_soak: 4
      rulings: [odd_weapon_figures]
    kusari_gama:
      text: A [[kusari]] that ends in a sickle.
      speed: 0
      damage: +3
      soak: 35
      break: 4
      uses: [slashing, thrusting, entangle, feint]
      range: 15
      metal: true
      note: A single link soaks 4. Can disarm or grab.
      sharp: true
      family: lash
      link_soak: 4
      rulings: [odd_weapon_figures]
    naginata_or_scythe:
      name: Naginata or Scythe
      text: A curved blade on a pole.
      speed: 0
      damage: +4
      soak: 6
      break: 6
      uses: [slashing, thrusting]
      metal: true
      sharp: true
    sai:
      text: A pronged truncheon that catches blades.
      speed: +3
      damage: 0
      soak: 4
      break: 4
      uses: [thrusting]
      metal: true
      guard_dice: +1
    whip:
      text: A lash of braided leather.
      speed: -1
      damage: +2
      soak: 2
      break: 3
      uses: [entangle]
      range: 15
      note: Can disarm or grab.
      family: lash
    steel_whip:
      text: A lash of jointed metal.
      speed: -1
      damage: +3
      soak: 5
      break: 10
      uses: [entangle]
      range: 15
      metal: true
      note: Can disarm or grab.
      family: lash
    tonfa:
      text: A baton with a side handle, as the police carry.
      speed: +1
      damage: +1
      soak: 10
      break: 4
      uses: [punch, feint]
      guard_dice: +1
      family: baton
    longbow:
      text: A tall bow with a long reach.
      speed: -1
      damage: +3
      soak: 6
      break: 2
      uses: [athletics]
      range: 150
      family: bow
    shortbow:
      text: A light bow, quick to draw.
      speed: +1
      damage: +1
      soak: 6
      break: 1
      uses: [athletics]
      range: 80
      family: bow
    schoolbags:
      text: Always to hand, and full of textbooks.
      speed: -1
      damage: +2
      soak: 2
      break: 4
      uses: [slashing]
    mace:
      text: A club with an iron head.
      speed: -2
      damage: +3
      soak: 4
      break: 7
      uses: [slashing]
      metal: true
    cestus:
      text: Tiger claws, worn over the knuckles.
      speed: 0
      damage: +2
      soak: 5
      break: 2
      uses: [punch, slashing]
      metal: true
      sharp: true
    umbrella:
      text: Far heavier than it looks, and it keeps cold water off.
      speed: 0
      damage: +3
      soak: 4
      break: 6
      uses: [slashing, thrusting]
    boomerang:
      text: A bent throwing stick.
      speed: 0
      damage: 0
      soak: 4
      break: 3
      uses: [throwing]
      range: 50
    shuriken_throwing_spatula:
      name: Shuriken/Throwing Spatula
      text: Small blades, thrown up to {{ most_shuriken_thrown }} in one action.
      speed: +2
      damage: 1
      soak: 3
      break: 3
      uses: [throwing]
      range: 50
      metal: true
      note: Damage is flat for each one thrown, and takes no bonus.
      sharp: true
      family: dart
      rulings: [odd_weapon_figures]
