name: Downloads

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, since a player needs a glibc as new as the builder's.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    env:
      # So that a player needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: cargo test --locked --release
      - run: cargo install --locked --no-track --root game --path .
      # An archive, because a download would otherwise lose the permission to run.
      - run: tar -czf game.tar.gz -C game/bin .
      - uses: actions/upload-artifact@v5
        with:
          name: game-${{ runner.os }}
          path: game.tar.gz
          if-no-files-found: error

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - name: Install the cargo-kumiki that goes with the game's Kumiki
        run: |
          kumiki=$(cargo metadata --locked --format-version 1 | jq -r '.packages[] | select(.name == "kumiki") | .manifest_path')
          tool=$(dirname "$kumiki")/../cargo-kumiki
          if [[ -d $tool ]]; then cargo install --locked --path "$tool"; else cargo install --locked cargo-kumiki; fi
      - run: cargo kumiki web --locked
      - uses: actions/upload-artifact@v5
        with:
          name: game-web
          path: target/web
          if-no-files-found: error
