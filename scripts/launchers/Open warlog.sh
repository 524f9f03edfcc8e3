#!/bin/sh
cd "$(dirname "$0")" || exit
# A file manager may run this with no window, and warlog could then not be stopped.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && command -v x-terminal-emulator >/dev/null; then
  exec x-terminal-emulator -e ./warlog serve --open
fi
exec ./warlog serve --open
