format: 1
id: ranma
title: Ranma ½ RPG
version: "1.0"
text: |
  A storytelling game of martial arts, tangled engagements and badly timed cold water. You play a
  fighter with a school and a few secret techniques, or one of the bystanders who somehow come out
  on top. All you need is a handful of ten-sided dice.

  Read [[chapters.dice]] first, then [[chapters.creation]].

  **This edition is unofficial.** It restates a fan-made game in new words, and neither its author
  nor the owners of Ranma ½ have endorsed it. Where the printed rules are silent or disagree with
  themselves, a ruling beside the rule says how we read them.
credits:
  - Game by Kas (Cryohazard), 1997-1999
  - Ranma ½ and its characters belong to Rumiko Takahashi and her publishers
  - The dice system comes from White Wolf's Storyteller games
licence: MIT for this wording and encoding. The game and its setting remain their owners'.
site:
  colour: "#b3261e"
  menu:
    characters:
      [stages, kinds.role, kinds.attribute, kinds.ability, kinds.background, kinds.flaw, kinds.merit,
       kinds.curse, kinds.level, examples]
    martial_arts:
      [kinds.style, kinds.technique, kinds.maneuver, kinds.special_maneuver, kinds.token, kinds.weapon]
    in_play: [actions, turn_order, pools, kinds.condition]
    rules: [rolls, tables, options, rulings]
    hidden:
      [kinds.category, kinds.circumstance, kinds.cycle, kinds.edge, kinds.effect, kinds.element,
       kinds.emphasis, kinds.form, kinds.fuel, kinds.language, kinds.make, kinds.situation, kinds.trade,
       kinds.trait, kinds.upgrade, sections, budgets, checks, times, links, formulas, bonus_types, claims]

chapters:
  dice: {name: Rolling the dice, file: chapters/dice.md}
  creation: {name: Character creation, file: chapters/creation.md}
  traits: {name: Traits and backgrounds, file: chapters/traits.md}
  flaws_and_merits: {name: Flaws and merits, file: chapters/flaws_and_merits.md}
  martial_arts: {name: Styles and maneuvers, file: chapters/martial_arts.md}
  noncombatants: {name: Noncombatants and tokens, file: chapters/noncombatants.md}
  combat: {name: Combat, file: chapters/combat.md}
  recovery: {name: "Health, fuel and Rage", file: chapters/recovery.md}
  armoury: {name: Weapons, file: chapters/armoury.md}
  curses: {name: Jusenkyo curses, file: chapters/curses.md}
  advancement: {name: Experience and levels, file: chapters/advancement.md}
