# A tag builds everything and drafts a release. The jobs that publish run only if the repository's variable PUBLISH
# is true, and each registry must trust this workflow and its environment "release".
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
  command:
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
      - name: Pack the engine for Gomocup, which wants it alone at the root of a ZIP
        if: runner.os == 'Windows'
        run: 7z a dist/pbrain-inarow.zip ./inarow/bin/pbrain-inarow.exe
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist

  wheel:
    strategy:
      fail-fast: false
      matrix:
        # A free-threaded Python cannot load the wheel that serves all the others.
        python: ["3.11", "3.14t"]
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest, windows-11-arm]
        libc: [auto]
        include:
          - { python: "3.11", os: ubuntu-24.04, libc: musllinux_1_2 }
          - { python: "3.11", os: ubuntu-24.04-arm, libc: musllinux_1_2 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --profile python --out dist --interpreter ${{ runner.os == 'Linux' && format('python{0}', matrix.python) || 'python' }}
          manylinux: ${{ matrix.libc }}
      - name: Try the wheel
        if: matrix.libc == 'auto'
        run: |
          pip install dist/*.whl
          python -c 'import inarow; assert inarow.solve("X../.../..O").plies == 5'
      - uses: actions/upload-artifact@v7
        with:
          name: python-${{ matrix.python }}-${{ matrix.os }}-${{ matrix.libc }}
          path: dist

  sdist:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - run: pip wheel --no-deps --wheel-dir "$RUNNER_TEMP" dist/*.tar.gz
      - uses: actions/upload-artifact@v7
        with:
          name: python-sdist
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
    needs: [command, wheel, sdist, npm]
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

  publish-crates:
    needs: draft
    if: vars.PUBLISH == 'true'
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v7
      - id: auth
        uses: rust-lang/crates-io-auth-action@v1
      - run: rustup update stable --no-self-update && cargo publish --locked
        env:
          CARGO_REGISTRY_TOKEN: ${{ steps.auth.outputs.token }}

  publish-python:
    needs: draft
    if: vars.PUBLISH == 'true'
    runs-on: ubuntu-latest
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: python-*
          merge-multiple: true
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  publish-npm:
    needs: draft
    if: vars.PUBLISH == 'true'
    runs-on: ubuntu-latest
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/setup-node@v7
        with:
          node-version: "24"
      - uses: actions/download-artifact@v8
        with:
          name: npm
      # npm trusts the workflow only for a package that names its repository.
      - run: |
          tar xzf inarow.tgz && cd package
          npm pkg set "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          npm publish
