version: "2"

run:
  timeout: 15m

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, durationcheck, errorlint, lll, misspell, nilnesserr, unconvert, usestdlibvars]
  exclusions:
    generated: lax
    rules:
      - {linters: [lll], source: '// \+kubebuilder:'} # a marker cannot be wrapped
  settings:
    errorlint:
      errorf: false
    lll:
      line-length: 140
      tab-width: 4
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
        # Of corvid, a layer may import what its list allows and nothing else.
        api:
          files: ["**/pkg/apis/**", "**/pkg/client/**", "!$test"]
          list-mode: lax
          deny: &corvid [{pkg: github.com/corvid-operator/corvid, desc: imports point down}]
          allow: [
            &apis github.com/corvid-operator/corvid/pkg/apis,
            &client github.com/corvid-operator/corvid/pkg/client]
        settings:
          files: ["**/pkg/internal/settings/**", "**/pkg/internal/version/**", "**/pkg/internal/sliceutil/**", "!$test"]
          list-mode: lax
          deny: *corvid
          allow: [*apis, *client,
            &version github.com/corvid-operator/corvid/pkg/internal/version,
            &sliceutil github.com/corvid-operator/corvid/pkg/internal/sliceutil,
            &settings github.com/corvid-operator/corvid/pkg/internal/settings]
        kube:
          files: ["**/pkg/internal/kube/**", "!$test"]
          list-mode: lax
          deny: *corvid
          allow: [*apis, *client, *version, *sliceutil, *settings,
            &kube github.com/corvid-operator/corvid/pkg/internal/kube]
        ceph:
          files: ["**/pkg/internal/ceph/**", "!$test"]
          list-mode: lax
          deny: *corvid
          allow: [*apis, *client, *version, *sliceutil, *settings, *kube,
            &ceph github.com/corvid-operator/corvid/pkg/internal/ceph]
        protocol:
          files: ["**/pkg/internal/protocol/**", "!$test"]
          list-mode: lax
          deny: *corvid
          allow: [*apis, *client, *version, *sliceutil, *settings, *kube, *ceph,
            &protocol github.com/corvid-operator/corvid/pkg/internal/protocol]
        kinds:
          files: ["**/pkg/internal/kinds/**", "!$test"]
          list-mode: lax
          deny: *corvid
          allow: [*apis, *client, *version, *sliceutil, *settings, *kube, *ceph, *protocol,
            &kinds github.com/corvid-operator/corvid/pkg/internal/kinds]
        pass:
          files: ["**/pkg/internal/pass/**", "!$test"]
          list-mode: lax
          deny: *corvid
          allow: [*apis, *client, *version, *sliceutil, *settings, *kube, *ceph, *protocol, *kinds,
            &pass github.com/corvid-operator/corvid/pkg/internal/pass]
        guard:
          files: ["**/pkg/internal/guard/**", "!$test"]
          list-mode: lax
          deny: *corvid
          allow: [*apis, *client, *version, *sliceutil, *settings, *kube, *ceph, *protocol, *kinds, *pass,
            &guard github.com/corvid-operator/corvid/pkg/internal/guard]
        daemon:
          files: ["**/pkg/internal/daemon/**", "!$test"]
          list-mode: lax
          deny: *corvid
          allow: [*apis, *client, *version, *sliceutil, *settings, *kube, *ceph, *protocol, *kinds, *pass, *guard,
            &daemon github.com/corvid-operator/corvid/pkg/internal/daemon]
        # Every pod copies the agent, so it stays clear of all that links a clientset.
        agent:
          files: ["**/pkg/agent/**", "**/pkg/internal/agent/**", "**/pkg/internal/guard/onhost/**", "!$test"]
          list-mode: lax
          deny: *corvid
          allow: [*protocol, *sliceutil, &ceph-alone github.com/corvid-operator/corvid/pkg/internal/ceph$,
            &agent github.com/corvid-operator/corvid/pkg/internal/agent,
            &guard-onhost github.com/corvid-operator/corvid/pkg/internal/guard/onhost,
            &ceph-rgwmeta github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta,
            &kube-naming github.com/corvid-operator/corvid/pkg/internal/kube/naming]
        storage:
          files: ["**/pkg/internal/storage/**", "!$test"]
          list-mode: lax
          deny: *corvid
          allow: [*apis, *client, *version, *sliceutil, *settings, *kube, *ceph, *protocol, *kinds, *pass, *guard, *daemon,
            &storage github.com/corvid-operator/corvid/pkg/internal/storage]
        orchestrators:
          files: ["**/pkg/internal/cluster/*/**", "!$test"]
          list-mode: lax
          deny: *corvid
          allow: [*apis, *client, *version, *sliceutil, *settings, *kube, *ceph, *protocol, *kinds, *pass, *guard, *daemon,
            &cluster-identity github.com/corvid-operator/corvid/pkg/internal/cluster/identity]
        cluster:
          files: ["**/pkg/internal/cluster/**", "!$test"]
          list-mode: lax
          deny: *corvid
          allow: [*apis, *client, *version, *sliceutil, *settings, *kube, *ceph, *protocol, *kinds, *pass, *guard, *daemon,
            &cluster github.com/corvid-operator/corvid/pkg/internal/cluster]
        manager:
          files: ["**/pkg/operator/**", "**/pkg/internal/manager/**", "!$test"]
          list-mode: lax
          deny: *corvid
          allow: [*apis, *client, *version, *sliceutil, *settings, *kube, *ceph, *protocol, *kinds, *pass, *guard, *daemon, *storage, *cluster,
            &manager github.com/corvid-operator/corvid/pkg/internal/manager]
        cli:
          files: ["**/pkg/cli/**", "**/pkg/internal/cli/**", "!$test"]
          list-mode: lax
          deny: *corvid
          allow: [*apis, *client, *version, *sliceutil, *settings, *kube, *ceph, *protocol, *kinds, *pass, *guard, *daemon, *storage, *cluster,
            &cli github.com/corvid-operator/corvid/pkg/internal/cli]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
