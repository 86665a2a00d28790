#!/bin/bash
# Does what the unpacked packages' own scripts would have done, and adds what Raspberry Pi OS has.

cp /usr/share/base-passwd/passwd.master /etc/passwd
cp /usr/share/base-passwd/group.master /etc/group
cp /usr/share/libc-bin/nsswitch.conf /etc
printf '/usr/lib/aarch64-linux-gnu/%s\n' blas lapack >/etc/ld.so.conf.d/blas.conf
ldconfig
pwconv
systemd-sysusers
for duty in auth account password session; do echo "$duty required pam_unix.so" >/etc/pam.d/common-$duty; done
cp /etc/pam.d/common-session{,-noninteractive}
ln -s /run /var/run.new && rm -rf /var/run && mv /var/run.new /var/run
echo 0123456789abcdef0123456789abcdef >/etc/machine-id

# As Raspberry Pi Imager leaves it: a first user who may sudo, and whose home nobody else can enter.
echo companion >/etc/hostname
echo '127.0.0.1 localhost companion' >/etc/hosts
ln -sf /usr/share/zoneinfo/America/New_York /etc/localtime
useradd --create-home --shell /bin/bash parent
chmod 0700 /home/parent
echo 'parent ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/parent
groupadd --system gpio
echo 'SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"' >/etc/udev/rules.d/99-com.rules

# There is no network. The host compiles the bytecode, far sooner than pip would here.
echo 'deb [trusted=yes] file:/staged/apt ./' >/etc/apt/sources.list
printf '[global]\nno-index = yes\nfind-links = /staged/wheels\ncompile = no\n' >/etc/pip.conf
