#!/bin/bash
# router.sh [NAME PASSWORD]: a house's Wi-Fi, on the second of the kernel's simulated radios. With no name there is none.
# It has a network namespace of its own, so the Pi's side reaches it only over the air.
set -euo pipefail

if [[ ! -e /run/netns/house ]]; then
    ip netns add house
    iw phy "$(cat /sys/class/net/wlan1/phy80211/name)" set netns name house
    ip -n house address add 192.168.7.1/24 dev wlan1
    printf '%s\n' 'interface wlan1' 'start 192.168.7.20' 'end 192.168.7.29' 'lease_file /run/leases' \
        'option subnet 255.255.255.0' 'option router 192.168.7.1' >/run/udhcpd.conf
    systemd-run --quiet --unit house-archive ip netns exec house busybox httpd -f -h /staged
fi

systemctl stop house-wifi house-addresses 2>/dev/null || true
(($#)) || exit 0
printf '%s\n' interface=wlan1 channel=1 hw_mode=g wpa=2 wpa_key_mgmt=WPA-PSK rsn_pairwise=CCMP \
    "ssid=$1" "wpa_passphrase=$2" >/run/hostapd.conf
systemd-run --quiet --collect --unit house-wifi ip netns exec house hostapd /run/hostapd.conf
until ip -n house link show wlan1 | grep -q 'state UP'; do sleep 0.2; done
systemd-run --quiet --collect --unit house-addresses ip netns exec house busybox udhcpd -f /run/udhcpd.conf
