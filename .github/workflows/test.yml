name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  macos:
    name: Xcode ${{ matrix.xcode }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { xcode: "16.0", runner: macos-15 }
          - { xcode: "27.0", runner: xcode-27 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      DEVELOPER_DIR: /Applications/Xcode_${{ matrix.xcode }}.app/Contents/Developer
    steps:
      - uses: actions/checkout@v5
      - run: swift --version
      - run: python3 -m venv .build/judges && .build/judges/bin/pip install jsonschema pyyaml && echo "$PWD/.build/judges/bin" >> "$GITHUB_PATH"
      - run: make test

  linux:
    name: Linux
    runs-on: ubuntu-24.04
    container: swift:6.3-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update -qq && apt-get install -y -qq make
      - run: make test
