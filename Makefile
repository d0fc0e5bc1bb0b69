PYTHON ?= python3
CORES ?= 4
BIN := .venv/bin

.PHONY: report studies projects test lint bench

report: .venv/.installed
	$(BIN)/snakemake --cores $(CORES)

studies projects: .venv/.installed
	$(BIN)/snakemake --cores $(CORES) $@

test: .venv/.installed
	$(BIN)/pytest --numprocesses auto --dist loadfile

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules

bench: .venv/.installed
	$(BIN)/python -m pip install --quiet --constraint requirements.lock jax
	$(BIN)/python -m benchmarks.training
	$(BIN)/python -m benchmarks.command
	$(BIN)/python -m benchmarks.growth

.venv/.installed: requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("shiftlab needs Python 3.11 or later. Try: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	@echo "Installing the locked packages into .venv, which takes a minute or two"
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@
