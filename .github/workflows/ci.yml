name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      # The lock file and its overrides were made with npm 11; Node 20 comes with npm 10.
      - run: npm install --global npm@11
      - run: .ci/run

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - name: Check that the tag names the package's version
        run: |
          version="v$(node --print 'require("./package.json").version')"
          if [ "$GITHUB_REF_NAME" != "$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but package.json is at $version."
            exit 1
          fi
      - run: npm install --global npm@11
      - run: npm ci --ignore-scripts
      - name: Make the zip and the manifest
        run: npm run package -- --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - name: Publish them
        env:
          GH_TOKEN: ${{ github.token }}
        run: >-
          gh release create "$GITHUB_REF_NAME" release/facts-and-grit.zip release/system.json
          --verify-tag --generate-notes
