#!/usr/bin/env bash
# Builds warlog for Windows on Linux, and runs it under Wine. It takes the arguments of cargo:
#
#   scripts/wine.sh run -- demo demo
#   scripts/wine.sh test --test process faults
#
# It needs rustup, and Debian's wine, wine64 and gcc-mingw-w64-x86-64.
set -euo pipefail
cd "$(dirname "$0")/.."

target=x86_64-pc-windows-gnu
export WINEPREFIX=$PWD/target/tools/wine WINEDEBUG=-all
# Wine 8 sometimes fails to start a program, and does so less often with one test at a time.
export RUST_TEST_THREADS=1
type wine x86_64-w64-mingw32-gcc >/dev/null

set_up_wine() {
  mkdir -p "$WINEPREFIX"
  wine wineboot --init
  # The tests name files by paths without a drive, so their scratch folders must be on the same one.
  for name in TMP TEMP; do
    wine reg add 'HKCU\Environment' /v "$name" /d 'Z:\tmp' /f
  done
  # Wine before version 8.13 lacks the function from which Rust takes its randomness.
  local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [ -e "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
END
  wineserver --wait
}

rustup target add "$target"
[ -d "$WINEPREFIX" ] || set_up_wine
CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine cargo "$1" --locked --target "$target" "${@:2}"
