PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: build test lint current

build: $(INSTALLED)
	$(BIN)/rulewright build

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses auto

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy generated/python
	$(BIN)/lint-imports

# Fails if the committed generated/ no longer matches the rules.
current: $(INSTALLED)
	$(BIN)/rulewright build --check --strict

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
