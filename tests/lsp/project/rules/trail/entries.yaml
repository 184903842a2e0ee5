entries:
  attribute:
    legs:
    lungs:
  feat:
    sprint:  # the first that anyone takes
      # Cheap on purpose.
      cost: 2
      text: Run {{ cost * 10 }} paces.
    leap: {cost: 3, text: "<odd> after [[sprint]]", requires: sprint and attributes.legs >= 2}
    yodel: {cost: 1, loud: true}
  condition:
    weary:
