# Builds, tests and packages on Linux, Windows and macOS. Each job keeps its packages as an artifact.
name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Linux, with the Windows and WebAssembly packages
    runs-on: ubuntu-24.04
    # The system that the scripts install their tools for, and whose glibc the packages promise.
    container:
      image: debian:12
      options: --init --shm-size 1g
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
      - run: scripts/package linux windows wasm
        env:
          OPENGDD_IMAGES_URL: ${{ github.server_url }}/${{ github.repository }}/raw/${{ github.sha }}/docs/images
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist
          if-no-files-found: error

  native:
    name: ${{ matrix.system }}, with its own compiler
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: Windows, runner: windows-2025, triplet: x64-windows-static }
          - { system: macOS, runner: macos-15, triplet: arm64-osx }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      PYTHONUTF8: 1
    steps:
      - uses: actions/checkout@v5
      - uses: actions/checkout@v5
        with:
          repository: microsoft/vcpkg
          path: build/vcpkg-root
      - uses: ilammy/msvc-dev-cmd@v1
        if: runner.os == 'Windows'
      - run: npm install --prefix build/page-tools esbuild@0.28 markdown-it@14 dompurify@3 katex@0.16
      - name: Build
        # Bash on Windows has a `link` of its own, which would hide the compiler's.
        shell: pwsh
        # Set here, since Visual Studio's environment points it at a vcpkg of its own.
        env:
          VCPKG_ROOT: ${{ github.workspace }}/build/vcpkg-root
        run: >
          cmake --preset vcpkg -DBUILD_TESTING=ON -DVCPKG_TARGET_TRIPLET=${{ matrix.triplet }}
          -DCMAKE_MSVC_RUNTIME_LIBRARY=MultiThreaded
          && cmake --build --preset vcpkg
      - name: Test
        # The protocol tests rely on Linux, for signals, namespaces and /proc.
        run: ctest --test-dir build/vcpkg --output-on-failure --exclude-regex protocol
      - name: Package
        run: cpack --config build/vcpkg/CPackConfig.cmake -B dist
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.system }}
          path: dist/opengdd-lsp-*
          if-no-files-found: error

  installed:
    name: The npm package on ${{ matrix.runner }}
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: dist
      - run: npm install --global ./dist/opengdd-lsp-*.tgz
      - run: opengdd-lsp validate examples/tower-rooms
