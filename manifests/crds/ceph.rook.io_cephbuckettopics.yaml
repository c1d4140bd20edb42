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
        description: CephBucketTopic is a receiver to which an object store sends
          the notifications of buckets.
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
              endpoint:
                description: Endpoint is the receiver.
                properties:
                  amqp:
                    description: AMQP is a broker that speaks AMQP 0.9.1, such as
                      RabbitMQ.
                    nullable: true
                    properties:
                      ackLevel:
                        allOf:
                        - enum:
                          - none
                          - broker
                          - routable
                          - routeable
                        description: AckLevel says when an event counts as delivered.
                          The default is broker, and routeable is an old spelling
                          of routable.
                        nullable: true
                        type: string
                      disableVerifySSL:
                        description: DisableVerifySSL accepts any certificate.
                        nullable: true
                        type: boolean
                      exchange:
                        description: Exchange names a topic exchange, which must exist.
                        minLength: 1
                        type: string
                      passwordSecretRef:
                        description: PasswordSecretRef selects the password, in place
                          of the URI's. Rook has no such field.
                        nullable: true
                        properties:
                          key:
                            description: The key of the secret to select from.  Must
                              be a valid secret key.
                            type: string
                          name:
                            default: ""
                            description: |-
                              Name of the referent.
                              This field is effectively required, but due to backwards compatibility is
                              allowed to be empty. Instances of this type with an empty value here are
                              almost certainly wrong.
                              More info: https://kubernetes.
                            type: string
                          optional:
                            description: Specify whether the Secret or its key must
                              be defined
                            nullable: true
                            type: boolean
                        required:
                        - key
                        type: object
                        x-kubernetes-map-type: atomic
                      uri:
                        description: URI is amqp[s]://[user:password@]host[:port][/vhost].
                        minLength: 1
                        type: string
                      userSecretRef:
                        description: UserSecretRef selects the user's name, in place
                          of the URI's. Rook has no such field.
                        nullable: true
                        properties:
                          key:
                            description: The key of the secret to select from.  Must
                              be a valid secret key.
                            type: string
                          name:
                            default: ""
                            description: |-
                              Name of the referent.
                              This field is effectively required, but due to backwards compatibility is
                              allowed to be empty. Instances of this type with an empty value here are
                              almost certainly wrong.
                              More info: https://kubernetes.
                            type: string
                          optional:
                            description: Specify whether the Secret or its key must
                              be defined
                            nullable: true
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
                    description: HTTP is a web server.
                    nullable: true
                    properties:
                      disableVerifySSL:
                        description: DisableVerifySSL accepts any certificate.
                        nullable: true
                        type: boolean
                      sendCloudEvents:
                        description: SendCloudEvents adds the headers of CloudEvents.
                        nullable: true
                        type: boolean
                      uri:
                        description: URI is http[s]://host[:port][/path].
                        minLength: 1
                        type: string
                    required:
                    - uri
                    type: object
                  kafka:
                    description: Kafka is a Kafka broker.
                    nullable: true
                    properties:
                      ackLevel:
                        allOf:
                        - enum:
                          - none
                          - broker
                        description: AckLevel says when an event counts as delivered.
                          The default is broker.
                        nullable: true
                        type: string
                      disableVerifySSL:
                        description: DisableVerifySSL accepts any certificate.
                        nullable: true
                        type: boolean
                      mechanism:
                        allOf:
                        - enum:
                          - PLAIN
                          - SCRAM-SHA-512
                          - SCRAM-SHA-256
                          - GSSAPI
                          - OAUTHBEARER
                        description: Mechanism is the SASL mechanism. The default
                          is PLAIN.
                        nullable: true
                        type: string
                      passwordSecretRef:
                        description: PasswordSecretRef selects the password, in place
                          of the URI's.
                        nullable: true
                        properties:
                          key:
                            description: The key of the secret to select from.  Must
                              be a valid secret key.
                            type: string
                          name:
                            default: ""
                            description: |-
                              Name of the referent.
                              This field is effectively required, but due to backwards compatibility is
                              allowed to be empty. Instances of this type with an empty value here are
                              almost certainly wrong.
                              More info: https://kubernetes.
                            type: string
                          optional:
                            description: Specify whether the Secret or its key must
                              be defined
                            nullable: true
                            type: boolean
                        required:
                        - key
                        type: object
                        x-kubernetes-map-type: atomic
                      uri:
                        description: URI is kafka://[user:password@]host[:port].
                        minLength: 1
                        type: string
                      useSSL:
                        description: UseSSL reaches the broker over TLS.
                        nullable: true
                        type: boolean
                      userSecretRef:
                        description: UserSecretRef selects the user's name, in place
                          of the URI's.
                        nullable: true
                        properties:
                          key:
                            description: The key of the secret to select from.  Must
                              be a valid secret key.
                            type: string
                          name:
                            default: ""
                            description: |-
                              Name of the referent.
                              This field is effectively required, but due to backwards compatibility is
                              allowed to be empty. Instances of this type with an empty value here are
                              almost certainly wrong.
                              More info: https://kubernetes.
                            type: string
                          optional:
                            description: Specify whether the Secret or its key must
                              be defined
                            nullable: true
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
                description: ObjectStoreName names the CephObjectStore.
                minLength: 1
                type: string
              objectStoreNamespace:
                description: ObjectStoreNamespace is the store's namespace.
                minLength: 1
                type: string
              opaqueData:
                description: OpaqueData is sent with each event.
                nullable: true
                type: string
              persistent:
                description: Persistent queues events in Ceph until the receiver takes
                  them. Otherwise each is sent once, while the request waits.
                nullable: true
                type: boolean
            required:
            - endpoint
            - objectStoreName
            - objectStoreNamespace
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status is what the operator last saw.
            properties:
              ARN:
                description: ARN is the name by which a notification refers to the
                  topic.
                nullable: true
                type: string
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
              secrets:
                description: Secrets are those from which the topic has its user and
                  password.
                items:
                  description: SecretVersion is a Secret as it was when it was read.
                  properties:
                    name:
                      description: Name is the Secret's name.
                      type: string
                    namespace:
                      description: Namespace is the Secret's namespace.
                      type: string
                    resourceVersion:
                      description: ResourceVersion is the version that was read.
                      type: string
                    uid:
                      description: UID is the Secret's UID.
                      type: string
                  type: object
                type: array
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
