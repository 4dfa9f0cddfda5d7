name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # A fixed release, so that a new lint or compiler message cannot fail a change that is not at fault.
  RUST: "1.95"

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          # The check on compatibility reads earlier releases.
          fetch-depth: 0
      - run: rustup toolchain install "$RUST" --profile minimal -c clippy -c rustfmt && rustup default "$RUST"
      - run: .ci/run
        env:
          CHROMIUM: google-chrome

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"
      - run: cargo test --locked --workspace

  downloads:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, since a player needs a glibc as new as the builder's.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"
      - run: cargo install --locked --no-track --root games --path game
      - run: cargo install --locked --no-track --root games --path examples/platformer
      - run: cargo install --locked --no-track --root games --path examples/dungeon
      # An archive, because a download would otherwise lose the permission to run.
      - run: cp LICENSE-* games/bin && cp examples/platformer/assets/font/LICENSE.txt games/bin/LICENSE-FONT && tar -czf games.tar.gz -C games/bin .
      - uses: actions/upload-artifact@v5
        with:
          name: games-${{ runner.os }}
          path: games.tar.gz
          if-no-files-found: error

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUST" --profile minimal -t wasm32-unknown-unknown && rustup default "$RUST"
      - run: cargo run --locked -p cargo-kumiki -- web --title "Lantern Run" --out web/lantern-run --locked -p kumiki-game
      - run: cargo run --locked -p cargo-kumiki -- web --title Foxfire --out web/foxfire --locked -p platformer
      - run: cargo run --locked -p cargo-kumiki -- web --title Emberkeep --out web/emberkeep --locked -p dungeon
      - uses: actions/upload-artifact@v5
        with:
          name: web
          path: web
          if-no-files-found: error

  deny:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: EmbarkStudios/cargo-deny-action@v2
