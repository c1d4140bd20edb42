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
    - jsonPath: .status.usage.stored
      name: Stored
      type: string
    - jsonPath: .status.usage.available
      name: Available
      type: string
    - jsonPath: .status.usage.quota
      name: Quota
      type: string
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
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
              cephx:
                properties:
                  peerToken:
                    properties:
                      keyCephVersion:
                        type: string
                      keyGeneration:
                        format: int64
                        maximum: 4294967295
                        minimum: 0
                        type: integer
                      keyType:
                        type: string
                    type: object
                type: object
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
              mirroringInfo:
                properties:
                  details:
                    type: string
                  lastChanged:
                    type: string
                  lastChecked:
                    type: string
                  mode:
                    type: string
                  peers:
                    items:
                      properties:
                        client_name:
                          type: string
                        direction:
                          type: string
                        mirror_uuid:
                          type: string
                        site_name:
                          type: string
                        uuid:
                          type: string
                      type: object
                    type: array
                  site_name:
                    type: string
                type: object
              mirroringLag:
                properties:
                  measured:
                    format: date-time
                    type: string
                  overdueSeconds:
                    format: int64
                    type: integer
                  seconds:
                    format: int64
                    type: integer
                  unknown:
                    type: integer
                  worst:
                    type: string
                type: object
              mirroringStatus:
                properties:
                  details:
                    type: string
                  lastChanged:
                    type: string
                  lastChecked:
                    type: string
                  summary:
                    properties:
                      daemon_health:
                        type: string
                      group_health:
                        nullable: true
                        type: string
                      group_states:
                        nullable: true
                        properties:
                          error:
                            type: integer
                          replaying:
                            type: integer
                          starting_replay:
                            type: integer
                          stopped:
                            type: integer
                          stopping_replay:
                            type: integer
                          syncing:
                            type: integer
                          unknown:
                            type: integer
                        type: object
                      health:
                        type: string
                      image_health:
                        type: string
                      image_states:
                        nullable: true
                        properties:
                          error:
                            type: integer
                          replaying:
                            type: integer
                          starting_replay:
                            type: integer
                          stopped:
                            type: integer
                          stopping_replay:
                            type: integer
                          syncing:
                            type: integer
                          unknown:
                            type: integer
                        type: object
                      states:
                        nullable: true
                        properties:
                          error:
                            type: integer
                          replaying:
                            type: integer
                          starting_replay:
                            type: integer
                          stopped:
                            type: integer
                          stopping_replay:
                            type: integer
                          syncing:
                            type: integer
                          unknown:
                            type: integer
                        type: object
                    type: object
                type: object
              observedGeneration:
                format: int64
                type: integer
              phase:
                type: string
              poolID:
                type: integer
              snapshotScheduleStatus:
                properties:
                  details:
                    type: string
                  lastChanged:
                    type: string
                  lastChecked:
                    type: string
                  snapshotSchedules:
                    items:
                      properties:
                        image:
                          type: string
                        items:
                          items:
                            properties:
                              interval:
                                type: string
                              start_time:
                                type: string
                            type: object
                          type: array
                        namespace:
                          type: string
                        pool:
                          type: string
                      type: object
                    nullable: true
                    type: array
                type: object
              usage:
                properties:
                  available:
                    anyOf:
                    - type: integer
                    - type: string
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                    x-kubernetes-int-or-string: true
                  maxObjects:
                    format: int64
                    type: integer
                  objects:
                    format: int64
                    type: integer
                  quota:
                    anyOf:
                    - type: integer
                    - type: string
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                    x-kubernetes-int-or-string: true
                  stored:
                    anyOf:
                    - type: integer
                    - type: string
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                    x-kubernetes-int-or-string: true
                type: object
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
