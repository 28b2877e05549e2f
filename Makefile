PYTHON ?= python3
BIN := .venv/bin
DEMO := outputs/demo

.PHONY: demo test install

demo: install
	$(BIN)/python train.py data=demo data.root=$(DEMO)/data output_dir=$(DEMO)/run
	$(BIN)/scenedet scenes $(DEMO)/data/videos/demo_0.mp4 --model $(DEMO)/run/model

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/pytest -n 2

install: .venv/installed

.venv/installed: setup.cfg
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
