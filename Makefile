PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.lock

.PHONY: demo test lint docs

demo: .venv/installed
	$(BIN)/keeperlog demo

test: .venv/installed-test
	$(BIN)/python -m pytest -n auto $(PYTEST_FLAGS)

lint: .venv/installed-ci
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/installed
	$(BIN)/python -m keeperlog.cli.reference > .venv/reference.md
	mv .venv/reference.md docs/reference.md

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | $(BIN)/python
	$(PIP) -e .
	touch $@

.venv/installed-%: pyproject.toml requirements.lock | $(BIN)/python
	$(PIP) -e '.[$*]'
	touch $@ .venv/installed
