# The noncombatant's advantages, and the paths that lead to them.

kinds:
  token:
    text: An advantage that only a noncombatant can have. Tokens cost nothing, but slots are few.
    rulings: [token_paths]

paths:
  token:
    - [basic_training, basic_training_2, advanced_training, martial_arts, applied_attributes]
    - [practice, made_perfect, perfection_applied]
    - [fate_bonus, applied_attributes, advanced_training, martial_arts]
    - [fate_bonus, applied_attributes, source, rich_history]
    - [background_enhancement, source, rich_history]
    - [fate_bonus, studious_life, rich_history]
    - [deep_pockets, bag_of_tricks, bag_of_wonders]
    - [benefit_of_doubt, kawaii_invincibility]

entries:
  token:
    basic_training:
      text: >-
        Name a minor basic maneuver, one of {{ minor_maneuver_points }} points or less. You may then
        buy it at the usual price.
      choices:
        maneuver:
          type: optional maneuver
          where: maneuver.points <= minor_maneuver_points
          message: Basic Training names a maneuver of {{ minor_maneuver_points }} points or less.
      rulings: [open_choices]
    basic_training_2:
      text: Name any one basic maneuver. You may then buy it at the usual price.
      choices: {maneuver: optional maneuver}
      rulings: [open_choices]
    advanced_training:
      text: Name a minor basic maneuver and one of any size. You may then buy both.
      choices:
        minor:
          type: optional maneuver
          where: minor.points <= minor_maneuver_points
          message: The minor maneuver has {{ minor_maneuver_points }} points or less.
        major: optional maneuver
      rulings: [open_choices]
    martial_arts:
      text: You may buy a single special maneuver, which never rises above level 1.

    practice:
      text: >-
        Long devotion takes an ability from {{ rating_to_perfect }} or more straight to
        {{ highest_trait }}. It cannot be Dodge.
      choices:
        ability: &perfectible     # Perfection Applied repeats this as *perfectible
          type: ability
          where: ability != dodge and rating(ability) >= rating_to_perfect
          message: The ability must be at {{ rating_to_perfect }} or more, and cannot be Dodge.
      grants: [{set: "abilities[ability]", to: highest_trait}]
    made_perfect:
      text: Mark your practised ability with an X. Short of the impossible, it always succeeds.
      bonuses:
        - at_least: 1
          to: task
          when: >-
            difficulty < impossible_difficulty
            and any(token == practice and token.ability in traits for token in tokens)
          reads: >-
            a task with the ability of your {{ practice }} always succeeds, below difficulty
            {{ impossible_difficulty }}
      rulings: [perfect_abilities]
    perfection_applied:
      text: >-
        Mark one more ability with an X, on the terms of [[practice]], so that it always succeeds.
        Its rating stays.
      choices: {ability: *perfectible}
      bonuses: [{at_least: 1, to: task, when: difficulty < impossible_difficulty and ability in traits}]
      rulings: [perfect_abilities]

    deep_pockets:
      text: Your pockets hold any amount of everyday things, while the Storyteller's patience lasts.
    bag_of_tricks:
      text: Whatever ordinary object is needed, you happen to have it, unless it is a weapon.
    bag_of_wonders:
      text: Once in a while your bag also yields a weapon, or a small relic that might even work.

    fate_bonus:
      text: >-
        When anybody's roll affects you, even the Storyteller's, you can demand that it be made
        again, {{ rerolls_per_session }} times a session.
    applied_attributes:
      text: Every attribute of one category gains a point.
      choices:
        category:
          type: category
          where: category in attribute_categories
          message: Applied Attributes raises the Physical, Social or Mental attributes.
      grants:
        - add: 1
          to: attributes[attribute]
          for: attribute in entries.attribute where attribute.category == category
          reads: "+1 to each attribute of the chosen category"
    studious_life:
      text: Every ability that you already have in one category gains a point.
      choices:
        category:
          type: category
          where: category in ability_categories
          message: Studious Life raises Talents, Skills or Knowledges.
      grants:
        - add: 1
          to: abilities[known]
          for: known in entries.ability where known.category == category and rating(known) > 0
          reads: "+1 to each ability of the chosen category that you have already"

    background_enhancement:
      text: A background that you are already known for rises to {{ highest_background }}.
      choices:
        background:
          type: background
          where: rating(background) >= 1
          message: Background Enhancement needs a background that you already have.
      grants: [{set: "backgrounds[background]", to: highest_background}]
      rulings: [well_known_background]
    source:
      text: >-
        Share {{ source_points }} points among abilities, backgrounds, Health and Chi, with at most
        {{ source_chi_limit }} for Chi.
      choices:
        abilities: {type: optional map of ability to int, min: 1}
        backgrounds:
          type: optional map of background to int
          min: 1
          where: ghost not in backgrounds
          message: Source cannot make you a ghost.
        fuel:
          type: optional map of fuel to int
          min: 1
          where: all(reserve in [health, chi] for reserve in fuel) and fuel[chi] <= source_chi_limit
          message: Source raises only Health and Chi, and Chi by {{ source_chi_limit }} at most.
      checks:
        points_shared:
          rule: sum(abilities) + background_points_used(backgrounds) + sum(fuel) <= source_points
          message: Source gives {{ source_points }} points, and Energy Gathering costs double.
          text: You share out up to {{ source_points }} points, and Energy Gathering costs double.
      grants:
        - {add: "abilities[raised]", to: "abilities[raised]", for: raised in abilities}
        - {add: "backgrounds[raised]", to: "backgrounds[raised]", for: raised in backgrounds}
        - {add: "fuel[raised]", to: "fuel[raised]", for: raised in fuel}
    rich_history:
      text: >-
        A background that you have at {{ highest_background }} passes beyond ordinary reach, to world
        fame or godlike power.
      choices:
        background:
          type: background
          where: rating(background) >= highest_background
          message: Rich History needs its background at {{ highest_background }}.
      repeat: {per: background}
      rulings: [rich_history_repeats]

    benefit_of_doubt:
      name: Benefit of Doubt
      text: In a quarrel, people take your side. Be caught exploiting that, and it lapses for a time.
    kawaii_invincibility:
      text: >-
        You are too cute to hit, even by mistake. That ends if you strike first, or while your
        [[benefit_of_doubt]] has lapsed.

