# The checks that need only a JDK and a shell. .ci/run adds the tests that need root and other programs.
name: CI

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
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          # The compatibility tests build released commits.
          fetch-depth: 0
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: mvn -B --no-transfer-progress verify
      - name: Install into a scratch home, and keep a file
        run: |
          export HOME="$RUNNER_TEMP/home"
          mkdir -p "$HOME/.claude/projects/-shop"
          echo '{"type":"user","message":{"content":"Prune the quince"}}' >"$HOME/.claude/projects/-shop/0f3a.jsonl"
          packaging/target/recall/bin/recall install --scheduler none --root "$HOME/archive"
          "$HOME/.local/bin/recall" verify
          "$HOME/.local/bin/recall" search quince

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: mvn -B --no-transfer-progress -P analysis clean test-compile
      - run: shellcheck install.sh .ci/* packaging/build-packages packaging/src/bin/* packaging/src/lib/share-classes bench/run packaging/src/test/scripts/*.sh
