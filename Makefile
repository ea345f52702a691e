PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/pytest -q
# The tests wait for the disk about half of the time, so even two cores keep four workers busy.
WORKERS ?= 4

.PHONY: practice run test test-browser test-install test-long bench

practice: .venv/with-practice
	$(BIN)/blotta practice $(ARGS)

run: .venv/with-practice
	$(BIN)/blotta run

test: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(PYTEST) -n $(WORKERS)

# Needs Chromium on PATH, or its path in CHROMIUM.
test-browser: .venv/with-dev
	$(PYTEST) -m browser

test-install: .venv/with-dev
	$(PYTEST) -m install

test-long: .venv/with-dev
	$(PYTEST) -n $(WORKERS) -m long

bench: .venv/with-dev .venv/with-bench
	$(BIN)/python -m benchmarks.dice
	$(BIN)/python -m benchmarks.forecast
	$(BIN)/python -m benchmarks.taps
	$(BIN)/python -m benchmarks.load

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/with-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[$*]"
	touch $@
