name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        target: [lint, test, test-web, types, docs, test-wheel]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make ${{ matrix.target }}
        env:
          # The runner's own browsers, since Ubuntu ships Chromium and Firefox only as snaps.
          CHROMIUM: /usr/bin/google-chrome
          FIREFOX: /usr/bin/firefox

  other-systems:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"  # The newest with the whole rl extra.
      # The Makefile is for POSIX systems, so this does what `make test` does.
      - run: python -m pip install --constraint constraints.txt pip
      - run: >
          python -m pip install --constraint constraints.txt --build-constraint constraints.txt
          --group dev ".[all]" ./plugins/*/
      - run: python -m pytest
