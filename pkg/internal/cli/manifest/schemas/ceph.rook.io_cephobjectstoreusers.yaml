---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: cephobjectstoreusers.ceph.rook.io
spec:
  group: ceph.rook.io
  names:
    kind: CephObjectStoreUser
    listKind: CephObjectStoreUserList
    plural: cephobjectstoreusers
    shortNames:
    - rcou
    - objectuser
    - cephosu
    singular: cephobjectstoreuser
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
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
              accountRef:
                properties:
                  name:
                    type: string
                type: object
              capabilities:
                properties:
                  accounts:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  amz-cache:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  bilog:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  bucket:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  buckets:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  datalog:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  info:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  mdlog:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  metadata:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  oidc-provider:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  ratelimit:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  roles:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  usage:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  user:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  user-policy:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  userInfoWithoutKeys:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  users:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                  zone:
                    enum:
                    - '*'
                    - read
                    - write
                    - read, write
                    type: string
                type: object
              clusterNamespace:
                type: string
              displayName:
                type: string
              keys:
                items:
                  properties:
                    accessKeyRef:
                      properties:
                        key:
                          type: string
                        name:
                          default: ""
                          type: string
                        optional:
                          type: boolean
                      required:
                      - key
                      type: object
                      x-kubernetes-map-type: atomic
                    secretKeyRef:
                      properties:
                        key:
                          type: string
                        name:
                          default: ""
                          type: string
                        optional:
                          type: boolean
                      required:
                      - key
                      type: object
                      x-kubernetes-map-type: atomic
                  type: object
                type: array
              opMask:
                items:
                  enum:
                  - read
                  - write
                  - delete
                  type: string
                type: array
              quotas:
                properties:
                  maxBuckets:
                    type: integer
                  maxObjects:
                    format: int64
                    type: integer
                  maxSize:
                    anyOf:
                    - type: integer
                    - type: string
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                    x-kubernetes-int-or-string: true
                type: object
              store:
                type: string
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
