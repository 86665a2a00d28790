#!/bin/sh
# Double-click this on Linux, or choose "Run as a Program".
play="$(dirname "$0")/play-on-mac.command"

# A file manager gives it no window, and without one nobody could read it or stop it.
if [ ! -t 2 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for terminal in "x-terminal-emulator -e" "ptyxis --" "gnome-terminal --" "kgx --" "konsole -e" \
        "xfce4-terminal -x" "xterm -e"; do
        # shellcheck disable=SC2086
        command -v "${terminal% *}" >/dev/null && exec $terminal sh "$play" "$@"
    done
fi
exec sh "$play" "$@"
