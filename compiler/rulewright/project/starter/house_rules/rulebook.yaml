# House rules state only what differs from the book that they extend.
format: 1
id: $id
title: $quoted_title
version: "0.1"
extends: $base
text: |
  The game as it is played at our table. [[chapters.$chapter]] says what differs.

chapters:
  $chapter: {name: Our house rules, file: chapters/house_rules.md}
