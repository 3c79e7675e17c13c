name: llgrep
description: Build llgrep, or restore it from the cache, put it on PATH, and run it. For Linux runners.

inputs:
  args:
    description: The arguments of llgrep. Quotes group words, but no shell reads them, so nothing is expanded.
    required: true
  working-directory:
    description: The directory to run it in.
    default: .

# An input reaches a script only through the environment. In `run`, its text would become code.
runs:
  using: composite
  steps:
    - id: plan
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/step.sh" plan

    - id: restore
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.plan.outputs.key }}
        path: ${{ steps.plan.outputs.path }}

    - if: steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/step.sh" build

    # The program is saved before it runs, so that a job whose gate fails still fills the cache.
    - if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.plan.outputs.key }}
        path: ${{ steps.plan.outputs.path }}

    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        LLGREP_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/step.sh" run
