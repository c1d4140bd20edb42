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
        description: CephBucketNotification sends events to a topic, from the buckets
          of the claims that have its label.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.
            type: string
          metadata:
            type: object
          spec:
            description: Spec is what the user asks for.
            properties:
              events:
                description: Events are those to send. The default is s3:ObjectCreated:*
                  and s3:ObjectRemoved:*.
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
                nullable: true
                type: array
              filter:
                description: Filter holds back the events of objects that do not meet
                  all its rules.
                nullable: true
                properties:
                  keyFilters:
                    description: KeyFilters are rules for the object's key.
                    items:
                      description: NotificationKeyFilterRule is a rule for an object's
                        key.
                      properties:
                        name:
                          description: Name is the kind of rule.
                          enum:
                          - prefix
                          - suffix
                          - regex
                          type: string
                        value:
                          description: Value is what the key starts with, ends with,
                            or matches as a whole.
                          type: string
                      required:
                      - name
                      - value
                      type: object
                    nullable: true
                    type: array
                  metadataFilters:
                    description: MetadataFilters are metadata that the object must
                      have, such as x-amz-meta-color.
                    items:
                      description: NotificationFilterRule is a piece of metadata or
                        a tag.
                      properties:
                        name:
                          description: Name is its name.
                          minLength: 1
                          type: string
                        value:
                          description: Value is its value.
                          type: string
                      required:
                      - name
                      - value
                      type: object
                    nullable: true
                    type: array
                  tagFilters:
                    description: TagFilters are tags that the object must have.
                    items:
                      description: NotificationFilterRule is a piece of metadata or
                        a tag.
                      properties:
                        name:
                          description: Name is its name.
                          minLength: 1
                          type: string
                        value:
                          description: Value is its value.
                          type: string
                      required:
                      - name
                      - value
                      type: object
                    nullable: true
                    type: array
                type: object
              topic:
                description: Topic names a CephBucketTopic of the same namespace.
                minLength: 1
                type: string
            required:
            - topic
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status is what the operator last saw.
            properties:
              conditions:
                description: Conditions say what the resource waits for, or why it
                  failed.
                items:
                  description: Condition is one aspect of a resource's state.
                  properties:
                    lastHeartbeatTime:
                      description: LastHeartbeatTime is when the condition was last
                        written.
                      format: date-time
                      type: string
                    lastTransitionTime:
                      description: LastTransitionTime is when its status last changed.
                      format: date-time
                      type: string
                    message:
                      description: Message names the object, the cause and the next
                        step.
                      type: string
                    observedGeneration:
                      description: ObservedGeneration is the generation of the spec
                        that the condition describes.
                      format: int64
                      type: integer
                    reason:
                      description: Reason is the cause, as one word for programs.
                      type: string
                    status:
                      description: Status is True, False or Unknown.
                      type: string
                    type:
                      description: Type names the aspect.
                      type: string
                  type: object
                type: array
              info:
                additionalProperties:
                  type: string
                description: Info holds facts for the resource's users, such as the
                  name of its Secret.
                type: object
              message:
                description: Message says what the resource waits for, or why it failed.
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation of the spec that
                  the status describes.
                format: int64
                type: integer
              phase:
                description: Phase sums the resource up in one word.
                type: string
              warnings:
                description: Warnings deserve attention but stop nothing.
                items:
                  description: Warning is something that deserves attention but stops
                    nothing.
                  properties:
                    component:
                      description: Component is the part of the operator that warns.
                      type: string
                    message:
                      description: Message names the object, the cause and the next
                        step.
                      type: string
                    reason:
                      description: Reason is the cause, as one word for programs.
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
