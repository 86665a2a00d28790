#!/bin/sh
# Double-click this on a Mac. play-on-linux.sh runs it too, once it has a window.
launcher="$(dirname "$0")/launcher.py"

if [ ! -f "$launcher" ]; then
    echo "Keep this file in the folder that it came in, with launcher.py."
    echo "Lass diese Datei in ihrem Ordner, zusammen mit launcher.py."
elif ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 6))' 2>/dev/null; then
    echo "Python is missing. Install it from https://www.python.org/downloads/ and try again."
    echo "Python fehlt. Installiere es von https://www.python.org/downloads/ und starte noch mal."
elif python3 "$launcher" "$@"; then
    exit 0
fi

printf '\nPress Enter to close. Zum Schließen die Eingabetaste drücken. '
read -r _
exit 1
