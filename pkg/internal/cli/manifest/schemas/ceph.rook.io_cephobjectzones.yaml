---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: cephobjectzones.ceph.rook.io
spec:
  group: ceph.rook.io
  names:
    kind: CephObjectZone
    listKind: CephObjectZoneList
    plural: cephobjectzones
    shortNames:
    - cephoz
    singular: cephobjectzone
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .spec.zoneGroup
      name: ZoneGroup
      type: string
    - jsonPath: .status.info.masterZone
      name: Master
      type: string
    - description: Seconds behind the other zones
      jsonPath: .status.mirroringLag.seconds
      name: Lag
      type: integer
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
              customEndpoints:
                items:
                  type: string
                type: array
              dataPool:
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
              metadataPool:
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
              preservePoolsOnDelete:
                default: true
                type: boolean
              sharedPools:
                properties:
                  dataPoolName:
                    type: string
                  metadataPoolName:
                    type: string
                  poolPlacements:
                    items:
                      properties:
                        dataNonECPoolName:
                          type: string
                        dataPoolName:
                          type: string
                        default:
                          type: boolean
                        metadataPoolName:
                          type: string
                        name:
                          type: string
                        storageClasses:
                          items:
                            properties:
                              dataPoolName:
                                type: string
                              name:
                                type: string
                            type: object
                          type: array
                      type: object
                    type: array
                  preserveRadosNamespaceDataOnDelete:
                    type: boolean
                type: object
              zoneGroup:
                type: string
            required:
            - zoneGroup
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
              observedGeneration:
                format: int64
                type: integer
              phase:
                type: string
              sync:
                items:
                  properties:
                    log:
                      type: string
                    shardsBehind:
                      type: integer
                    since:
                      format: date-time
                      type: string
                    source:
                      type: string
                    state:
                      type: string
                  type: object
                type: array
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
