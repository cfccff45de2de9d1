# Packs the game for Windows, macOS, Linux and the web, for each tag such as v1.0 and on request.
# This file has been linted, but it has never been run on GitHub.
#
# The runners must be able to fetch the engine: in Cargo.toml, name it by a git URL or by the path
# of a submodule. Commit Cargo.lock too.
name: Pack

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  pack:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: windows, runner: windows-latest }
          - { platform: macos, runner: macos-latest }
          # A player needs a glibc as new as the builder's, so an older system serves more of them.
          - { platform: linux, runner: ubuntu-22.04 }
          - { platform: web, runner: ubuntu-latest }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - name: Add the browser's target
        if: matrix.platform == 'web'
        run: rustup target add wasm32-unknown-unknown
      - name: Install the carom command that belongs to the game's engine
        run: |
          tool=$(cargo metadata --format-version 1 |
            jq -j '.packages[] | select(.name == "engine") | .manifest_path | sub("crates.engine.Cargo.toml$"; "tools/web")')
          cargo install --locked --path "$tool"
      - run: carom pack ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist/*
          if-no-files-found: error
