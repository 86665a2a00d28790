#!/busybox sh
# shellcheck shell=dash
# The initrd's only program: loads every driver, and hands over to systemd on the card.
/busybox mkdir -p /dev /sys /card
/busybox mount -t sysfs none /sys
/busybox mount -t devtmpfs none /dev
for driver in $(/busybox cat /drivers); do
    case $driver in
        # One webcam, and none of its tuners and outputs.
        vivid) /busybox insmod /vivid.ko node_types=0x1 num_inputs=1 input_types=0 ;;
        *) /busybox insmod "/$driver.ko" ;;
    esac
done
until [ -e /dev/mmcblk0 ]; do /busybox sleep 0.1; done
# Each byte from the emulated card is dear.
echo 16 >/sys/block/mmcblk0/queue/read_ahead_kb
# A flashed card names its root partition. Any other has no partitions.
root=/dev/mmcblk0${partition:-}
until [ -e "$root" ]; do /busybox sleep 0.1; done
/busybox mount -t ext4 -o noatime "$root" /card
exec /busybox switch_root /card /sbin/init
