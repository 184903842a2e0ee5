# Checks the rules on every push and pull request, and publishes the default branch to GitHub Pages.
name: Publish

on: [push, pull_request]

permissions:
  contents: read

env:
  # Where the compiler comes from: git+https://HOST/REPOSITORY@COMMIT, or the path of a copy that
  # you keep in this project, such as ./tools/rulewright. A package of that name on PyPI is not it.
  RULEWRIGHT: $source

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Rulewright
        run: |
          case "$RULEWRIGHT" in
            *://* | ./*) pip install "$RULEWRIGHT" ;;
            *)
              echo "::error::Fill in RULEWRIGHT in .github/workflows/publish.yml with git+https://HOST/REPOSITORY@COMMIT, or with the path of a copy in this project, such as ./tools/rulewright"
              exit 1
              ;;
          esac
      - run: rulewright build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: generated/site/$id

  publish:
    needs: build
    if: github.event_name == 'push' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
