#!/usr/bin/env bash
# Makes the manual's pictures from the screens that the browser tests go through.
#
# It needs what those tests need, and ImageMagick. Name a folder of screens from an earlier run with
# WARLOG_SCREENSHOTS to use those instead.
set -euo pipefail
cd "$(dirname "$0")/.."

screens=${1:-target/screens}
[ $# = 1 ] || WARLOG_SCREENSHOTS=$screens cargo test --locked --test browser
mkdir -p docs/pictures

# Takes the picture's name, a size, and screens. It puts the top of each screen side by side, in a frame.
# A screen that is written as NAME+DOWN starts that many pixels further down.
picture() {
  local name=$1 size=$2 parts=() screen down
  shift 2
  for screen; do
    down=0
    [[ $screen != *+* ]] || down=${screen#*+}
    parts+=('(' "$screens/${screen%+*}-light.png" -resize "${size%x*}x" -crop "$size+0+$down" +repage
      -bordercolor gray60 -border 2 -bordercolor white -border 12 ')')
  done
  convert "${parts[@]}" +append -strip +dither -colors 128 "docs/pictures/$name.png"
}

phone=432x830
laptop=1200x760
picture phones $phone conquest-move+1060 room-confirm room-standings
picture player-in-a-room $phone room-who room-table room-confirm
picture player-at-a-distance $phone invited unsent
picture tournament-room $laptop room-joins
picture tournament-round $laptop room-slips
picture campaign-of-your-own $phone templates editor-map custom-report
picture campaign-invitation $phone invite accept
picture audit $phone audited
picture replay $phone history history+820
