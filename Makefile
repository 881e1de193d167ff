PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo run test lint bench soak screenshots

demo: .venv/demo.stamp
	$(BIN)/blackjack-bot demo $(ARGS)

run: .venv/postgres.stamp
	$(BIN)/blackjack-bot run

test: lint
	sh tools/install-postgres.sh
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/dev.stamp
	$(BIN)/python -m tools.bench $(ARGS)

soak: .venv/dev.stamp
	$(BIN)/python -m tools.soak $(ARGS)

screenshots: .venv/dev.stamp
	$(BIN)/python -m tools.screenshots $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# One stamp for each extra in pyproject.toml.
.venv/%.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable ".[$*]"
	touch $@
