# shellcheck shell=bash
# Images, as OCI directories. They are unpacked once, in the seed, which every node shares.

CEPH_PACKAGES=ceph-mon,ceph-mgr,ceph-mgr-dashboard,ceph-osd,ceph-volume,ceph-mds,radosgw,ceph-common,ceph-fuse,udev,mount,procps,logrotate,iproute2,curl,jq,gdisk
# Only the image that the operator is built on has what mirrors, NFS and the CSI driver need.
NEWEST_PACKAGES=rbd-mirror,cephfs-mirror,rbd-nbd,kmod,nfs-ganesha-ceph,nfs-ganesha-rgw,nfs-ganesha-rados-grace,libnfs-utils,krb5-kdc,krb5-admin-server,krb5-user
CEPH_ROOT=$CACHE/root-20

# add_blob DIR TYPE stores standard input and prints its descriptor.
add_blob() {
  local sum size
  cat >"$1/blob"
  sum=$(openssl dgst -sha256 -r "$1/blob" | cut -d' ' -f1) size=$(stat -c %s "$1/blob")
  mv "$1/blob" "$1/blobs/sha256/$sum"
  printf '{"mediaType":"application/vnd.oci.image.%s","digest":"sha256:%s","size":%d}' "$2" "$sum" "$size"
}

manifest_of() { cat "$1/blobs/sha256/$(jq -r '.manifests[0].digest[7:]' "$1/index.json")"; }
name_of() { jq -r '.manifests[0].annotations["io.containerd.image.name"]' "$1/index.json"; }

# make_image DIR NAME CONFIG [BASE] takes a layer's tar on standard input. BASE's layers are named, not copied.
make_image() {
  local dir=$1 name=$2 layers='[]' layer config manifest
  rm -rf "$dir"
  mkdir -p "$dir/blobs/sha256"
  if [ "${4:-}" ]; then layers=$(manifest_of "$4" | jq .layers); fi
  layer=$(add_blob "$dir" layer.v1.tar)
  layers=$(jq ". + [$layer]" <<<"$layers")
  config=$(jq --arg arch "$(dpkg --print-architecture)" --argjson config "$3" '{architecture: $arch, os: "linux",
      config: ({Env: ["PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"]} + $config),
      rootfs: {type: "layers", diff_ids: map(.digest)}, history: map({created_by: "corvid lab"})}' <<<"$layers" | add_blob "$dir" config.v1+json)
  manifest=$(jq "{schemaVersion: 2, mediaType: \"application/vnd.oci.image.manifest.v1+json\", config: $config, layers: .}" <<<"$layers" |
    add_blob "$dir" manifest.v1+json)
  echo '{"imageLayoutVersion":"1.0.0"}' >"$dir/oci-layout"
  jq --arg name "$name" '{schemaVersion: 2, manifests: [. + {annotations:
      {"io.containerd.image.name": $name, "org.opencontainers.image.ref.name": $name}}]}' <<<"$manifest" >"$dir/index.json"
}

build_images() {
  local release
  if [ ! -s "$IMAGES/pause/index.json" ]; then
    mkdir -p "$IMAGES"
    gcc -static -Os -o "$CACHE/pause" "$HERE/pause.c"
    tar -C "$CACHE" -c --remove-files pause | make_image "$IMAGES/pause" lab.invalid/pause:1 '{"Entrypoint":["/pause"]}'
  fi
  for release in 20 ${CORVID_LAB_CEPH:-}; do build_ceph_image "$release"; done
  if [ "${CORVID_LAB_CSI:-}" ]; then build_csi_images; fi
}

# made_from DIR TEXT tells whether DIR was built from the recipe that TEXT describes.
made_from() { [ "$(cat "$1/recipe" 2>/dev/null)" = "$(cksum <<<"$2")" ]; }

# note_recipe DIR TEXT also has the images unpacked anew, since a rebuilt one keeps its name.
note_recipe() {
  rm -f "$SEED/contents"
  cksum <<<"$2" >"$1/recipe"
}

build_ceph_image() {
  local root=$CACHE/root-$1 packages=$CEPH_PACKAGES suite version recipe
  case $1 in
    18) suite=trixie ;;
    20) suite=forky packages+=,$NEWEST_PACKAGES ;;
    *) die "Debian has no Ceph '$1': choose 18 or 20" ;;
  esac
  recipe="$suite $packages $(declare -f mend_ceph_root)"
  if made_from "$IMAGES/ceph-$1" "$recipe"; then return; fi
  say "building the Ceph $1 image from Debian $suite (once; about two minutes)"
  build_ceph_root "$suite" "$root" "$packages"
  version=$(chroot "$root" ceph --version | cut -d' ' -f3)
  [ "${version%%.*}" = "$1" ] || die "Debian $suite now holds Ceph $version, not $1: choose another suite in $HERE/images.sh"
  tar -C "$root" --numeric-owner --exclude='./dev/*' --exclude='./tmp/*' -c . | make_image "$IMAGES/ceph-$1" "lab.invalid/ceph:v$version" '{}'
  rm -f "$IMAGES/cephcsi/recipe"
  note_recipe "$IMAGES/ceph-$1" "$recipe"
}

build_ceph_root() {
  local part=$2.part
  rm -rf --one-file-system "$part"
  # A mirror may hold a dated copy of the index; signatures are still checked.
  mmdebstrap --variant=apt --aptopt='Acquire::Check-Valid-Until "false"' --include="$3" \
    --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt=force-unsafe-io \
    "$1" "$part" >"$2.log" 2>&1 || die "mmdebstrap failed: $(tail -n 20 "$2.log")"
  mend_ceph_root "$part"
  rm -rf --one-file-system "$2"
  mv "$part" "$2"
}

