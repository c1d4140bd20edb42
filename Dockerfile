# The base must be the newest Ceph that corvid is to manage: an older librados cannot read newer keys.
ARG CEPH_IMAGE=quay.io/ceph/ceph:v20.2.4
# A program that is linked on Debian 12 also runs on the older C library of upstream's Ceph image.
ARG GO_IMAGE=docker.io/library/golang:1.26-bookworm

# The compiler runs natively, whatever the target: under emulation it would take many times as long.
FROM --platform=$BUILDPLATFORM ${GO_IMAGE} AS build
ARG TARGETARCH
RUN case "$TARGETARCH" in amd64) cpu=x86_64 ;; arm64) cpu=aarch64 ;; *) echo "Ceph's images are for amd64 and arm64 alone" >&2; exit 1 ;; esac && \
    cross= && if [ "$TARGETARCH" != "$(dpkg --print-architecture)" ]; then cross="gcc-$(echo $cpu | tr _ -)-linux-gnu"; fi && \
    dpkg --add-architecture "$TARGETARCH" && apt-get update && \
    apt-get install --yes --no-install-recommends $cross "libc6-dev:$TARGETARCH" "librados-dev:$TARGETARCH" && \
    if [ "$cross" ]; then go env -w CC=$cpu-linux-gnu-gcc; fi
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY cmd cmd
COPY pkg pkg
ARG VERSION=v0.0.0-dev
RUN export GOARCH="$TARGETARCH" GOFLAGS="-buildvcs=false -trimpath -tags=netgo,osusergo" && \
    ldflags="-s -w -X github.com/corvid-operator/corvid/pkg/internal/version.release=$VERSION" && \
    CGO_ENABLED=0 go build -ldflags "$ldflags" -o /programs/ ./cmd/corvid ./cmd/corvid-agent && \
    CGO_ENABLED=1 go build -ldflags "$ldflags" -o /programs/ ./cmd/corvid-operator

# "--target programs --output DIR" gives these alone, and "--build-context programs=DIR" takes them from elsewhere.
FROM scratch AS programs
COPY --from=build /programs/ /

FROM ${CEPH_IMAGE}
COPY --from=programs /corvid /corvid-agent /corvid-operator /usr/local/bin/
USER 65532:65532
# Fails here, not in a pod, if the operator was linked against a newer C library than this image has.
RUN ["corvid-operator", "--version"]
ENTRYPOINT ["corvid-operator"]
