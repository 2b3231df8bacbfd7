# Each target sets up .venv/ first. CHECKED=ON builds the kernels with bounds checks.
PYTHON ?= python3
CHECKED ?= OFF
BIN := .venv/bin
RECIPE := pyproject.toml constraints.txt build/CMakeLists.txt $(wildcard osusume_gen/*/*.pyx osusume_gen/*/*.pxd osusume_gen/*/*.h)
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt --config-settings cmake.define.CHECKED=$(CHECKED) --editable
READY := .venv/ready-$(CHECKED)

.PHONY: site test lint bench weights

site: $(READY)-base
	$(BIN)/osusume-gen build corpus --out site --zip site.zip

test: $(READY)-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: $(READY)-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: $(READY)-bench
	$(BIN)/python build/bench $(BENCH)

weights: $(READY)-base
	$(BIN)/python build/fit $(WEIGHTS)
	$(BIN)/python build/fit/prerequisite_model.py

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(READY)-%: $(RECIPE) | $(BIN)/pip
	rm -f $(filter-out $(READY)-%,$(wildcard .venv/ready-*))
	$(INSTALL) "$(if $(filter base,$*),.,.[$*])"
	touch $@
