#!/usr/bin/env bash
# The steps of a release: release.sh STEP TAG FOLDER
#   build      puts this platform's archive, wheel and extension into FOLDER; needs cargo, maturin and npm
#   checksums  adds SOURCE_DIGEST and SHA256SUMS, once all platforms' files are there
#   publish    makes a GitHub release of FOLDER; needs gh
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

build() {
  cd "$project"
  # maturin runs cargo, so the wheel and the archive hold one and the same build.
  maturin build --release --locked --out "$folder"
  local binary
  binary=$(cd "${CARGO_TARGET_DIR:-target}/release" && pwd)/$(binary_name)
  [[ $("$binary" --version) == "taintconv $(version)" ]] || fail "$binary is not version $(version)."
  # The variable keeps macOS's tar from adding files of its own.
  COPYFILE_DISABLE=1 tar -czf "$folder/$(archive_name)" LICENSE -C "$(dirname "$binary")" "$(binary_name)"

  cd editors/vscode
  npm ci
  npm run package -- --binary "$binary" --target "$(platform)" --out "$folder/taintconv-$(version)-$(platform).vsix"
}

checksums() {
  cd "$folder"
  source_digest >SOURCE_DIGEST
  sha256 SOURCE_DIGEST taintconv-* >SHA256SUMS
}

publish() {
  local options=(--repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes)
  [[ $tag != *-* ]] || options+=(--prerelease)
  gh release create "$tag" "${options[@]}" "$folder"/*
}

[[ $# == 3 ]] || fail "Usage: release.sh build|checksums|publish TAG FOLDER"
tag=$2
[[ $tag == "v$(version)" ]] || fail "The tag is $tag, but Cargo.toml has version $(version). Change one of them."
mkdir -p "$3"
folder=$(cd "$3" && pwd)

case $1 in
  build) build ;;
  checksums) checksums ;;
  publish) publish ;;
  *) fail "There is no step $1; write build, checksums or publish." ;;
esac
