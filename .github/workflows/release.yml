# A tag such as v1.2.3 makes a draft release, with an archive for each system. A person publishes it.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  archive:
    strategy:
      matrix:
        include:
          # The oldest Ubuntu gives a program that runs on the most Linux systems.
          - { system: linux, os: ubuntu-22.04, program: target/release/warlog }
          - { system: windows, os: windows-latest, program: target/release/warlog.exe }
          - { system: macos, os: macos-latest, program: target/release/warlog }
    runs-on: ${{ matrix.os }}
    env:
      # Without this, the program needs a Visual C++ runtime that Windows does not come with.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      PROGRAM: ${{ matrix.program }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update --no-self-update stable
      - run: cargo build --locked --release
      - name: Add the program for Intel Macs
        if: matrix.system == 'macos'
        run: |
          rustup target add x86_64-apple-darwin
          cargo build --locked --release --target x86_64-apple-darwin
          lipo -create -output universal "$PROGRAM" target/x86_64-apple-darwin/release/warlog
          mv universal "$PROGRAM"
      - name: Check the version, and play the demo
        run: |
          test "$("$PROGRAM" --version)" = "warlog ${GITHUB_REF_NAME#v}"
          "$PROGRAM" demo demo
      - run: scripts/archive.sh ${{ matrix.system }} "$PROGRAM"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: |
            target/archives/*.zip
            target/archives/*.tar.gz
          if-no-files-found: error

  release:
    needs: [test, archive]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum warlog-* >SHA256SUMS
      - name: Make the draft
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: >
          gh release create "$GITHUB_REF_NAME" warlog-* SHA256SUMS --draft --verify-tag
          --notes "Unpack the archive for your system, and double-click Open warlog. CHANGELOG.md says what is new."
