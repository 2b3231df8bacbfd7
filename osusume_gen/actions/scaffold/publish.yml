# Rebuilds and publishes the site on every push.
# Once, in the repository: Settings > Pages > Source > GitHub Actions.
name: Publish

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "$python"
          cache: pip
      - run: pip install -r requirements.txt
      - uses: actions/cache@v5
        with:
          path: .osusume-cache
          key: osusume-${{ github.sha }}
          restore-keys: osusume-
      - id: pages
        uses: actions/configure-pages@v6
      - run: osusume-gen build . --out site --zip site.zip --url "$SITE_URL"
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - uses: actions/upload-artifact@v7
        with:
          path: site.zip
          archive: false

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
