#!/usr/bin/env bash
# Runs the check once, for both the annotations and the summary. Its exit status is the step's.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

# Takes an input's name and its value.
is_on() {
  [[ $2 == true || $2 == false ]] || fail "\`$1\` is \`$2\`; write true or false."
  [[ $2 == true ]]
}

arguments=(check --repo . --format github)
if [[ -n $BASE ]]; then
  arguments+=(--base "$BASE")
fi
if is_on render "$INPUT_RENDER" && command -v helm >/dev/null; then
  arguments+=(--render)
fi
if is_on summary "$INPUT_SUMMARY"; then
  arguments+=(--summary "$GITHUB_STEP_SUMMARY")
fi
while read -r argument; do
  [[ -z $argument ]] || arguments+=("$argument")
done <<<"${INPUT_ARGS//$'\r'/}"

# Later steps can run taintconv too.
echo "$FOLDER/bin" >>"$GITHUB_PATH"
cd "./$INPUT_PATH"
exec "$FOLDER/bin/$(binary_name)" "${arguments[@]}"
