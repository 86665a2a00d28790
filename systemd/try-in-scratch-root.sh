#!/bin/bash
# Runs the installer's real steps in a new Debian 12 root: install, play, upgrade, uninstall.
#
#   sudo systemd/try-in-scratch-root.sh [DEBIAN_MIRROR]
#
# It needs debootstrap, git, a network and about 2 GB. It leaves out what only a Pi has: the check of the
# board, picamera2 and lgpio, and a running systemd. Nothing outside the scratch root is changed.
set -euo pipefail

inside() {
    # shellcheck source=systemd/install.sh
    source /checkout/systemd/install.sh

    install_packages "${DEBIAN_PACKAGES[@]}" systemd
    make_user
    build_release /checkout
    switch_to_release
    "$LAUNCHER" voice --fetch-only

    announce "Checking the install"
    systemd-analyze verify --recursive-errors=no "$UNIT"
    systemctl is-enabled "$NAME"
    "$PROGRAMS/current/bin/python" -c '
import cv2, numpy
for module in cv2, numpy:
    print(module.__name__, module.__version__, module.__file__)
    assert module.__file__.startswith("/usr/lib/")'
    "$LAUNCHER" doctor --json >/tmp/doctor || true # There is no camera, panel or speaker.
    cat /tmp/doctor
    [[ $(grep -cE '"part": "(voice|storage)", "ok": true' /tmp/doctor) == 2 ]]
    "$LAUNCHER" demo | tail -n 3

    announce "Upgrading"
    local first=$RELEASE before
    before=$(data_digest)
    make_user
    build_release /checkout
    switch_to_release
    [[ ! -e $first && $(data_digest) == "$before" ]]
    "$LAUNCHER" play --help >/dev/null

    announce "Uninstalling"
    uninstall ""
    [[ ! -e $PROGRAMS && ! -e $UNIT && $(data_digest) == "$before" ]]
    uninstall purge
    [[ ! -e $DATA && ! $(getent passwd "$NAME") ]]
    announce "Every step passed"
}

data_digest() { find "$DATA" -type f -exec sha256sum {} + | sort; }

outside() {
    local checkout file
    checkout=$(cd "$(dirname "$0")/.." && pwd)
    scratch=$(mktemp -d)
    trap 'rm -rf --one-file-system "$scratch"' EXIT
    chmod 0755 "$scratch"
    debootstrap --variant=minbase --include=ca-certificates bookworm "$scratch" "$@"
    mkdir "$scratch/checkout"
    git -C "$checkout" archive HEAD | tar -x -C "$scratch/checkout"
    # The same way to the network as this computer has.
    for file in /etc/hosts /etc/resolv.conf /etc/pip.conf /usr/local/share/ca-certificates; do
        [[ ! -e $file ]] || cp -RL --parents "$file" "$scratch"
    done
    chroot "$scratch" update-ca-certificates
    # No package may start a daemon.
    printf '#!/bin/sh\nexit 101\n' | install -m 0755 /dev/stdin "$scratch/usr/sbin/policy-rc.d"
    unshare --mount --pid --fork --mount-proc="$scratch/proc" chroot "$scratch" \
        env PATH=/usr/sbin:/usr/bin:/sbin:/bin SYSTEMD_OFFLINE=1 LC_ALL=C.UTF-8 \
        /checkout/systemd/try-in-scratch-root.sh --inside
}

if [[ ${1:-} == --inside ]]; then inside; else outside "$@"; fi
