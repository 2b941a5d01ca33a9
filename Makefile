PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint lock image package dist boot-test

run: .venv/.run
	$(BIN)/mystery-table run

test: .venv/.dev
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

LOCK = $(BIN)/uv pip compile --quiet --system-certs --universal --generate-hashes --no-header \
	--no-annotate $(NEWER)

# Keeps the versions that are locked already. `make lock NEWER=--upgrade` takes the newest.
lock: .venv/.run
	$(BIN)/pip install --quiet 'uv>=0.14'
	$(LOCK) --python-version 3.11 pyproject.toml -o systemd/requirements.txt
	echo adafruit-lgpio | $(LOCK) --python-version 3.13 - -o systemd/requirements-lgpio.txt
	printf 'piper-tts\nsoundfile\n' | $(LOCK) --python-version 3.13 - -o image/requirements-piper.txt

# Signs upgrade packages. A card trusts the key that it was built with. See docs/makers/card.md.
KEY ?= $(HOME)/.config/mystery-table/upgrade-key.pem
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo --preserve-env)

package: .venv/.run
	$(BIN)/python -m image --key "$(KEY)" package

# After the package, so that the key and dist/ are made by you and not by root.
image: package
	$(AS_ROOT) $(BIN)/python -B -m image --key "$(KEY)" image

dist: image
	$(BIN)/python -m image --key "$(KEY)" sheets stand

boot-test: .venv/.run
	$(AS_ROOT) $(BIN)/python -B -m image.boot_test $(SYSTEMS)

# A Pi's spidev and lgpio come from apt, so there the venv must see the system's packages.
ON_A_PI := $(shell grep -qs "Raspberry Pi" /proc/device-tree/model && echo --system-site-packages)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Mystery Table needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(ON_A_PI) .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@# Run against the simulated chip by the tests. What they depend on installs only on a Pi.
	$(BIN)/pip install --quiet --no-deps mfrc522==0.0.7 pi-rc522==2.3.0
	@touch $@ .venv/.run
