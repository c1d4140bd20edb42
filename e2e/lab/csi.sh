# shellcheck shell=bash
# Images of ceph-csi and its sidecars, around the programs in the folder $CORVID_LAB_CSI.

CSI_SIDECARS=(csi-provisioner csi-attacher csi-resizer csi-snapshotter csi-node-driver-registrar)

# build_csi_images puts all programs in one layer, which the sidecars' images share with the driver's.
build_csi_images() {
  local program recipe work=$CACHE/csi-layer
  for program in cephcsi "${CSI_SIDECARS[@]}"; do
    [ -x "$CORVID_LAB_CSI/$program" ] || die "CORVID_LAB_CSI: $CORVID_LAB_CSI has no program $program"
  done
  recipe=$(cd "$CORVID_LAB_CSI" && stat -Lc '%n %s %Y' cephcsi "${CSI_SIDECARS[@]}")$(declare -f fuse_wrapper)
  if made_from "$IMAGES/cephcsi" "$recipe"; then return; fi
  say "making the CSI driver's images"
  rm -rf "$work"
  mkdir -p "$work/usr/local/bin"
  (cd "$CORVID_LAB_CSI" && cp cephcsi "${CSI_SIDECARS[@]}" "$work/usr/local/bin/")
  fuse_wrapper | install /dev/stdin "$work/usr/local/bin/ceph-fuse"
  tar -C "$work" -c usr | csi_image cephcsi ceph-20
  rm -rf "$work"
  for program in "${CSI_SIDECARS[@]}"; do tar -cT /dev/null | csi_image "$program" cephcsi; done
  note_recipe "$IMAGES/cephcsi" "$recipe"
}

# csi_image PROGRAM BASE
csi_image() { make_image "$IMAGES/$1" "lab.invalid/$1:lab" "{\"Entrypoint\":[\"/usr/local/bin/$1\"]}" "$IMAGES/$2"; }

# ceph-csi passes "-o nonempty", which the FUSE 3 of Debian's ceph-fuse refuses. "rw" is the default.
fuse_wrapper() {
  cat <<'W'
#!/bin/bash
exec /usr/bin/ceph-fuse "${@/#nonempty/rw}"
W
}
