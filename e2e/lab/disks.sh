# shellcheck shell=bash
# Disks are sparse files on loop devices. A node's /dev holds only the ones plugged into it.

make_devices() {
  local name minor
  for name in null zero full random urandom tty fuse kmsg loop-control fd stdin stdout stderr; do
    if [ -e "/dev/$name" ]; then cp -a "/dev/$name" "$1/dev/"; fi
  done
  ln -s pts/ptmx "$1/dev/ptmx"
  # ceph-volume insists on a udev record for everything in /sys/block, now or later.
  for minor in $(cat /sys/block/*/dev) 7:{0..255}; do plain_record >"$1/run/udev/data/b$minor"; done
}

plain_record() { printf 'I:1\nE:DEVTYPE=disk\n'; }

disk() {
  (($# >= 4)) || die "usage: lab disk add|remove|swap OWNER NODE NAME ..."
  check_name "$2"; check_node "$3"; check_name "$4"
  case $1 in
    add) add_disk "${@:2}" ;;
    remove) unplug_disk "${@:2}" ;;
    swap) check_name "${5:-}"; swap_disks "${@:2}" ;;
    *) die "unknown disk command: $1" ;;
  esac
}

disk_file() { echo "$LAB/owners/$1/$2.$3.img"; }
device_of() { losetup -n -O NAME -j "$(disk_file "$@")"; }

# add_disk OWNER NODE NAME SIZE [DEVICE]
add_disk() {
  local file device number id=disk/by-id/lab-$1-$3
  file=$(disk_file "$@")
  if [ -L "$RAM/$2/dev/$id" ]; then device_of "$@"; return; fi
  mkdir -p "${file%/*}"
  [ -e "$file" ] || truncate -s "${4:-12G}" "$file"
  device=$(losetup --show "${5:--f}" "$file")
  number=$(<"/sys/block/${device##*/}/dev")
  { plain_record; printf 'S:%s\nE:ID_SERIAL=%s\n' "$id" "${id##*/}"; } >"$RAM/$2/run/udev/data/b$number"
  rm -f "$RAM/$2$device"
  mknod -m 660 "$RAM/$2$device" b "${number%:*}" "${number#*:}"
  ln -s "../..${device#/dev}" "$RAM/$2/dev/$id"
  echo "$device"
}

# unplug_disk OWNER NODE NAME. The kernel lets go of the device when its last user does.
unplug_disk() {
  local device
  rm -f "$RAM/$2/dev/disk/by-id/lab-$1-$3"
  for device in $(device_of "$@"); do
    rm -f "$RAM/$2$device"
    plain_record >"$RAM/$2/run/udev/data/b$(<"/sys/block/${device##*/}/dev")"
    losetup -d "$device" || idle "$@"
  done
}

idle() { [ -z "$(device_of "$@")" ]; }

swap_disks() {
  local first second name
  first=$(device_of "$1" "$2" "$3") second=$(device_of "$1" "$2" "$4")
  [[ $first && $second ]] || die "$2 does not have both $3 and $4"
  for name in "$3" "$4"; do
    unplug_disk "$1" "$2" "$name"
    retry 30 "the last user of $name to close it" idle "$1" "$2" "$name"
  done
  add_disk "$1" "$2" "$3" "" "$second"
  add_disk "$1" "$2" "$4" "" "$first"
}

remove_disks() {
  local file node name
  for file in "$LAB/owners/$1"/*.img; do
    IFS=. read -r node name _ <<<"${file##*/}"
    locked "$LAB/disks.lock" unplug_disk "$1" "$node" "$name"
  done
}

# detach_all_disks finds the lab's devices by their files, and the kubelets' by the nodes' /dev.
detach_all_disks() {
  local device file
  while read -r device file; do
    if [[ $file = "$LAB"/* ]] || { [[ $file = */volumeDevices/* ]] && compgen -G "$RAM/n?$device" >/dev/null; }; then
      losetup -d "$device" || say "$device was already detached"
    fi
  done <<<"$(losetup -n -O NAME,BACK-FILE)"
}
