---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: cephblockpools.ceph.rook.io
spec:
  group: ceph.rook.io
  names:
    kind: CephBlockPool
    listKind: CephBlockPoolList
    plural: cephblockpools
    shortNames:
    - cephbp
    singular: cephblockpool
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.info.type
      name: Type
      type: string
    - jsonPath: .status.info.failureDomain
      name: FailureDomain
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              application:
                type: string
              compressionMode:
                enum:
                - none
                - passive
                - aggressive
                - force
                - ""
                type: string
              crushRoot:
                type: string
              deviceClass:
                type: string
              enableCrushUpdates:
                type: boolean
              enableRBDStats:
                type: boolean
              erasureCoded:
                properties:
                  algorithm:
                    enum:
                    - isa
                    - jerasure
                    type: string
                  codingChunks:
                    minimum: 0
                    type: integer
                  crushNumFailureDomains:
                    minimum: 0
                    type: integer
                  crushOSDsPerFailureDomain:
                    minimum: 0
                    type: integer
                  dataChunks:
                    minimum: 0
                    type: integer
                  stripeUnit:
                    anyOf:
                    - type: integer
                    - type: string
                    enum:
                    - 4Ki
                    - 16Ki
                    - 64Ki
                    - 256Ki
                    - 1Mi
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                    x-kubernetes-int-or-string: true
                type: object
              failureDomain:
                type: string
              mirroring:
                properties:
                  enabled:
                    type: boolean
                  mode:
                    enum:
                    - pool
                    - image
                    - init-only
                    type: string
                  peers:
                    properties:
                      secretNames:
                        items:
                          type: string
                        type: array
                    type: object
                  snapshotSchedules:
                    items:
                      properties:
                        interval:
                          type: string
                        path:
                          type: string
                        startTime:
                          type: string
                      type: object
                    type: array
                type: object
              name:
                enum:
                - .rgw.root
                - .nfs
                - .mgr
                - .nvmeof
                type: string
              parameters:
                additionalProperties:
                  type: string
                type: object
              quotas:
                properties:
                  maxBytes:
                    format: int64
                    minimum: 0
                    type: integer
                  maxObjects:
                    format: int64
                    minimum: 0
                    type: integer
                  maxSize:
                    type: string
                type: object
              replicated:
                properties:
                  hybridStorage:
                    properties:
                      primaryDeviceClass:
                        type: string
                      secondaryDeviceClass:
                        type: string
                    type: object
                  replicasPerFailureDomain:
                    minimum: 0
                    type: integer
                  requireSafeReplicaSize:
                    type: boolean
                  size:
                    minimum: 0
                    type: integer
                  subFailureDomain:
                    type: string
                  targetSizeRatio:
                    type: number
                type: object
              statusCheck:
                properties:
                  mirror:
                    properties:
                      disabled:
                        type: boolean
                      interval:
                        type: string
                      timeout:
                        type: string
                    type: object
                type: object
                x-kubernetes-preserve-unknown-fields: true
            type: object
          status:
            properties:
              conditions:
                items:
                  properties:
                    lastHeartbeatTime:
                      format: date-time
                      type: string
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      type: string
                    observedGeneration:
                      format: int64
                      type: integer
                    reason:
                      type: string
                    status:
                      type: string
                    type:
                      type: string
                  type: object
                type: array
              info:
                additionalProperties:
                  type: string
                type: object
              message:
                type: string
              observedGeneration:
                format: int64
                type: integer
              phase:
                type: string
              poolID:
                type: integer
              warnings:
                items:
                  properties:
                    component:
                      type: string
                    message:
                      type: string
                    reason:
                      type: string
                  type: object
                type: array
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
