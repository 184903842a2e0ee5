id: ninja
title: Ninja Martial Arts
format: 1
version: "1.1"
text: |
  Martial-arts maneuvers that are learned in ranked order. What comes before a maneuver depends on the
  style that teaches it, so two schools can reach the same kick by different roads. Begin with
  [[chapters.learning]].

  This is an unofficial summary in our own words. It was made from a short fragment of a longer book,
  and a ruling marks each gap.
credits:
  - The rules come from a role-playing supplement on ninja. Our fragment names neither it nor its author.
  - This summary is unofficial, and the owners of the game have not endorsed it.
licence: The game's copyright stays with its owners. None of the original wording is used here.
site:
  colour: "#37474f"
  menu:
    characters: [stages, examples]
    martial_arts: [kinds.maneuver, kinds.style, kinds.method, kinds.weapon]
    in_play: [actions, kinds.condition]
    hidden: [sections, budgets, checks, times, links, claims]

chapters:
  learning: {name: Learning maneuvers, file: chapters/learning.md}
  fighting: {name: Blocks and kicks, file: chapters/fighting.md}
