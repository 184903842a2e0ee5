sheet:
  traveller: {show: [foe, level, title, budgets.experience, budgets.coins]}
  classes: {show: classes}
  attributes: {show: attributes, dots: true}
  figures: {show: [defence, attack, load, load_limit]}
  tracks: {show: [pools.health, pools.embers, pools.arrows, pools.last_stand]}
  conditions: {show: conditions, lines: true}
  weapons:
    show: "if given(foe) then [foe.strikes_as] else [weapon for weapon in weapons]"
    columns: {To hit: to_hit, Damage die: damage_die}
  skills: {show: entries.skill, where: not given(foe), columns: {Rank: "skills[this]", Bonus: bonus}}
  feats: {show: feats, columns: {Embers: ember_cost}, lines: true}
  features: {name: Class features, show: features, lines: true}
  gear: {show: gear}
