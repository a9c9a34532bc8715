# Tests every push and pull request. A tag such as v0.2.0 also gets a release with ready binaries.
# Started by hand, it makes the same archives and keeps them with the run, without releasing them.
name: CI

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  CARGO_TERM_COLOR: always
  # The workspace's `rust-version`.
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo test --locked --no-fail-fast

  build:
    if: startsWith(github.ref, 'refs/tags/v') || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, program: varn }
          - { os: macos-latest, target: aarch64-apple-darwin, program: varn }
          - { os: macos-latest, target: x86_64-apple-darwin, program: varn }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, program: varn.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/release/${{ matrix.program }}
      # Otherwise Windows users would have to install Visual C++'s runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update --target "$TARGET"
      - name: Build
        if: runner.os != 'Linux'
        run: cargo build --locked --release --package varn --target "$TARGET"
      # A program runs on the glibc that it was linked with, and on later ones. musl would run
      # anywhere, but its allocator makes threads wait for each other, and `varn sim` has many.
      - name: Build against glibc 2.28
        if: runner.os == 'Linux'
        run: >-
          docker run --rm --volume "$PWD:/varn" --workdir /varn
          --volume "$(rustc --print sysroot):/rust:ro" --env RUSTC=/rust/bin/rustc
          quay.io/pypa/manylinux_2_28_x86_64
          /rust/bin/cargo build --locked --release --package varn --target "$TARGET"
      - name: Try it
        # The runner is not an Intel Mac.
        if: matrix.target != 'x86_64-apple-darwin'
        run: |
          "$PROGRAM" new "$RUNNER_TEMP/tower" --from watchtower
          "$PROGRAM" test "$RUNNER_TEMP/tower"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: ${{ env.PROGRAM }}
          if-no-files-found: error

  package:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - uses: actions/download-artifact@v8
        with:
          pattern: "*-*-*"
          path: programs
      - run: .github/package programs archives
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: ls "archives/varn-${GITHUB_REF_NAME#v}-x86_64-unknown-linux-gnu.tar.gz"
      - uses: actions/upload-artifact@v7
        with:
          name: archives
          path: archives
          if-no-files-found: error

  # The only job that may write. It runs none of the project's code, nor any dependency's.
  release:
    if: github.event_name == 'push'
    needs: [test, package]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    env:
      GH_REPO: ${{ github.repository }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: archives
          path: archives
      # A release that was made on the website exists before its tag's run starts.
      - name: Attach the archives
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" archives/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" archives/* --verify-tag --generate-notes
          fi