formulas:
  token_slots:
    text: How many tokens a character may hold, apart from the one that Main Character gives.
    value: >-
      role.starting_tokens + sum(reached.new_token_slots for reached in levels)
      + (if upgrades.bonus_token then 1 else 0) - trade.tokens
  minor_maneuver_points: 3
  rating_to_perfect: 4
  source_points: 4
  source_chi_limit: 2
  background_points_used:
    text: What some ratings in backgrounds cost, when Energy Gathering counts double.
    inputs: {ratings: map of background to int}
    value: sum(ratings[background] * background.price_factor for background in ratings)
  named_by_token:
    text: Whether one of the character's training tokens names a maneuver.
    inputs: {maneuver: maneuver}
    value: any(maneuver in [token.maneuver, token.minor, token.major] for token in tokens)
    reads: one of your tokens names {{ maneuver }}

rulings:
  token_paths:
    problem: >-
      A token needs those before it, but some lie on several paths. Laid over each other, the paths
      even run in a circle through Advanced Training, Martial Arts and Applied Attributes.
    reading: >-
      The paths are alternatives: a token needs every token before it on one path. So Source needs
      Background Enhancement, or both Fate Bonus and Applied Attributes.
  rich_history_repeats:
    problem: Rich History may be taken again, but the book does not say for what.
    reading: For a different background each time.
  well_known_background:
    problem: Background Enhancement needs a background that one is "well known for".
    reading: Any background at 1 or more will do.
