prerequisite_cycle:
  three entries, and what they block: |
    entries:
      feat:
        feint: {requires: lunge}
        lunge: {requires: parry}
        parry: {requires: feint}
        riposte: {requires: parry}
        flourish: {requires: riposte}
  an entry needs itself: |
    entries:
      feat:
        parry: {requires: parry}
  each alternative is inside: |
    entries:
      feat:
        dodge: {}
        feint: {requires: "at_least(2, dodge, lunge, parry)"}
        lunge: {requires: feint}
        parry: {requires: feint or lunge}
  through a rating and a grant: |
    entries:
      skill:
        lore: {requires: sage}
      feat:
        sage: {requires: skills.lore >= 2, grants: [{add: 1, to: skills.lore}]}
  along paths: |
    entries:
      feat: {spark: {requires: inferno}, flame: {}, inferno: {}}
    paths:
      feat:
        - [spark, flame, inferno]
above_maximum:
  a prerequisite, and what it blocks: |
    entries:
      skill: {lore: {}}
      feat:
        sage: {requires: skills.lore >= 6}
        oracle: {requires: sage}
  no stage sells it so high: |
    entries:
      skill: {lore: {}}
      feat:
        sage: {requires: skills.lore > 3}
    stages:
      creation: {buy: {skills: {max: 3}, feats: {}}}
  a rank: |
    entries:
      skill:
        lore: {ranks: {6: {text: You know everything.}}}
impossible_requirement:
  a sum that is never reached: |
    derived:
      wisdom: floor(skills.lore / 2)
    entries:
      skill: {lore: {}, stealth: {}}
      feat:
        sage: {requires: wisdom + skills.stealth >= 8}
  against a check of the book: |
    checks:
      modest: {rule: skills.lore <= 3}
    entries:
      skill: {lore: {}}
      feat:
        sage: {requires: skills.lore >= 4}
conflicting_prerequisites:
  directly: |
    entries:
      feat:
        giant: {excludes: tiny}
        tiny: {}
        shifter: {requires: giant and tiny}
  down the chain: |
    entries:
      feat:
        giant: {excludes: tiny}
        tiny: {}
        stomp: {requires: giant}
        hide: {requires: tiny}
        ambush: {requires: stomp and hide}
        terror: {requires: ambush}
  with its own prerequisite: |
    entries:
      feat:
        calm: {}
        focus: {requires: calm}
        rage: {requires: focus and not calm}
  two of a single pick: |
    kinds: {feat: {}, calling: {}}
    sections:
      calling: {pick: calling, single: true}
      feats: {pick: feat}
    stages: {creation: {buy: {calling: {}, feats: {}}}}
    entries:
      calling: {knight: {}, thief: {}}
      feat:
        charge: {requires: calling == knight}
        backstab: {requires: calling == thief}
        ambush: {requires: charge and backstab}
  a ring of three: |
    entries:
      feat:
        rock: {requires: not paper}
        paper: {requires: not scissors}
        scissors: {requires: not rock}
        champion: {requires: rock and paper and scissors}
  by every alternative: |
    entries:
      feat:
        giant: {excludes: [tiny, nimble]}
        tiny: {}
        nimble: {}
        ambush: {requires: giant and (tiny or nimble)}
  an option on and off: |
    options: {gritty: {}}
    entries:
      feat:
        scarred: {requires: options.gritty}
        lucky: {requires: scarred and not options.gritty}
too_many_picks:
  a chain longer than the limit: |
    sections:
      skills: {rate: skill}
      feats: {pick: feat, limit: 2}
    entries:
      feat:
        parry: {}
        riposte: {requires: parry}
        flourish: {requires: riposte}
        finale: {requires: flourish}
too_expensive:
  a chain dearer than the budget: |
    entries:
      skill: {lore: {}}
      feat:
        scholar: {cost: 4, requires: skills.lore >= 4}
        sage: {cost: 3, requires: scholar}
  one entry: |
    entries:
      feat:
        wish: {cost: 11}
sold_too_late:
  in a later stage: |
    stages:
      creation: {buy: {feats: {}}}
      play: {buy: {skills: {}}}
    entries:
      skill: {lore: {}}
      feat:
        sage: {requires: skills.lore >= 2}
  in a later section: |
    sections:
      feats: {pick: feat}
      skills: {rate: skill}
    entries:
      skill: {lore: {}}
      feat:
        sage: {requires: skills.lore >= 2}
impossible_choice:
  no answer fits: |
    entries:
      skill: {lore: {}}
      feat:
        focus:
          choices:
            skill: {type: skill, where: "skills[skill] >= 6"}
        mastery: {requires: focus}
  a kind without entries: |
    entries:
      feat:
        focus: {choices: {skill: skill}}
never_sold:
  a whole section: |
    stages:
      creation: {buy: {skills: {}}}
  one entry: |
    stages:
      creation: {buy: {skills: {}, feats: {requires: cost < 3}}}
only_by_grant:
  a cycle behind a free pick: |
    entries:
      feat:
        gifted: {choices: {feat: pick of feat}, grants: [{give: feat, to: feats}]}
        feint: {requires: lunge}
        lunge: {requires: feint}
table_outrun:
  a derived value: |
    tables:
      titles: {key: {from: 0, to: 3}, rows: {0-1: 1, 2-3: 2}}
    derived:
      title: titles(skills.lore)
long_wording:
  a long prerequisite:
    run: check game --wording
    game/rulebook.yaml: |
      entries:
        skill: {lore: {}, stealth: {}}
        feat:
          dodge: {}
          ambush: {requires: "sum(f.cost * skills.lore for f in feats) >= max(skills.stealth, count(f for f in feats where f.cost > 1))"}
