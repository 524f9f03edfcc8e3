#!/usr/bin/env bash
# Installs warlog as a stranger would, from its package and from its git repository, and tries each
# copy outside the checkout: the demo, the desk, the room and the app. Run it before a release.
#
# It needs curl and git, and everything committed. Its arguments go to `cargo install`, as in `--debug`.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}

# Fails unless the page at the address holds the text.
page_has() {
  curl --fail --silent --show-error --noproxy '*' --output page "$1"
  grep --quiet "$2" page
}

# Prints one of the addresses that `serve --json` gave.
address() {
  sed "s/.*\"$1\":\"\([^\"]*\)\".*/\1/" served.json
}

# Tries the copy in the folder with this name.
try() {
  cd "$scratch/$1"
  export WARLOG_HOME=$PWD/demo/home
  bin/warlog demo demo >/dev/null
  bin/warlog audit demo/report.html >/dev/null
  bin/warlog app site >/dev/null
  cmp site/app-*/warlog.lzma "$checkout/src/browser/built/warlog.lzma"
  bin/warlog -C demo/ledger serve --json --room 127.0.0.1:0 >served.json &
  for _ in $(seq 100); do [ -s served.json ] || sleep 0.1; done
  page_has "$(address url)" "The Frontier War"
  page_has "$(address room)" warlog-room
  kill $!
  echo "Installed from $1, warlog runs the demo, the desk, the room and the app."
}

cargo package --locked --no-verify --quiet --target-dir "$scratch"
tar -xzf "$scratch"/package/warlog-*.crate -C "$scratch"
cd "$scratch"
cargo install --locked --quiet --root package --path warlog-*/ "$@"
cargo install --locked --quiet --root git --git "file://$checkout" warlog "$@"
try package
try git
