# Builds every file of a release on Debian, tries each on the real system that it is for, and
# publishes them when a tag such as v1.2.0 is pushed. See "Making a release" in docs/building.md.
name: release

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        target: [sdist, wasm, windows-x64, linux-x64, linux-arm64, macos-arm64, macos-x64]
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git python3
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/release ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/release/deltalab*
          if-no-files-found: error

  try-wheels:
    needs: build
    runs-on: ${{ matrix.system.runner }}
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
        system:
          - { target: windows-x64, runner: windows-2022 }
          - { target: linux-x64, runner: ubuntu-22.04 }
          - { target: linux-arm64, runner: ubuntu-22.04-arm }
          - { target: macos-arm64, runner: macos-15 }
          - { target: macos-x64, runner: macos-15-intel }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.system.target }}
          path: release
      - run: pip install pytest numpy pandas tqdm
      - run: pip install --no-index --find-links release deltalab
      # The program in a wheel is the very file that is in the archive.
      - run: pytest -rs --confcutdir tests/portable tests/portable

  try-sdist:
    needs: build
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: sdist
          path: release
      - run: pip install pytest release/deltalab-*.tar.gz
      - run: pytest -rs --confcutdir tests/portable tests/portable

  try-wasm:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          pattern: "{wasm,linux-x64}"
          merge-multiple: true
      - run: |
          for archive in deltalab-*.tar.gz; do tar -xf "$archive"; done
          pip install -r tests/requirements.txt
          DELTALAB_WASM=$(echo deltalab-*-wasm) DELTALAB_PROGRAM=$(echo deltalab-*-linux-x64/deltalab) \
            pytest -rs tests/web

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [try-wheels, try-sdist, try-wasm]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          test -e "deltalab-${GITHUB_REF_NAME#v}.tar.gz" # the tag names the version that was built
          sha256sum deltalab* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes deltalab* SHA256SUMS
