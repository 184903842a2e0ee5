unknown_id:
  a misspelt prerequisite: |
    entries:
      feat:
        jump: {}
        double_jump:
          requires: jmup
  a link to nothing: |
    text: Start with [[dodeg]].
  on a sheet:
    sheet.yaml: "creation: {feats: [dodeg]}"
ambiguous_name:
  an id in two kinds: |
    entries:
      skill: {dodge: {}}
      feat: {dodge: {}}
    text: Learn to [[dodge]].
reserved_name:
  a field called id: |
    kinds:
      feat: {fields: {cost: {type: int, default: 1}, id: optional int}}
      skill: {}
misplaced_key:
  a maximum of picks: |
    sections:
      skills: {rate: skill}
      feats: {pick: feat, max: 3}
missing_field:
  an entry without its cost: |
    kinds: {feat: {fields: {cost: int}}, skill: {}}
    entries:
      feat:
        dodge: {}
missing_choice:
  of a granted pick:
    game/rulebook.yaml: |
      entries:
        skill: {lore: {}}
        feat:
          focus: {choices: {skill: skill}}
          scholar: {grants: [{give: focus, to: feats}]}
    sheet.yaml: "creation: {feats: [scholar]}"
  on a sheet:
    game/rulebook.yaml: "entries: {skill: {lore: {}}, feat: {focus: {choices: {skill: skill}}}}"
    sheet.yaml: "creation: {feats: [focus]}"
out_of_range:
  a field below its minimum: |
    kinds: {feat: {fields: {cost: {type: int, min: 1}}}, skill: {}}
    entries:
      feat:
        dodge: {cost: 0}
formula_syntax:
  an open bracket: |
    derived:
      defence: (10 + skills.stealth
type_error:
  a number for a condition: |
    checks:
      learned: {rule: skills.lore + 1}
wrong_arguments:
  one input too few: |
    formulas:
      price: {inputs: {current: int, rate: int}, value: current * rate}
    derived:
      next_price: price(skills.lore)
division_by_zero:
  in plain sight: |
    derived:
      speed: skills.stealth / 0
formula_loop:
  two values need each other: |
    derived:
      speed: load + 1
      load: speed * 2
bonus_loop:
  a bonus feeds itself: |
    entries:
      skill: {lore: {}}
      feat:
        sage: {bonuses: [{add: effective(skills.lore), to: skills.lore}]}
misplaced_bonus:
  in a price: |
    stages:
      creation:
        buy:
          skills: {pay: {points: effective(skills.lore)}}
          feats: {}
misplaced_dice:
  in a derived value: |
    derived:
      health: 2d6
lapsed_budget:
  spent after its end: |
    budgets:
      points: {allowed: 10, until: creation}
    stages:
      creation: {buy: {skills: {pay: {points: 1}}}}
      play: {buy: {feats: {pay: {points: cost}}}}
table_gap:
  a missing number: |
    tables:
      hits:
        key: {from: 0, to: 9}
        rows: {0-4: 1, 6-9: 2}
  a number that its roll can give: |
    rolls: {digits: 10 * d2 + d6}
    tables:
      weather:
        key: {from: 11, to: 26}
        roll: digits
        rows: {11-16: 1, 21-25: 2}
  a roll that reads the character: |
    rolls: {digits: 10 * d2 + d6 + count(feats)}
    tables:
      weather:
        key: {from: 11, to: 26}
        roll: digits
        rows: {11-16: 1, 21-26: 2}
table_overlap:
  a number in two rows: |
    tables:
      hits:
        key: {from: 0, to: 9}
        rows: {0-5: 1, 5-9: 2}
