rolls:
  attempt:
    text: Whether a character manages something risky.
    inputs:
      bonus: {type: int, default: 2, text: The rating of the aptitude that fits.}
      target: {type: int, default: 9}
    result: 2d6 + bonus >= target
