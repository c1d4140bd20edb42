#!/bin/bash
# Usage: hack/ceph-contract.sh ROOT [--record]
# Runs the contract between cephtest and Ceph against the daemons in ROOT, an unpacked Ceph image, on
# loopback in a private network namespace. It needs root, and leaves ROOT unchanged.
# --record also rewrites that release's replies in pkg/internal/ceph/testdata.
set -euo pipefail
root=$(readlink -f "${1:?usage: $0 ROOT [--record]}")
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go test -c -o "$work/contract" ./pkg/internal/ceph/rados
unshare --net --mount --pid --fork --kill-child bash -ec '
  ip link set lo up
  mount -t proc proc "$0/proc"
  mount --bind "$1" "$0/tmp"
  exec chroot "$0" env -u TMPDIR CORVID_REAL_CEPH=1 CORVID_RECORD=/tmp/replies /tmp/contract -test.v -test.run TestContractOnRealCeph
' "$root" "$work"
if [ "${2:-}" = --record ]; then
  cp -r "$work/replies/." pkg/internal/ceph/testdata
fi
