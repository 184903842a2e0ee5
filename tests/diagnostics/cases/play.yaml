play_in_history:
  a check that reads a pool: |
    pools: {luck: {max: 3}}
    checks: {lucky: pools.luck > 0}
cannot_pay:
  a pool that is too low:
    game/rulebook.yaml: |
      pools: {luck: {max: 3}}
      actions: {reroll: {costs: {luck: 2}}}
    ash.yaml: "{name: Ash, state: {spent: {luck: 2}}}"
    run: act game reroll --sheet ash.yaml
bad_link:
  a file that is no sheet:
    game/rulebook.yaml: |
      links: {crew: {}}
      derived: {library: crew.skills.lore}
    ash.yaml: "state: {crew: notes.txt}"
    run: status game ash.yaml
unused_in_play:
  a pool, a time, a link and an inner action: |
    pools: {luck: {max: 3}, grit: {max: 2}, coin: {max: 9}}
    times: {round: {}}
    links: {crew: {}}
    text: Cross off [[coin]] as you spend it.
    actions:
      push: {costs: {grit: 1}}
      fall: {inner: true, effects: [{say: Down.}]}
time_never_passes:
  a condition that lasts for ever: |
    kinds: {condition: {}}
    entries: {condition: {dazed: {}}}
    sections: {conditions: {pick: condition, play: true}}
    stages: {creation: {}}
    budgets: {}
    times: {round: {}, scene: {}, day: {ends: scene}}
    actions:
      trip: {effects: [{give: dazed, to: conditions, lasts: {round: 1}}]}
      drink: {effects: [{give: dazed, to: conditions, lasts: {scene: 1}}]}
      sleep: {effects: [{pass: day}]}
