# Each target sets up what it needs in .venv. For another Python: make test PYTHON=python3.12
SUPPORTED := import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))
PYTHON ?= $(shell for each in python3 python3.13 python3.12 python3.11; do \
	$$each -c '$(SUPPORTED)' 2>/dev/null && echo $$each && break; done)
NO_PYTHON := Python 3.11 to 3.13 is needed: install one from python.org or with "uv python install 3.13"
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: site serve test lint format

site: $(VENV)/installed
	$(BIN)/trackrecord build

serve: $(VENV)/installed
	$(BIN)/trackrecord serve

# In the order of the folders, the quick files come last, and so both workers finish together.
test: $(VENV)/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: $(VENV)/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

format: $(VENV)/installed-dev
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format

$(BIN)/pip:
	$(or $(PYTHON),$(error $(NO_PYTHON))) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@ $(VENV)/installed
