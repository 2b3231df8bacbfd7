name: Test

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
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: pip install --constraint constraints.txt --config-settings cmake.define.CHECKED=ON --editable ".[dev]"
      - run: playwright install --with-deps chromium
      # This runner comes with Firefox and geckodriver. A browser that is absent has its tests skipped.
      - if: matrix.os == 'ubuntu-latest'
        run: sudo apt-get install -y --no-install-recommends webkit2gtk-driver xvfb
        continue-on-error: true
      - run: pytest --numprocesses auto

  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: make lint
      - run: bash build/check_install.sh
