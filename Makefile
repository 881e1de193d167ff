PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo run test lint bench soak chaos screenshots catalogues

demo: .venv/demo.stamp
	$(BIN)/blackjack-bot demo $(ARGS)

run: .venv/postgres.stamp
	$(BIN)/blackjack-bot run

test: lint
	sh tools/install-postgres.sh
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/dev.stamp
	$(BIN)/python -m tools.bench $(ARGS)

soak: .venv/dev.stamp
	$(BIN)/python -m tools.soak $(ARGS)

chaos: .venv/dev.stamp
	$(BIN)/python -m tools.chaos $(ARGS)

screenshots: .venv/dev.stamp
	$(BIN)/python -m tools.screenshots $(ARGS)

catalogues: .venv/dev.stamp
	$(BIN)/python -m tools.catalogues $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# One stamp for each extra in pyproject.toml.
.venv/%.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable ".[$*]"
	touch $@
