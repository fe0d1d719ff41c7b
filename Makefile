PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PLUGINS := $(patsubst %/pyproject.toml,%,$(wildcard plugins/*/pyproject.toml))
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test lint docs release-check api schema types bench

demo: $(VENV)/.cli
	$(BIN)/nathan demo

test: $(VENV)/.dev
	$(BIN)/python -m pytest -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy src $(addsuffix /src,$(PLUGINS))
	$(BIN)/pyright --pythonpath $(BIN)/python
	$(BIN)/lint-imports

docs: $(VENV)/.docs
	$(BIN)/mkdocs build --strict
	$(MAKE) web-static WEB_DIR=site/play
	$(BIN)/python tools/pyodide_recipe.py site/play/wheels

release-check: $(VENV)/.dev
	$(BIN)/python tools/release_check.py $(RELEASE_OPTIONS)

api: $(VENV)/.dev
	$(BIN)/python tools/api_snapshot.py > $(VENV)/api.txt
	mv $(VENV)/api.txt tests/public_api.txt

schema: $(VENV)/.dev
	$(BIN)/python tools/protocol_schema.py

# No lock file, since npm would write this machine's registry into it. The versions are exact.
types:
	cd examples/node && npm install --no-package-lock --no-audit --no-fund --loglevel=error && npm test

bench: $(VENV)/.bench
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/hosting.py
	$(BIN)/python benchmarks/footprint.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.cli: pyproject.toml | $(BIN)/python
	$(PIP) -e ".[cli]"
	@touch $@

$(VENV)/.dev: pyproject.toml requirements-dev.txt $(addsuffix /pyproject.toml,$(PLUGINS)) | $(BIN)/python
	$(PIP) -r requirements-dev.txt -e ".[all]" $(addprefix -e ,$(PLUGINS))
	@touch $@

$(VENV)/.docs: docs/requirements.txt $(VENV)/.dev
	$(PIP) -r $<
	@touch $@

$(VENV)/.bench: benchmarks/requirements.txt $(VENV)/.dev
	$(PIP) -r $<
	@touch $@

.PHONY: web web-static test-web
WEB_DIR ?= build/web

web: $(VENV)/.web
	$(BIN)/python examples/web/server.py $(WEB_OPTIONS)

web-static: $(VENV)/.dev
	$(BIN)/python examples/web/build.py "$(WEB_DIR)"

test-web: $(VENV)/.dev $(VENV)/.test-web
	sh tests/web/install-browser.sh
	$(BIN)/python -m pytest -n 2 --dist loadgroup tests/web

$(VENV)/.web: pyproject.toml examples/web/requirements.txt | $(BIN)/python
	$(PIP) -r examples/web/requirements.txt -e ".[xlsx,ods,pictures]" $(addprefix -e ,$(PLUGINS))
	@touch $@

$(VENV)/.test-web: tests/web/requirements.txt examples/web/requirements.txt | $(BIN)/python
	$(PIP) -r tests/web/requirements.txt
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

# One series only, since tools/mutants.py calls a function that mutmut does not promise to keep.
$(VENV)/.mutants: | $(BIN)/python
	$(PIP) "mutmut~=3.10.0" "coverage>=7.3"
	@touch $@
