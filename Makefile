PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench screenshots lock

run: .venv/run.installed
	$(BIN)/stationmaster serve $(ARGS)

test: .venv/dev.installed
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	STATIONMASTER_DATA=.venv/data $(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.installed
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/dev.installed
	$(BIN)/python -m benchmarks.screenshots docs/images

# Needs uv.
lock:
	uv pip compile -q --universal --python-version 3.11 --no-annotate --no-header pyproject.toml -o requirements/run.txt
	uv pip compile -q --universal --python-version 3.11 --no-annotate --no-header pyproject.toml --extra dev \
		-c requirements/run.txt -o requirements/dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Station Master needs Python 3.11 or later." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/%.installed: requirements/%.txt pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -r $<
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --editable .
	@touch $@
