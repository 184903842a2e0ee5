needs_secret:
  a prerequisite: |
    entries:
      feat: {parry: {secret: true}, riposte: {requires: parry}}
      skill: {lore: {}}
  an example's sheet:
    game/rulebook.yaml: |
      entries:
        feat: {parry: {}, hex: {secret: true}}
        skill: {lore: {}}
      examples: [{sheet: sheets/witch.yaml, valid: true}]
    game/sheets/witch.yaml: |
      creation: {feats: [parry, hex]}
bad_passage:
  never closed: |
    text: |
      Welcome.
      ::: secret
      The steward is a spy.
  mistyped: |
    text: "Welcome. ::: secert The steward is a spy. :::"
misplaced_key:
  a secret in front matter:
    game/rulebook.yaml: "chapters: {cellar: {file: cellar.md}}"
    game/cellar.md: "---\nsecret: true\n---\nThe witch lives here.\n"
not_secret:
  a name in public text: |
    text: Beware the Evil Eye.
    entries:
      feat: {parry: {}, evil_eye: {secret: true}}
      skill: {lore: {}}
  a field of that name: |
    text: "Welcome. ::: secret The steward is a spy. :::"
    kinds:
      feat: {fields: {cost: {type: int, default: 1}, secret: optional bool}}
      skill: {}
bad_release:
  a bundle of another book:
    game/releases/1.0.json: >
      {"format": 1, "hash": "sha256:0000000000000000000000000000000000000000000000000000000000000000",
      "id": "chess", "name": "Chess", "version": "1.0", "credits": [], "bases": [], "changes": [],
      "former_ids": {}, "kinds": [], "entries": {}, "sections": [], "stages": [], "budgets": [],
      "checks": [], "options": [], "bonus_types": [], "derived": [], "formulas": [], "rolls": [],
      "tables": [], "moving_bases": [], "graph": [], "chapters": [], "rulings": []}
