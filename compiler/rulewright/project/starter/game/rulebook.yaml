# This file names the book. The other YAML files beside it hold the rules, split in any way you like.
format: 1
id: $id
title: $quoted_title
version: "0.1"
text: |
  A new character has {{ starting_points }} points to spend on [[kinds.aptitude]] and [[kinds.knack]].
  Begin with [[chapters.playing]].

chapters:
  playing: {name: How to play, file: chapters/playing.md}

# Examples run on every build, so a change that breaks one cannot pass unseen.
examples:
  - {formula: aptitude_price(2), gives: 6, about: formulas.aptitude_price}
  - {sheet: sheets/sample.yaml, valid: true}
