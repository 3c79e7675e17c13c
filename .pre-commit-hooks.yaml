# Hooks for https://pre-commit.com. They need llgrep on PATH, and judge what a commit brings.
# The stages are pre-commit and pre-merge-commit, under the names that versions before 3.2 know too.
- id: llgrep-lint
  name: llgrep finds no new check that checks nothing
  entry: llgrep --staged --lint --lit
  language: system
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit]
- id: llgrep-forbid
  name: llgrep finds no new match
  description: Give the query, and any options and paths, in args.
  entry: llgrep --staged --forbid
  args: ["ir:undef"]
  language: system
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit]
