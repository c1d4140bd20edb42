#!/usr/bin/env bash
# Regenerates what is derived from the API types and from manifests/src.
#
#   hack/generate.sh [client] [crds] [manifests] [docs]     (default: all four)
set -euo pipefail
cd "$(dirname "$0")/.."

module=github.com/corvid-operator/corvid
apis=("$module/pkg/apis/ceph/v1" "$module/pkg/apis/objectbucket/v1alpha1")
tools=$PWD/bin/tools

# The generators are pinned in a module of their own, which keeps them out of our users' builds.
build_tools() {
	go -C hack/tools build -o "$tools/" tool
}

# client_gen GENERATOR DIRECTORY ARGS... writes one directory of pkg/client.
client_gen() {
	"$tools/$1" --go-header-file /dev/null --output-dir "pkg/client/$2" --output-pkg "$module/pkg/client/$2" "${@:3}"
}

generate_client() {
	build_tools
	rm -rf pkg/client/{applyconfiguration,clientset,informers,listers}
	"$tools/deepcopy-gen" --go-header-file /dev/null --output-file zz_generated.deepcopy.go "${apis[@]}"
	client_gen applyconfiguration-gen applyconfiguration "${apis[@]}"
	client_gen client-gen clientset --clientset-name versioned --input-base "" \
		--apply-configuration-package "$module/pkg/client/applyconfiguration" "${apis[@]/#/--input=}"
	client_gen lister-gen listers "${apis[@]}"
	client_gen informer-gen informers --listers-package "$module/pkg/client/listers" \
		--versioned-clientset-package "$module/pkg/client/clientset/versioned" "${apis[@]}"
}

[ $# -gt 0 ] || set -- client crds manifests docs
for part; do
	"generate_$part"
done
