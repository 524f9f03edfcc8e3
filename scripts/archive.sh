#!/usr/bin/env bash
# Packs a built program for download, with its launcher and the manual, and prints the archive's path.
#
#   scripts/archive.sh windows|macos|linux PROGRAM
set -euo pipefail

system=$1
program=$(cd "$(dirname "$2")" && pwd)/$(basename "$2")
cd "$(dirname "$0")/.."
case $system in
windows) launcher=cmd ;;
macos) launcher='command' ;;
linux) launcher='sh' ;;
*) echo "$0: say windows, macos or linux" >&2 && exit 2 ;;
esac

name=warlog-$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)-$system
folder=target/archives/$name
rm -rf "$folder" "$folder".*
mkdir -p "$folder"
cp -R "$program" "scripts/launchers/Open warlog.$launcher" "scripts/launchers/Read me.txt" \
  README.md CHANGELOG.md LICENSE-* docs schema fixtures "$folder"
rm -r "$folder"/fixtures/verdicts

cd target/archives
# A zip file would lose the mark that makes a file executable, and Windows opens zip files best.
if [ "$system" = windows ]; then
  if command -v zip >/dev/null; then zip -qr "$name.zip" "$name"; else 7z a "$name.zip" "$name" >/dev/null; fi
  echo "$folder.zip"
else
  tar -czf "$name.tar.gz" "$name"
  echo "$folder.tar.gz"
fi
