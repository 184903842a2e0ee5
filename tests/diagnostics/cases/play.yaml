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
