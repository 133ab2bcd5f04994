PYTHON ?= python3
BIN := .venv/bin

.PHONY: all test lint release

all: .venv/.installed
	$(BIN)/colwordnet build release --out output
	$(BIN)/colwordnet lookup rain --graph output

test: .venv/.installed
	$(BIN)/pytest

lint: .venv/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# For maintainers, with the dev extra.
release:
	for language in en es fr; do \
		$(BIN)/colwordnet learn --language $$language --out colwordnet/data/$$language/release.cwn || exit; \
	done
	$(BIN)/python tools/release.py examples
	$(BIN)/python tools/release.py words
	$(BIN)/colwordnet build release --out output
	$(BIN)/colwordnet export --word downpour --category intense --origin seed > output/sample.ttl

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[test]"
	touch $@
