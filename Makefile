UV := scripts/uv
PYTHON := .venv/bin/python

.PHONY: install uninstall setup test lint e2e bench demo

install: setup
	@bin/bellhop install $(ARGS)

uninstall: setup
	@bin/bellhop uninstall $(ARGS)

setup: .venv/runtime.stamp

test: .venv/dev.stamp
	$(PYTHON) -m pytest -q -n auto

lint: .venv/dev.stamp
	$(PYTHON) -m ruff check
	$(PYTHON) -m ruff format --check
	@# At most ten functions may have a complexity over 10.
	$(PYTHON) -m radon cc --min C --show-complexity lib | awk '{ print } / - [C-F] \(/ { n++ } END { exit n > 10 }'
	$(PYTHON) -m mypy lib $(filter-out bin/bellhop,$(wildcard bin/*))
	@# As a file, this script would clash with the package of the same name.
	@$(PYTHON) -m mypy -c "$$(cat bin/bellhop)"

e2e: .venv/dev.stamp .tools/bin/claude
	$(PYTHON) -m pytest -q -m e2e -n 3

bench: .venv/dev.stamp
	$(PYTHON) -m tests.bench $(ONLY)

# The demo leaves the home folder alone, so its environment, and any Python that uv gets for it, stay in the checkout.
demo:
	@UV_CACHE_DIR=.tools/demo/cache UV_PYTHON_INSTALL_DIR="$$PWD/.tools/demo/python" scripts/make-venv .tools/demo/venv
	@.tools/demo/venv/bin/python -I bin/bellhop demo

# A virtual environment holds full paths. It is made again if the checkout has moved, or its Python has gone.
ifneq ($(shell test -x $(PYTHON) && cat .venv/runtime.stamp 2>/dev/null),$(shell pwd -P))
.PHONY: .venv/runtime.stamp
endif

.venv/runtime.stamp: pyproject.toml constraints.txt scripts/make-venv
	@scripts/make-venv .venv
	@pwd -P >$@

.venv/dev.stamp: .venv/runtime.stamp
	@$(UV) pip install --quiet --python $(PYTHON) --constraints constraints.txt --group dev
	@touch $@

.tools/bin/claude: scripts/get-tools
	scripts/get-tools
