# Hooks for https://pre-commit.com. They need llgrep on PATH, and judge what a commit brings.
- id: llgrep-lint
  name: llgrep finds no new check that checks nothing
  entry: llgrep --staged --lint --lit
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit]
- id: llgrep-forbid
  name: llgrep finds no new match
  description: Give the query, and any options and paths, in args.
  entry: llgrep --staged --forbid
  args: ["ir:undef"]
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit]
