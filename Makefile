PYTHON ?= python3
BIN := .venv/bin
DEBIAN_BIN := .venv-debian/bin
LOWEST_BIN := .venv-lowest/bin
INSTALL := install --quiet --constraint constraints.txt
# What `make test` runs on one OpenCV only, to save time.
SLOWEST := test_tracing or test_hostile_films or test_rough_films or test_labelled_tables or test_taught_die or test_sixteen_pieces or test_watcher

.PHONY: play test test-all test-python lint test-wheels test-debian test-lowest test-windows test-pi bench soak constraints

play:
	@$(PYTHON) launcher.py

# The other checks run beside pytest, on the time that it spends waiting for browsers and processes.
test: .venv/.test-ready
	$(MAKE) --jobs 2 test-python lint test-wheels test-debian MARKED='not thorough' ON_DEBIAN='not ($(SLOWEST))'

test-all: .venv/.test-ready
	$(MAKE) --jobs 2 test-python lint test-wheels test-debian

test-python: .venv/.test-ready
	$(BIN)/pytest --numprocesses auto --dist worksteal -m '$(MARKED)'

lint: .venv/.test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Every dependency has a wheel for each system and Python in docs/laptops.md.
test-wheels: .venv/.test-ready
	$(BIN)/python -m laptops.wheels

# The vision tests again, on the OpenCV and NumPy that a Bookworm Pi has.
test-debian: .venv/.test-ready
	@if /usr/bin/python3 -c 'import cv2' 2>/dev/null || [ -n "$(CI)" ]; then \
		$(MAKE) .venv-debian/.ready && \
		$(DEBIAN_BIN)/pytest -m '$(MARKED)' -k '$(ON_DEBIAN)' tests/dice tests/vision tests/kit/test_cards.py; \
	else echo "Skipping the tests on Debian's OpenCV: python3-opencv is not installed."; fi

# Every dependency at the lowest version that pyproject.toml allows, under the tests that use each for real.
test-lowest: export PI_COMPANION_HOME := $(CURDIR)/.venv-lowest/home
test-lowest:
	$(PYTHON) -m venv --clear .venv-lowest
	$(LOWEST_BIN)/pip install --quiet uv
	$(LOWEST_BIN)/uv pip install --python .venv-lowest --system-certs --resolution lowest-direct --only-binary :all: --editable .
	$(LOWEST_BIN)/pip $(INSTALL) hypothesis playwright pytest
	$(LOWEST_BIN)/pi-companion voice --fetch-only
	$(LOWEST_BIN)/pytest @tests/lowest.txt

# Sets up and plays on Windows' Python, under Wine. It needs Debian and micromamba; see docs/laptops.md.
test-windows: .venv/.test-ready
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/windows pi_companion
	laptops/wine.sh

# Installs and plays on an emulated Pi. It needs root on Debian; see docs/emulated-pi.md.
test-pi: .venv/.play-ready
	$(BIN)/python -m emulated_pi

bench: .venv/.test-ready
	$(BIN)/python -m benchmarks.vision
	$(BIN)/python -m benchmarks.hostile
	$(BIN)/python -m benchmarks.crosses
	$(BIN)/python -m benchmarks.appliance
	$(BIN)/python -m benchmarks.speech
	$(BIN)/python -m benchmarks.readiness
	$(BIN)/python -m benchmarks.boards
	$(BIN)/python -m benchmarks.kits
	$(BIN)/python -m benchmarks.large_photos
	$(BIN)/python -m benchmarks.phone_memory
	$(BIN)/python -m benchmarks.stream_lag

soak: .venv/.test-ready
	$(BIN)/python -m benchmarks.soak

# Moves every pin to its newest version. uv resolves for all Pythons and systems at once.
constraints: .venv/.test-ready
	pins=$$($(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-annotate --no-header pyproject.toml) && \
	printf '%s\n%s\n' "$$(head -n 1 constraints.txt)" "$$pins" > constraints.txt

.venv/.play-ready: pyproject.toml constraints.txt
	$(PYTHON) launcher.py --set-up-only
	touch $@

.venv/.test-ready: .venv/.play-ready .ci/test-tools
	$(BIN)/pip $(INSTALL) --editable '.[dev]'
	.ci/test-tools $(BIN)
	touch $@

.venv-debian/.ready: pyproject.toml constraints.txt
	/usr/bin/python3 -m venv --system-site-packages .venv-debian
	$(DEBIAN_BIN)/pip $(INSTALL) chardet filelock font-fredoka-one hypothesis json5 pillow platformdirs pydantic pypdfium2 pytest pytest-xdist reportlab uharfbuzz
	$(DEBIAN_BIN)/pip $(INSTALL) --no-deps --editable .
	touch $@
