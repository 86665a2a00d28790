#!/bin/bash
# Installs or upgrades pi-companion from the boot partition, where `pi-companion card` has put this script.
# It runs at every start, and does nothing once that preparation has been installed. Until then a pulled
# plug only means that it begins again. Sourcing it only defines the steps.
set -euo pipefail

ON_THE_CARD=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
NOTE=$ON_THE_CARD/../PI-COMPANION.txt
LOG=$ON_THE_CARD/log.txt
CHECKSUMS=$ON_THE_CARD/checksums.txt
TRIES=3
SECONDS_BETWEEN_TRIES=30
MEGABYTES_TO_INSTALL=3000
MEGABYTES_TO_UPGRADE=1000

# The boot partition has no journal, so it is written seldom, and synced at once.
leave_note() {
    local name=$1 address=${2:-}
    { cat "$ON_THE_CARD/$name.txt" && printf '%s' "$address"; } >"$NOTE"
    tail -n 300 "$WORK_LOG" >"$LOG"
    sync "$NOTE" "$LOG"
}

# Through a USB speaker, or else the last card that isn't HDMI. A companion that is running has the speaker.
say() {
    local cards card
    ! systemctl is-active --quiet "$NAME" || return 0
    cards=$(aplay -l 2>/dev/null | grep '^card' | grep -viE 'hdmi|vc4') || return 0
    card=$(grep -i usb <<<"$cards" || echo "$cards")
    timeout 30 aplay -q -D "plughw:$(tail -n 1 <<<"$card" | sed -E 's/^card ([0-9]+).*/\1/')" "$ON_THE_CARD/$1.wav" || true
}

give_up() {
    leave_note "$1"
    say failed
    exit 1
}

is_an_upgrade() { [[ -e $DATA/games.sqlite ]]; }

has_room() {
    local needed=$MEGABYTES_TO_INSTALL
    [[ ! -e $PROGRAMS ]] || needed=$MEGABYTES_TO_UPGRADE
    (($(df --output=avail --block-size=1M "$ROOT/" | tail -n 1) >= needed))
}

# Imager's own first steps use apt too, and grow the root partition. They may never end if it was given no user.
wait_for_cloud_init() {
    for _ in {1..60}; do
        [[ ! -e $ROOT/run/cloud-init/result.json ]] || break
        sleep 5
    done
    sync
}

# This also waits for the clock to be set, without which apt trusts nothing.
wait_for_the_network() {
    local misses=0 note=no-network
    ! is_an_upgrade || note=no-network-to-upgrade
    until apt-get update --error-on=any >"$WORK_LOG.apt" 2>&1; do
        if ((++misses == 2)); then
            cat "$WORK_LOG.apt" >>"$WORK_LOG"
            leave_note "$note"
            say no-network
        fi
        sleep "$SECONDS_BETWEEN_TRIES"
    done
    ((misses < 2)) || leave_note working
}

mend_what_was_cut_short() {
    DEBIAN_FRONTEND=noninteractive dpkg --configure --pending || true # apt mends what is only half unpacked.
    DEBIAN_FRONTEND=noninteractive apt-get install --fix-broken --yes --no-remove -o DPkg::Lock::Timeout=300
}

install_from_the_card() {
    require_a_pi
    mend_what_was_cut_short
    install_packages "${DEBIAN_PACKAGES[@]}" "${PI_PACKAGES[@]}"
    make_user
    build_release "$ON_THE_CARD"/pi_companion-*.whl
    [[ ! -e $UNIT ]] || systemctl stop "$NAME"
    PI_COMPANION_HOME=$DATA setpriv --reuid "$NAME" --regid "$NAME" --init-groups \
        "$RELEASE/bin/python" -m pi_companion.cli.card_order "$ON_THE_CARD/order.json"
    choose_camera ""
    switch_to_release
    # The companion renders its sentences during play, so that it is ready an hour sooner.
    prepare_voice --fetch-only
    start_service
}

try_to_install() {
    local status
    set +e # Inside an `if`, a step that failed would not stop the rest.
    (set -e && install_from_the_card) >>"$WORK_LOG" 2>&1
    status=$?
    set -e
    ((status != 0)) || finish
    [[ ! -e $UNIT ]] || systemctl start --no-block "$NAME"
}

finish() {
    local address
    put 0644 "$CHECKSUMS" "$INSTALLED"
    address=$(hostname -I) || true
    leave_note ready "${address:+http://${address%% *}:8080}"
    exit 0
}

# Every path is under the given folder, which only the tests set.
run_from_the_card() {
    local root=$1 try
    INSTALLED=$root/var/lib/misc/pi-companion-card WORK_LOG=$root/var/log/pi-companion-card.log
    ! cmp -s "$CHECKSUMS" "$INSTALLED" || return 0
    export LC_ALL=C.UTF-8
    umask 022
    date >"$WORK_LOG"
    if ! (cd "$ON_THE_CARD" && sha256sum --check --quiet --strict "$CHECKSUMS") >>"$WORK_LOG" 2>&1; then
        NAME=pi-companion give_up damaged
    fi
    # shellcheck source=systemd/install.sh
    source "$ON_THE_CARD/install.sh"
    locate "$root"
    leave_note working
    wait_for_cloud_init
    remove_other_releases
    has_room || give_up no-room
    say working
    for ((try = 1; try <= TRIES; try++)); do
        wait_for_the_network
        try_to_install
        sleep "$SECONDS_BETWEEN_TRIES"
    done
    give_up failed
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then run_from_the_card ""; fi
