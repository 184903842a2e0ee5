extends: trail

entries:
  feat:
    vault: {text: <odd>, cost: 4, requires: feats.sprint}

change:
  entries.feat.sprint.cost: 3
  stages.creation.buy.feats: {pay: {points: cost + 1}}
