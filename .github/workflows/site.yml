# Publishes the course on GitHub Pages. In your fork:
#   1. Actions: enable workflows.
#   2. Settings > Pages > Source: GitHub Actions.
#   3. Actions > Site > Run workflow. The finished run shows the link.
# After that, every push to the default branch updates the site.
name: Site

env:
  WITHOUT_SOLUTIONS: false # change to true to leave out the solutions and answers

on:
  push:
    branches: ["**"] # the default branch cannot be named here, so `build` filters for it
  workflow_dispatch:

permissions: {}

concurrency:
  group: site-${{ github.ref }}

jobs:
  build:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v10.4.2 # this action publishes no floating major tag
        with:
          python-version: "3.15"
      - name: Build the site
        run: |
          options=(--repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY")
          # Anything but false hides the solutions, so that a typo cannot publish them.
          if [ "$WITHOUT_SOLUTIONS" != false ]; then options+=(--without-solutions); fi
          uv run --extra slides linreg-course site site "${options[@]}"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - uses: actions/upload-artifact@v7
        with:
          name: colab
          path: site/colab
          if-no-files-found: error

  pages:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  # The site's Colab buttons open this branch, which every run replaces. It is a separate job, so
  # that no installed package runs with write permission.
  colab:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - run: git switch --orphan colab-copies
      - uses: actions/download-artifact@v8
        with:
          name: colab
      - name: Replace the branch
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add --all
          git commit --quiet --message "Copy the lessons of $GITHUB_SHA for Colab"
          git push --force origin colab-copies
