id: maniakku
title: Maniakku Gakusei
format: 1
version: "1.1"
text: |
  A very light game of school comedy, for stories where a classmate may well be a martial artist or
  an alien. A student is a handful of attributes bought with {{ starting_points }} points, and one
  die settles everything. Begin with [[chapters.students]].

  This is an unofficial summary in our own words. It was made from an incomplete copy of the game,
  and a ruling marks each gap.
credits:
  - Maniakku Gakusei ("maniac student") is the work of its author, whom our copy does not name.
  - This summary is unofficial, and the author has not endorsed it.
licence: The game's copyright stays with its author. None of the original wording is used here.
site:
  colour: "#a3287a"
  menu:
    characters:
      name: Students
      pages: [stages, kinds.attribute, kinds.special_attribute, examples]
    hidden: [kinds.call, kinds.trait, sections, budgets, checks, times, links, claims]

chapters:
  students: {name: Making a student, file: chapters/students.md}
  tests: {name: Tests and contests, file: chapters/tests.md}
  fights: {name: Fights, file: chapters/fights.md}
