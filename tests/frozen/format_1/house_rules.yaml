extends: ./lantern_road
format: 1
remove: [entries.feat.ambusher.requires]
change:
  budgets.attribute_points.allowed: 7
append:
  entries.feat.cleave.requires: level >= 2
