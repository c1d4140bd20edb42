# Build it with "make image", which first puts the programs in bin/.
# The base must be the newest Ceph that corvid is to manage: an older librados cannot read newer keys.
ARG CEPH_IMAGE=quay.io/ceph/ceph:v20.2.4
FROM ${CEPH_IMAGE}

COPY --chmod=755 bin/corvid bin/corvid-agent bin/corvid-operator /usr/local/bin/

# Fails here, not in a pod, if the operator was linked against a newer C library than this image has.
RUN ["corvid-operator", "--version"]

ENTRYPOINT ["corvid-operator"]
