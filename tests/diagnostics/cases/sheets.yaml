wrong_rulebook:
  another game:
    sheet.yaml: "rulebook: chess"
  an expansion that is not here:
    sheet.yaml: "rulebook: [game, krakens]"
books_clash:
  both change one figure:
    rich.yaml: "{extends: game, change: {budgets.points.allowed: 20}}"
    poor.yaml: "{extends: game, change: {budgets.points.allowed: 2}}"
    sheet.yaml: "rulebook: [game, rich, poor]"
earlier_edition:
  no release is kept:
    game/rulebook.yaml: "version: '2.0'"
    sheet.yaml: "version: '1.0'"
retired_entry:
  a pick:
    game/rulebook.yaml: "entries: {feat: {dodge: {retired: true}}}"
    sheet.yaml: "creation: {feats: [dodge]}"
unknown_format:
  from the future:
    sheet.yaml: "format: 2"
renamed_id:
  an old id:
    game/rulebook.yaml: "entries: {feat: {dodge: {formerly: [duck]}}}"
    sheet.yaml: "creation: {feats: [duck]}"
missing_prerequisite:
  one entry:
    sheet.yaml: "creation: {feats: [riposte]}"
  paths:
    game/rulebook.yaml: |
      entries: {feat: {spark: {}, flame: {}, gust: {}, inferno: {}}}
      paths: {feat: [[spark, flame, inferno], [gust, inferno]]}
    sheet.yaml: "creation: {feats: [spark, inferno]}"
excluded:
  two rivals:
    game/rulebook.yaml: "entries: {feat: {giant: {excludes: tiny}, tiny: {}}}"
    sheet.yaml: "creation: {feats: [giant, tiny]}"
not_allowed:
  a condition of the section:
    game/rulebook.yaml: |
      sections:
        skills: {rate: skill}
        feats: {pick: feat, requires: skills.lore >= 1}
    sheet.yaml: "creation: {feats: [dodge]}"
invalid_choice:
  an answer that does not fit:
    game/rulebook.yaml: |
      entries:
        skill: {lore: {}}
        feat:
          focus: {choices: {skill: {type: skill, where: "skills[skill] >= 2"}}}
    sheet.yaml: "creation: {feats: [{focus: lore}]}"
failed_check:
  of the whole character:
    game/rulebook.yaml: |
      checks:
        balance: {rule: count(feats) <= skills.lore, about: feats}
    sheet.yaml: "creation: {feats: [dodge]}"
repeated_pick:
  twice:
    sheet.yaml: "creation: {feats: [dodge, dodge]}"
already_filled:
  two of a single pick:
    game/rulebook.yaml: "sections: {skills: {rate: skill}, feats: {pick: feat, single: true}}"
    sheet.yaml: "creation: {feats: [dodge, parry]}"
missing_section:
  a required pick:
    game/rulebook.yaml: "sections: {skills: {rate: skill}, feats: {pick: feat, required: true}}"
    sheet.yaml: "creation: {skills: {lore: 1}}"
custom_not_allowed:
  an invented feat:
    sheet.yaml: "creation: {feats: [{name: Moonwalk}]}"
custom_namesake:
  a printed name:
    game/rulebook.yaml: "kinds: {feat: {custom: true, fields: {cost: {type: int, default: 1}}}, skill: {}}"
    sheet.yaml: "creation: {feats: [{name: Riposte}]}"
possible_typo:
  in an open section:
    game/rulebook.yaml: "sections: {skills: {rate: skill, open: true}, feats: {pick: feat}}"
    sheet.yaml: "creation: {skills: {stelth: 1}}"
over_budget:
  one point too many:
    sheet.yaml: "creation: {skills: {lore: 5, stealth: 5}, feats: [dodge]}"
unspent:
  points left:
    game/rulebook.yaml: "budgets: {points: {allowed: 10, leftover: warn}}"
    sheet.yaml: "creation: {skills: {lore: 5}}"
over_limit:
  one pick too many:
    game/rulebook.yaml: "sections: {skills: {rate: skill}, feats: {pick: feat, limit: 1}}"
    sheet.yaml: "creation: {feats: [dodge, parry]}"
over_maximum:
  a rating:
    sheet.yaml: "creation: {skills: {lore: 6}}"
under_minimum:
  sold too far:
    game/rulebook.yaml: "stages: {creation: {buy: {skills: {}, feats: {}}, sell: {skills: {}}}}"
    sheet.yaml: "creation: {skills: {lore: -1}}"
off_increment:
  between two steps:
    game/rulebook.yaml: "sections: {skills: {rate: skill, increment: 2}, feats: {pick: feat}}"
    sheet.yaml: "creation: {skills: {lore: 3}}"
rating_lowered:
  below the base:
    game/rulebook.yaml: "sections: {skills: {rate: skill, base: 2}, feats: {pick: feat}}"
    sheet.yaml: "creation: {skills: {lore: 1}}"
not_in_stage:
  too early:
    game/rulebook.yaml: "stages: {creation: {buy: {skills: {}}}, play: {buy: {feats: {}}}}"
    sheet.yaml: "creation: {feats: [dodge]}"
too_many_steps:
  creation twice:
    sheet.yaml: "creation: [{feats: [dodge]}, {feats: [parry]}]"
not_owned:
  dropping what is not there:
    game/rulebook.yaml: &retraining |
      stages:
        play: {repeats: true, buy: {skills: {}, feats: {}}, sell: {feats: {}}}
    sheet.yaml: "play: [{drop: {feats: [dodge]}}]"
still_needed:
  dropping a prerequisite:
    game/rulebook.yaml: *retraining
    sheet.yaml: &dropping |
      play:
        - feats: [parry, riposte]
        - drop: {feats: [parry]}
dormant:
  dropping a prerequisite:
    game/rulebook.yaml: |
      sections: {skills: {rate: skill}, feats: {pick: feat, dormant: true}}
      stages:
        play: {repeats: true, buy: {skills: {}, feats: {}}, sell: {feats: {}}}
    sheet.yaml: *dropping
needs_approval:
  a teacher:
    game/rulebook.yaml: |
      entries: {feat: {secret_art: {requires: gm("has found a teacher")}}}
    sheet.yaml: "creation: {feats: [secret_art]}"
waived:
  a prerequisite set aside:
    sheet.yaml: |
      creation:
        feats: [riposte]
        waive: {entries.feat.riposte.requires: Raised by duellists.}
unused_waiver:
  nothing to set aside:
    sheet.yaml: "creation: {waive: {budgets.points: A gift.}}"
ungranted:
  a gift from nowhere:
    game/rulebook.yaml: "stages: {creation: {buy: {skills: {pay: {points: 1}}}}}"
    sheet.yaml: "start: {feats: [dodge]}"
unchecked_history:
  a finished character:
    sheet.yaml: "start: {skills: {lore: 5}}"
start_with_history:
  both:
    sheet.yaml: |
      start: {skills: {lore: 1}}
      creation: {skills: {lore: 1}}
rule_error:
  dividing by a rating of 0:
    game/rulebook.yaml: "derived: {ratio: skills.lore / skills.stealth}"
    sheet.yaml: "creation: {skills: {lore: 1}}"
