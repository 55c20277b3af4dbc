# Copy to .github/workflows/, and replace `./` with OWNER/assay@COMMIT.
name: Assay

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - id: assay
        uses: ./
        with:
          since: ${{ github.event.pull_request.base.sha }}
          upload-sarif: true
      - if: failure() && steps.assay.outputs.html-file != ''
        uses: actions/upload-artifact@v4
        with:
          name: assay-report
          path: ${{ steps.assay.outputs.html-file }}
