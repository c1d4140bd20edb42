---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: cephblockpoolradosnamespaces.ceph.rook.io
spec:
  group: ceph.rook.io
  names:
    kind: CephBlockPoolRadosNamespace
    listKind: CephBlockPoolRadosNamespaceList
    plural: cephblockpoolradosnamespaces
    shortNames:
    - cephbprns
    - cephrns
    singular: cephblockpoolradosnamespace
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .spec.blockPoolName
      name: BlockPool
      type: string
    - jsonPath: .status.info.clusterID
      name: ClusterID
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
              blockPoolName:
                type: string
                x-kubernetes-validations:
                - message: blockPoolName is immutable
                  rule: self == oldSelf
              clusterID:
                maxLength: 36
                minLength: 1
                pattern: ^[a-zA-Z0-9_-]+$
                type: string
              mirroring:
                properties:
                  mode:
                    enum:
                    - ""
                    - pool
                    - image
                    type: string
                  remoteNamespace:
                    type: string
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
                type: string
            required:
            - blockPoolName
            type: object
            x-kubernetes-validations:
            - message: name is immutable
              rule: 'has(self.name) ? has(oldSelf.name) && self.name == oldSelf.name
                : !has(oldSelf.name)'
            - message: clusterID is immutable
              rule: 'has(self.clusterID) ? has(oldSelf.clusterID) && self.clusterID
                == oldSelf.clusterID : !has(oldSelf.clusterID)'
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
