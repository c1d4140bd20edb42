# shellcheck shell=bash
# An optional node under QEMU's emulation, for what needs a kernel: device-mapper, udev, rbd and CephFS.
# Its disks are files, and its only network is a tap on the hub's bridge.

GUEST=g1 GUEST_STATE=$LAB/g1

guest() {
  case ${1:-} in
    up) check_name "${2:-}"; guest_up "$2" ;;
    down) if [ $# = 1 ] || has_guest "$2"; then guest_down; fi ;;
    on | off | plug | unplug) "guest_$1" "${@:2}" ;;
    run) in_guest "${@:2}" ;;
    *) die "usage: lab guest up OWNER | down | on | off | run COMMAND | plug KIND NAME FILE | unplug NAME" ;;
  esac
}

has_guest() { [ "$(cat "$GUEST_STATE/owner" 2>/dev/null)" = "$1" ]; }

# guest_up starts from a fresh copy of the disk, and does not wait for the node to be Ready.
guest_up() {
  [ -e "$GUEST_IMAGE/recipe" ] || die "the guest's disk is not built: run CORVID_LAB_GUEST=yes make lab-up"
  guest_down
  mkdir -p "$GUEST_STATE"
  echo "$1" >"$GUEST_STATE/owner"
  qemu-img create -q -f qcow2 -F raw -b "$GUEST_IMAGE/disk.img" "$GUEST_STATE/root.qcow2"
  ip -n "$HUB" -batch - <<E
tuntap add $GUEST mode tap
link set $GUEST master br0 up
E
  guest_on
}

guest_on() {
  local options='root=/dev/vda rootfstype=ext4 rw init=/init console=ttyS0 quiet panic=-1 net.ifnames=0 mitigations=off cryptomgr.notests'
  if alive "$GUEST"; then return; fi
  # With a CPU that has AES-NI but no PCLMULQDQ, Ceph's secure mode panics the kernel. norandmaps lets QEMU reuse translated code.
  spawn "$GUEST" nsenter --net="/run/netns/$HUB" qemu-system-x86_64 -accel tcg -cpu Westmere -smp 1 -m 6G \
    -nodefaults -display none -no-reboot -serial "file:$LAB/log/$GUEST-console.log" -qmp "unix:$GUEST_STATE/qmp,server,nowait" \
    -kernel "$GUEST_IMAGE/root/boot/vmlinuz" -initrd "$GUEST_IMAGE/root/boot/initrd" \
    -append "$options norandmaps node=$GUEST address=$GUEST_ADDRESS gateway=10.77.0.1 pods=$GUEST_PODS" \
    -drive "file=$GUEST_STATE/root.qcow2,if=virtio,cache=unsafe" -device virtio-scsi-pci,id=hba -device virtio-rng-pci \
    -netdev "tap,id=net,ifname=$GUEST,script=no,downscript=no" -device virtio-net-pci,netdev=net,romfile=,mac=52:54:00:77:00:21
  retry 300 "the guest to boot (log: $LAB/log/$GUEST-console.log)" in_guest true </dev/null
  # kube-proxy exits if it starts before anything has loaded this module.
  in_guest modprobe nf_conntrack </dev/null
  in_guest sh -c 'cat >/run/kubeconfig.part && mv /run/kubeconfig.part /run/kubeconfig' <"$LAB/admin.conf"
}

guest_off() {
  halt "$GUEST"
  ssh -F none -o ControlPath="$GUEST_STATE/ssh" -O exit guest 2>/dev/null || true
}

guest_down() {
  guest_off
  if [ ! -d "$GUEST_STATE" ]; then return; fi
  ip -n "$HUB" link delete "$GUEST" 2>/dev/null || true
  kc delete node "$GUEST" --ignore-not-found >/dev/null
  rm -rf "$GUEST_STATE"
}

in_guest() {
  alive "$GUEST" || die "the guest is not running"
  in_net "$HUB" ssh -F none -i "$GUEST_IMAGE/key" -o BatchMode=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null \
    -o LogLevel=error -o ConnectTimeout=20 -o ControlMaster=auto -o ControlPath="$GUEST_STATE/ssh" -o ControlPersist=120 \
    "root@$GUEST_ADDRESS" "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin; ${*@Q}" 9>&-
}

