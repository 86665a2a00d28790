#!/bin/bash
# Installs, upgrades or removes pi-companion on a Raspberry Pi. Sourcing it only defines the steps.
set -euo pipefail

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
NAME=pi-companion
GROUPS_NEEDED=(gpio video render audio)
DEBIAN_PACKAGES=(python3-venv python3-numpy python3-opencv libportaudio2 alsa-utils espeak-ng polkitd avahi-daemon)
PI_PACKAGES=(python3-picamera2 python3-lgpio)

# Every path is under the given folder, which only the tests set.
locate() {
    ROOT=$1
    PYTHON=$ROOT/usr/bin/python3
    PROGRAMS=$ROOT/opt/$NAME
    DATA=$ROOT/var/lib/$NAME
    LAUNCHER=$ROOT/usr/local/bin/$NAME
    UNIT=$ROOT/etc/systemd/system/$NAME.service
    CAMERA_CHOICE=$UNIT.d/camera.conf
    STREAM_ADDRESS=$DATA/stream.txt
    PERMISSIONS=$ROOT/etc/polkit-1/rules.d/50-$NAME.rules
}
locate ""

usage() {
    cat <<EOF
Usage: sudo $0 [--camera SOURCE] [--voice-from FOLDER]
       sudo $0 --uninstall [--purge]

Installs pi-companion from this checkout and starts it. Run it again to upgrade.

  --camera SOURCE      phone, a webcam's path in /dev, or stream, which asks for
                       the stream's address; auto goes back to the Pi's own camera
  --voice-from FOLDER  copy the voice from here instead of downloading it
  --uninstall          remove the program, and keep the family's games, boards and recordings
  --purge              with --uninstall: delete those too
EOF
}

announce() { printf '\n== %s\n' "$*"; }

refuse() {
    echo "install.sh: $*" >&2
    exit 2
}

require_root() {
    [[ $(id -u) == 0 ]] || refuse "Run this with sudo."
}

require_a_pi() {
    grep -qsa '^Raspberry Pi' "$ROOT/proc/device-tree/model" ||
        refuse "This is not a Raspberry Pi. On another computer, run: make play"
    [[ $(dpkg --print-architecture) == arm64 ]] ||
        refuse "The voice needs the 64-bit Raspberry Pi OS, and this one is 32-bit."
    grep -qsE '^VERSION_CODENAME="?(bookworm|trixie)' "$ROOT/etc/os-release" ||
        refuse "This needs Raspberry Pi OS Bookworm or Trixie."
}

install_packages() {
    announce "Installing the system's packages"
    apt-get update
    # A new Pi may still be busy with its own updates.
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "$@"
}

make_user() {
    local group
    id "$NAME" &>/dev/null ||
        useradd --system --user-group --home-dir "$DATA" --no-create-home --shell /usr/sbin/nologin "$NAME"
    for group in "${GROUPS_NEEDED[@]}"; do
        groupadd --system --force "$group"
        usermod --append --groups "$group" "$NAME"
    done
    install -d -m 0700 "$DATA"
    chown -R "$NAME:" "$DATA"
}

# Builds beside the release that is running, so that a failed upgrade leaves that one as it was.
build_release() {
    local project=$1
    announce "Installing pi-companion"
    mkdir -p "$PROGRAMS"
    RELEASE=$(mktemp -d "$PROGRAMS/release-XXXXXX")
    trap 'rm -rf "$RELEASE"; echo "The install failed. Any earlier release is untouched." >&2' EXIT
    chmod 0755 "$RELEASE"
    "$PYTHON" -m venv --system-site-packages "$RELEASE"
    "$RELEASE/bin/python" -s "$HERE/apt_modules.py" pin
    "$RELEASE/bin/python" -s -m pip install --no-cache-dir --prefer-binary \
        --constraint "$RELEASE/constraints.txt" "$project"
    "$RELEASE/bin/python" -s "$HERE/apt_modules.py" check
    "$RELEASE/bin/$NAME" play --help >/dev/null
    trap - EXIT
}

# After a pulled plug the file is the old one or the new, and never empty.
put() {
    local mode=$1 source=$2 file=$3
    install -D -m "$mode" "$source" "$file.new"
    sync "$file.new"
    mv -T "$file.new" "$file"
}

# The one before, and any that a pulled plug left half built.
remove_other_releases() {
    local release
    sync
    for release in "$PROGRAMS"/release-*; do
        [[ $release -ef $PROGRAMS/current ]] || rm -rf "$release"
    done
}

