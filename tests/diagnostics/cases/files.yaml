bad_encoding:
  saved as Latin-1:
    game/more.yaml: !!binary dGV4dDogQ2Fm6SBydWxlcwo=
yaml_syntax:
  an open quote: |
    title: "Cats and Dogs
  an open bracket: |
    credits: [The first author, The second
    title: Game
  a line out of step: |
    formulas:
        speed: 3
      reach: 2
json_syntax:
  a missing comma:
    sheet.json: '{"rulebook": "game" "name": "Ash"}'
    run: validate game sheet.json
tab_indentation:
  a tab: "formulas:\n\tspeed: 3\n"
unquoted_colon:
  in a title: |
    title: Game: the Second Edition
second_document:
  two books in one file: |
    title: Game
    ---
    title: Another
duplicate_key:
  in rules: |
    title: Game
    title: Another
  on a sheet:
    sheet.yaml: "creation: {skills: {lore: 1, Lore: 2}}"
duplicate_id:
  in two files:
    game/more.yaml: "entries: {feat: {dodge: {cost: 2}}}"
unknown_key:
  a typo: |
    entries:
      feat:
        dodge: {reqires: parry}
        parry: {}
  on a sheet:
    sheet.yaml: "creation: {skils: {lore: 1}}"
missing_key:
  a table without rows: |
    tables:
      hits: {key: {from: 1, to: 2}}
missing_value:
  a name without quotes: |
    chapters:
      combat:
        file: #combat.md
conflicting_keys:
  two forms of section: |
    sections:
      skills: {rate: skill, pick: feat}
      feats: {pick: feat}
bad_id:
  a space: |
    entries:
      feat:
        power attack: {}
bad_value:
  an unknown word: |
    budgets:
      points: {allowed: 10, leftover: forbidden}
wrong_type:
  a word for a number: |
    entries:
      feat:
        dodge: {cost: cheap}
  a list for keys: |
    budgets: [points]
  on a sheet:
    sheet.yaml: "creation: {skills: {lore: high}}"
too_large:
  too many dice: |
    rolls:
      storm: {result: 100000d6}
stray_file:
  a file that nothing names:
    game/notes.txt: Remember the dragons.
  a handout that no text links to:
    game/map.pdf: "%PDF"
missing_file:
  a misspelt chapter:
    game/rulebook.yaml: "chapters: {combat: {file: combat.md}}"
bad_file_name:
  a chapter that is not Markdown:
    game/rulebook.yaml: "chapters: {combat: {file: usual.yaml}}"
outside_folder:
  a chapter from elsewhere:
    game/rulebook.yaml: "chapters: {combat: {file: ../combat.md}}"
    combat.md: Roll high.
split_order:
  sections in two files:
    game/more.yaml: "sections: {earned: {number: int}}"
no_base:
  a change with nothing to change: |
    change: {budgets.points.allowed: 12}
unknown_address:
  a misspelt address:
    house.yaml: |
      extends: game
      change: {entries.feat.ripost.cost: 2}
    run: check house.yaml
overlay_conflict:
  two bases disagree:
    rich.yaml: "{extends: game, change: {budgets.points.allowed: 20}}"
    poor.yaml: "{extends: game, change: {budgets.points.allowed: 8}}"
    house.yaml: "extends: [rich.yaml, poor.yaml]"
    run: check house.yaml
overlay_loop:
  two books extend each other:
    one.yaml: "extends: other.yaml"
    other.yaml: "extends: one.yaml"
    run: check one.yaml
order_loop:
  two stages follow each other:
    house.yaml: |
      extends: game
      stages:
        youth: {after: old_age}
        old_age: {after: youth}
    run: check house.yaml
