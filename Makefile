export GOFLAGS := -buildvcs=false -trimpath -tags=netgo,osusergo

LAB := e2e/lab/lab

VERSION ?= v0.0.0-dev
LDFLAGS := -s -w -X github.com/corvid-operator/corvid/pkg/internal/version.release=$(VERSION)
IMAGE ?= corvid:$(VERSION)
CEPH_IMAGE ?= quay.io/ceph/ceph:v20.2.4
BUILDER ?= docker

.PHONY: help build librados generate check-generated check-promises lint test contract race fuzz demo e2e bench chaos lab-up lab-down image release FORCE

help: ## List these targets
	@sed -nE 's/^([a-z0-9-]+):.*## (.*)/\1|\2/p' Makefile | awk -F'|' '{printf "%-16s %s\n", $$1, $$2}'

build: bin/corvid bin/corvid-agent bin/corvid-operator ## Build the three programs into bin/

librados:
	@$(LAB) librados

bin/corvid bin/corvid-agent: FORCE
	CGO_ENABLED=0 go build -ldflags '$(LDFLAGS)' -o $@ ./cmd/$(@F)

bin/corvid-operator: librados
	go build -ldflags '$(LDFLAGS)' -o $@ ./cmd/corvid-operator

bin/radosclient: librados
	go build -ldflags '$(LDFLAGS)' -o $@ ./e2e/radosclient

bin/e2e.test: FORCE
	go test -c -vet=off -ldflags '$(LDFLAGS)' -o $@ ./e2e

bin/%.test: FORCE
	go test -c -vet=off -ldflags '$(LDFLAGS)' -o $@ ./e2e/$*

generate: ## Regenerate the client, the manifests and the reference pages
	hack/generate.sh

check-generated: ## Fail if "make generate" would change a file
	hack/check-generated.sh

check-promises: ## Fail if the last release's Go API, fields, flags, reasons or settings are not all kept
	hack/check-promises.sh

# The linter's cache names files by their paths, so one that checkouts share reports another's findings, unfiltered.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache
lint: librados ## Run go vet and golangci-lint, and check the chart and the alert rules
	go vet ./...
	cd examples/watch && go vet ./...
	linter=$$($(LAB) tool golangci-lint) && "$$linter" run
	hack/check-chart.sh

test: librados ## Run the unit, simulation and integration tests
	etcd=$$($(LAB) tool etcd) && apiserver=$$($(LAB) tool kube-apiserver) && kubectl=$$($(LAB) tool kubectl) && \
	vault=$$($(LAB) tool vault) && pykmip=$$($(LAB) tool pykmip-server) && helm=$$($(LAB) tool helm) && \
	CORVID_HELM=$$helm CORVID_VAULT=$$vault CORVID_PYKMIP=$$pykmip CORVID_ETCD=$$etcd CORVID_APISERVER=$$apiserver CORVID_KUBECTL=$$kubectl go test -vet=off -timeout 20m $(TESTFLAGS) $(or $(PACKAGES),./...)

contract: librados ## Hold the fake Ceph to the real one; needs root
	root=$$($(LAB) ceph-root) && hack/ceph-contract.sh "$$root"

race: override TESTFLAGS += -race -timeout 3h
race: test ## Run the same tests with the race detector

fuzz: ## Run each fuzz test, or those that match RUN, for FUZZTIME (default 30s)
	FUZZTIME='$(FUZZTIME)' hack/fuzz.sh '$(value RUN)'

demo: ## Start the lab, install corvid, make a Ceph cluster and store an object in it
	@e2e/demo

e2e: ## Run the end-to-end tests, or those that match RUN
	$(LAB) tool keystone-manage prometheus rabbitmq-server vault >/dev/null # the tests run where nothing can be downloaded
	CORVID_LAB_CEPH=18 CORVID_LAB_GUEST=yes e2e/run '$(value RUN)'

bench: ## Measure ROWS (default all) RUNS times (default 5), beside the commit BASE and, with CORVID_LAB_ROOK, Rook
	CORVID_E2E_BASE='$(BASE)' e2e/run -p bench '^$$' -test.bench . -test.benchtime 1x -runs $(or $(RUNS),5) -rows '$(ROWS)' -only '$(ONLY)'

chaos: ## Inject faults from SEED (default random) for DURATION (default 30m)
	e2e/run -p chaos . -seed $(or $(SEED),0) -duration $(or $(DURATION),30m)

lab-up: ## Start the lab
	$(LAB) up

lab-down: ## Remove the lab
	$(LAB) down

image: ## Build IMAGE on CEPH_IMAGE with BUILDER (docker, podman or buildah)
	$(BUILDER) build --build-arg CEPH_IMAGE='$(CEPH_IMAGE)' --build-arg VERSION='$(VERSION)' -t '$(IMAGE)' .

release: librados ## Build the commands, image, chart and checksums of VERSION into dist/
	hack/release.sh '$(VERSION)' '$(IMAGE)' '$(CEPH_IMAGE)'
