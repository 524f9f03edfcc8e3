#!/usr/bin/env bash
# Checks from Linux that warlog compiles for Windows and macOS, and lints the GitHub workflows and the
# shell scripts. It links and runs nothing: scripts/wine.sh and the workflows do that.
#
# It needs micromamba, and installs the rest. Its arguments go to `cargo clippy`, as in `--all-targets`.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh

conda_install "$tools/linters" actionlint=1.7.12 shellcheck=0.11.0
PATH=$tools/linters/bin:$PATH
actionlint
shellcheck --external-sources .ci/run scripts/*.sh scripts/launchers/*.{sh,command} tests/*.sh

targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)
use_pinned_rust "${targets[@]}"

# There is no C compiler for those systems here, so the C in blake3 and zstd is left out. The profile
# is that of scripts/wasm.sh, whose built macros can then be used again.
options=(--locked --profile wasm --features blake3/pure)
for target in "${targets[@]}"; do
  options+=(--target "$target" --config "target.$target.zstd.rustc-link-lib=[]")
done
cargo clippy "${options[@]}" "$@" -- -D warnings