mend_ceph_root() {
  # Debian's Ceph looks for its object classes on a relative path; without them RBD and RGW fail.
  printf '#!/bin/sh\nexec /usr/bin/ceph-osd --osd-class-dir /usr/lib/%s/rados-classes "$@"\n' "$(gcc -print-multiarch)" |
    install /dev/stdin "$1/usr/local/sbin/ceph-osd"
  # The mgr files a crash report for each module that lacks this member.
  sed -i '/^class MgrModule(/a\    NOTIFY_TYPES = []' "$1/usr/share/ceph/mgr/mgr_module.py"
}

base_image() {
  local buildah
  lab_packages
  build_ceph_image 20
  buildah=$(find_tool buildah)
  # buildah names the image after the path that it is given.
  (cd "$IMAGES" && "$buildah" tag "$("$buildah" pull --quiet oci:ceph-20)" localhost/corvid-lab-ceph)
  echo localhost/corvid-lab-ceph
}

# wanted_images lists "DIRECTORY-NAME IMAGE-NAME" for every image that has been built.
wanted_images() {
  local index
  for index in "$IMAGES"/*/index.json; do echo "$(basename "${index%/*}") $(name_of "${index%/*}")"; done
}

# seed_images unpacks the images with a containerd of its own.
seed_images() {
  local socket=$LAB/seed/containerd.sock dir
  if wanted_images | cmp -s - "$SEED/contents"; then return; fi
  say "unpacking the images (once)"
  rm -rf "$SEED"
  mkdir -p "$SEED" "$LAB"/{seed,log,pid}
  printf 'version = 2\ndisabled_plugins = ["io.containerd.grpc.v1.cri", "io.containerd.internal.v1.opt"]\n' >"$LAB/seed/config.toml"
  spawn seed containerd -c "$LAB/seed/config.toml" --root "$SEED/root" --state "$LAB/seed/state" --address "$socket"
  retry 60 "containerd (log: $LAB/log/seed.log)" ctr -a "$socket" version
  for dir in "$IMAGES"/*/index.json; do tar -C "${dir%/*}" -c . | import_image "$socket" -; done
  halt seed
  wanted_images >"$SEED/contents"
}

# clone_seed DIR makes a containerd root with its own databases and links to the seed's layers.
clone_seed() {
  local part
  for part in io.containerd.snapshotter.v1.overlayfs/snapshots io.containerd.content.v1.content/blobs/sha256; do
    mkdir -p "$1/$part"
    ln -s "$SEED/root/$part"/* "$1/$part/"
  done
  (cd "$SEED/root" && cp --parents io.containerd.metadata.v1.bolt/meta.db io.containerd.snapshotter.v1.overlayfs/metadata.db "$1")
}

socket_of() { echo "$RAM/$1/run/containerd/containerd.sock"; }
import_image() { ctr -a "$1" -n k8s.io images import "$2" >/dev/null; }

load_archive() {
  local node pid pids=()
  [ -f "${1:-}" ] || die "no image archive at '${1:-}'"
  for node in "${NODES[@]}"; do
    import_image "$(socket_of "$node")" "$1" &
    pids+=($!)
  done
  for pid in "${pids[@]}"; do wait "$pid"; done
}

load_operator() {
  local name
  name=$(load_programs "$1" corvid '"Entrypoint":["corvid-operator"],"User":"65532:65532"' "$2"/corvid*)
  if has_guest "$1"; then load_guest_agent "$name" "$2"; fi
  echo "$name"
}

# load_programs OWNER REPOSITORY CONFIG FILE... adds programs to the Ceph image, and prints the new image's name.
load_programs() {
  local tag
  (($# >= 4)) || die "name an owner and a program"
  tag=$(cat "${@:4}" | cksum | cut -d' ' -f1)
  tar -P --transform 's,.*/,usr/local/bin/,' --owner 0 --group 0 --mode 755 --mtime @0 -c "${@:4}" | load_layer "$1" "$2:$tag" "$3" 20
}

# load_uncompiled OWNER RELEASE does the same for a Ceph image that has no Python bytecode, like upstream's.
load_uncompiled() {
  [ -d "$IMAGES/ceph-$2" ] || die "the lab has no image of Ceph '$2'"
  (cd "$CACHE/root-$2" && find usr -name __pycache__ | tar --no-recursion --transform 's,__pycache__$,.wh.&,' -c -T -) |
    load_layer "$1" "ceph:uncompiled-$2" '"Entrypoint":[]' "$2"
}

# load_layer OWNER REPOSITORY:TAG CONFIG RELEASE puts standard input on a Ceph image. It sends only that layer: the nodes have the rest.
load_layer() {
  local work=$RAM/image-$1 name=lab.invalid/$2-$1
  check_name "$1"
  make_image "$work" "$name" "{$3,\"Labels\":{\"corvid/e2e\":\"$1\"}}" "$IMAGES/ceph-$4"
  mkdir -p "$LAB/owners/$1"
  # The kubelet's runtime also files an image under its config's digest.
  { echo "$name"; manifest_of "$work" | jq -r .config.digest; } >>"$LAB/owners/$1/images"
  tar -C "$work" -cf "$work.tar" .
  load_archive "$work.tar"
  rm -rf "$work" "$work.tar"
  echo "$name"
}

remove_operator_images() {
  local node
  rm -rf "$RAM/image-$1" "$RAM/image-$1.tar"
  [ -f "$LAB/owners/$1/images" ] || return 0
  for node in "${NODES[@]}"; do
    xargs ctr -a "$(socket_of "$node")" -n k8s.io images rm <"$LAB/owners/$1/images" >>"$LAB/log/images.log" 2>&1
  done
}
