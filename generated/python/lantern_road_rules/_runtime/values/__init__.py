"""What rules and sheets are made of, and a character as formulas read it."""
