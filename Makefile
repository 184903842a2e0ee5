PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
NODE_TOOLS := node_modules/.installed

.PHONY: build test lint current bench

build: $(INSTALLED)
	$(BIN)/rulewright build

test: $(INSTALLED) $(NODE_TOOLS)
	$(BIN)/pytest --numprocesses auto

lint: $(INSTALLED) $(NODE_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy generated/python
	$(BIN)/lint-imports
	node_modules/.bin/tsc
	node_modules/.bin/biome ci --error-on-warnings

# `make bench ONLY="check serve"` runs some.
bench: $(INSTALLED)
	$(BIN)/pip install --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks $(ONLY)

# Fails if the committed generated/ no longer matches the rules.
current: $(INSTALLED)
	$(BIN)/rulewright build --check --strict

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

$(NODE_TOOLS): package.json
	npm install --no-audit --no-fund --loglevel error
	touch $@
