name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, name: linux-aarch64 }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Build and try the command
        run: |
          rustup update stable --no-self-update
          cargo install --locked --path crates/inarow-cli --root inarow
          inarow/bin/inarow check --strict OOO/XX/X
          for program in inarow/bin/inarow*; do cp "$program" "${program/bin\//bin/pbrain-}"; done
          echo ABOUT | inarow/bin/pbrain-inarow | grep inarow
          cp LICENSE-APACHE LICENSE-MIT README.md inarow
          mkdir dist
          tar czf "dist/inarow-$GITHUB_REF_NAME-${{ matrix.name }}.tar.gz" inarow/*
          rm -r inarow
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --profile python --out dist
          manylinux: auto
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          python -c 'import inarow; assert inarow.solve("X../.../..O").plies == 5'
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist

  npm:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: "24"
      - run: scripts/web
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: target/web/inarow.tgz

  draft:
    needs: [build, npm]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*
        env:
          GH_TOKEN: ${{ github.token }}
