PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile
DRIVERS := mesa-vulkan-drivers libvulkan1 libegl1 libgl1 libgl1-mesa-dri xvfb xauth
TEST_TOOLS := xdotool vulkan-validationlayers
QT_LIBRARIES := libdbus-1-3 libfontconfig1 libglib2.0-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0

.PHONY: demo test test-extended test-bounds test-drivers looks record-release lint wheel-check install-check bench soak drivers wgpu-backend

demo: .venv/installed drivers
	$(BIN)/pearl render village -o village.png

test: .venv/installed drivers
	tools/install-drivers.sh $(TEST_TOOLS)
	$(PYTEST) -m "not extended"

test-extended: .venv/installed drivers build/node wgpu-backend
	tools/install-drivers.sh $(TEST_TOOLS) chromium $(QT_LIBRARIES)
	$(BIN)/pip install -q -e ".[examples]"
	$(PYTEST) -m extended

# Kernels index by what users' files hold, and nothing else checks those indices.
test-bounds: .venv/installed drivers
	NUMBA_BOUNDSCHECK=1 $(PYTEST) -m "not extended" -k "not vulkan" $(addprefix tests/game/,world terrain entities builds)

test-drivers: .venv/installed drivers
	tools/install-drivers.sh weston wine wine64 binutils
	$(PYTEST) tests/drivers

install-check: .venv/installed
	$(BIN)/python tools/check_install.py

looks: .venv/installed drivers
	$(BIN)/pytest -q tests/looks --rewrite-looks

record-release: .venv/installed
	$(BIN)/python -m tests.released.surface

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

wheel-check: .venv/installed drivers
	$(BIN)/python tools/check_wheel.py

bench: .venv/installed drivers
	$(BIN)/python -m benchmarks $(ONLY)

soak: .venv/installed drivers
	tools/install-drivers.sh $(TEST_TOOLS)
	$(BIN)/python tools/soak.py --validate

drivers:
	tools/install-drivers.sh $(DRIVERS)

# Not into .venv, where every test would find a third backend.
wgpu-backend: .venv/installed
	$(BIN)/pip install -q --no-deps --upgrade --target build/wgpu-backend ./examples/wgpu_backend

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e ".[dev]"
	$(BIN)/python -m compileall -q pearl game
	touch $@

# What the exported models are checked with.
build/node:
	command -v npm >/dev/null || tools/install-drivers.sh npm
	npm install --silent --no-save --prefix $@ gltf-validator@2.0.0-dev.3.10 three@0.180
