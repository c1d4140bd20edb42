#!/usr/bin/env bash
# Builds a release into dist/. It publishes nothing.
#
#   hack/release.sh VERSION IMAGE CEPH_IMAGE
#
# IMAGE is the name that the archive, install.yaml and the chart give the image. PLATFORMS narrows the commands built.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$1 image=$2 ceph_image=$3
platforms=${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}
die() { echo "release: $*" >&2; exit 1; }
[[ $version =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$ ]] || die "VERSION is '$version', but must look like v1.2.3"
[[ $image =~ ^[A-Za-z0-9./:_-]+:[A-Za-z0-9._-]+$ ]] || die "IMAGE is '$image', but must look like registry.example.com/corvid:$version"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

build() { go build -ldflags "-s -w -X github.com/corvid-operator/corvid/pkg/internal/version.release=$version" -o "$1" "./cmd/$2"; }

build_command() {
	local os=${1%/*} arch=${1#*/} program=corvid
	if [ "$os" = windows ]; then program=corvid.exe; fi
	mkdir -p "$work/$1"
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch build "$work/$1/$program" corvid
	cp LICENSE "$work/$1/"
	tar -C "$work/$1" --owner 0 --group 0 -czf "dist/corvid-$version-$os-$arch.tar.gz" "$program" LICENSE
}

# The programs are built here, where Go's cache is warm, and take the place of the Dockerfile's first stages.
build_image() {
	local buildah
	buildah=$(e2e/lab/lab tool buildah)
	CGO_ENABLED=0 build "$work/programs/corvid" corvid
	CGO_ENABLED=0 build "$work/programs/corvid-agent" corvid-agent
	build "$work/programs/corvid-operator" corvid-operator
	"$buildah" build --quiet --isolation chroot --build-arg CEPH_IMAGE="$ceph_image" --iidfile "$work/id" \
		--label org.opencontainers.image.version="$version" --build-context programs="$work/programs" . >/dev/null
	"$buildah" push --quiet "$(cut -d: -f2 "$work/id")" "oci-archive:dist/corvid-$version-image.oci.tar:$image"
	"$buildah" rmi "$(cut -d: -f2 "$work/id")" >/dev/null
}

build_chart() {
	local helm
	helm=$(e2e/lab/lab tool helm)
	cp -RL charts/corvid "$work/chart"
	sed -i "s|^  repository: .*|  repository: ${image%:*}|; s|^  tag: .*|  tag: \"${image##*:}\"|" "$work/chart/values.yaml"
	"$helm" package "$work/chart" --version "${version#v}" --app-version "$version" --destination dist >/dev/null
}

rm -rf dist
mkdir dist
for platform in $platforms; do
	echo "release: the command for $platform"
	build_command "$platform"
done
echo "release: the image $image"
build_image
echo "release: the chart and install.yaml"
build_chart
sed "s|corvid:TAG|$image|" manifests/install.yaml >dist/install.yaml
cp manifests/openshift.yaml dist/
(cd dist && sha256sum -- * >"$work/sums" && mv "$work/sums" SHA256SUMS && ls -1)
