version: "2"

run:
  timeout: 15m

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, durationcheck, errorlint, misspell, nilnesserr, unconvert, usestdlibvars]
  exclusions:
    generated: lax
  settings:
    errorlint:
      errorf: false
    depguard:
      # Imports point down. See docs/architecture.md.
      rules:
        everywhere:
          deny:
            - {pkg: sigs.k8s.io/controller-runtime, desc: corvid uses client-go alone}
            - {pkg: log$, desc: log with logrus}
        cgo:
          files: ["!$test", "!**/pkg/internal/ceph/rados/**", "!**/pkg/operator/**", "!**/e2e/**"]
          deny:
            - {pkg: github.com/ceph/go-ceph/rados, desc: the corvid command must stay free of cgo}
            - {pkg: github.com/corvid-operator/corvid/pkg/internal/ceph/rados, desc: take a ceph.Dialer}
        apis:
          files: ["**/pkg/apis/**", "**/pkg/client/**", "!$test"]
          deny:
            - {pkg: github.com/corvid-operator/corvid/pkg/internal, desc: the public API stands alone}
        foundation:
          files: ["**/pkg/internal/ceph/**", "**/pkg/internal/kube/**", "**/pkg/internal/settings/**", "!$test"]
          deny:
            - {pkg: github.com/corvid-operator/corvid/pkg/internal/pass, desc: imports point down}
        below-daemons:
          files: ["**/pkg/internal/ceph/**", "**/pkg/internal/kube/**", "**/pkg/internal/settings/**", "**/pkg/internal/pass/**", "!$test"]
          deny:
            - {pkg: github.com/corvid-operator/corvid/pkg/internal/daemon, desc: imports point down}
            - {pkg: github.com/corvid-operator/corvid/pkg/internal/daemon/rollout, desc: imports point down}
        below-orchestrators:
          files:
            - "**/pkg/internal/ceph/**"
            - "**/pkg/internal/kube/**"
            - "**/pkg/internal/settings/**"
            - "**/pkg/internal/pass/**"
            - "**/pkg/internal/daemon/**"
            - "**/pkg/internal/agent/**"
            - "**/pkg/internal/protocol/monpod/**"
            - "**/pkg/internal/protocol/osdjob/**"
            - "**/pkg/internal/protocol/rgwzone/**"
            - "**/pkg/internal/protocol/devicelist/**"
            - "**/pkg/internal/protocol/mgrrole/**"
            - "**/pkg/internal/daemon/osdpod/**"
            - "**/pkg/internal/daemon/rollout/**"
            - "!$test"
          deny:
            - {pkg: github.com/corvid-operator/corvid/pkg/internal/cluster, desc: imports point down}
            - {pkg: github.com/corvid-operator/corvid/pkg/internal/storage, desc: imports point down}
        storage:
          files: ["**/pkg/internal/storage/**", "!$test"]
          deny:
            - {pkg: github.com/corvid-operator/corvid/pkg/internal/cluster, desc: imports point down}
        orchestrators:
          files: ["**/pkg/internal/cluster/*/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/corvid-operator/corvid/pkg/internal/cluster/identity
          deny:
            - {pkg: github.com/corvid-operator/corvid/pkg/internal/cluster, desc: orchestrators share only identity}
        below-manager:
          files: ["**/pkg/internal/**", "!**/pkg/internal/manager/**", "!**/pkg/internal/testkit/sim/**", "!$test"]
          deny:
            - {pkg: github.com/corvid-operator/corvid/pkg/internal/manager, desc: imports point down}
            - {pkg: github.com/corvid-operator/corvid/pkg/operator, desc: imports point down}
            - {pkg: github.com/corvid-operator/corvid/pkg/cli$, desc: imports point down}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
