kinds:
  class:
    plural: Classes
    fields:
      health_per_rank: int
      attack_per_rank: number
      skill_points_per_rank: int
      class_skills: list of skill
    grants:
      - {add: skill_points_per_rank, to: budgets.skill_points}

entries:
  class:
    warden:
      text: Stands between the lamp and whatever wants it out.
      health_per_rank: 4
      attack_per_rank: 1
      skill_points_per_rank: 2
      class_skills: [athletics, healing, parley]
      ranks:
        1: {grants: [{give: shield_training, to: feats, when: not feats.shield_training}]}
        2: &combat_feat {grants: [{add: 1, to: budgets.combat_slots}]}
        3: {grants: [{give: stand_fast, to: features}]}
        4: *combat_feat
        5: {requires: attributes.might >= 3, grants: [{give: last_to_fall, to: features}]}
    scout:
      text: Walks ahead of the light, and comes back to say what is there.
      health_per_rank: 3
      attack_per_rank: 3/4
      skill_points_per_rank: 4
      class_skills: [athletics, notice, stealth, survival]
      ranks:
        1: {grants: [{give: night_eyes, to: feats, when: not feats.night_eyes}]}
        2: {grants: [{give: first_strike, to: features}]}
        3: {grants: [{give: light_step, to: features}]}
        5: {requires: attributes.grace >= 3, grants: [{give: hidden_ways, to: features}]}
    lamplighter:
      text: Knows the old words that make a flame listen.
      health_per_rank: 2
      attack_per_rank: 1/2
      skill_points_per_rank: 3
      class_skills: [healing, lore, notice, parley]
      ranks:
        1: {grants: [{give: kindle, to: feats, when: not feats.kindle}]}
        2: &flame_feat {grants: [{add: 1, to: budgets.flame_slots}]}
        3: {grants: [{give: deep_well, to: features}]}
        4: *flame_feat
        5: {requires: attributes.heart >= 3, grants: [{give: undying_flame, to: features}]}

checks:
  has_a_class:
    rule: level >= 1 or given(foe)
    message: Every traveller has at least the first rank of one class.
    text: Every traveller has a class.
    about: classes
