# What the action and the release must agree on. Sourced by the scripts beside it.
# They all run on macOS's bash 3.2 and on Git for Windows' bash too.
# shellcheck shell=bash

set -euo pipefail

# The top of taintconv's own source.
project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# Ends the step with an annotation, and with taintconv's status for a job that could not be done.
fail() {
  local text=${1//'%'/%25}
  text=${text//$'\r'/%0D}
  echo "::error title=taintconv::${text//$'\n'/%0A}" >&2
  exit 2
}

version() {
  sed -n '/^version = "/{s/^version = "\(.*\)".*/\1/p;q;}' "$project/Cargo.toml"
}

# As VS Code names it, such as linux-x64.
platform() {
  local system processor
  case $(uname -s) in
    Linux) system=linux ;;
    Darwin) system=darwin ;;
    *) system=win32 ;;
  esac
  case $(uname -m) in
    x86_64) processor=x64 ;;
    aarch64) processor=arm64 ;;
    *) processor=$(uname -m) ;;
  esac
  echo "$system-$processor"
}

binary_name() {
  if [[ $(platform) == win32-* ]]; then echo taintconv.exe; else echo taintconv; fi
}

archive_name() {
  echo "taintconv-$(version)-$(platform).tar.gz"
}

# Prints `DIGEST *NAME` for each file, alike on every system.
sha256() {
  if [[ $(uname -s) == Darwin ]]; then shasum -a 256 -b "$@"; else sha256sum -b "$@"; fi
}

# One digest of all that goes into the binary. The runner unpacks an action without its history, so
# only this can tell whether a commit or a branch has the code of a release.
source_digest() (
  cd "$project"
  local name names=()
  while IFS= read -r name; do
    names+=("$name")
  done < <(find Cargo.lock Cargo.toml build.rs charts providers schemas src -type f | LC_ALL=C sort)
  sha256 "${names[@]}" | sha256 | cut -d ' ' -f 1
)
