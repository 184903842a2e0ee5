extends: core
title: Storms
version: "2"
entries:
  skill: {bailing: {}}
  feat:
    storm_rider:
      cost: 4
      requires: [sea_legs, seasoned]
      bonuses: [{multiply: 2, to: guard}]
    steady: {requires: {rule: feats.sea_legs, message: A boon will not do.}}
paths:
  feat: [[storm_rider, navigator]]
change:
  entries.feat.brawler.cost: 3
append:
  entries.feat.brawler.requires: [sea_legs]
