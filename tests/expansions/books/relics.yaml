extends: core
title: Relics
kinds:
  relic: {fields: {price: int}}
entries:
  relic:
    compass: {price: 2, requires: effective(guard) >= 4, grants: [{give: lookout, to: feats}]}
sections:
  boons: {pick: feat, after: skills}
  relics: {pick: relic}
change:
  kinds.feat.fields.cost.default: 2
  sections.skills: {base: stats.wits}
  formulas.seasoned: skills.rigging >= 3
  stages.creation.buy:
    boons: {limit: 1}
    relics: {pay: {points: price}}
append:
  entries.feat.brawler.requires: [stats.wits >= 2]
