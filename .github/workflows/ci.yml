name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian's Chromium is a plain package; Ubuntu's is a snap.
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  windows-types:
    name: No POSIX-only calls
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install -c constraints.txt -e ".[dev]"
      - run: mypy --platform win32

  wheels:
    name: Wheels, ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: pypa/cibuildwheel@v3.2.1 # Its settings are in pyproject.toml.
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl

  download:
    name: The ready-made download
    needs: wheels
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: wheels-*
          merge-multiple: true
          path: wheels
      - name: Pack the sources with the wheels for the launchers' Python
        run: |
          wheels=(wheels/*-cp313-*.whl)
          git archive --output Warbench.zip \
            --prefix=Warbench/wheels/ "${wheels[@]/#/--add-file=}" --prefix=Warbench/ HEAD
      - uses: actions/upload-artifact@v4
        with:
          name: download
          path: Warbench.zip

  launchers:
    name: Launcher, ${{ matrix.os }}
    needs: download
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, launcher: Start Warbench.bat }
          - { os: macos-latest, launcher: Start Warbench.command }
          - { os: ubuntu-latest, launcher: Start Warbench.command }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: download
      - uses: actions/setup-python@v5 # For the smoke test. The launcher fetches its own.
        with:
          python-version: "3.11"
      - name: Unpack it, start it, and try what it installs
        run: |
          unzip -q Warbench.zip
          mv Warbench "mes jeux é (1)"
          cd "mes jeux é (1)"
          python tools/smoke.py --launcher "${{ matrix.launcher }}" --compiled > ../digests.json
      - uses: actions/upload-artifact@v4
        with:
          name: digests-${{ matrix.os }}
          path: digests.json

  digests:
    name: Every system plays the same games
    needs: launchers
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: digests-*
      - run: diff --from-file digests-*/digests.json
