#!/bin/bash
# enter.sh QEMU ROOT STAGED COMMAND...: runs a command in an arm64 root. It must be started in new namespaces
# (see arm_root.py), so that the mounts and the binfmt entry end with it.
set -euo pipefail
qemu=$1 root=$2 staged=$3
shift 3

mount -t tmpfs none "$root/run"
mkdir "$root/run/"{binfmt,proc}
mount -t binfmt_misc none "$root/run/binfmt"
arm64_elf='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'
mask='\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff'
[[ $(uname -m) == aarch64 ]] || echo ":arm64:M::$arm64_elf:$mask:$qemu:FC" >"$root/run/binfmt/register"

# /proc is the real one but for the board's name, which the installer asks for.
mount -t proc none "$root/run/proc"
mount -t tmpfs -o mode=0755 none "$root/proc"
for entry in self mounts cpuinfo meminfo stat filesystems sys; do ln -s "/run/proc/$entry" "$root/proc"; done
mkdir "$root/proc/device-tree"
printf 'Raspberry Pi 3 Model B\0' >"$root/proc/device-tree/model"
mount -t sysfs -o ro none "$root/sys"

mount -t tmpfs -o mode=0755 none "$root/dev"
for device in null zero random urandom; do
    touch "$root/dev/$device"
    mount --bind "/dev/$device" "$root/dev/$device"
done
ln -s /proc/self/fd "$root/dev/fd"
ln -s fd/0 "$root/dev/stdin"
mkdir -m 1777 "$root/dev/shm"
mount --bind -o ro "$staged" "$root/staged"
hostname companion

# A Pi 3's processor is also the quickest to emulate.
exec env -i --default-signal=INT PATH=/usr/local/bin:/usr/sbin:/usr/bin LC_ALL=C.UTF-8 SYSTEMD_OFFLINE=1 QEMU_CPU=cortex-a53 \
    chroot "$root" "$@"
