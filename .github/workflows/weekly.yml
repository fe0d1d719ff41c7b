# Tries the newest version of every dependency, which users get and constraints.txt holds back.
name: Newest versions

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        target: [lint, test, test-web, docs, release-check]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          # The last is the default. The release check also finds the other.
          python-version: |
            3.15
            3.11
      - run: make upgrade && git diff constraints.txt
      - run: make ${{ matrix.target }}
        env:
          # The runner's own browsers, since Ubuntu ships Chromium and Firefox only as snaps.
          CHROMIUM: /usr/bin/google-chrome
          FIREFOX: /usr/bin/firefox
