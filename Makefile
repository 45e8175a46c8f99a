# Every target does its own set-up, in .venv.
PYTHON ?= python3
BIN := .venv/bin
UV := $(BIN)/python -m uv
NODE_TOOLS := tests/contract/node_modules
# Tests start many servers, and each would compile its sources again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint site format openapi lock bench-tools clean

run: .venv/.run ## Serve the app and the API. Pass flags as in `make run ARGS=--lan`.
	$(BIN)/virage serve $(ARGS)

test: lint site $(NODE_TOOLS)
	$(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Or each test process would assemble the app for itself.
site: .venv/.dev
	$(BIN)/python -c 'from tests.support.browser import site; site()'

format: .venv/.dev
	$(BIN)/ruff format
	$(BIN)/ruff check --fix

openapi: .venv/.dev
	$(BIN)/python -m tests.contract.capture > /dev/null
	$(BIN)/virage openapi > openapi/openapi.json

lock: .venv/.uv
	$(UV) pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra dev --output-file requirements-dev.txt
	$(UV) pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --constraint requirements-dev.txt --output-file requirements.txt

bench-tools: .venv/.dev
	$(UV) pip install --quiet --python .venv --constraint requirements-dev.txt --editable '.[bench]'

clean:
	rm -rf .venv $(NODE_TOOLS)

.venv/.uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Virage needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	@touch $@

.venv/.run: .venv/.uv requirements.txt pyproject.toml
	$(UV) pip install --quiet --compile-bytecode --python .venv --requirement requirements.txt --editable .
	@touch $@

.venv/.dev: .venv/.uv requirements-dev.txt pyproject.toml
	$(UV) pip install --quiet --compile-bytecode --python .venv --requirement requirements-dev.txt --editable .
	@touch $@ .venv/.run

# Without npm, the tests that need these tools say that they were skipped.
$(NODE_TOOLS): tests/contract/package.json
	@if command -v npm > /dev/null; then \
		npm install --prefix tests/contract --no-package-lock --no-audit --no-fund --loglevel error && touch $@; \
	fi
