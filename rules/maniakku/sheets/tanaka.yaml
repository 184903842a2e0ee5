rulebook: maniakku
name: Tanaka
notes: Peewee's friend, and the one who deals with doors.
creation:
  attributes: {strength: 2, coolness: 3, popularity: 3}
  special_attributes: [{reputation: 2}]
