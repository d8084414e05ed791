# Everything is installed into .venv in this folder, on first use.

RECENT := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for name in python3 python python3.14 python3.13 python3.12 python3.11; do \
	$$name -c '$(RECENT)' 2>/dev/null && echo $$name && break; done)
BIN := .venv/bin

.PHONY: run test lint pin texts

run: .venv/has-demo
	@$(BIN)/ttt

# Tests of the real process mostly wait, so three at a time suit even two cores.
JOBS ?= 3
test: .venv/has-test
	$(BIN)/pytest --numprocesses $(JOBS) --dist worksteal

lint: .venv/has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache

# Brings the translation files up to date, after a change to a text. ADD=it adds a language.
texts: .venv/has-test
	$(BIN)/python -m bot.language.catalogues $(ADD)

# Rewrites requirements.txt, after a change to the dependencies in pyproject.toml.
pin: $(BIN)/pip
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --extra engine --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.txt

.venv/has-test .venv/has-lint: EXTRAS = test,lint
.venv/has-demo: EXTRAS = demo,engine
.venv/has-%: pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing into .venv. This takes a minute the first time."
	@$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable ".[$(EXTRAS)]"
	@touch $@

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "This needs Python 3.11 or later: https://python.org"; exit 1; }
	$(PYTHON) -m venv .venv
