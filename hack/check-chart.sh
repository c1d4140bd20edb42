#!/usr/bin/env bash
# Lints the Helm chart, and checks and tests the alert rules.
set -euo pipefail
cd "$(dirname "$0")/.."

helm=$(e2e/lab/lab tool helm)
promtool=$(e2e/lab/lab tool promtool)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -RL charts/corvid "$work/" # helm logs every link that it follows

"$helm" lint --strict --quiet "$work/corvid" --set image.repository=corvid --set monitoring.enabled=true,monitoring.dashboard.enabled=true
"$promtool" check rules manifests/alerts/rules.yaml
"$promtool" test rules manifests/alerts/rules_test.yaml
