# What each phase of a character's life sells, and which budget pays. `{}` means free.
# The figures themselves are in creation.yaml and prices.yaml.

stages:
  creation:
    text: Choose a role and share out the starting points.
    rulings: [creation_limits]
    buy:
      role: {}
      attributes: {pay: {attribute_points: 1}, max: creation_limit(attribute)}
      abilities: {pay: {ability_points: 1}, max: creation_limit(ability)}
      techniques: {pay: {technique_points: 1}, max: creation_limit(technique)}
      backgrounds: {pay: {background_points: new - current}}
      flaws: {reads: nothing; its points pay for merits}
      merits:
        reads: its points, out of those of your flaws, and at most {{ most_merit_points }} in all
      style: {}
      trade: {reads: nothing; each point that you give up earns freebies}
      tokens: {reads: "1 of your {{ token_slots }}"}
      maneuvers: {pay: {maneuver_points: points}}
      special_maneuvers: {pay: {starting_special_maneuver: 1}}
      specializations: {}
      element: {}
      curse: {}
      weapons: {}
      languages: {reads: "1 of the languages that {{ linguistics }} gives"}
    checks:
      # Each passes when its budget is overspent, since that mistake has an error already.
      attribute_priorities:
        text: The attribute categories, largest first, must fit the [[tables.priorities]].
        about: attributes
        rule: attributes_fit_priorities or budgets.attribute_points.left < 0
        shows:
          - for: category in attribute_categories
            name: "{{ category }}"
            used: points_assigned(category)
            of: priorities(priority_of(category, attribute_categories)).attributes
        message: >-
          The attribute categories hold {{ attribute_totals[1] }}, {{ attribute_totals[2] }} and
          {{ attribute_totals[3] }} points, but must fit {{ priorities(1).attributes }},
          {{ priorities(2).attributes }} and {{ priorities(3).attributes }}.
      ability_priorities:
        text: The ability categories, largest first, must fit the [[tables.priorities]].
        about: abilities
        rule: abilities_fit_priorities or budgets.ability_points.left < 0
        shows:
          - for: category in ability_categories
            name: "{{ category }}"
            used: points_assigned(category)
            of: priorities(priority_of(category, ability_categories)).abilities
        message: >-
          The ability categories hold {{ ability_totals[1] }}, {{ ability_totals[2] }} and
          {{ ability_totals[3] }} points, but must fit {{ priorities(1).abilities }},
          {{ priorities(2).abilities }} and {{ priorities(3).abilities }}.

  freebies:
    text: Round the new character off with freebie points, at flat prices.
    buy:
      attributes: {pay: {freebies: freebie_price(attribute)}}
      abilities: {pay: {freebies: freebie_price(ability)}}
      techniques: {pay: {freebies: freebie_price(technique)}}
      backgrounds:
        pay: {freebies: freebie_price(background)}
        requires: &not_ghost      # the experience stage repeats this as *not_ghost
          rule: this != ghost
          message: Ghost can be taken only with the background points of creation.
          reads: it is not Ghost, which only creation sells
      levels: {pay: {freebies: freebie_price(level)}, limit: 1}
      fuel:
        pay:
          freebies: if this == health then freebie_price(health) else freebie_price(other_fuel)
      upgrades: {pay: {freebies: price_in_freebies}}
      tokens: {reads: "1 of your {{ token_slots }}"}
      maneuvers:
        pay: {freebies: points * freebie_price(maneuver_point)}
        use_first: [{budget: maneuver_points, worth: freebie_price(maneuver_point)}]
      special_maneuvers:
        pay: {freebies: freebie_price(special_maneuver)}
        requires:
          rule: level == 1
          message: Freebies buy special maneuvers at level 1 only.
          reads: the maneuver is of level 1
      specializations: {}
      element: {}
      curse: {}
      weapons: {}
      languages: {reads: "1 of the languages that {{ linguistics }} gives"}

  experience:
    text: Earn experience in play and spend it, in as many steps as the story takes.
    repeats: true
    buy:
      earned: {}
      attributes:
        pay: {experience: "point_price(attribute, current)"}
        reads: >-
          {{ experience_prices(attribute).first_point }} experience for the first point, and then the
          current rating × {{ experience_prices(attribute).multiplier }} (×
          {{ experience_prices(attribute).superhuman_multiplier }} from {{ highest_human_rating }} up)
      abilities:
        pay: {experience: "point_price(ability, current)"}
        reads: >-
          {{ experience_prices(ability).first_point }} experience for the first point, and then the
          current rating × {{ experience_prices(ability).multiplier }} (×
          {{ experience_prices(ability).superhuman_multiplier }} from {{ highest_human_rating }} up)
      techniques:
        pay: {experience: "point_price(technique, current)"}
        reads: >-
          {{ experience_prices(technique).first_point }} experience for the first point, and then the
          current rating × {{ experience_prices(technique).multiplier }} (×
          {{ experience_prices(technique).superhuman_multiplier }} from {{ highest_human_rating }} up)
      backgrounds:
        pay: {experience: "point_price(background, current)"}
        requires: *not_ghost
        reads: >-
          {{ experience_prices(background).first_point }} experience for the first point, and then the
          current rating × {{ experience_prices(background).multiplier }}
      levels: {pay: {experience: level_price(rank)}}
      fuel:
        pay:
          experience: if this == health then health_price else point_price(other_fuel, current)
        reads: >-
          {{ health_price }} experience for Health; for the others the current rating, or
          {{ point_price(other_fuel, 0) }} for the first point
      upgrades: {pay: {experience: price_in_experience}}
      tokens: {reads: "1 of your {{ token_slots }}"}
      maneuvers: {pay: {experience: points * maneuver_point_price}}
      special_maneuvers:
        replaces: old == this and old.level < level
        pay: {experience: "special_maneuver_price(level, old.level)"}
        reads: >-
          {{ special_maneuver_price(1) }}, {{ special_maneuver_price(2) }} or
          {{ special_maneuver_price(3) }} experience for a new one of level 1, 2 or 3; an upgrade has
          its own price
      adds:
        pay: {experience: "trait_price(this, rating(this))"}
        reads: the experience that the trait's next point would cost
      specializations: {}
      element: {}
      curse: {}
      weapons: {}
      languages: {reads: "1 of the languages that {{ linguistics }} gives"}
