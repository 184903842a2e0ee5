stages:
  creation:
    buy:
      classes: {limit: 1}
      attributes: {pay: {attribute_points: 1}, max: starting_attribute_limit}
      skills: &learn_skills {pay: {skill_points: skill_price(this)}}
      feats: &take_feats
        pay: {feat_slots: 1}
        use_first:
          - {budget: combat_slots, when: path == combat}
          - {budget: flame_slots, when: path == flame}
      weapons: &shop {pay: {coins: cost}}
      gear: *shop
  journeys:
    text: One step for each journey, and for the rest at the inn that follows it.
    repeats: true
    buy:
      earned: {}
      wages: {}
      classes:
        pay: {experience: levels(level + 1).price}
        limit: 1
        reads: the experience that your next level costs, from {{ levels(2).price }} for level 2
      attributes: {pay: {attribute_points: 1}}
      skills: *learn_skills
      feats: *take_feats
      weapons: *shop
      gear: *shop
    sell:
      feats: {refund: paid, limit: 1}
      weapons: &pawn {refund: {coins: resale_value(cost)}}
      gear: *pawn
