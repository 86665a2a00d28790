#!/bin/sh
# `make test-windows`: set up as a double click does, on Windows' Python under Wine, and run the tests that
# tests/laptops.txt names. Arguments go to pytest in their place.
set -eu
cd "$(dirname "$0")/.."
kept=$PWD/.venv-wine

if ! command -v wine >/dev/null || ! command -v x86_64-w64-mingw32-ld >/dev/null; then
    apt-get update --quiet=2 &&
        apt-get install --quiet=2 --no-install-recommends wine wine64 binutils-mingw-w64-x86-64 >/dev/null
fi
command -v micromamba >/dev/null || { echo "Install micromamba, which fetches Windows' Python." >&2; exit 2; }

export LANG=C.UTF-8 WINEDEBUG=-all WINEPREFIX="$kept" WINEPATH='C:\python;C:\python\Library\bin'
# No debugger, .NET or browser. NumPy needs the real C library, which comes with Python.
export WINEDLLOVERRIDES='winedbg.exe=;mscoree=;mshtml=;ucrtbase=n,b'
unset PYTHONPATH

if [ ! -e "$kept/ready" ]; then
    rm -rf "$kept"
    wine winecfg -v win10
    # Wine 8 lacks calls that 3.12 and later make.
    micromamba create --quiet --yes --prefix "$kept/drive_c/python" --platform win-64 --channel conda-forge python=3.11
    # It also lacks the source of random numbers that Rust's libraries use. This leads them to an older one.
    printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$kept/random.def"
    x86_64-w64-mingw32-ld --shared --entry 0 -o "$kept/drive_c/windows/system32/bcryptprimitives.dll" "$kept/random.def"
    touch "$kept/ready"
fi

# A folder with an awkward name, as a family's has.
copy="$kept/drive_c/Zoë's Spiele"
mkdir -p "$copy"
find "$copy" -mindepth 1 -maxdepth 1 ! -name .venv -exec rm -rf {} +
git ls-files --cached --others --exclude-standard -z | tar --create --null --files-from - | tar --extract --directory "$copy"
cd "$copy"

# Windows' Python needs its three streams to be pipes, which they are not under every make.
windows() {
    { : | wine "$@" 2>&1 && echo 0 >"$kept/status" || echo 1 >"$kept/status"; } | cat
    return "$(cat "$kept/status")"
}
windows cmd /c play-on-windows.bat --set-up-only
windows .venv/Scripts/python.exe -m pip install --quiet --constraint constraints.txt hypothesis playwright pytest
[ $# -gt 0 ] || set -- @tests/laptops.txt
windows .venv/Scripts/python.exe -m pytest "$@"
