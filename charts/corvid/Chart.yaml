apiVersion: v2
name: corvid
description: A Kubernetes operator for Ceph that speaks Rook's API
type: application
# "make release" sets both versions.
version: 0.0.0-dev
appVersion: v0.0.0-dev
