id: fantasy_hero
title: Fantasy Hero House Rules
format: 1
version: "1.1"
text: |
  One GM's house rules for a Fantasy Hero campaign: races, packages, new limitations for spells, and
  grittier wounds. A hero is built on {{ base_points }} points and up to {{ disadvantage_limit }} more
  from disadvantages. Begin with [[chapters.heroes]].

  This is an unofficial summary in our own words. It does not replace the base game, which you need in
  order to play ([[rulings.base_game|ruling]]).
credits:
  - The house rules are the work of a GM whom our copy does not name.
  - Fantasy Hero and Ninja Hero are published by Hero Games.
  - This summary is unofficial, and neither the GM nor the publisher has endorsed it.
licence: The copyrights stay with their owners. None of the original wording is used here.
site:
  colour: "#2e6b3a"
  menu:
    characters:
      name: Heroes
      pages:
        [stages, kinds.race, kinds.characteristic, kinds.package, kinds.disadvantage, kinds.skill,
         kinds.perk, examples]
    powers: [kinds.power, kinds.power_type, kinds.advantage, kinds.limitation]
    in_play: [actions, kinds.condition]
    hidden: [kinds.everyman_skill, kinds.figure, kinds.language, sections, budgets, checks, times, links, claims]

chapters:
  heroes: {name: Making a hero, file: chapters/heroes.md}
  skills: {name: Skills and perks, file: chapters/skills.md}
  powers: {name: Powers, file: chapters/powers.md}
  wounds: {name: Damage and wounds, file: chapters/wounds.md}
  combat: {name: Combat maneuvers, file: chapters/combat.md}
