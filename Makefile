# `make run` and `make test` do all their own set-up. Pass options as in `make run ARGS="--port 9000"`.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
WITH_TOOLS := PATH="$(CURDIR)/.tools/bin:$$PATH:/usr/sbin"
NEED := $(WITH_TOOLS) sh scripts/need.sh
CYTHON := $(shell find service -name '*.pyx' -o -name '*.pxd')
COMPILED_RULES := service/easthaven/rules/table.py service/easthaven/rules/moves.py
ESLINT := node_modules/.package-lock.json
NODE_MODULES := examples/typescript/node_modules/.package-lock.json
QUICK_TESTS := tests/rules/test_moves.py tests/rules/test_notation.py tests/solver/test_reference.py \
	tests/proofs/test_checker.py tests/service/test_games.py tests/service/test_openapi.py

# The tests start Python hundreds of times, and need its bytecode cache.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick quick-tests lint lint-files eslint dist redis test-programs openapi lock

run: .venv/built redis
	@$(WITH_TOOLS) exec $(BIN)/easthaven serve $(ARGS)

test:
	@$(MAKE) --no-print-directory --jobs 2 lint test-programs
	$(WITH_TOOLS) $(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

quick: lint redis
	$(WITH_TOOLS) $(BIN)/pytest --numprocesses 2 --dist worksteal $(QUICK_TESTS) $(ARGS)

quick-tests:
	@echo $(QUICK_TESTS)

# The build waits for the tools, so that `make test` runs only one pip at a time.
lint: .venv/test-tools
	@$(MAKE) --no-print-directory .venv/built lint-files
	$(BIN)/lint-imports

# These need no build, and so can run beside it.
lint-files: .venv/test-tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	@echo cython-lint; PATH="$(BIN):$$PATH" $(BIN)/cython-lint $(CYTHON) training/*.pyx
	$(BIN)/mypy

eslint: $(ESLINT)
	node_modules/.bin/eslint --max-warnings 0

dist: .venv/test-tools
	PATH="$(CURDIR)/$(BIN):$$PATH" sh scripts/dist.sh

redis:
	@[ -n "$$REDIS_URL" -a "$(MAKECMDGOALS)" = run ] || $(NEED) redis-server

# These are one target, since the system's installer runs only once at a time.
# The tests of other versions of Redis are skipped where conda-forge cannot be had.
test-programs: redis
	@$(NEED) chromium-headless-shell || $(NEED) chromium
	@command -v firefox >/dev/null || $(NEED) firefox-esr
	@$(NEED) nginx && $(NEED) promtool && $(NEED) npm
	@for package in redis-server=6.2.6 redis-server=7.2.4 valkey-server=9.1.0; do \
		sh scripts/from_conda_forge.sh $$package || echo "Could not install $$package"; done
	@$(MAKE) eslint $(NODE_MODULES)

$(ESLINT): package-lock.json
$(NODE_MODULES): examples/typescript/package-lock.json
$(ESLINT) $(NODE_MODULES):
	@$(NEED) npm
	cd $(dir $(@D)) && npm ci --silent --no-audit --no-fund

openapi: .venv/built .venv/test-tools redis
	$(WITH_TOOLS) $(BIN)/python -m scripts.openapi

# Needs uv.
LOCK := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
lock:
	$(LOCK) pyproject.toml --group build -o requirements/run.txt
	$(LOCK) pyproject.toml --group build --group test -c requirements/run.txt -o requirements/test.txt

.venv/dependencies: requirements/run.txt
	$(PYTHON) -m venv .venv
	$(PIP) install --no-compile -r $<
	@touch $@

.venv/test-tools: requirements/test.txt .venv/dependencies
	$(PIP) install --no-compile -r $<
	@touch $@

.venv/built: .venv/dependencies pyproject.toml setup.py $(CYTHON) $(COMPILED_RULES)
	$(PIP) install --no-deps --no-build-isolation --editable .
	@touch $@
