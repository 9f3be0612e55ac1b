UV := scripts/uv
PYTHON := .venv/bin/python
PIP := $(UV) pip install --quiet --python $(PYTHON) --constraints constraints.txt

.PHONY: install uninstall setup test lint e2e bench demo

install: setup
	@bin/bellhop install

uninstall: setup
	@bin/bellhop uninstall

setup: .venv/runtime.stamp

test: .venv/dev.stamp
	$(PYTHON) -m pytest -q -n auto

lint: .venv/dev.stamp
	$(PYTHON) -m ruff check
	$(PYTHON) -m ruff format --check
	$(PYTHON) -m mypy lib $(filter-out bin/bellhop,$(wildcard bin/*))
	@# As a file, this script would clash with the package of the same name.
	@$(PYTHON) -m mypy -c "$$(cat bin/bellhop)"

e2e: .venv/dev.stamp .tools/bin/claude
	$(PYTHON) -m pytest -q -m e2e

bench: .venv/dev.stamp
	$(PYTHON) -m tests.bench $(ONLY)

demo: setup
	@bin/bellhop demo

.venv/runtime.stamp: pyproject.toml constraints.txt
	@test -x $(PYTHON) || $(UV) venv --quiet --clear --python '>=3.11' .venv
	@$(PIP) --editable .
	@touch $@

.venv/dev.stamp: .venv/runtime.stamp
	@$(PIP) --group dev
	@touch $@

.tools/bin/claude: scripts/get-tools
	scripts/get-tools
