---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: cephbucketnotifications.ceph.rook.io
spec:
  group: ceph.rook.io
  names:
    kind: CephBucketNotification
    listKind: CephBucketNotificationList
    plural: cephbucketnotifications
    shortNames:
    - cephbn
    singular: cephbucketnotification
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .spec.topic
      name: Topic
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
              events:
                items:
                  enum:
                  - s3:ObjectCreated:*
                  - s3:ObjectCreated:Put
                  - s3:ObjectCreated:Post
                  - s3:ObjectCreated:Copy
                  - s3:ObjectCreated:CompleteMultipartUpload
                  - s3:ObjectRemoved:*
                  - s3:ObjectRemoved:Delete
                  - s3:ObjectRemoved:DeleteMarkerCreated
                  - s3:ObjectLifecycle:Expiration:Current
                  - s3:ObjectLifecycle:Expiration:NonCurrent
                  - s3:ObjectLifecycle:Expiration:DeleteMarker
                  - s3:ObjectLifecycle:Expiration:AbortMultipartUpload
                  - s3:ObjectLifecycle:Transition:Current
                  - s3:ObjectLifecycle:Transition:NonCurrent
                  - s3:LifecycleExpiration:*
                  - s3:LifecycleExpiration:Delete
                  - s3:LifecycleExpiration:DeleteMarkerCreated
                  - s3:LifecycleTransition
                  - s3:ObjectSynced:*
                  - s3:ObjectSynced:Create
                  - s3:ObjectSynced:Delete
                  - s3:ObjectSynced:DeletionMarkerCreated
                  - s3:Replication:*
                  - s3:Replication:Create
                  - s3:Replication:Delete
                  - s3:Replication:DeletionMarkerCreated
                  - s3:ObjectRestore:*
                  - s3:ObjectRestore:Post
                  - s3:ObjectRestore:Completed
                  - s3:ObjectRestore:Delete
                  type: string
                type: array
              filter:
                properties:
                  keyFilters:
                    items:
                      properties:
                        name:
                          enum:
                          - prefix
                          - suffix
                          - regex
                          type: string
                        value:
                          type: string
                      required:
                      - name
                      - value
                      type: object
                    type: array
                  metadataFilters:
                    items:
                      properties:
                        name:
                          minLength: 1
                          type: string
                        value:
                          type: string
                      required:
                      - name
                      - value
                      type: object
                    type: array
                  tagFilters:
                    items:
                      properties:
                        name:
                          minLength: 1
                          type: string
                        value:
                          type: string
                      required:
                      - name
                      - value
                      type: object
                    type: array
                type: object
              topic:
                minLength: 1
                type: string
            required:
            - topic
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
