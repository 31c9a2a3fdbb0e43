#!/usr/bin/env bash
# Takes the binary from a release that was built from the very source that `uses:` names.
# Outputs: the binary's `folder`, whether it is `ready` there, and the cache `key` for a build.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

digest=$(source_digest)
folder=$RUNNER_TEMP/taintconv-$digest
# A build needs the C library that it was linked with. Only glibc knows this name.
library=$(getconf GNU_LIBC_VERSION 2>/dev/null | tr -d ' ') || true
{
  echo "folder=$folder"
  echo "key=taintconv-$(platform)$library-$digest"
} >>"$GITHUB_OUTPUT"

ready() {
  echo ready=true >>"$GITHUB_OUTPUT"
  exit
}

leave_to_the_build() {
  echo "Using a build from source, since $1."
  exit
}

download() {
  curl --fail --silent --show-error --location --retry 3 --connect-timeout 20 --max-time 300 \
    --output "$1" "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$tag/$1"
}

# An earlier step of this job has put it there.
[[ ! -e $folder/bin/$(binary_name) ]] || ready
[[ -n $ACTION_REPOSITORY ]] || leave_to_the_build "the action is a local folder"

tag=v$(version)
archive=$(archive_name)
scratch=$(mktemp -d "$RUNNER_TEMP/taintconv.XXXXXX")
cd "$scratch"
download SOURCE_DIGEST || leave_to_the_build "the release $tag cannot be had"
[[ $(<SOURCE_DIGEST) == "$digest" ]] || leave_to_the_build "the action's source is not that of the release $tag"
download "$archive" || leave_to_the_build "$archive cannot be had"

download SHA256SUMS || fail "The checksums of $ACTION_REPOSITORY $tag cannot be had, so $archive was not used. Run the job again."
grep --quiet --fixed-strings --line-regexp "$(sha256 "$archive")" SHA256SUMS ||
  fail "$archive does not match its checksum in $ACTION_REPOSITORY $tag, and was not used. Run the job again, and report it if it recurs."

tar -xzf "$archive"
"./$(binary_name)" --version || leave_to_the_build "the released binary does not run on this system"
mkdir -p "$folder/bin"
mv "$(binary_name)" "$folder/bin/"
ready
