rulebook: maniakku
name: Peewee
notes: Twelve years old, a year ahead at school, and never seen without his fur cap.
creation:
  attributes: {procuring: 7, cuteness: 3, intelligence: 2, inventing: 5}
