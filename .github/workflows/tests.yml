name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Install the shell that some tests compare against
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes zsh
      - run: make lint test
      - name: Compile the JXA scripts
        if: runner.os == 'macOS'
        shell: bash
        run: |
          git ls-files 'lib/*.js' | while read -r script; do
            osacompile -l JavaScript -o "$RUNNER_TEMP/check.scpt" "$script"
          done
