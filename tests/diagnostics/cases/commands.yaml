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
