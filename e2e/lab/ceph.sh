# shellcheck shell=bash disable=SC2016
# Ceph's own programs, run from the root that the Ceph 20 image was made of.

# The script behind in_ceph_root and floor: $1 is the root, and $2 becomes /tmp and the working directory.
ENTER_ROOT='mount -t proc proc "$1/proc"; mount --bind "$2" "$1/tmp"; exec chroot "$1" env -C /tmp -u TMPDIR HOME=/tmp "${@:3}"'

# in_ceph_root DIR COMMAND... runs on the home node's network, with DIR/ceph.conf.
in_ceph_root() {
  CEPH_CONF=/tmp/ceph.conf exec nsenter --net="/run/netns/corvid-$HOME_NODE" unshare --mount bash -ec "$ENTER_ROOT" - "$CEPH_ROOT" "$@"
}

ceph_root() {
  { lab_packages; build_images; } >&2
  echo "$CEPH_ROOT"
}

ceph_tool() {
  (($# >= 2)) || die "usage: lab ceph NAMESPACE TOOL ARGS"
  check_name "$1"
  local dir=$LAB/cli/$1 objects
  mkdir -p "$dir"
  objects=$(kc -n "$1" get secret/rook-ceph-mon configmap/rook-ceph-mon-endpoints -o json)
  jq -r '.items | (.[0].data | map_values(@base64d)) as $secret | "[global]",
    "mon_host = \(.[1].data.data | gsub("[^,=]+="; ""))", "key = \($secret["ceph-secret"])",
    "keyring = /dev/null", "client_mount_timeout = 30"' <<<"$objects" >"$dir/ceph.conf"
  in_ceph_root "$dir" "${@:2}"
}

# floor [COMMAND...] has loop disks like the nodes'. The kernel frees each when its OSD ends.
floor() {
  local dir=$LAB/floor osd devices=() status=0
  rm -rf "$dir"
  mkdir -p "$dir/dev"
  cp "$HERE"/{floor,datapath} "$dir/"
  cp -a /dev/{null,zero,random,urandom} "$dir/dev/"
  for osd in 0 1 2 3; do
    truncate -s 12G "$dir/disk-$osd.img"
    devices+=("$(locked "$LAB/disks.lock" losetup --show -f "$dir/disk-$osd.img")")
    cp -a "${devices[osd]}" "$dir/dev/"
    ln -s "${devices[osd]}" "$dir/disk-$osd"
  done
  local enter='ip link set lo up; mount -t sysfs sysfs "$1/sys"; mount --bind "$2/dev" "$1/dev"; '$ENTER_ROOT
  timeout -s KILL 300 unshare --net --mount --pid --fork --kill-child bash -ec "$enter" - "$CEPH_ROOT" "$dir" bash floor "$@" || status=$?
  losetup -d "${devices[@]}"
  ((status == 0)) || die "the floor did not finish: see $dir/log"
  rm -rf "$dir"
}
