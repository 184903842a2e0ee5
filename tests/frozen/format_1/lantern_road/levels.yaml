tables:
  levels:
    text: What each level costs in experience, and what it brings.
    key: {name: Level, from: 0}
    columns:
      title: text
      price: {type: int, default: 0}
      feats: {type: int, default: 0}
      attribute_points: {type: int, default: 0}
    rows:
      0: {title: Villager}
      1: {title: Wick, feats: 2, attribute_points: 6}
      2: {title: Taper, price: 4, feats: 1}
      3: {title: Candle, price: 6, attribute_points: 1}
      4: {title: Torch, price: 8, feats: 1}
      5: {title: Lantern, price: 10, attribute_points: 1}
      6: {title: Brazier, price: 12, feats: 1}
      7: {title: Bonfire, price: 14, attribute_points: 1}
      8+: {title: Star, price: 16, feats: 1}

derived:
  level: {value: sum(classes), text: The ranks of all your classes together.}
  title: levels(level).title
