PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
DEMO := outputs/demo

# Python compiles a package when it is first imported. Without the stored result, every process
# would compile torch again, and Ray's agent could miss the 15 s that its node waits for it.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo lint test benchmark install

demo: install
	$(BIN)/python train.py model=boundary data=demo data.root=$(DEMO)/data output_dir=$(DEMO)/run
	$(BIN)/scenedet scenes $(DEMO)/data/videos/demo_0.mp4 --model $(DEMO)/run/model \
		--format table -o $(DEMO)/review.html

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

test: lint
	$(BIN)/pytest -n 2 --dist worksteal

# make benchmark VIDEO=film.mp4 [TRANSITIONS=film.csv]
benchmark: install
	$(BIN)/python -m benchmarks.speed "$(VIDEO)" --variants
	$(BIN)/python -m benchmarks.shot_quality "$(VIDEO)=$(TRANSITIONS)"

install: .venv/installed

.venv/installed: setup.cfg
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python packaging/from_source.py
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	touch $@
