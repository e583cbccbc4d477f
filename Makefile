# Both commands set up all that they need in .venv, with only Python 3.11 or later, git and make.
PYTHON ?= python3
REPO ?= .
BIN := .venv/bin
SOURCES := $(shell find workspace grammars indexer anchors memory corpora cli -type f -not -name '*.pyc')

.PHONY: index test lint docs

index: .venv/installed
	$(BIN)/myc -C "$(REPO:~/%=$(HOME)/%)" index

test: .venv/installed
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/installed
	$(BIN)/python -m myc.cli.reference >docs/commands.md

# The editable install links file by file, so a new source file needs a new install.
.venv/installed: pyproject.toml $(SOURCES) | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable '.[dev]'
	@touch $@

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
