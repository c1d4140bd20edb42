#!/usr/bin/env bash
# Runs every Fuzz function in turn, each for FUZZTIME (default 30s) on FUZZPARALLEL workers (default: one a core).
# Usage: hack/fuzz.sh [PATTERN], where PATTERN is a regular expression for "./package FuzzName".
set -euo pipefail
cd "$(dirname "$0")/.."

targets=$(grep -rEo --include='*_test.go' '^func Fuzz\w*' pkg | sed -E 's|^(.*)/[^/]*:func |./\1 |' | sort | grep -E -- "${1:-.}") || {
	echo "No Fuzz function matches \"${1:-.}\"." >&2
	exit 2
}

failed=()
while read -r package name; do
	echo "== $package $name"
	# By default, shrinking one new input may take a minute, which is more than the whole run.
	go test "$package" -run '^$' -fuzz "^$name\$" -fuzztime "${FUZZTIME:-30s}" -fuzzminimizetime 100x \
		${FUZZPARALLEL:+-parallel "$FUZZPARALLEL"} </dev/null || failed+=("$package $name")
done <<<"$targets"

if ((${#failed[@]})); then
	printf 'Failed: %s\n' "${failed[@]}" >&2
	exit 1
fi
