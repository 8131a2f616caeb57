# A tag such as v0.2.0 makes a draft release with an archive for each system, and publishes the page.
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
  archive:
    strategy:
      fail-fast: false
      matrix:
        # An older Ubuntu, so that the program runs with older C libraries too.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - name: The tag names the crate's version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" <(tr -d '\r' <Cargo.toml)
      - run: scripts/archive
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.system }}
          path: target/archives/*
          if-no-files-found: error

  release:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md in any archive." ./lifescope-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  build-page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: scripts/web --build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web

  publish-page:
    needs: [archive, build-page]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v4
