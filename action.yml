name: rewright
description: Fails when a rule of a transform has findings, or a commit is more than its migration.
inputs:
  binary:
    description: The rewright program, as a path or as a name on the PATH.
    default: rewright
  command:
    description: check or verify.
    default: check
  args:
    description: Further arguments, one on each line. No shell reads them.
    default: ""
  working-directory:
    description: Where it runs.
    default: "."
runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        REWRIGHT_BINARY: ${{ inputs.binary }}
        REWRIGHT_COMMAND: ${{ inputs.command }}
        REWRIGHT_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/src/program/action.sh"