undecided:
  a puzzle: |
    entries:
      skill: {lore: {}, stealth: {}}
      feat:
        riddle: {requires: skills.lore ^ skills.lore == 7}
  a check without a value: |
    kinds: {race: {}, skill: {}}
    entries: {race: {elf: {}, dwarf: {}}, skill: {lore: {}, stealth: {}}}
    sections: {race: {pick: race, single: true, required: true}, skills: {rate: skill, max: 2}}
    stages: {creation: {buy: {race: {}, skills: {}}}}
    tables: {known: {key: {from: 5, to: 6}, rows: {5-6: 1}}}
    checks: {learned: {rule: known(skills.lore) > 0}}
  a claim with too many cases: |
    claims:
      sums: {for: {a: 1..999, b: 1..999, c: 1..999}, holds: a + b + c >= 3}
redundant_prerequisite:
  implied down the chain: |
    entries:
      feat:
        parry: {}
        riposte: {requires: parry}
        flourish: {requires: riposte}
        finale: {requires: flourish and parry}
  a lower rating: |
    entries:
      skill: {lore: {}}
      feat:
        scholar: {requires: skills.lore >= 3}
        sage: {requires: scholar and skills.lore >= 2}
impossible_alternative:
  above a maximum: |
    entries:
      skill: {lore: {}}
      feat:
        scholar: {}
        sage: {requires: scholar or skills.lore >= 6}
counts_unrated:
  any two skills: |
    entries:
      skill: {lore: {}, stealth: {}}
      feat:
        dabbler: {requires: count(skills) >= 2}
unused_formula:
  never called: |
    formulas:
      old_price: 3
unused_table:
  never read: |
    tables:
      hits: {key: {from: 1, to: 2}, rows: {1: 0, 2: 1}}
unused_accept:
  nothing to accept: |
    entries:
      feat:
        dodge: {accept: {redundant_prerequisite: As printed.}}
  not a warning: |
    entries:
      feat:
        dodge: {accept: {too_expensive: As printed.}}
failed_check:
  a printed entry: |
    kinds:
      feat:
        fields: {cost: {type: int, default: 1}}
        checks: {cheap: {rule: cost <= 2}}
      skill: {}
failed_example:
  a formula: |
    formulas:
      price: {inputs: {current: int}, value: 4 * current}
    examples:
      - {formula: price(3), gives: 16}
  without its bonuses: |
    derived: {guard: 10}
    entries: {feat: {dodge: {bonuses: [{add: 1, to: guard}]}}}
    examples:
      - {formula: guard, gives: 11}
  a sheet:
    game/rulebook.yaml: "examples: [{sheet: sheets/ash.yaml, valid: true}]"
    game/sheets/ash.yaml: "creation: {feats: [riposte]}"
false_claim:
  with counterexamples: |
    formulas:
      price: {inputs: {rank: int}, value: if rank == 1 then 8 else 3 * rank}
    claims:
      prices_rise:
        for: {rank: 2..5}
        holds: price(rank) >= price(rank - 1)
claim_now_holds:
  mended since: |
    formulas:
      price: {inputs: {rank: int}, value: 3 * rank}
    rulings:
      dear_start: {problem: The first rank costs more than the second., reading: As printed.}
    claims:
      prices_rise:
        for: {rank: 2..5}
        holds: price(rank) >= price(rank - 1)
        fails: dear_start
hidden_name:
  a field hides a section: |
    kinds:
      calling: {}
      knack: {fields: {calling: calling}, requires: this.calling == calling}
    entries:
      calling: {thief: {}, sage: {}}
      knack: {sneak: {calling: thief}}
    sections: {calling: {pick: calling, single: true}, knacks: {pick: knack}}
    stages: {creation: {buy: {calling: {}, knacks: {}}}}
roll_ignores_bonuses:
  through a formula: |
    kinds: {stat: {}, charm: {}}
    entries:
      stat: {might: {}}
      charm: {girdle: {bonuses: [{add: 2, to: stats.might}]}}
    sections: {stats: {rate: stat}, charms: {pick: charm}}
    stages: {creation: {buy: {stats: {}, charms: {}}}}
    formulas:
      modifier: {inputs: {s: stat}, value: "floor(stats[s] / 2)"}
    rolls: {lift: d20 + modifier(might)}
roll_leaves_table:
  a larger die: |
    rolls: {throw: d8}
    tables:
      weather: {key: {from: 1, to: 6}, roll: throw, value: text, rows: {1-3: Fog, 4-6: Sun}}
unrollable_row:
  two dice never give 1: |
    rolls: {throw: 2d3}
    tables:
      weather: {key: {from: 1, to: 6}, roll: throw, value: text, rows: {1: Gale, 2-6: Sun}}
empty_claim:
  no case is left: |
    claims:
      small: {for: {rank: 1..5}, where: rank > 5, holds: rank < 3}
rule_error:
  in a claim: |
    tables:
      hits: {key: {from: 1, to: 2}, rows: {1: 0, 2: 1}}
    claims:
      hits_rise: {for: {rage: 1..2}, holds: hits(rage + 1) >= hits(rage)}
dead_link:
  a link, a picture and a footnote that lead nowhere:
    game/rulebook.yaml: |
      text: |
        See [the city](city.md) and [below](#travel).[^1]

        ![A wall](wall.png)
shown_as_written:
  HTML in a text:
    game/rulebook.yaml: "text: Pick <b>one</b>."
