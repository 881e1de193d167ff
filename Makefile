PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo run test test-servers lint quick-lint bench soak chaos screenshots catalogues

demo: .venv/demo.stamp
	$(BIN)/blackjack-bot demo $(ARGS)

run: .venv/postgres.stamp
	$(BIN)/blackjack-bot run

# Without bytecode, each of the tests' hundreds of bots would compile its features again.
test: export PYTHONDONTWRITEBYTECODE :=
# mypy uses one core, so it runs beside pytest and reports after it. A failure of either fails the run.
test:
	$(MAKE) --no-print-directory --jobs 2 quick-lint test-servers
	@types=$$(mktemp); $(BIN)/mypy >"$$types" 2>&1 & mypy=$$!; \
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS); status=$$?; \
	wait $$mypy || status=$$?; \
	echo mypy:; cat "$$types"; rm "$$types"; exit $$status

test-servers: | $(BIN)/pip
	sh tools/install-postgres.sh

lint: quick-lint
	$(BIN)/mypy

quick-lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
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
