name: Release

on:
  push:
    # A whole version only, so that a moving tag such as v1 starts nothing.
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        # A Linux binary needs the glibc that it was built on, so those images are the oldest.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: pipx install 'maturin>=1.8,<2'
      - run: bash .github/scripts/release.sh build "$GITHUB_REF_NAME" target/dist
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.runner }}
          path: target/dist
          if-no-files-found: error

  # The only job that may write, and it runs no dependency's code.
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          path: target/dist
          merge-multiple: true
      - run: bash .github/scripts/release.sh checksums "$GITHUB_REF_NAME" target/dist
      - run: bash .github/scripts/release.sh publish "$GITHUB_REF_NAME" target/dist
        env:
          GH_TOKEN: ${{ github.token }}
