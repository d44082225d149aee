PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: install demo test lint docs

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[cluster,dev,ja]'
	$(BIN)/python -m compileall -q -x '/\.|^\./(tests|training|benchmarks)/' . # pip does this for all but a checkout
	touch $@

demo: install
	$(BIN)/chronoseek demo

test: install
	$(BIN)/python -m pytest

# The checkout is the package, so the checkers see it through a link that has the package's name.
lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	link=$$(mktemp -d) && trap 'rm -r "$$link"' EXIT && ln -s "$(CURDIR)" "$$link/chronoseek" && \
	MYPYPATH="$$link" $(BIN)/mypy -p chronoseek && PYTHONPATH="$$link" $(BIN)/lint-imports

docs: install
	$(BIN)/python docs/generate_commands.py > docs/reference/commands.md

# make experiments DATA=folder ALLSIDES=archive BOTH=archive; benchmarks/experiments.py says what they hold.
.PHONY: experiments
experiments: install
	$(BIN)/python benchmarks/experiments.py "$(DATA)" "$(ALLSIDES)" "$(BOTH)"
