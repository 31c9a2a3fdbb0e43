#!/usr/bin/env bash
# Finds the commit to compare with, and fetches it: actions/checkout leaves only one commit.
# Its output `commit` is empty if there is none.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

# Most branches fork within so many commits, which spares fetching the whole history.
USUAL_DEPTH=100

compare_with() {
  echo "Comparing with $1."
  echo "commit=$1" >>"$GITHUB_OUTPUT"
  exit
}

check_everything() {
  echo "Reporting every finding, since $1."
  exit
}

cannot_fetch() {
  fail "Cannot fetch $1 to compare with. If it exists, give actions/checkout \`fetch-depth: 0\`, or let it keep its credentials. \`base: none\` checks without a base."
}

commit_of() {
  git rev-parse --quiet --verify --end-of-options "$1^{commit}"
}

is_shallow() {
  [[ $(git rev-parse --is-shallow-repository) == true ]]
}

fetch() {
  GIT_TERMINAL_PROMPT=0 git fetch --quiet --no-tags --no-recurse-submodules "$@"
}

# Prints the commit of a revision, after fetching it if the clone lacks it.
obtain() {
  local name=${1#origin/}
  commit_of "$1" || commit_of "refs/remotes/origin/${name#refs/heads/}" || {
    # Anything else would be a refspec, which can move the clone's own refs.
    git check-ref-format "refs/$name" || return
    # A depth would cut a whole clone's history short.
    if is_shallow; then fetch --depth=1 -- origin "$name"; else fetch -- origin "$name"; fi &&
      commit_of FETCH_HEAD
  }
}

compare_with_ancestor() {
  local commit
  commit=$(obtain "$1") || cannot_fetch "$1"
  compare_with "$commit"
}

# What the other branch has done since the fork is no part of this change.
compare_with_fork_from() {
  local other depth fork
  other=$(obtain "$1") || cannot_fetch "$1"
  for depth in "--deepen=$USUAL_DEPTH" --unshallow; do
    if is_shallow && ! git merge-base "$head" "$other" >/dev/null; then
      fetch "$depth" -- origin "$head" "$other" || cannot_fetch "the history of $1"
    fi
  done
  fork=$(git merge-base "$head" "$other") || check_everything "this commit shares no history with the base"
  compare_with "$fork"
}

of_pull_request() {
  if [[ $GITHUB_EVENT_NAME == pull_request_target && $head == "$GITHUB_SHA" ]]; then
    check_everything "the pull request is not what is checked out"
  fi
  # A shallow clone hides a commit's parents from all but its text.
  local parents
  parents=$(git cat-file commit "$head" | sed -n '1,/^$/s/^parent //p')
  # GitHub's trial merge is on the target as it is now, which may be ahead of the event's base.
  if [[ $parents == *$'\n'"$PULL_HEAD" ]]; then
    compare_with_ancestor "${parents%%$'\n'*}"
  fi
  compare_with_fork_from "$PULL_BASE"
}

of_push() {
  if [[ $PUSH_CREATED != true && $PUSH_FORCED != true ]]; then
    compare_with_ancestor "$PUSH_BEFORE"
  elif [[ $GITHUB_REF != "refs/heads/$DEFAULT_BRANCH" ]]; then
    compare_with_fork_from "refs/heads/$DEFAULT_BRANCH"
  elif [[ $PUSH_FORCED == true ]] && obtain "$PUSH_BEFORE" >/dev/null; then
    compare_with_fork_from "$PUSH_BEFORE"
  fi
  check_everything "no earlier commit of this branch can be had"
}

cd "./$INPUT_PATH" || fail "There is no folder $INPUT_PATH. \`path\` starts at the top of the workspace."
[[ $INPUT_BASE != none ]] || check_everything "\`base\` is none"
head=$(commit_of HEAD) || fail "git finds no commit in $INPUT_PATH. Run actions/checkout first, or set \`base: none\`."

if [[ -n $INPUT_BASE ]]; then
  compare_with_fork_from "$INPUT_BASE"
elif [[ -n $PULL_BASE ]]; then
  of_pull_request
elif [[ -n $QUEUE_BASE ]]; then
  compare_with_ancestor "$QUEUE_BASE"
elif [[ $GITHUB_EVENT_NAME == push ]]; then
  of_push
fi
check_everything "a $GITHUB_EVENT_NAME event has no base"
