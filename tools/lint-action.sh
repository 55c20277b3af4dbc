#!/usr/bin/env bash
# Checks the example workflow against action.yml, with actionlint from PATH or from conda-forge.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if ! command -v actionlint >/dev/null; then
  if ! micromamba create -y -q -p "$work/env" -c conda-forge actionlint >/dev/null; then
    echo 'NOT CHECKED: the GitHub Action. Install actionlint or micromamba.' >&2
    exit 0
  fi
  PATH="$work/env/bin:$PATH"
fi

# actionlint reads a local action only from a repository's own workflows.
mkdir -p "$work/.git" "$work/.github/workflows"
cp action.yml "$work"
cp examples/ci/assay.yml "$work/.github/workflows"
cd "$work"
actionlint
