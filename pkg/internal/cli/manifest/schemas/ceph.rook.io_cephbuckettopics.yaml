---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: cephbuckettopics.ceph.rook.io
spec:
  group: ceph.rook.io
  names:
    kind: CephBucketTopic
    listKind: CephBucketTopicList
    plural: cephbuckettopics
    shortNames:
    - cephbt
    singular: cephbuckettopic
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .spec.objectStoreName
      name: Store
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
              endpoint:
                properties:
                  amqp:
                    properties:
                      ackLevel:
                        enum:
                        - none
                        - broker
                        - routable
                        - routeable
                        type: string
                      disableVerifySSL:
                        type: boolean
                      exchange:
                        minLength: 1
                        type: string
                      passwordSecretRef:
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
                      uri:
                        minLength: 1
                        type: string
                      userSecretRef:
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
                    required:
                    - exchange
                    - uri
                    type: object
                  http:
                    properties:
                      disableVerifySSL:
                        type: boolean
                      sendCloudEvents:
                        type: boolean
                      uri:
                        minLength: 1
                        type: string
                    required:
                    - uri
                    type: object
                  kafka:
                    properties:
                      ackLevel:
                        enum:
                        - none
                        - broker
                        type: string
                      disableVerifySSL:
                        type: boolean
                      mechanism:
                        enum:
                        - PLAIN
                        - SCRAM-SHA-512
                        - SCRAM-SHA-256
                        - GSSAPI
                        - OAUTHBEARER
                        type: string
                      passwordSecretRef:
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
                      uri:
                        minLength: 1
                        type: string
                      useSSL:
                        type: boolean
                      userSecretRef:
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
                    required:
                    - uri
                    type: object
                type: object
              objectStoreName:
                minLength: 1
                type: string
              objectStoreNamespace:
                minLength: 1
                type: string
              opaqueData:
                type: string
              persistent:
                type: boolean
            required:
            - endpoint
            - objectStoreName
            - objectStoreNamespace
            type: object
          status:
            properties:
              ARN:
                nullable: true
                type: string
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
              secrets:
                items:
                  properties:
                    name:
                      type: string
                    namespace:
                      type: string
                    resourceVersion:
                      type: string
                    uid:
                      type: string
                  type: object
                type: array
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