# load_guest_agent IMAGE DIR gives the guest the operator's image with the agent alone, also in the place of the
# command that hands over to it. The other programs would take minutes to unpack. CORVID_LAB_GUEST_COMMAND adds
# the command all the same, for pods that fetch a passphrase with it.
load_guest_agent() {
  local work=$GUEST_STATE/image
  mkdir -p "$work/usr/local/bin"
  install "$2/corvid-agent" "$work/usr/local/bin/"
  ln -sf corvid-agent "$work/usr/local/bin/corvid"
  if [ -n "${CORVID_LAB_GUEST_COMMAND:-}" ]; then install "$2/corvid" "$work/usr/local/bin/"; fi
  tar -C "$work" -c usr | make_image "$work/oci" "$1" '{}' "$IMAGES/ceph-20"
  tar -C "$work/oci" -c . | in_guest ctr -n k8s.io images import --local - >/dev/null
}

# qmp COMMAND ARGUMENTS fails with QEMU's error.
qmp() {
  printf '{"execute":"qmp_capabilities"}{"execute":"%s","arguments":%s}' "$1" "$2" | socat -t 30 - "unix:$GUEST_STATE/qmp" |
    jq -s 'map(.error // empty) | if . == [] then empty else halt_error(1) end'
}

# guest_plug KIND NAME FILE prints the disk's link under /dev/disk/by-id. The name is its serial, and gives its WWN.
guest_plug() {
  local name=${2:-} file=${3:-} paths=("${2:-}") wwn device link path drive
  [[ $name =~ ^[a-z][a-z0-9]{0,15}$ ]] || die "bad name '$name': use up to 16 lower-case letters and digits"
  [[ -f $file && $file = "$LAB"/* ]] || die "a disk of the guest must be a file under $LAB"
  wwn=$((0x5000c50000000000 + $(cksum <<<"$name" | cut -d' ' -f1)))
  device='"driver":"scsi-hd","bus":"hba.0","wwn":'$wwn link=$(printf 'wwn-0x%x' $wwn)
  case $1 in
    nvme) device='"driver":"nvme"' link=nvme-QEMU_NVMe_Ctrl_$name ;;
    scsi) ;;
    4kn) device+=',"logical_block_size":4096,"physical_block_size":4096' ;;
    multipath) paths+=("$name-b") ;;
    *) die "no such kind of disk: $1" ;;
  esac
  for path in "${paths[@]}"; do
    drive=d$RANDOM$RANDOM # QEMU holds on to the drive of a disk that was pulled
    qmp blockdev-add "$(jq -nc --arg drive $drive --arg file "$file" '{"node-name": $drive, driver: "raw", discard: "unmap",
      cache: {"no-flush": true}, file: {driver: "file", filename: $file, locking: "off", discard: "unmap", cache: {"no-flush": true}}}')"
    qmp device_add "{$device,\"id\":\"$path\",\"drive\":\"$drive\",\"serial\":\"$name\"}"
  done
  await_guest_link "$link"
  if [ "$1" = multipath ]; then
    link=$(printf 'dm-uuid-mpath-3%x' $wwn)
    retry 120 "a multipath map of $name" map_paths "${link#dm-uuid-mpath-}"
    await_guest_link "$link"
  fi
  echo "/dev/disk/by-id/$link"
}

await_guest_link() { in_guest udevadm wait --timeout 120 "/dev/disk/by-id/$1"; }

# map_paths WWID succeeds once the map has both paths.
map_paths() { in_guest sh -c "multipath -a $1; multipath; [ \$(dmsetup deps $1 | cut -d' ' -f1) = 2 ]"; }

guest_unplug() {
  check_name "${1:-}"
  qmp device_del "{\"id\":\"$1\"}"
  retry 120 "QEMU to let go of $1" is_unplugged "$1"
}

# An NVMe disk keeps its name in QEMU for a while after the guest has lost it.
is_unplugged() { ! qmp qom-list "{\"path\":\"/machine/peripheral/$1\"}"; }
