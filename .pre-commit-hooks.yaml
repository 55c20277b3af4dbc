- id: assay
  name: assay check
  description: Runs every check that fits the project. pre-commit builds Assay on first use.
  entry: assay check
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: assay-system
  name: assay check
  description: The same, with the assay that is on PATH.
  entry: assay check
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
