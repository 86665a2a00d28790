name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    # Bookworm has a Pi's own OpenCV and NumPy, and as root there `make test` installs all that it needs.
    container: python:${{ matrix.python }}-bookworm
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - run: make test

  lowest:
    runs-on: ubuntu-24.04
    container: python:3.11-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install --yes --no-install-recommends alsa-utils espeak-ng libportaudio2
      - run: make test-lowest

  laptops:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-2025, python: "3.11", start: ./play-on-windows.bat, bin: .venv/Scripts }
          - { os: windows-2025, python: "3.14", start: ./play-on-windows.bat, bin: .venv/Scripts }
          - { os: macos-15, python: "3.13", start: ./play-on-mac.command, bin: .venv/bin }
          - { os: macos-15-intel, python: "3.11", start: ./play-on-mac.command, bin: .venv/bin }
          # Too new, so the launcher must get another.
          - { os: macos-15, python: "3.15", start: ./play-on-mac.command, bin: .venv/bin }
    defaults:
      run:
        shell: bash
    env:
      PY_PYTHON3: ${{ matrix.python }} # Or Windows' `py -3` takes the newest on the runner.
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: ${{ matrix.start }} --set-up-only
      - run: ${{ matrix.bin }}/python -m pip install --constraint constraints.txt hypothesis playwright pytest
      - run: ${{ matrix.bin }}/python -m pytest @tests/laptops.txt
