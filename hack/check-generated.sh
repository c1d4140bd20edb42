#!/usr/bin/env bash
# Regenerates everything, and fails if that changed a file. Work that is not committed yet does not matter.
set -euo pipefail
cd "$(dirname "$0")/.."

checksums() { git ls-files -z --cached --others --exclude-standard | sort -zu | { xargs -0 sha256sum 2>&1 || true; }; }

before=$(checksums)
hack/generate.sh
if ! diff <(echo "$before") <(checksums); then
	echo "These generated files were out of date. They are current now: commit them." >&2
	exit 1
fi
