kinds:
  feat:
    fields:
      path: one of combat, road, flame
      ember_cost: {type: optional int, min: 1, text: The embers that one use burns.}

formulas:
  feats_on_path:
    text: How many feats of one path you have.
    inputs: {path: "one of combat, road, flame"}
    value: count(feat for feat in feats where feat.path == path)
    reads: the number of your {{ path }} feats
