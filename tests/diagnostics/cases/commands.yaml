unknown_rulebook:
  a misspelt id: {run: check rnama}
bad_call:
  a missing argument: {run: validate game --format json}
no_rulebook:
  outside a project: {run: check}
cannot_open:
  a sheet that is not there: {run: validate game nobody.yaml}
cannot_write:
  into the rules: {run: build game --out game}
edited_output:
  a file changed by hand:
    generated/.rulewright-manifest.json: '{"covers": {}, "files": {"": {"js/package.json": "0a"}}}'
    generated/js/package.json: mine
    run: build game --format json
inexact_export:
  a table whose roll reads the character:
    luck.yaml: |
      sections: {luck: {number: int}}
      rolls: {omen: {result: if luck > 0 then 2 else d2}}
      tables: {omens: {key: {from: 1, to: 2}, roll: omen, rows: {1: 0, 2: 1}}}
    run: export foundry luck.yaml --format json
cannot_serve:
  a port in use: {run: serve game --port BUSY}
bad_bundle:
  a sheet in its place:
    ash.json: '{"rulebook": "game"}'
    run: diff game ash.json
bad_input:
  an input left out:
    game/rulebook.yaml: "rolls: {attack: {inputs: {bonus: int}, result: d20 + bonus}}"
    run: roll game attack
bad_faces:
  one die too few:
    game/rulebook.yaml: "rolls: {attack: {result: 2d6}}"
    run: roll game attack --faces 3
