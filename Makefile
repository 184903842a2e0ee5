PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
NODE_TOOLS := node_modules/.installed
# A build from nothing, so that no check depends on which ignored outputs a checkout has.
FRESH := build/fresh/generated
# What .gitignore leaves in. The manifest has the digest of every other output but the site.
COMMITTED := .rulewright-manifest.json bundles docs/lantern_road schemas/lantern_road \
	python/lantern_road_rules python/pyproject.toml \
	js/books/lantern_road.d.ts js/bundle.d.ts js/index.d.ts js/package.json js/src

.PHONY: build test lint current bench fresh vsix

build: $(INSTALLED)
	$(BIN)/rulewright build

# `make test THOROUGH=1` is the long run. Bytecode spares each command that a test starts.
test: $(INSTALLED) $(NODE_TOOLS)
	$(BIN)/python -m compileall -q compiler
	$(BIN)/pytest --numprocesses auto --dist loadgroup --no-loadscope-reorder

lint: fresh $(NODE_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff check --no-respect-gitignore $(FRESH)/python
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy $(FRESH)/python
	$(BIN)/lint-imports
	node_modules/.bin/tsc
	node_modules/.bin/biome ci --error-on-warnings

# `make bench ONLY="check serve"` runs some.
bench: $(INSTALLED)
	$(BIN)/pip install --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks $(ONLY)

# The VS Code extension, as dist/rulewright.vsix.
vsix:
	mkdir -p dist
	cd editors/vscode && npm install --no-package-lock --no-audit --no-fund --loglevel error
	cd editors/vscode && npm run --silent package

# Fails if the committed generated/ no longer matches the rules.
current: fresh
	@status=0; for path in $(COMMITTED); do \
		diff -rq -x __pycache__ -x bundle.json $(FRESH)/$$path generated/$$path || status=1; \
	done; \
	[ $$status = 0 ] || echo 'generated/ is out of date. Run `make build`.'; exit $$status

fresh: $(INSTALLED)
	rm -rf $(FRESH)
	$(BIN)/rulewright build --strict --out $(FRESH)

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

$(NODE_TOOLS): package.json
	npm install --no-audit --no-fund --loglevel error
	touch $@
