#!/usr/bin/env bash
# Fails if the checkout has lost something that the last release promised its users. It needs that commit in git.
set -euo pipefail
cd "$(dirname "$0")/.."

release=$(mktemp -d)
trap 'rm -rf "$release"' EXIT
git archive "$(<hack/last-release)" | tar -x -C "$release"
go run ./hack/promises "$release"
