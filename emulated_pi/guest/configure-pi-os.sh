#!/bin/bash
# After configure.sh: what Raspberry Pi OS Trixie has before its first boot, going by pi-gen's recipe.

ln -s mawk /usr/bin/awk
ln -s nc.openbsd /usr/bin/nc
ln -s which.debianutils /usr/bin/which
cat /usr/share/ca-certificates/mozilla/*.crt >/etc/ssl/certs/ca-certificates.crt
groupadd --system --force netdev
userdel --remove parent
rm /etc/sudoers.d/parent
echo raspberrypi >/etc/hostname
echo '127.0.0.1 localhost' >/etc/hosts
mkdir -p /boot/firmware
printf '%s\n' '/dev/mmcblk0p1 /boot/firmware vfat defaults 0 0' '/dev/mmcblk0p2 / ext4 defaults,noatime 0 0' >/etc/fstab

# cloud-init reads the boot partition, and nothing else. No locale is generated, as that is slow.
cat >/etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg <<EOF
datasource_list: [NoCloud, None]
datasource:
  NoCloud:
    seedfrom: file:///boot/firmware
locale: false
system_info:
  network:
    renderers: [netplan]
    activators: [netplan]
EOF
mkdir -p /etc/systemd/system/cloud-init-main.service.d /usr/lib/netplan
printf '[Unit]\nRequiresMountsFor=/boot/firmware\n' >/etc/systemd/system/cloud-init-main.service.d/boot.conf
printf 'network:\n  version: 2\n  renderer: NetworkManager\n' | install -m 0600 /dev/stdin /usr/lib/netplan/00-network-manager-all.yaml
systemctl enable NetworkManager wpa_supplicant cloud-{init-main,init-local,init-network,config,final}

# apt's archive is beyond the Wi-Fi: see router.sh.
rm -f /etc/apt/sources.list.d/*
echo 'deb [trusted=yes] http://192.168.7.1/apt ./' >/etc/apt/sources.list
