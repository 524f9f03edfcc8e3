#!/usr/bin/env bash
# Builds warlog for browsers.
#
#   scripts/wasm.sh build    writes the module and its JavaScript binding to target/browser/
#   scripts/wasm.sh clippy   lints the code as that build sees it
#
# It needs clang and llvm-ar, for zstd, and either rustup or micromamba. It installs the rest.
set -euo pipefail
cd "$(dirname "$0")/.."

rust_version=1.96.0
target=wasm32-unknown-unknown
tools=$PWD/target/wasm-tools
options=(--locked --lib --target "$target" --profile wasm --target-dir target)

fail() {
  echo "$0: $1" >&2
  exit 1
}

# Puts the pinned compiler first on the PATH.
use_pinned_rust() {
  local conda_rust=$tools/rust-$rust_version
  if [ -x "$conda_rust/bin/cargo" ]; then
    PATH=$conda_rust/bin:$PATH
  elif rustup toolchain install "$rust_version" --no-self-update --profile minimal \
    --component clippy --target "$target"; then
    PATH=$(dirname "$(rustup which --toolchain "$rust_version" cargo)"):$PATH
  else
    command -v micromamba >/dev/null || fail "Rust $rust_version needs rustup or micromamba"
    echo "Taking Rust $rust_version from conda-forge instead." >&2
    micromamba create --yes --quiet --prefix "$conda_rust" --override-channels \
      --channel conda-forge "rust=$rust_version" "rust-std-$target=$rust_version"
    PATH=$conda_rust/bin:$PATH
  fi
}

command -v clang >/dev/null || fail "clang is needed, to compile zstd"

case "${1-}" in
build)
  use_pinned_rust
  cargo rustc "${options[@]}" --crate-type cdylib
  cargo run --locked --manifest-path scripts/bindgen/Cargo.toml --target-dir "$tools" -- \
    "target/$target/wasm/warlog.wasm" target/browser
  # This tells Node that the binding is an ES module.
  echo '{ "type": "module" }' >target/browser/package.json
  ;;
clippy)
  use_pinned_rust
  cargo clippy "${options[@]}" -- -D warnings
  ;;
*) fail "say build or clippy" ;;
esac
