#!/usr/bin/env bash
# Builds the action's own source into $FOLDER/bin.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

command -v cargo >/dev/null ||
  fail "No released binary suits this action and runner, and there is no cargo to build one. Install Rust in an earlier step, or name a release in \`uses:\`."

# Away from the workspace, whose toolchain file and .cargo folder are not meant for this build.
cd "$project"
cargo install --locked --path . --root "$FOLDER" --no-track --target-dir "$RUNNER_TEMP/taintconv-target"
