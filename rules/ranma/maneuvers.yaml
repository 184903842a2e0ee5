# The basic maneuvers. Their discounts are in sections.yaml, and their use in play in
# strike.yaml and maneuver_use.yaml.

kinds:
  maneuver:
    name: Basic maneuver
    text: A move that any school can teach. A figure that is left out does not apply.
    fields:
      points: {type: int, min: 1}
      types: {type: optional list of emphasis, name: Emphases}
      uses: {type: optional list of technique, name: Technique}
      cost: {type: optional text, name: Fuel}
      fuel_cost: {type: optional int, min: 0, name: Points of fuel}
      fuels: {type: optional list of fuel, name: Paid with}
      speed: optional int
      damage: optional int
      range: {type: optional int, name: Range in feet}
      open_to_all: {type: bool, default: false, name: Open to all}
      played_as:
        text: An addition goes with an attack, and a leap can too. A reaction answers one.
        type: one of attack, leap, addition, action, free_action, reaction, always_on
        default: always_on
      defensive: {type: optional bool, text: It counts toward a double attack.}
      knocks_down: optional bool
      brings_on: {type: optional condition, text: What its user gains for the round.}
    derived:
      true_speed:
        text: In this character's hands. It is 0 where the maneuver has no speed of its own.
        value: >-
          if has_speed(this) then speed + this.copies.speed + technique_speed(maneuver_techniques(this))
          else 0
      true_damage:
        text: In this character's hands. It is 0 where the maneuver has no damage of its own.
        value: if given(uses) then damage else this.copies.damage
      dice_to_hit:
        name: Dice to hit
        text: It is 0 for what is not an attack.
        value: if is_attack(this) then attack_dice(attack_technique(this), this) else 0
      dice_of_damage:
        name: Dice of damage
        text: It is 0 for what is not an attack.
        value: >-
          if is_attack(this)
          then attack_damage_dice(attack_technique(this), effective(this.true_damage), this) else 0
      fuel_burnt: {text: By one use., value: fuel_cost}

