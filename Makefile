PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: build test lint current bench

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
