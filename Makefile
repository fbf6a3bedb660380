PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.lock

BIOME := npx --yes @biomejs/biome@2.6.11

.PHONY: demo test simulate test-browser lint lint-js docs bench

demo: .venv/installed
	$(BIN)/keeperlog demo

test: .venv/installed-test
	$(BIN)/python -m pytest -n auto $(PYTEST_FLAGS)

# Needs Chromium on the PATH.
test-browser: .venv/installed-ci
	$(BIN)/python -m pytest tests/browser $(PYTEST_FLAGS)

lint-js:
	$(BIOME) ci --error-on-warnings

simulate: .venv/installed
	$(BIN)/python -m tests.simulation --seeds 100 --entries 250
	$(BIN)/python -m tests.simulation --first 100 --seeds 400 --entries 400 --hurried

# Needs Node. For a part: make bench ROWS="--quick start run"
bench: .venv/installed benchmarks/peers/node_modules
	$(BIN)/python -m benchmarks $(ROWS)

benchmarks/peers/node_modules: benchmarks/peers/package.json
	cd benchmarks/peers && npm install --no-package-lock --ignore-scripts --no-audit --no-fund
	touch $@

lint: .venv/installed-ci
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/installed
	$(BIN)/python -m keeperlog.cli.reference > .venv/reference.md
	$(BIN)/python -m keeperlog.projections.rules_page en > .venv/rules.md
	$(BIN)/python -m keeperlog.projections.rules_page ja > .venv/rules.ja.md
	mv .venv/reference.md .venv/rules.md .venv/rules.ja.md docs/
	$(BIN)/python -m keeperlog.web.openapi > .venv/openapi.json
	mv .venv/openapi.json docs/openapi.json

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | $(BIN)/python
	$(PIP) -e .
	touch $@

.venv/installed-%: pyproject.toml requirements.lock | $(BIN)/python
	$(PIP) -e '.[$*]'
	touch $@ .venv/installed