entries:
  maneuver:
    jump:
      text: >-
        Leap {{ jump_feet(0) }} feet any way you like, and {{ jump_feet(1) - jump_feet(0) }} more for
        each point of Athletics. You can attack on the way with anything not barred from the air.
        Both moves then lose their speed bonuses, while penalties stay.
      points: 1
      types: [agility, athletics]
      uses: [athletics]
      speed: +3
      open_to_all: true
      played_as: leap
    power_punch:
      text: Put everything behind one fist. You pick the fuel afresh each time.
      points: 2
      types: [strength, punches]
      uses: [punch]
      cost: 1 of any fuel
      fuel_cost: 1
      fuels: [chi, magic, willpower]
      speed: -2
      damage: +2
      played_as: attack
    power_kick:
      text: A [[power_punch]] for the feet.
      points: 2
      types: [strength, kicks]
      uses: [kick]
      cost: 1 of any fuel
      fuel_cost: 1
      fuels: [chi, magic, willpower]
      speed: -2
      damage: +2
      played_as: attack
    improved_attack:
      text: One attack of yours, basic or special, gains this speed and damage for good.
      points: 3
      speed: +1
      damage: +2
      choices: &one_attack        # Crossover Attack repeats these as *one_attack
        of: {type: optional text, text: A note in words. It counts if it is the name of a maneuver.}
        basic_maneuver: optional owned maneuvers
        special_maneuver: {type: optional owned special_maneuvers, text: One learned in an earlier step.}
      checks: &only_one
        one_attack:
          rule: not at_least(2, given(of), given(basic_maneuver), given(special_maneuver))
          message: "{{ this }} is for one maneuver at a time."
          text: It names no more than one maneuver.
      repeat: {per: [of, basic_maneuver, special_maneuver]}
      bonuses:
        - add: speed
          to: move.true_speed
          for: &basic move in maneuvers where is_for_maneuver(this, move)
          reads: "+{{ speed }} speed for the chosen basic maneuver"
        - add: damage
          to: move.true_damage
          for: *basic
          reads: "+{{ damage }} damage for the chosen basic maneuver"
        - add: speed
          to: move.true_speed
          for: &special move in special_maneuvers where is_for_special(this, move)
          reads: "+{{ speed }} speed for the chosen special maneuver"
        - add: damage
          to: move.true_damage
          for: *special
          reads: "+{{ damage }} damage for the chosen special maneuver"
      rulings: [open_choices, repeated_maneuvers]
    grapple:
      text: >-
        Pin a foe, who stays pinned until they beat you in a contest of Strength. You may squeeze
        for damage every round.
      points: 2
      types: [strength, athletics, grab]
      uses: [grab]
      speed: -2
      damage: 0
      played_as: attack
    double_jump:
      text: Push off from thin air for a second [[jump]], which works just like the first.
      points: 4
      types: [magic, focus, illusion]
      uses: [focus, energy]
      cost: 2 Chi or Magic
      fuel_cost: 2
      fuels: [chi, magic]
      speed: +2
      played_as: leap
      requires: jump
      choices: {technique: optional one of focus | energy}
      rulings: [open_choices]
    illusory_attack:
      text: >-
        Conjure a phantom of one of your attacks, with the same speed and damage. A target who
        scores {{ successes_to_disbelieve }} successes with Awareness or Wits sees through it unhurt.
      points: 4
      types: [illusion, magic]
      uses: [energy]
      cost: 1 Chi or Magic
      fuel_cost: 1
      fuels: [chi, magic]
      played_as: addition
      rulings: [illusory_attack_name]
    maka_wara:
      text: >-
        Your bones are like iron. Block an unarmed strike, though not a hold, and the attacker
        suffers [[formulas.maka_wara_damage|a share of its damage]] too.
      points: 4
      types: [stamina]
      played_as: reaction
    custom_battle_aura:
      text: Heroes glow blue and villains red, but you glow however you please. It is only for show.
      points: 2
      types: [magic, focus, channeling, illusion]
    force_shield:
      text: Act first, and one physical attack does nothing to you, however many times it hits.
      points: 3
      types: [speed, agility, focus]
      uses: [block]
      cost: 2 Chi or Willpower
      fuel_cost: 2
      fuels: [chi, willpower]
      speed: +4
      played_as: action
      defensive: true
      brings_on: force_shielded
      choices: {fuel: optional one of chi | willpower}
      rulings: [open_choices]
    throw:
      text: Fling a person or an animal some {{ range }} feet, to be rid of them or to hit another.
      points: 1
      types: [strength, agility, athletics, grab]
      uses: [grab]
      speed: -1
      damage: +2
      range: 20
      played_as: attack
    sweep_kick:
      text: Scythe one leg through a half circle, and knock down every foe within it.
      points: 2
      types: [kicks, agility]
      uses: [kick]
      cost: 1 Willpower
      fuel_cost: 1
      fuels: [willpower]
      speed: 0
      damage: 0
      played_as: attack
      knocks_down: true
    project_aura:
      text: Your Chi carries a punch or a kick to a target {{ range }} feet off.
      points: 5
      types: [focus, channeling]
      uses: [focus]
      cost: 1 Chi
      fuel_cost: 1
      fuels: [chi]
      speed: 0
      damage: -1
      range: 15
      played_as: attack
    hummingbird_strike:
      text: >-
        Succeed at a Focus roll to hang in the air for a moment. From there you can perform one
        maneuver, even one that needs the ground.
      points: 3
      types: [agility, magic, focus]
      uses: [focus]
      cost: 1 Chi or Magic
      fuel_cost: 1
      fuels: [chi, magic]
      played_as: free_action
      brings_on: hovering
      requires: jump
      choices: {fuel: optional one of chi | magic}
      rulings: [open_choices]
    pounce:
      text: >-
        Land on a foe and knock them down, with you on top. Add a [[double_jump]] to bounce off
        again.
      points: 2
      types: [athletics]
      uses: [athletics]
      cost: 1 Willpower
      fuel_cost: 1
      fuels: [willpower]
      speed: +1
      damage: +1
      played_as: attack
      knocks_down: true
      requires: jump
    san_he:
      text: >-
        Anchor yourself before a round begins, at no cost in actions. Until it ends you can be hurt
        but not budged.
      points: 3
      types: [stamina, focus]
      uses: [focus]
      cost: 2 Chi
      fuel_cost: 2
      fuels: [chi]
      played_as: free_action
      brings_on: rooted
    missile_deflection:
      text: Pluck an arrow or a blade from the air with Dexterity, at difficulty {{ catch_difficulty }}.
      points: 4
      types: [speed, agility]
      uses: [block]
      played_as: reaction
    energy_reflection:
      text: >-
        Send a blast back where it came from with Focus, at difficulty {{ catch_difficulty }}. Its
        owner may dodge.
      points: 4
      types: [focus, channeling]
      uses: [focus]
      cost: 2 Chi
      fuel_cost: 2
      fuels: [chi]
      played_as: reaction
    malletspace:
      text: Pull a perfectly solid [[mallet]] out of nowhere.
      points: 3
      types: [grab, focus, weapons]
      uses: [grab]
      cost: 1 Willpower
      fuel_cost: 1
      fuels: [willpower]
      speed: +1
      open_to_all: true
      played_as: action
    super_uppercut:
      text: The customary farewell, which leaves its target a twinkle in the sky.
      points: 2
      types: [punches, strength]
      uses: [punch]
      cost: 1 Willpower
      fuel_cost: 1
      fuels: [willpower]
      speed: -3
      damage: +3
      played_as: attack
    high_jump:
      text: >-
        Soar {{ high_jump_feet(0) }} feet, and {{ high_jump_feet(1) - high_jump_feet(0) }} more for
        each point of Athletics. Attack on the way as with [[jump]], for
        +{{ high_jump_damage_bonus }} damage and twice any speed penalty.
      points: 3
      types: [athletics, focus, agility]
      uses: [athletics]
      cost: 1 Chi
      fuel_cost: 1
      fuels: [chi]
      speed: +2
      played_as: leap
      requires: jump
      bonuses: [{add: high_jump_damage_bonus, to: wound.damage_modifier, when: this in combo}]
    signature_weapon:
      text: You never run out of one ordinary weapon. There is always another just out of shot.
      points: 2
      types: [weapons]
      choices: &one_weapon        # Weapon Trick repeats these as *one_weapon
        of: {type: optional text, text: A weapon that is not in the list.}
        weapon: optional weapon
      repeat: {per: [of, weapon]}
      rulings: [open_choices, repeated_maneuvers]
    crossover_attack:
      text: >-
        Name one of your maneuvers. At its usual fuel cost, it can join other fighters' crossover
        attacks in a single assault, as slow as its slowest part. Every part is
        +{{ crossover_bonus }} to hit and to damage.
      points: 3
      played_as: addition
      choices: *one_attack
      checks: *only_one
      repeat: {per: [of, basic_maneuver, special_maneuver]}
      rulings: [open_choices, repeated_maneuvers]
      bonuses:
        - {add: crossover_bonus, to: hit_roll.dice_to_hit, when: this in combo}
        - {add: crossover_bonus, to: wound.damage_modifier, when: this in combo}
    flying_tackle:
      text: Hurl yourself at a foe, who is knocked down some {{ tackle_knockback_feet }} feet away.
      points: 3
      types: [athletics, stamina, strength]
      uses: [athletics]
      cost: 1 Willpower
      fuel_cost: 1
      fuels: [willpower]
      speed: -2
      damage: +2
      played_as: attack
      knocks_down: true
      requires: jump
    produce_sign:
      text: Your cursed form cannot talk, but always has a placard with the right words on it.
      points: 3
      types: [focus, illusion]
      uses: [focus]
      open_to_all: true
      played_as: action
    elemental_effect:
      text: >-
        Work one small wonder with your element, or copy a basic maneuver with it, rolling the
        Elemental background. It takes no less fuel than a maneuver of like power.
      points: 3
      types: [elemental]
      cost: 0 to 3 Chi
      fuels: [chi]
      open_to_all: true
      played_as: action
      requires: backgrounds.elemental >= 1
      choices:
        of: optional text
        copies:
          text: The basic attack that it imitates.
          type: optional maneuver
          where: copies.played_as == attack
          message: Only an attack is copied by name. Describe any other effect in `of`.
        fuel_cost: {type: optional int, min: 0, max: 3, name: Chi burnt}
      checks:
        fair_cost:
          rule: fuel_cost >= copies.fuel_cost
          message: A copy of {{ copies }} burns at least {{ copies.fuel_cost }} Chi.
      repeat: {per: [of, copies]}
      rulings: [elemental_effect_background, open_choices, repeated_maneuvers]
    channel_battle_aura:
      text: >-
        Your aura blazes, and adds this damage to an attack that is neither a missile nor elemental.
        It works with [[project_aura]].
      points: 5
      types: [focus, channeling]
      uses: [focus]
      cost: 1 Chi
      fuel_cost: 1
      fuels: [chi]
      damage: +2
      played_as: addition
      bonuses:
        - add: damage
          to: wound.damage_modifier
          when: >-
            this in combo and not is_elemental(move, situation)
            and not is_projectile(technique, special, weapon)
          reads: >-
            +{{ damage }} damage to an attack that it is combined with, unless that is elemental or a
            projectile
    balance:
      text: A fence top, or the flat of your opponent's sword, is as good as a floor to you.
      points: 4
      types: [focus, athletics, agility]
      uses: [focus]
      requires: jump
    cats_feet:
      name: Cat's Feet
      text: However far you fall, you land upright and unhurt.
      points: 3
      types: [agility, athletics]
      uses: [athletics]
      cost: 1 Willpower
      fuel_cost: 1
      fuels: [willpower]
      played_as: free_action
    weapon_trick:
      text: Use one chosen weapon with techniques that it was never made for.
      points: 2
      types: [weapons]
      choices: *one_weapon
      repeat: {per: [of, weapon]}
      rulings: [open_choices, repeated_maneuvers]
    paired_weapons:
      text: Strike with a weapon in each hand at the slower one's speed, each at this damage.
      points: 4
      types: [weapons]
      damage: -2
      played_as: addition
      bonuses: [{add: damage, to: wound.damage_modifier, when: this in combo}]
    light_feet:
      text: Everything that you do in a fight is quicker, plain techniques included.
      points: 4
      types: [speed]
      uses: [athletics]
      bonuses: [{add: 1, to: speed_bonus}]
    deflective_attack:
      text: >-
        Act before a foe, and steer their attack at anything else in its reach. At
        +{{ self_deflection_difficulty }} difficulty, that can be the foe.
      points: 4
      types: [speed, agility, focus]
      uses: [parry]
      cost: 1 Willpower or Magic
      fuel_cost: 1
      fuels: [willpower, magic]
      speed: +3
      played_as: action
      defensive: true
    chi_shield:
      text: >-
        A [[force_shield]] against Chi and Magic. It swallows one such attack whole, and you regain
        {{ chi_shield_healing }} Health.
      points: 3
      types: [focus, channeling]
      uses: [block]
      cost: 2 Chi
      fuel_cost: 2
      fuels: [chi]
      speed: +3
      played_as: action
      defensive: true
      brings_on: chi_shielded
    triangle_jump:
      text: >-
        Spring off a wall or a bystander in mid-leap, attacking as with any [[jump]]. Each further
        rebound in the same action takes its own Athletics roll.
      points: 3
      types: [agility, athletics]
      uses: [athletics]
      speed: +2
      played_as: leap
      requires: jump
    air_raid:
      text: >-
        Fall on a target from above, whether you jumped or stepped off a roof. Willpower drives it
        with Athletics, Chi with Focus, and Magic with Energy.
      points: 2
      types: [athletics, focus]
      uses: [athletics, focus, energy]
      cost: 1 of the chosen fuel
      fuel_cost: 1
      fuels: [chi, magic, willpower]
      speed: 0
      damage: +2
      played_as: attack
      choices: {fuel: optional one of chi | magic | willpower}
      rulings: [open_choices]
