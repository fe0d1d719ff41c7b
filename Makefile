PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PLUGINS := $(patsubst %/pyproject.toml,%,$(wildcard plugins/*/pyproject.toml))
PIP_OPTIONS := --quiet --disable-pip-version-check --constraint constraints.txt
PIP := $(BIN)/python -m pip install $(PIP_OPTIONS) --build-constraint constraints.txt
GROUPS := docs test-web bench mutants upgrade
LAST_RELEASE ?= 98ab0db

.PHONY: demo test lint docs test-wheel release-check breaks upgrade schema types bench

demo: $(VENV)/.cli
	$(BIN)/nathan demo

test: $(VENV)/.dev
	$(BIN)/python -m pytest -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy src $(addsuffix /src,$(PLUGINS))
	$(BIN)/python tools/example_types.py
	$(BIN)/pyright --pythonpath $(BIN)/python
	$(BIN)/lint-imports

docs: $(VENV)/.dev $(VENV)/.docs
	$(BIN)/mkdocs build --strict
	$(MAKE) web-static WEB_DIR=site/play
	$(BIN)/python tools/pyodide_recipe.py site/play/wheels

test-wheel: $(VENV)/.dev
	rm -rf build/wheel
	$(BIN)/python -m build --no-isolation --outdir build/wheel
	$(BIN)/python -m venv --without-pip build/wheel/venv
	$(BIN)/python -m pip --python build/wheel/venv install $(PIP_OPTIONS) build/wheel/*.whl
	build/wheel/venv/bin/python -I examples/quickstart.py > build/wheel/game.txt
	grep "wins the race" build/wheel/game.txt

release-check: $(VENV)/.dev
	$(BIN)/python tools/release_check.py

breaks: $(VENV)/.dev
	$(BIN)/griffe check nathan_rules --search src --against $(LAST_RELEASE)

upgrade: $(VENV)/.upgrade
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make upgrade" --output-file constraints.txt \
		--all-extras pyproject.toml examples/web/requirements.txt \
		$(addprefix --group ,build dev $(GROUPS))

schema: $(VENV)/.dev
	$(BIN)/python tools/protocol_schema.py

# No lock file, since npm would write this machine's registry into it. The versions are exact.
types:
	cd examples/node && npm install --no-package-lock --no-audit --no-fund --loglevel=error && npm test

bench: $(VENV)/.dev $(VENV)/.bench $(VENV)/.test-web
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/simulating.py
	$(BIN)/python benchmarks/frontends.py
	$(BIN)/python benchmarks/hosting.py
	$(BIN)/python benchmarks/footprint.py
	sh tests/web/install-browser.sh
	$(BIN)/python benchmarks/page.py $(LAST_RELEASE)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# The pip that comes with Python may be too old for --group and --build-constraint.
$(VENV)/.pip: constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install $(PIP_OPTIONS) pip
	@touch $@

$(VENV)/.cli: pyproject.toml $(VENV)/.pip
	$(PIP) -e ".[cli]"
	@touch $@

$(VENV)/.dev: pyproject.toml $(addsuffix /pyproject.toml,$(PLUGINS)) $(VENV)/.pip
	$(PIP) --group dev -e ".[all]" $(addprefix -e ,$(PLUGINS))
	@touch $@

$(addprefix $(VENV)/.,$(GROUPS)): $(VENV)/.%: pyproject.toml $(VENV)/.pip
	$(PIP) --group $*
	@touch $@

.PHONY: web web-static test-web
WEB_DIR ?= build/web

web: $(VENV)/.web $(VENV)/.server
	$(BIN)/python examples/web/server.py $(WEB_OPTIONS)

web-static: $(VENV)/.dev
	$(BIN)/python examples/web/build.py "$(WEB_DIR)"

test-web: $(VENV)/.dev $(VENV)/.server $(VENV)/.test-web
	sh tests/web/install-browser.sh
	$(BIN)/python -m pytest -n 2 --dist loadgroup tests/web

$(VENV)/.web: pyproject.toml $(VENV)/.pip
	$(PIP) -e ".[xlsx,ods,pictures]" $(addprefix -e ,$(PLUGINS))
	@touch $@

$(VENV)/.server: examples/web/requirements.txt $(VENV)/.pip
	$(PIP) -r $<
	@touch $@

.PHONY: mutants soak soak-games soak-properties

mutants: $(VENV)/.dev $(VENV)/.mutants
	$(BIN)/python tools/mutants.py $(MUTANTS_OPTIONS)

soak: soak-games soak-properties

soak-games: $(VENV)/.dev
	$(BIN)/python tools/soak.py $(SOAK_OPTIONS)

soak-properties: $(VENV)/.dev
	$(BIN)/python -m pytest -n auto --hypothesis-profile=soak \
		tests/engine/test_invariants.py tests/plugins/test_primitives.py
