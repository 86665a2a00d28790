#!/bin/bash
# Installed as /usr/local/bin/pi-companion. Under sudo, a command runs as the service's user, on its data.
set -euo pipefail

program=/opt/pi-companion/current/bin/pi-companion

if [[ $(id -u) != 0 ]]; then
    case ${1:-} in
        # These mean nothing except on the service's data. The shell leaves the ~ in --from=~/folder alone.
        doctor | voice) exec sudo "$0" "${@/=\~\//"=${HOME:-}/"}" ;;
        *) exec "$program" "$@" ;;
    esac
fi

export PI_COMPANION_HOME=/var/lib/pi-companion HOME=/var/lib/pi-companion
as_the_service=(setpriv --reuid pi-companion --init-groups)

if [[ ${1:-} == doctor ]]; then
    cd /
    # Only one program can hold the camera, the pins and the speaker.
    if [[ ! " $* " =~ \ (--code|--help|-h)\  && $(systemctl is-active pi-companion) == activ* ]]; then
        echo "Pausing the companion. It will offer to carry on afterwards." >&2
        trap 'systemctl start --no-block pi-companion' EXIT
        systemctl stop pi-companion
    fi
    # With no more rights than the service has, or it would miss the service's faults.
    "${as_the_service[@]}" --regid pi-companion "$program" "$@"
    exit
fi

# The service's user can't enter anybody's home folder, so the command keeps root's right to the files that
# it is given. `play` serves the network, and may only read. What is written stays open to the caller's group.
[[ ${1:-} == play ]] && right=dac_read_search || right=dac_override
umask 002
exec "${as_the_service[@]}" --regid "${SUDO_GID:-0}" --securebits +no_setuid_fixup \
    --inh-caps "+$right" --ambient-caps "+$right" "$program" "$@"
