# Pushing a tag such as v1.2.0 publishes everything that `make dist` makes.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    # On arm64, Debian for the card is put together without emulation.
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 180
    container:
      image: debian:bookworm
      # Building a root file system needs mounts.
      options: --privileged
    steps:
      - name: Install the tools
        run: |
          apt-get update -qq
          apt-get install -qq --no-install-recommends ca-certificates git gh make python3-venv \
            arch-test mmdebstrap mtools dosfstools e2fsprogs fdisk qemu-system-arm \
            openssl xz-utils openscad fonts-liberation
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check the tag against the version
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" pyproject.toml
      - name: Take the signing key
        # Without this check a new key would be made, which no table in use trusts.
        env:
          UPGRADE_KEY: ${{ secrets.UPGRADE_KEY }}
        run: |
          [ -n "$UPGRADE_KEY" ] || { echo "Set the secret UPGRADE_KEY: see docs/makers/card.md."; exit 1; }
          umask 077
          printf '%s\n' "$UPGRADE_KEY" > "$RUNNER_TEMP/upgrade-key.pem"
      - name: Build
        run: |
          export DOWNLOADS="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
          make dist KEY="$RUNNER_TEMP/upgrade-key.pem"
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/*
