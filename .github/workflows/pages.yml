# Runs every check, and publishes main to GitHub Pages once they pass.
name: Check and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

# Pushes take their turns, so that a slow run cannot end after a later one.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
      # A newer Clippy may have new lints.
      - run: rustup default 1.95.0
      # Not target/, which is built for one runner's processor.
      - uses: actions/cache@v6
        with:
          path: .tools
          key: ${{ runner.os }}-${{ hashFiles('Cargo.lock', 'scripts/*') }}
      - run: scripts/test
        env:
          CHROMIUM: /usr/bin/google-chrome
      # Only GitHub knows the site's address, which may be an owner's own site or a custom domain.
      - id: site
        if: github.ref == 'refs/heads/main'
        uses: actions/configure-pages@v6
      - run: scripts/build
        env:
          SITE_URL: ${{ steps.site.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  publish:
    if: github.ref == 'refs/heads/main'
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      # An old run can be started again by hand, and must not publish over a newer one.
      - id: main
        run: |
          newest=$(gh api "repos/$GITHUB_REPOSITORY/git/ref/heads/main" --jq .object.sha)
          echo "newest=$newest" >>"$GITHUB_OUTPUT"
        env:
          GH_TOKEN: ${{ github.token }}
      - id: deployment
        if: steps.main.outputs.newest == github.sha
        uses: actions/deploy-pages@v5