switch_to_release() {
    [[ ! -e $UNIT ]] || systemctl stop "$NAME"
    sync
    ln -sfn "$(basename "$RELEASE")" "$PROGRAMS/next"
    mv -T "$PROGRAMS/next" "$PROGRAMS/current"
    put 0755 "$HERE/launcher.sh" "$LAUNCHER"
    put 0644 "$HERE/50-$NAME.rules" "$PERMISSIONS"
    put 0644 "$HERE/$NAME.service" "$UNIT"
    systemctl enable "$NAME"
    remove_other_releases
}

# Typed here, its password is in neither the shell's history nor the list of processes.
ask_for_the_stream() {
    local address
    read -rsp "The stream's address, with its password (it is not shown): " address || true
    echo >&2
    [[ $address =~ ^(https?|rtsps?)://. ]] ||
        refuse "A stream's address begins with http://, https://, rtsp:// or rtsps://."
    printf '%s' "$address"
}

# Earlier releases put a stream's address, password and all, on the service's command line.
stream_on_the_command_line() {
    [[ ! -e $CAMERA_CHOICE ]] ||
        sed -nE 's/%%/%/g; s/\$\$/$/g; s#^ExecStart=.* play --camera ((https?|rtsps?)://[^ ]+)$#\1#p' "$CAMERA_CHOICE"
}

# An upgrade that names no camera keeps the choice.
choose_camera() {
    local source=${1:-$(stream_on_the_command_line)}
    [[ $source ]] || return 0
    rm -f "$CAMERA_CHOICE" "$STREAM_ADDRESS"
    [[ $source != auto ]] || return 0
    if [[ $source == *://* ]]; then
        printf '%s\n' "$source" | install -m 0600 /dev/stdin "$STREAM_ADDRESS"
        chown --no-dereference "$NAME:" "$STREAM_ADDRESS"
        source=stream
    fi
    source=${source//%/%%}
    printf '[Service]\nExecStart=\nExecStart=%s play --camera %s\n' "/opt/$NAME/current/bin/$NAME" "${source//\$/\$\$}" |
        put 0600 /dev/stdin "$CAMERA_CHOICE"
}

# A voice that can't be had is no reason to stop: espeak-ng speaks meanwhile.
prepare_voice() {
    announce "Preparing the voice"
    trap : INT # Ctrl-C ends the rendering and not the install.
    (cd / && "$LAUNCHER" voice "$@") ||
        echo "The voice is not finished, but the companion can speak. To finish it, run: $NAME voice" >&2
    trap - INT
}

start_service() {
    announce "Starting the companion"
    sync
    systemctl daemon-reload
    systemctl restart "$NAME" || refuse "The companion did not start. See: journalctl -u $NAME"
    echo "It is running, and will start whenever the Pi does. To test each part, run: $NAME doctor"
}

uninstall() {
    local purge=$1
    if [[ -e $UNIT ]]; then
        systemctl stop "$NAME"
        systemctl disable "$NAME"
    fi
    rm -rf "$UNIT" "$UNIT.d" "$PERMISSIONS" "$LAUNCHER" "$PROGRAMS"
    systemctl daemon-reload
    if [[ $purge ]]; then
        rm -rf "$DATA"
        if id "$NAME" &>/dev/null; then userdel "$NAME"; fi
        echo "pi-companion and the family's data have been removed."
    else
        echo "pi-companion has been removed. The family's data is still in $DATA."
    fi
}

main() {
    local camera="" voice_folder="" uninstalling="" purge=""
    while (($#)); do
        case $1 in
            --voice-from)
                [[ -d ${2:-} ]] || refuse "--voice-from needs a folder, and '${2:-}' is not one."
                voice_folder=$(realpath -- "$2")
                shift
                ;;
            --camera)
                [[ ${2:-} =~ ^(phone|auto|stream|(/dev/|https?://|rtsps?://)[^[:space:]\"\'\\]+)$ ]] ||
                    refuse "--camera takes phone, auto, stream, a webcam's path in /dev or a stream's URL, with no spaces or quotes."
                camera=$2
                shift
                ;;
            --uninstall) uninstalling=yes ;;
            --purge) purge=yes ;;
            --help | -h) usage && return ;;
            *) refuse "There is no option $1 (see --help)." ;;
        esac
        shift
    done
    [[ $uninstalling || ! $purge ]] || refuse "--purge goes with --uninstall."
    require_root
    umask 022
    if [[ $uninstalling ]]; then
        uninstall "$purge"
        return
    fi
    require_a_pi
    [[ $camera != stream ]] || camera=$(ask_for_the_stream)
    install_packages "${DEBIAN_PACKAGES[@]}" "${PI_PACKAGES[@]}"
    make_user
    build_release "$(dirname "$HERE")"
    switch_to_release
    choose_camera "$camera"
    prepare_voice ${voice_folder:+--from "$voice_folder"}
    start_service
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then main "$@"; fi
