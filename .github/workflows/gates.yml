# Runs the gates of the example tree through this repository's own action.
name: gates
on: [push, pull_request]

permissions:
  contents: read

jobs:
  example:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/llgrep
        with:
          args: --suite=docs/example/gates.suite --format=github
