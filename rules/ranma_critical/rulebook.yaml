format: 1
id: ranma_critical
title: "Ranma ½ RPG: the Critical Roll"
version: "1.0"
extends: ranma
text: |
  A variant of the Ranma ½ RPG for fights in which people split boulders with a finger. It adds
  [[chapters.critical_roll|the critical roll]], makes adds a part of every game, and is harder on
  wounds and on attributes at 0. Everything that differs from the base game is marked.

  **This edition is unofficial.** It restates two fan-made texts in new words, and neither their
  authors nor the owners of Ranma ½ have endorsed it. Treat every rule as a suggestion, and change
  whatever does not suit your table.
credits:
  - The Critical Roll comes from a fan's Ranma ½ notes for White Wolf's Street Fighter game
  - Base game by Kas (Cryohazard), 1997-1999
  - Ranma ½ and its characters belong to Rumiko Takahashi and her publishers
licence: MIT for this wording and encoding. The games and their setting remain their owners'.
site:
  colour: "#6a3ab2"
  bases: {ranma: ../ranma}

chapters:
  critical_roll: {name: The critical roll, file: chapters/critical_roll.md, after: dice}
