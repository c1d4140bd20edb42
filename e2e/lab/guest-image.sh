# shellcheck shell=bash disable=SC2016
# The guest's disk: the Ceph 20 root with Debian's kernel, a container runtime and the lab's images.

GUEST_IMAGE=$CACHE/guest
GUEST_PACKAGES='linux-image-amd64 tiny-initramfs dropbear-bin containerd runc containernetworking-plugins iptables multipath-tools nfs-common'

# in_guest_root runs one of the guest's programs natively, with a /dev that holds no disk.
in_guest_root() {
  unshare --mount --pid --fork --kill-child bash -ec 'mount --bind "$0" "$0"; mount -t proc proc "$0/proc"
    mount -t tmpfs tmpfs "$0/dev"; mount -t tmpfs tmpfs "$0/run"; cp -a /dev/{null,zero,urandom,fd} "$0/dev"
    DEBIAN_FRONTEND=noninteractive exec chroot "$0" "$@"' "$GUEST_IMAGE/root" "$@"
}

build_guest_image() {
  local system images need missing=()
  for need in qemu-system-x86_64:qemu-system-x86 qemu-img:qemu-utils socat ssh:openssh-client mke2fs:e2fsprogs; do
    command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
  done
  if ((${#missing[@]})); then apt_install "${missing[@]}"; fi
  system="$GUEST_PACKAGES $(cat "$IMAGES/ceph-20/index.json") $KUBERNETES_VERSION"
  images="$system $(guest_images | xargs -I{} cat {}/index.json) $(cat "$HERE/guest-init")"
  if made_from "$GUEST_IMAGE" "$images"; then return; fi
  say "building the guest's disk (once; about three minutes)"
  if ! made_from "$GUEST_IMAGE/root" "$system"; then
    install_guest_system >"$GUEST_IMAGE.log" 2>&1
    cksum <<<"$system" >"$GUEST_IMAGE/root/recipe"
  fi
  install "$HERE/guest-init" "$GUEST_IMAGE/root/init"
  unpack_guest_images >>"$GUEST_IMAGE.log" 2>&1
  rm -f "$GUEST_IMAGE/disk.img"
  mke2fs -q -t ext4 -d "$GUEST_IMAGE/root" "$GUEST_IMAGE/disk.img" 16G >/dev/null
  cksum <<<"$images" >"$GUEST_IMAGE/recipe"
}

install_guest_system() {
  local root=$GUEST_IMAGE/root kernel
  rm -rf --one-file-system "$GUEST_IMAGE"
  mkdir -p "$GUEST_IMAGE"
  cp -a "$CEPH_ROOT" "$root"
  printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
  in_guest_root sh -ec "apt-get update -o Acquire::Check-Valid-Until=false
    apt-get install -y --no-install-recommends -o Dpkg::Options::=--force-unsafe-io $GUEST_PACKAGES; apt-get clean"
  kernel=$(ls "$root/usr/lib/modules")
  in_guest_root mktirfs -o /boot/initrd -m no -M no --include-modules=virtio_blk,ext4 "$kernel"
  cp "$root/boot/vmlinuz-$kernel" "$root/boot/vmlinuz"
  cp "$BIN/kubelet" "$BIN/kube-proxy" "$root/usr/local/bin/"
  mkdir -p "$root"/{root/.ssh,etc/dropbear}
  ssh-keygen -q -t ed25519 -N '' -C lab -f "$GUEST_IMAGE/key"
  cp "$GUEST_IMAGE/key.pub" "$root/root/.ssh/authorized_keys"
  in_guest_root dropbearkey -t ed25519 -f /etc/dropbear/key
}

guest_images() {
  local index
  for index in "$IMAGES"/*/index.json; do
    if [ "$index" != "$IMAGES/ceph-18/index.json" ]; then echo "${index%/*}"; fi
  done
}

# unpack_guest_images runs the guest's containerd natively, since unpacking under emulation takes minutes.
unpack_guest_images() {
  local dir
  rm -rf --one-file-system "$GUEST_IMAGE/root/var/lib/containerd"
  for dir in $(guest_images); do
    tar -C "$dir" -c . | in_guest_root unshare --net bash -ec 'containerd 2>/dev/null </dev/null &
      until [ -S /run/containerd/containerd.sock ]; do kill -0 $!; sleep 0.2; done
      ctr -n k8s.io images import --local -; kill $!; wait'
  done
}
