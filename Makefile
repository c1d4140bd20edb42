export GOFLAGS := -buildvcs=false -trimpath -tags=netgo,osusergo

LAB := e2e/lab/lab
TAG ?= dev
IMAGE ?= corvid:$(TAG)
LDFLAGS := -s -w

.PHONY: build librados generate lint test e2e demo lab-up lab-down FORCE

build: bin/corvid bin/corvid-operator

librados:
	@$(LAB) librados

bin/corvid: FORCE
	CGO_ENABLED=0 go build -ldflags '$(LDFLAGS)' -o $@ ./cmd/corvid

bin/corvid-operator: librados
	go build -ldflags '$(LDFLAGS)' -o $@ ./cmd/corvid-operator

bin/radosclient: librados
	go build -ldflags '$(LDFLAGS)' -o $@ ./e2e/radosclient

bin/e2e.test: FORCE
	go test -c -vet=off -ldflags '$(LDFLAGS)' -o $@ ./e2e

generate:
	hack/generate.sh

e2e:
	e2e/run '$(RUN)'

lab-up:
	$(LAB) up

lab-down:
	$(LAB) down
