name: Install samefind
description: Puts the samefind command on PATH, and caches it.
inputs:
  version:
    description: >-
      A release's tag, such as v1.2.3, which is downloaded and held to its checksum.
      Or a whole commit ID, which is built from source and needs Go on PATH.
    required: true
runs:
  using: composite
  steps:
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/samefind-${{ inputs.version }}
        key: samefind-${{ runner.os }}-${{ runner.arch }}-${{ inputs.version }}
    - shell: bash
      env:
        CACHED: ${{ steps.cache.outputs.cache-hit }}
        DIR: ${{ runner.temp }}/samefind-${{ inputs.version }}
        VERSION: ${{ inputs.version }}
      run: |
        [ "$CACHED" = true ] || bash "$GITHUB_ACTION_PATH/install.sh" "$VERSION" "$DIR"
        echo "$DIR" >>"$GITHUB_PATH"
    # Saved now, since actions/cache saves nothing when a closed gate fails the job.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/samefind-${{ inputs.version }}
        key: ${{ steps.cache.outputs.cache-primary-key }}
