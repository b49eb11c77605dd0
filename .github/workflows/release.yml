name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: scripts/build-page
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: target/fairground.html
          if-no-files-found: error

  program:
    strategy:
      matrix:
        include:
          # With musl it is linked statically, and runs on any Linux.
          - { name: linux-x86_64, os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { name: macos-arm64, os: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-x86_64, os: macos-latest, target: x86_64-apple-darwin }
          # Linked statically, so that it needs no Visual C++ runtime.
          - { name: windows-x86_64, os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      NAME: fairground-${{ matrix.name }}
      TARGET: ${{ matrix.target }}
      # This replaces the flags in .cargo/config.toml, which says what these two are for.
      RUSTFLAGS: -C llvm-args=-tail-dup-pred-size=1000 -C llvm-args=-tail-dup-succ-size=1000 ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" && rustup default stable
      - run: cargo build --release --locked --target "$TARGET"
      - name: Check that seeds give their dice
        if: matrix.name != 'macos-x86_64'
        run: '"target/$TARGET/release/fairground" --quiet tests/data/version-1/pinned-seeds.fair'
      - name: Pack
        run: |
          mkdir dist
          cd "target/$TARGET/release"
          case "$RUNNER_OS" in
            Windows) 7z a "../../../dist/$NAME.zip" fairground.exe ;;
            *) tar czf "../../../dist/$NAME.tar.gz" fairground ;;
          esac
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist/*
          if-no-files-found: error

  release:
    needs: [page, program]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Attach everything to the tag
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
