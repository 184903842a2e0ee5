"""The checks that `rulewright check` runs on a compiled book. `passes` lists them in order."""
