kinds:
  attribute: {}

entries:
  attribute:
    might: {text: "Lifting, hitting and lasting."}
    grace: {text: "Speed, balance and aim."}
    wits: {text: What you know and what you spot.}
    heart: {text: "Courage, warmth, and the power to feed a flame."}

formulas:
  starting_attribute_limit: 3
