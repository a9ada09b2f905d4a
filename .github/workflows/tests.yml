# Linux, with the browser tests, is covered by .ci/run.
name: Tests

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    # A fork that only publishes the site need not test each push.
    if: github.event_name != 'push' || !github.event.repository.fork
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.15"
      - name: The README's test command
        shell: bash
        run: |
          unset CI  # with no Chromium on the PATH, the browser tests then skip instead of failing
          python3 -m pip install -qU -t .uv uv && .uv/bin/uv run --extra test pytest
