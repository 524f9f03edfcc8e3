# shellcheck shell=bash
# The pinned compiler, with the standard libraries of other systems. The other scripts source this file.

rust_version=1.96.0
tools=$PWD/target/tools

fail() {
  echo "$0: $1" >&2
  exit 1
}

# Installs packages from conda-forge into the folder that comes first, unless they are there.
conda_install() {
  local prefix=$1 verb=create package missing=()
  shift
  for package; do
    compgen -G "$prefix/conda-meta/${package%%=*}-[0-9]*.json" >/dev/null || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  command -v micromamba >/dev/null || fail "micromamba is needed, to install ${missing[*]}"
  [ ! -d "$prefix/conda-meta" ] || verb=install
  micromamba "$verb" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    "${missing[@]}"
}

# Puts the pinned compiler first on the PATH, with the standard library of each target that is named.
# It comes from rustup if that can download it, and otherwise from conda-forge.
use_pinned_rust() {
  local conda_rust=$tools/rust-$rust_version target targets=() packages=()
  for target; do
    targets+=(--target "$target")
    packages+=("rust-std-$target=$rust_version")
  done
  if [ ! -d "$conda_rust" ] && rustup toolchain install "$rust_version" --no-self-update \
    --profile minimal --component clippy,rust-src "${targets[@]}"; then
    PATH=$(dirname "$(rustup which --toolchain "$rust_version" cargo)"):$PATH
    rust_origin=rustup
  else
    conda_install "$conda_rust" "rust=$rust_version" "rust-src=$rust_version" "${packages[@]}"
    PATH=$conda_rust/bin:$PATH
    rust_origin=conda-forge
  fi
  echo "Using Rust $rust_version from $rust_origin." >&2
}
