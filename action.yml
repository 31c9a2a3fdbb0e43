name: taintconv
description: Prove that a change leaves every Kubernetes pod a node pool.
branding:
  icon: check-circle
  color: blue

inputs:
  path:
    description: The folder to check, from the top of the workspace.
    default: .
  base:
    description: >-
      The branch, tag or commit to compare with, or `none` to report every finding.
      By default it follows from the event.
    default: ""
  render:
    description: Whether to render the repository's own charts, if Helm is on PATH.
    default: "true"
  summary:
    description: Whether to write a job summary.
    default: "true"
  args:
    description: Further arguments for `taintconv check`, one on each line.
    default: ""

# Expressions stand only in `env` and `with`, so no input or event is ever read as shell code.
runs:
  using: composite
  steps:
    - name: Fetch the base
      id: base
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/scripts/base.sh"
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_BASE: ${{ inputs.base }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        PUSH_BEFORE: ${{ github.event.before }}
        PUSH_CREATED: ${{ github.event.created }}
        PUSH_FORCED: ${{ github.event.forced }}

    - name: Download a released binary
      id: download
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/scripts/download.sh"
      env:
        # In a composite action the runner gives this only here: GITHUB_ACTION_REPOSITORY is empty.
        ACTION_REPOSITORY: ${{ github.action_repository }}

    - name: Restore an earlier build
      id: restore
      if: steps.download.outputs.ready != 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.download.outputs.folder }}
        key: ${{ steps.download.outputs.key }}

    - name: Build
      if: steps.download.outputs.ready != 'true' && steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/scripts/build.sh"
      env:
        FOLDER: ${{ steps.download.outputs.folder }}

    # Before the check, so that a job which fails keeps its build too.
    - name: Save the build
      if: steps.download.outputs.ready != 'true' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.download.outputs.folder }}
        key: ${{ steps.download.outputs.key }}

    - name: Check
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/scripts/check.sh"
      env:
        FOLDER: ${{ steps.download.outputs.folder }}
        BASE: ${{ steps.base.outputs.commit }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_RENDER: ${{ inputs.render }}
        INPUT_SUMMARY: ${{ inputs.summary }}
        INPUT_ARGS: ${{ inputs.args }}
