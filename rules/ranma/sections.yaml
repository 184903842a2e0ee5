# The headings of a character sheet, in the order in which a step applies them.
# What holds here holds in every stage; stages.yaml says what each stage sells, and for how much.

sections:
  role:
    text: Whether the character is a martial artist.
    pick: role
    single: true
    required: true

  earned:
    name: Experience earned
    text: What the Storyteller awards at the end of a session.
    number: int
    min: 0

  attributes:
    rate: attribute
    max: highest_trait
    rulings: [ratings_stop_at_eight]
    adjustments:
      enhanced_attribute:
        name: Enhanced Attribute
        stages: [freebies, experience]
        when: is_enhanced(this)
        price: enhanced_price(price)

  abilities:
    rate: ability
    max: highest_trait
    rulings: [ratings_stop_at_eight]

  techniques:
    rate: technique
    max: highest_trait
    rulings: [ratings_stop_at_eight]

  backgrounds:
    rate: background
    max: highest_background
    adjustments:
      costly_background:
        when: price_factor > 1
        price: price * price_factor

  flaws: {pick: flaw}

  merits: {pick: merit}

  style:
    text: A combatant's school of martial arts, printed or invented.
    pick: style
    single: true
    required: role == combatant
    requires: {rule: role == combatant, message: Only a combatant has a style.}

  trade:
    name: Trading in
    text: How much of each starting allowance the character gives up for freebies.
    rate: trade
    requires:
      rule: options.trade_in
      message: Trading in is an optional rule. Add `trade_in` to the sheet's options.

  levels: {pick: level}

  fuel:
    name: Health and fuel
    rate: fuel
    adjustments:
      ghost_pool:
        when: is_ghost and this in [health, chi]
        price: ghost_point_price

  upgrades: {pick: upgrade}

  tokens:
    pick: token
    requires: {rule: role == noncombatant, message: Only a noncombatant has tokens.}
    limit: token_slots

  maneuvers:
    name: Basic maneuvers
    pick: maneuver
    rulings: [emphasis_counts_once, noncombatant_maneuvers]
    requires:
      rule: role == combatant or open_to_all or named_by_token(this)
      message: A noncombatant learns only maneuvers that are open to all or named by a token.
      reads: you are a combatant, or the maneuver is open to all or named by one of your tokens
    adjustments:
      style_emphasis:
        text: A maneuver of your style's emphases costs one point less, but at least one.
        when: points > 1 and is_emphasised(this)
        price: price - price / points       # one point's share, in whatever budget pays
      untrained:
        name: Untrained noncombatant
        text: A noncombatant pays more for a maneuver that no token names.
        when: role == noncombatant and not named_by_token(this)
        price: price * untrained_price_factor

  special_maneuvers:
    name: Special maneuvers
    pick: special_maneuver
    requires:
      rule: role == combatant or tokens.martial_arts
      message: A noncombatant needs the Martial Arts token to learn a special maneuver.
    limit: special_maneuver_slots

  adds:
    text: Each add counts every die one higher in rolls that use its trait.
    rate: trait
    entry_rules: false
    max: most_adds
    rulings: [price_of_an_add]
    requires:
      - rule: options.adds
        message: Adds are an optional rule. Add `adds` to the sheet's options.
      - rule: rating(this) >= rating_for_adds
        message: An add needs its trait at {{ rating_for_adds }} or more.
    adjustments:
      enhanced_attribute:
        name: Enhanced Attribute
        when: is_enhanced(this)
        price: enhanced_price(price)

  specializations:
    text: A narrow area of a trait, in which tens are rolled again. A trait has one at most.
    pick: trait
    entry_rules: false
    choices: {area: text}
    requires:
      rule: rating(this) >= rating_to_specialize
      message: A specialization needs its trait at {{ rating_to_specialize }} or more.

  element:
    text: What the Elemental background commands.
    pick: element
    single: true
    requires:
      - {rule: backgrounds.elemental >= 1, message: An element needs the Elemental background.}
      - rule: this == earth or not is_earthbound
        message: The element that Terrato gives is Earth.
        reads: the element is Earth, if Terrato gives it

  curse:
    name: Jusenkyo curse
    pick: curse
    single: true

  weapons: {pick: weapon, repeat: true}

  languages:
    text: One for each point of [[linguistics]], besides your own.
    pick: language
    limit: abilities.linguistics

  # Actions fill the rest.
  conditions: {pick: condition, play: true}
  circumstances: {pick: circumstance, play: true}
  form: {pick: form, play: true, single: true}
  stowed:
    name: Weapons not in hand
    text: Those that are put away or dropped. Every other weapon is ready.
    from: weapons
    play: true
