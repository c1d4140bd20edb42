---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: cephfilesystems.ceph.rook.io
spec:
  group: ceph.rook.io
  names:
    kind: CephFilesystem
    listKind: CephFilesystemList
    plural: cephfilesystems
    shortNames:
    - cephfs
    singular: cephfilesystem
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.metadataServer.activeCount
      name: ActiveMDS
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.usage.stored
      name: Stored
      type: string
    - jsonPath: .status.usage.available
      name: Available
      type: string
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: CephFilesystem is a CephFS filesystem with its pools and metadata
          servers.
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
              dataPools:
                description: DataPools hold the files. The first is the default.
                items:
                  description: NamedPoolSpec describes a pool of a filesystem.
                  properties:
                    application:
                      description: Application is the pool's application tag.
                      nullable: true
                      type: string
                    compressionMode:
                      allOf:
                      - enum:
                        - none
                        - passive
                        - aggressive
                        - force
                        - ""
                      description: CompressionMode is an older way to set the parameter
                        compression_mode.
                      nullable: true
                      type: string
                    crushRoot:
                      description: CrushRoot is the CRUSH root under which data is
                        placed. The default is the cluster's.
                      nullable: true
                      type: string
                    deviceClass:
                      description: DeviceClass keeps the data on OSDs of one class.
                      nullable: true
                      type: string
                    enableCrushUpdates:
                      description: |-
                        EnableCrushUpdates lets a changed failure domain or device class reach an existing pool, which moves
                        data.
                      nullable: true
                      type: boolean
                    enableRBDStats:
                      description: EnableRBDStats exports metrics for each RBD image.
                      nullable: true
                      type: boolean
                    erasureCoded:
                      description: ErasureCoded splits each object into data and coding
                        chunks.
                      nullable: true
                      properties:
                        algorithm:
                          allOf:
                          - enum:
                            - isa
                            - jerasure
                          description: 'Algorithm is the plugin: isa or jerasure.
                            The default is Ceph''s.'
                          nullable: true
                          type: string
                        codingChunks:
                          description: CodingChunks is the number of chunks that may
                            be lost, at least 1.
                          minimum: 0
                          nullable: true
                          type: integer
                        crushNumFailureDomains:
                          description: CrushNumFailureDomains is the number of failure
                            domains over which chunks are spread.
                          minimum: 0
                          nullable: true
                          type: integer
                        crushOSDsPerFailureDomain:
                          description: CrushOSDsPerFailureDomain is the most chunks
                            in one failure domain.
                          minimum: 0
                          nullable: true
                          type: integer
                        dataChunks:
                          description: DataChunks is the number of data chunks, at
                            least 2.
                          minimum: 0
                          nullable: true
                          type: integer
                        stripeUnit:
                          allOf:
                          - enum:
                            - 4Ki
                            - 16Ki
                            - 64Ki
                            - 256Ki
                            - 1Mi
                          anyOf:
                          - type: integer
                          - type: string
                          description: 'StripeUnit is the data in one chunk of a stripe:
                            4Ki, 16Ki, 64Ki, 256Ki or 1Mi.'
                          nullable: true
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE][+-]?[0-9]{1,2}))?$
                          x-kubernetes-int-or-string: true
                      type: object
                    failureDomain:
                      description: FailureDomain is the CRUSH level over which copies
                        or chunks are spread. The default is host.
                      nullable: true
                      type: string
                    mirroring:
                      description: Mirroring asks for RBD mirroring, in a CephBlockPool.
                      nullable: true
                      properties:
                        enabled:
                          description: Enabled asks for mirroring.
                          nullable: true
                          type: boolean
                        mode:
                          allOf:
                          - enum:
                            - pool
                            - image
                            - init-only
                          description: |-
                            Mode is image, for the images on which mirroring is enabled; pool, for all that have a journal; or init-only, for
                            none outside RADOS namespaces, which needs Ceph 20.
                          nullable: true
                          type: string
                        peers:
                          description: Peers are the clusters to mirror with.
                          nullable: true
                          properties:
                            secretNames:
                              description: SecretNames name the Secrets with their
                                tokens.
                              items:
                                type: string
                              nullable: true
                              type: array
                          type: object
                        snapshotSchedules:
                          description: SnapshotSchedules say when mirror snapshots
                            are taken.
                          items:
                            description: SnapshotSchedule says when snapshots are
                              taken.
                            properties:
                              interval:
                                description: Interval is the time between snapshots.
                                nullable: true
                                type: string
                              path:
                                description: Path is the directory, in a filesystem.
                                nullable: true
                                type: string
                              startTime:
                                description: StartTime is the time of the first.
                                nullable: true
                                type: string
                            type: object
                          nullable: true
                          type: array
                      type: object
                    name:
                      description: Name ends the pool's name in Ceph, or is all of
                        it with preservePoolNames.
                      nullable: true
                      type: string
                    parameters:
                      additionalProperties:
                        type: string
                      description: Parameters are pool properties, as for ceph osd
                        pool set.
                      nullable: true
                      type: object
                    quotas:
                      description: Quotas limit what the pool holds.
                      nullable: true
                      properties:
                        maxBytes:
                          description: MaxBytes is the limit in bytes.
                          format: int64
                          minimum: 0
                          nullable: true
                          type: integer
                        maxObjects:
                          description: MaxObjects is the limit in objects.
                          format: int64
                          minimum: 0
                          nullable: true
                          type: integer
                        maxSize:
                          description: MaxSize is a quantity, such as 10Gi. It beats
                            maxBytes.
                          nullable: true
                          type: string
                      type: object
                    replicated:
                      description: Replicated keeps whole copies of each object.
                      nullable: true
                      properties:
                        hybridStorage:
                          description: HybridStorage keeps the primary copy on another
                            device class than the rest.
                          nullable: true
                          properties:
                            primaryDeviceClass:
                              description: PrimaryDeviceClass holds the primary copy.
                              nullable: true
                              type: string
                            secondaryDeviceClass:
                              description: SecondaryDeviceClass holds the other copies.
                              nullable: true
                              type: string
                          type: object
                        replicasPerFailureDomain:
                          description: ReplicasPerFailureDomain is the number of copies
                            in each failure domain.
                          minimum: 0
                          nullable: true
                          type: integer
                        requireSafeReplicaSize:
                          description: RequireSafeReplicaSize refuses a size of 1.
                            A pool with data shrinks to one copy only if it is false
                            outright.
                          nullable: true
                          type: boolean
                        size:
                          description: Size is the number of copies.
                          minimum: 0
                          nullable: true
                          type: integer
                        subFailureDomain:
                          description: SubFailureDomain is the CRUSH level over which
                            those copies are spread. The default is host.
                          nullable: true
                          type: string
                        targetSizeRatio:
                          description: |-
                            TargetSizeRatio is the pool's expected share of the cluster, from which Ceph picks its number of
                            placement groups.
                          nullable: true
                          type: number
                      type: object
                    statusCheck:
                      description: StatusCheck tunes the check of mirroring. The default
                        interval is 60s.
                      nullable: true
                      properties:
                        mirror:
                          description: Mirror is that check.
                          nullable: true
                          properties:
                            disabled:
                              description: Disabled turns the check off.
                              nullable: true
                              type: boolean
                            interval:
                              description: Interval is the time between checks, such
                                as 45s.
                              nullable: true
                              type: string
                            timeout:
                              description: Timeout is how long a failure lasts before
                                the operator acts, such as 10m.
                              nullable: true
                              type: string
                          type: object
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                  type: object
                nullable: true
                type: array
              metadataPool:
                description: MetadataPool is the replicated pool for metadata.
                nullable: true
                properties:
                  application:
                    description: Application is the pool's application tag.
                    nullable: true
                    type: string
                  compressionMode:
                    allOf:
                    - enum:
                      - none
                      - passive
                      - aggressive
                      - force
                      - ""
                    description: CompressionMode is an older way to set the parameter
                      compression_mode.
                    nullable: true
                    type: string
                  crushRoot:
                    description: CrushRoot is the CRUSH root under which data is placed.
                      The default is the cluster's.
                    nullable: true
                    type: string
                  deviceClass:
                    description: DeviceClass keeps the data on OSDs of one class.
                    nullable: true
                    type: string
                  enableCrushUpdates:
                    description: |-
                      EnableCrushUpdates lets a changed failure domain or device class reach an existing pool, which moves
                      data.
                    nullable: true
                    type: boolean
                  enableRBDStats:
                    description: EnableRBDStats exports metrics for each RBD image.
                    nullable: true
                    type: boolean
                  erasureCoded:
                    description: ErasureCoded splits each object into data and coding
                      chunks.
                    nullable: true
                    properties:
                      algorithm:
                        allOf:
                        - enum:
                          - isa
                          - jerasure
                        description: 'Algorithm is the plugin: isa or jerasure. The
                          default is Ceph''s.'
                        nullable: true
                        type: string
                      codingChunks:
                        description: CodingChunks is the number of chunks that may
                          be lost, at least 1.
                        minimum: 0
                        nullable: true
                        type: integer
                      crushNumFailureDomains:
                        description: CrushNumFailureDomains is the number of failure
                          domains over which chunks are spread.
                        minimum: 0
                        nullable: true
                        type: integer
                      crushOSDsPerFailureDomain:
                        description: CrushOSDsPerFailureDomain is the most chunks
                          in one failure domain.
                        minimum: 0
                        nullable: true
                        type: integer
                      dataChunks:
                        description: DataChunks is the number of data chunks, at least
                          2.
                        minimum: 0
                        nullable: true
                        type: integer
                      stripeUnit:
                        allOf:
                        - enum:
                          - 4Ki
                          - 16Ki
                          - 64Ki
                          - 256Ki
                          - 1Mi
                        anyOf:
                        - type: integer
                        - type: string
                        description: 'StripeUnit is the data in one chunk of a stripe:
                          4Ki, 16Ki, 64Ki, 256Ki or 1Mi.'
                        nullable: true
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE][+-]?[0-9]{1,2}))?$
                        x-kubernetes-int-or-string: true
                    type: object
                  failureDomain:
                    description: FailureDomain is the CRUSH level over which copies
                      or chunks are spread. The default is host.
                    nullable: true
                    type: string
                  mirroring:
                    description: Mirroring asks for RBD mirroring, in a CephBlockPool.
                    nullable: true
                    properties:
                      enabled:
                        description: Enabled asks for mirroring.
                        nullable: true
                        type: boolean
                      mode:
                        allOf:
                        - enum:
                          - pool
                          - image
                          - init-only
                        description: |-
                          Mode is image, for the images on which mirroring is enabled; pool, for all that have a journal; or init-only, for
                          none outside RADOS namespaces, which needs Ceph 20.
                        nullable: true
                        type: string
                      peers:
                        description: Peers are the clusters to mirror with.
                        nullable: true
                        properties:
                          secretNames:
                            description: SecretNames name the Secrets with their tokens.
                            items:
                              type: string
                            nullable: true
                            type: array
                        type: object
                      snapshotSchedules:
                        description: SnapshotSchedules say when mirror snapshots are
                          taken.
                        items:
                          description: SnapshotSchedule says when snapshots are taken.
                          properties:
                            interval:
                              description: Interval is the time between snapshots.
                              nullable: true
                              type: string
                            path:
                              description: Path is the directory, in a filesystem.
                              nullable: true
                              type: string
                            startTime:
                              description: StartTime is the time of the first.
                              nullable: true
                              type: string
                          type: object
                        nullable: true
                        type: array
                    type: object
                  name:
                    description: Name ends the pool's name in Ceph, or is all of it
                      with preservePoolNames.
                    nullable: true
                    type: string
                  parameters:
                    additionalProperties:
                      type: string
                    description: Parameters are pool properties, as for ceph osd pool
                      set.
                    nullable: true
                    type: object
                  quotas:
                    description: Quotas limit what the pool holds.
                    nullable: true
                    properties:
                      maxBytes:
                        description: MaxBytes is the limit in bytes.
                        format: int64
                        minimum: 0
                        nullable: true
                        type: integer
                      maxObjects:
                        description: MaxObjects is the limit in objects.
                        format: int64
                        minimum: 0
                        nullable: true
                        type: integer
                      maxSize:
                        description: MaxSize is a quantity, such as 10Gi. It beats
                          maxBytes.
                        nullable: true
                        type: string
                    type: object
                  replicated:
                    description: Replicated keeps whole copies of each object.
                    nullable: true
                    properties:
                      hybridStorage:
                        description: HybridStorage keeps the primary copy on another
                          device class than the rest.
                        nullable: true
                        properties:
                          primaryDeviceClass:
                            description: PrimaryDeviceClass holds the primary copy.
                            nullable: true
                            type: string
                          secondaryDeviceClass:
                            description: SecondaryDeviceClass holds the other copies.
                            nullable: true
                            type: string
                        type: object
                      replicasPerFailureDomain:
                        description: ReplicasPerFailureDomain is the number of copies
                          in each failure domain.
                        minimum: 0
                        nullable: true
                        type: integer
                      requireSafeReplicaSize:
                        description: RequireSafeReplicaSize refuses a size of 1. A
                          pool with data shrinks to one copy only if it is false outright.
                        nullable: true
                        type: boolean
                      size:
                        description: Size is the number of copies.
                        minimum: 0
                        nullable: true
                        type: integer
                      subFailureDomain:
                        description: SubFailureDomain is the CRUSH level over which
                          those copies are spread. The default is host.
                        nullable: true
                        type: string
                      targetSizeRatio:
                        description: |-
                          TargetSizeRatio is the pool's expected share of the cluster, from which Ceph picks its number of
                          placement groups.
                        nullable: true
                        type: number
                    type: object
                  statusCheck:
                    description: StatusCheck tunes the check of mirroring. The default
                      interval is 60s.
                    nullable: true
                    properties:
                      mirror:
                        description: Mirror is that check.
                        nullable: true
                        properties:
                          disabled:
                            description: Disabled turns the check off.
                            nullable: true
                            type: boolean
                          interval:
                            description: Interval is the time between checks, such
                              as 45s.
                            nullable: true
                            type: string
                          timeout:
                            description: Timeout is how long a failure lasts before
                              the operator acts, such as 10m.
                            nullable: true
                            type: string
                        type: object
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                type: object
              metadataServer:
                description: MetadataServer describes the MDS daemons.
                nullable: true
                properties:
                  activeCount:
                    description: ActiveCount is the number of active daemons, from
                      1 to 50.
                    minimum: 0
                    nullable: true
                    type: integer
                  activeStandby:
                    description: ActiveStandby gives each active daemon a standby
                      that follows its journal.
                    nullable: true
                    type: boolean
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations are added to the pods and their Deployments.
                    nullable: true
                    type: object
                  cacheMemoryLimitFactor:
                    description: CacheMemoryLimitFactor is the share of the memory
                      limit for the cache. The default is 0.5.
                    nullable: true
                    type: number
                  cacheMemoryRequestFactor:
                    description: |-
                      CacheMemoryRequestFactor is the share of the memory request for the cache, where there is no limit. The
                      default is 0.8.
                    nullable: true
                    type: number
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels are added to the pods and their Deployments.
                    nullable: true
                    type: object
                  livenessProbe:
                    description: LivenessProbe tunes the liveness probe.
                    nullable: true
                    properties:
                      disabled:
                        description: Disabled removes the probe.
                        nullable: true
                        type: boolean
                      probe:
                        description: Probe overrides the timings that it sets. Its
                          handler is ignored.
                        nullable: true
                        properties:
                          exec:
                            description: Exec specifies a command to execute in the
                              container.
                            nullable: true
                            properties:
                              command:
                                description: |-
                                  Command is the command line to execute inside the container, the working directory for the
                                  command  is root ('/') in the container's filesystem.
                                items:
                                  type: string
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                            type: object
                          failureThreshold:
                            description: |-
                              Minimum consecutive failures for the probe to be considered failed after having succeeded.
                              Defaults to 3. Minimum value is 1.
                            format: int32
                            nullable: true
                            type: integer
                          grpc:
                            description: GRPC specifies a GRPC HealthCheckRequest.
                            nullable: true
                            properties:
                              mode:
                                description: |-
                                  mode specifies the connection mode for the gRPC health probe.
                                  Set to "TLS" to use TLS without certificate verification.
                                  Set to "Plaintext" to use a plaintext (insecure) connection explicitly.
                                nullable: true
                                type: string
                              port:
                                description: Port number of the gRPC service. Number
                                  must be in the range 1 to 65535.
                                format: int32
                                type: integer
                              service:
                                default: ""
                                description: |-
                                  Service is the name of the service to place in the gRPC HealthCheckRequest
                                  (see https://github.com/grpc/grpc/blob/master/doc/health-checking.md).

                                  If this is not specified, the default behavior is defined by gRPC.
                                type: string
                            required:
                            - port
                            type: object
                          httpGet:
                            description: HTTPGet specifies an HTTP GET request to
                              perform.
                            nullable: true
                            properties:
                              host:
                                description: |-
                                  Host name to connect to, defaults to the pod IP. You probably want to set
                                  "Host" in httpHeaders instead.
                                nullable: true
                                type: string
                              httpHeaders:
                                description: Custom headers to set in the request.
                                  HTTP allows repeated headers.
                                items:
                                  description: HTTPHeader describes a custom header
                                    to be used in HTTP probes
                                  properties:
                                    name:
                                      description: |-
                                        The header field name.
                                        This will be canonicalized upon output, so case-variant names will be understood as the same header.
                                      type: string
                                    value:
                                      description: The header field value
                                      type: string
                                  required:
                                  - name
                                  - value
                                  type: object
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                              path:
                                description: Path to access on the HTTP server.
                                nullable: true
                                type: string
                              port:
                                anyOf:
                                - type: integer
                                - type: string
                                description: |-
                                  Name or number of the port to access on the container.
                                  Number must be in the range 1 to 65535.
                                  Name must be an IANA_SVC_NAME.
                                x-kubernetes-int-or-string: true
                              protocol:
                                description: |-
                                  Protocol selects the wire protocol for the probe connection.
                                  Nil defaults to HTTP/1.1.
                                nullable: true
                                type: string
                              scheme:
                                description: |-
                                  Scheme to use for connecting to the host.
                                  Defaults to HTTP.
                                nullable: true
                                type: string
                            required:
                            - port
                            type: object
                          initialDelaySeconds:
                            description: |-
                              Number of seconds after the container has started before liveness probes are initiated.
                              More info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes
                            format: int32
                            nullable: true
                            type: integer
                          periodSeconds:
                            description: |-
                              How often (in seconds) to perform the probe.
                              Default to 10 seconds. Minimum value is 1.
                            format: int32
                            nullable: true
                            type: integer
                          successThreshold:
                            description: |-
                              Minimum consecutive successes for the probe to be considered successful after having failed.
                              Defaults to 1. Must be 1 for liveness and startup. Minimum value is 1.
                            format: int32
                            nullable: true
                            type: integer
                          tcpSocket:
                            description: TCPSocket specifies a connection to a TCP
                              port.
                            nullable: true
                            properties:
                              host:
                                description: 'Optional: Host name to connect to, defaults
                                  to the pod IP.'
                                nullable: true
                                type: string
                              port:
                                anyOf:
                                - type: integer
                                - type: string
                                description: |-
                                  Number or name of the port to access on the container.
                                  Number must be in the range 1 to 65535.
                                  Name must be an IANA_SVC_NAME.
                                x-kubernetes-int-or-string: true
                            required:
                            - port
                            type: object
                          terminationGracePeriodSeconds:
                            description: Optional duration in seconds the pod needs
                              to terminate gracefully upon probe failure.
                            format: int64
                            nullable: true
                            type: integer
                          timeoutSeconds:
                            description: |-
                              Number of seconds after which the probe times out.
                              Defaults to 1 second. Minimum value is 1.
                              More info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes
                            format: int32
                            nullable: true
                            type: integer
                        type: object
                    type: object
                  placement:
                    description: Placement says where the pods run.
                    nullable: true
                    properties:
                      nodeAffinity:
                        description: NodeAffinity picks nodes by their labels.
                        nullable: true
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            description: |-
                              The scheduler will prefer to schedule pods to nodes that satisfy
                              the affinity expressions specified by this field, but it may choose
                              a node that violates one or more of the expressions.
                            items:
                              description: |-
                                An empty preferred scheduling term matches all objects with implicit weight 0
                                (i.e. it's a no-op). A null preferred scheduling term matches no objects (i.e. is also a no-op).
                              properties:
                                preference:
                                  description: A node selector term, associated with
                                    the corresponding weight.
                                  properties:
                                    matchExpressions:
                                      description: A list of node selector requirements
                                        by node's labels.
                                      items:
                                        description: |-
                                          A node selector requirement is a selector that contains values, a key, and an operator
                                          that relates the key and values.
                                        properties:
                                          key:
                                            description: The label key that the selector
                                              applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              Represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt.
                                            type: string
                                          values:
                                            description: |-
                                              An array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty.
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    matchFields:
                                      description: A list of node selector requirements
                                        by node's fields.
                                      items:
                                        description: |-
                                          A node selector requirement is a selector that contains values, a key, and an operator
                                          that relates the key and values.
                                        properties:
                                          key:
                                            description: The label key that the selector
                                              applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              Represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt.
                                            type: string
                                          values:
                                            description: |-
                                              An array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty.
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                  x-kubernetes-map-type: atomic
                                weight:
                                  description: Weight associated with matching the
                                    corresponding nodeSelectorTerm, in the range 1-100.
                                  format: int32
                                  type: integer
                              required:
                              - preference
                              - weight
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                          requiredDuringSchedulingIgnoredDuringExecution:
                            description: |-
                              If the affinity requirements specified by this field are not met at
                              scheduling time, the pod will not be scheduled onto the node.
                              If the affinity requirements specified by this field cease to be met
                              at some point during pod execution (e.g.
                            nullable: true
                            properties:
                              nodeSelectorTerms:
                                description: Required. A list of node selector terms.
                                  The terms are ORed.
                                items:
                                  description: |-
                                    A null or empty node selector term matches no objects. The requirements of
                                    them are ANDed.
                                    The TopologySelectorTerm type implements a subset of the NodeSelectorTerm.
                                  properties:
                                    matchExpressions:
                                      description: A list of node selector requirements
                                        by node's labels.
                                      items:
                                        description: |-
                                          A node selector requirement is a selector that contains values, a key, and an operator
                                          that relates the key and values.
                                        properties:
                                          key:
                                            description: The label key that the selector
                                              applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              Represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt.
                                            type: string
                                          values:
                                            description: |-
                                              An array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty.
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    matchFields:
                                      description: A list of node selector requirements
                                        by node's fields.
                                      items:
                                        description: |-
                                          A node selector requirement is a selector that contains values, a key, and an operator
                                          that relates the key and values.
                                        properties:
                                          key:
                                            description: The label key that the selector
                                              applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              Represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt.
                                            type: string
                                          values:
                                            description: |-
                                              An array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty.
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                  x-kubernetes-map-type: atomic
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - nodeSelectorTerms
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      podAffinity:
                        description: PodAffinity draws the pods towards other pods.
                        nullable: true
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            description: |-
                              The scheduler will prefer to schedule pods to nodes that satisfy
                              the affinity expressions specified by this field, but it may choose
                              a node that violates one or more of the expressions.
                            items:
                              description: The weights of all of the matched WeightedPodAffinityTerm
                                fields are added per-node to find the most preferred
                                node(s)
                              properties:
                                podAffinityTerm:
                                  description: Required. A pod affinity term, associated
                                    with the corresponding weight.
                                  properties:
                                    labelSelector:
                                      description: |-
                                        A label query over a set of resources, in this case pods.
                                        If it's null, this PodAffinityTerm matches with no Pods.
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          description: matchExpressions is a list
                                            of label selector requirements. The requirements
                                            are ANDed.
                                          items:
                                            description: |-
                                              A label selector requirement is a selector that contains values, a key, and an operator that
                                              relates the key and values.
                                            properties:
                                              key:
                                                description: key is the label key
                                                  that the selector applies to.
                                                type: string
                                              operator:
                                                description: |-
                                                  operator represents a key's relationship to a set of values.
                                                  Valid operators are In, NotIn, Exists and DoesNotExist.
                                                type: string
                                              values:
                                                description: |-
                                                  values is an array of string values. If the operator is In or NotIn,
                                                  the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                                  the values array must be empty. This array is replaced during a strategic
                                                  merge patch.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: |-
                                            matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                            map is equivalent to an element of matchExpressions, whose key field is "key", the
                                            operator is "In", and the values array contains only "value".
                                          nullable: true
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    matchLabelKeys:
                                      description: |-
                                        MatchLabelKeys is a set of pod label keys to select which pods will
                                        be taken into consideration.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    mismatchLabelKeys:
                                      description: |-
                                        MismatchLabelKeys is a set of pod label keys to select which pods will
                                        be taken into consideration.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    namespaceSelector:
                                      description: |-
                                        A label query over the set of namespaces that the term applies to.
                                        The term is applied to the union of the namespaces selected by this field
                                        and the ones listed in the namespaces field.
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          description: matchExpressions is a list
                                            of label selector requirements. The requirements
                                            are ANDed.
                                          items:
                                            description: |-
                                              A label selector requirement is a selector that contains values, a key, and an operator that
                                              relates the key and values.
                                            properties:
                                              key:
                                                description: key is the label key
                                                  that the selector applies to.
                                                type: string
                                              operator:
                                                description: |-
                                                  operator represents a key's relationship to a set of values.
                                                  Valid operators are In, NotIn, Exists and DoesNotExist.
                                                type: string
                                              values:
                                                description: |-
                                                  values is an array of string values. If the operator is In or NotIn,
                                                  the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                                  the values array must be empty. This array is replaced during a strategic
                                                  merge patch.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: |-
                                            matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                            map is equivalent to an element of matchExpressions, whose key field is "key", the
                                            operator is "In", and the values array contains only "value".
                                          nullable: true
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaces:
                                      description: |-
                                        namespaces specifies a static list of namespace names that the term applies to.
                                        The term is applied to the union of the namespaces listed in this field
                                        and the ones selected by namespaceSelector.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    topologyKey:
                                      description: |-
                                        This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching
                                        the labelSelector in the specified namespaces, where co-located is defined as running on a node
                                        whose value of the label with key topologyKey matches...
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                weight:
                                  description: |-
                                    weight associated with matching the corresponding podAffinityTerm,
                                    in the range 1-100.
                                  format: int32
                                  type: integer
                              required:
                              - podAffinityTerm
                              - weight
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                          requiredDuringSchedulingIgnoredDuringExecution:
                            description: |-
                              If the affinity requirements specified by this field are not met at
                              scheduling time, the pod will not be scheduled onto the node.
                              If the affinity requirements specified by this field cease to be met
                              at some point during pod execution (e.g.
                            items:
                              description: |-
                                Defines a set of pods (namely those matching the labelSelector
                                relative to the given namespace(s)) that this pod should be
                                co-located (affinity) or not co-located (anti-affinity) with,
                                where co-located is defined as running on a node whose value of...
                              properties:
                                labelSelector:
                                  description: |-
                                    A label query over a set of resources, in this case pods.
                                    If it's null, this PodAffinityTerm matches with no Pods.
                                  nullable: true
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              operator represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists and DoesNotExist.
                                            type: string
                                          values:
                                            description: |-
                                              values is an array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty. This array is replaced during a strategic
                                              merge patch.
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      description: |-
                                        matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                        map is equivalent to an element of matchExpressions, whose key field is "key", the
                                        operator is "In", and the values array contains only "value".
                                      nullable: true
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                matchLabelKeys:
                                  description: |-
                                    MatchLabelKeys is a set of pod label keys to select which pods will
                                    be taken into consideration.
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                mismatchLabelKeys:
                                  description: |-
                                    MismatchLabelKeys is a set of pod label keys to select which pods will
                                    be taken into consideration.
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                namespaceSelector:
                                  description: |-
                                    A label query over the set of namespaces that the term applies to.
                                    The term is applied to the union of the namespaces selected by this field
                                    and the ones listed in the namespaces field.
                                  nullable: true
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              operator represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists and DoesNotExist.
                                            type: string
                                          values:
                                            description: |-
                                              values is an array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty. This array is replaced during a strategic
                                              merge patch.
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      description: |-
                                        matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                        map is equivalent to an element of matchExpressions, whose key field is "key", the
                                        operator is "In", and the values array contains only "value".
                                      nullable: true
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                namespaces:
                                  description: |-
                                    namespaces specifies a static list of namespace names that the term applies to.
                                    The term is applied to the union of the namespaces listed in this field
                                    and the ones selected by namespaceSelector.
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                topologyKey:
                                  description: |-
                                    This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching
                                    the labelSelector in the specified namespaces, where co-located is defined as running on a node
                                    whose value of the label with key topologyKey matches...
                                  type: string
                              required:
                              - topologyKey
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                      podAntiAffinity:
                        description: PodAntiAffinity keeps the pods away from other
                          pods.
                        nullable: true
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            description: |-
                              The scheduler will prefer to schedule pods to nodes that satisfy
                              the anti-affinity expressions specified by this field, but it may choose
                              a node that violates one or more of the expressions.
                            items:
                              description: The weights of all of the matched WeightedPodAffinityTerm
                                fields are added per-node to find the most preferred
                                node(s)
                              properties:
                                podAffinityTerm:
                                  description: Required. A pod affinity term, associated
                                    with the corresponding weight.
                                  properties:
                                    labelSelector:
                                      description: |-
                                        A label query over a set of resources, in this case pods.
                                        If it's null, this PodAffinityTerm matches with no Pods.
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          description: matchExpressions is a list
                                            of label selector requirements. The requirements
                                            are ANDed.
                                          items:
                                            description: |-
                                              A label selector requirement is a selector that contains values, a key, and an operator that
                                              relates the key and values.
                                            properties:
                                              key:
                                                description: key is the label key
                                                  that the selector applies to.
                                                type: string
                                              operator:
                                                description: |-
                                                  operator represents a key's relationship to a set of values.
                                                  Valid operators are In, NotIn, Exists and DoesNotExist.
                                                type: string
                                              values:
                                                description: |-
                                                  values is an array of string values. If the operator is In or NotIn,
                                                  the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                                  the values array must be empty. This array is replaced during a strategic
                                                  merge patch.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: |-
                                            matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                            map is equivalent to an element of matchExpressions, whose key field is "key", the
                                            operator is "In", and the values array contains only "value".
                                          nullable: true
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    matchLabelKeys:
                                      description: |-
                                        MatchLabelKeys is a set of pod label keys to select which pods will
                                        be taken into consideration.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    mismatchLabelKeys:
                                      description: |-
                                        MismatchLabelKeys is a set of pod label keys to select which pods will
                                        be taken into consideration.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    namespaceSelector:
                                      description: |-
                                        A label query over the set of namespaces that the term applies to.
                                        The term is applied to the union of the namespaces selected by this field
                                        and the ones listed in the namespaces field.
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          description: matchExpressions is a list
                                            of label selector requirements. The requirements
                                            are ANDed.
                                          items:
                                            description: |-
                                              A label selector requirement is a selector that contains values, a key, and an operator that
                                              relates the key and values.
                                            properties:
                                              key:
                                                description: key is the label key
                                                  that the selector applies to.
                                                type: string
                                              operator:
                                                description: |-
                                                  operator represents a key's relationship to a set of values.
                                                  Valid operators are In, NotIn, Exists and DoesNotExist.
                                                type: string
                                              values:
                                                description: |-
                                                  values is an array of string values. If the operator is In or NotIn,
                                                  the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                                  the values array must be empty. This array is replaced during a strategic
                                                  merge patch.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: |-
                                            matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                            map is equivalent to an element of matchExpressions, whose key field is "key", the
                                            operator is "In", and the values array contains only "value".
                                          nullable: true
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaces:
                                      description: |-
                                        namespaces specifies a static list of namespace names that the term applies to.
                                        The term is applied to the union of the namespaces listed in this field
                                        and the ones selected by namespaceSelector.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    topologyKey:
                                      description: |-
                                        This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching
                                        the labelSelector in the specified namespaces, where co-located is defined as running on a node
                                        whose value of the label with key topologyKey matches...
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                weight:
                                  description: |-
                                    weight associated with matching the corresponding podAffinityTerm,
                                    in the range 1-100.
                                  format: int32
                                  type: integer
                              required:
                              - podAffinityTerm
                              - weight
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                          requiredDuringSchedulingIgnoredDuringExecution:
                            description: |-
                              If the anti-affinity requirements specified by this field are not met at
                              scheduling time, the pod will not be scheduled onto the node.
                              If the anti-affinity requirements specified by this field cease to be met
                              at some point during pod execution (e.g.
                            items:
                              description: |-
                                Defines a set of pods (namely those matching the labelSelector
                                relative to the given namespace(s)) that this pod should be
                                co-located (affinity) or not co-located (anti-affinity) with,
                                where co-located is defined as running on a node whose value of...
                              properties:
                                labelSelector:
                                  description: |-
                                    A label query over a set of resources, in this case pods.
                                    If it's null, this PodAffinityTerm matches with no Pods.
                                  nullable: true
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              operator represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists and DoesNotExist.
                                            type: string
                                          values:
                                            description: |-
                                              values is an array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty. This array is replaced during a strategic
                                              merge patch.
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      description: |-
                                        matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                        map is equivalent to an element of matchExpressions, whose key field is "key", the
                                        operator is "In", and the values array contains only "value".
                                      nullable: true
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                matchLabelKeys:
                                  description: |-
                                    MatchLabelKeys is a set of pod label keys to select which pods will
                                    be taken into consideration.
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                mismatchLabelKeys:
                                  description: |-
                                    MismatchLabelKeys is a set of pod label keys to select which pods will
                                    be taken into consideration.
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                namespaceSelector:
                                  description: |-
                                    A label query over the set of namespaces that the term applies to.
                                    The term is applied to the union of the namespaces selected by this field
                                    and the ones listed in the namespaces field.
                                  nullable: true
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              operator represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists and DoesNotExist.
                                            type: string
                                          values:
                                            description: |-
                                              values is an array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty. This array is replaced during a strategic
                                              merge patch.
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      description: |-
                                        matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                        map is equivalent to an element of matchExpressions, whose key field is "key", the
                                        operator is "In", and the values array contains only "value".
                                      nullable: true
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                namespaces:
                                  description: |-
                                    namespaces specifies a static list of namespace names that the term applies to.
                                    The term is applied to the union of the namespaces listed in this field
                                    and the ones selected by namespaceSelector.
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                topologyKey:
                                  description: |-
                                    This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching
                                    the labelSelector in the specified namespaces, where co-located is defined as running on a node
                                    whose value of the label with key topologyKey matches...
                                  type: string
                              required:
                              - topologyKey
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                      tolerations:
                        description: Tolerations let the pods run on tainted nodes.
                        items:
                          description: |-
                            The pod this Toleration is attached to tolerates any taint that matches
                            the triple <key,value,effect> using the matching operator <operator>.
                          properties:
                            effect:
                              description: |-
                                Effect indicates the taint effect to match. Empty means match all taint effects.
                                When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                              nullable: true
                              type: string
                            key:
                              description: |-
                                Key is the taint key that the toleration applies to. Empty means match all taint keys.
                                If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                              nullable: true
                              type: string
                            operator:
                              description: |-
                                Operator represents a key's relationship to the value.
                                Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                                Exists is equivalent to wildcard for value, so that a pod can
                                tolerate all taints of a particular category.
                              nullable: true
                              type: string
                            tolerationSeconds:
                              description: |-
                                TolerationSeconds represents the period of time the toleration (which must be
                                of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                                it is not set, which means tolerate the taint forever (do not evict).
                              format: int64
                              nullable: true
                              type: integer
                            value:
                              description: |-
                                Value is the taint value the toleration matches to.
                                If the operator is Exists, the value should be empty, otherwise just a regular string.
                              nullable: true
                              type: string
                          type: object
                        nullable: true
                        type: array
                      topologySpreadConstraints:
                        description: TopologySpreadConstraints spread the pods over
                          failure domains.
                        items:
                          description: TopologySpreadConstraint specifies how to spread
                            matching pods among the given topology.
                          properties:
                            labelSelector:
                              description: |-
                                LabelSelector is used to find matching pods.
                                Pods that match this label selector are counted to determine the number of pods
                                in their corresponding topology domain.
                              nullable: true
                              properties:
                                matchExpressions:
                                  description: matchExpressions is a list of label
                                    selector requirements. The requirements are ANDed.
                                  items:
                                    description: |-
                                      A label selector requirement is a selector that contains values, a key, and an operator that
                                      relates the key and values.
                                    properties:
                                      key:
                                        description: key is the label key that the
                                          selector applies to.
                                        type: string
                                      operator:
                                        description: |-
                                          operator represents a key's relationship to a set of values.
                                          Valid operators are In, NotIn, Exists and DoesNotExist.
                                        type: string
                                      values:
                                        description: |-
                                          values is an array of string values. If the operator is In or NotIn,
                                          the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                          the values array must be empty. This array is replaced during a strategic
                                          merge patch.
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                        x-kubernetes-list-type: atomic
                                    required:
                                    - key
                                    - operator
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  description: |-
                                    matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                    map is equivalent to an element of matchExpressions, whose key field is "key", the
                                    operator is "In", and the values array contains only "value".
                                  nullable: true
                                  type: object
                              type: object
                              x-kubernetes-map-type: atomic
                            matchLabelKeys:
                              description: |-
                                MatchLabelKeys is a set of pod label keys to select the pods over which
                                spreading will be calculated.
                              items:
                                type: string
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            maxSkew:
                              description: |-
                                MaxSkew describes the degree to which pods may be unevenly distributed.
                                When `whenUnsatisfiable=DoNotSchedule`, it is the maximum permitted difference
                                between the number of matching pods in the target topology and the global minimum.
                              format: int32
                              type: integer
                            minDomains:
                              description: |-
                                MinDomains indicates a minimum number of eligible domains.
                                When the number of eligible domains with matching topology keys is less than minDomains,
                                Pod Topology Spread treats "global minimum" as 0, and then the calculation of Skew is performed.
                              format: int32
                              nullable: true
                              type: integer
                            nodeAffinityPolicy:
                              description: |-
                                NodeAffinityPolicy indicates how we will treat Pod's nodeAffinity/nodeSelector
                                when calculating pod topology spread skew. Options are:
                                - Honor: only nodes matching nodeAffinity/nodeSelector are included in the calculations.
                              nullable: true
                              type: string
                            nodeTaintsPolicy:
                              description: |-
                                NodeTaintsPolicy indicates how we will treat node taints when calculating
                                pod topology spread skew. Options are:
                                - Honor: nodes without taints, along with tainted nodes for which the incoming pod
                                has a toleration, are included.
                              nullable: true
                              type: string
                            topologyKey:
                              description: |-
                                TopologyKey is the key of node labels. Nodes that have a label with this key
                                and identical values are considered to be in the same topology.
                                We consider each <key, value> as a "bucket", and try to put balanced number
                                of pods into each bucket.
                              type: string
                            whenUnsatisfiable:
                              description: |-
                                WhenUnsatisfiable indicates how to deal with a pod if it doesn't satisfy
                                the spread constraint.
                                - DoNotSchedule (default) tells the scheduler not to schedule it.
                              type: string
                          required:
                          - maxSkew
                          - topologyKey
                          - whenUnsatisfiable
                          type: object
                        nullable: true
                        type: array
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  priorityClassName:
                    description: PriorityClassName is the pods' priority class.
                    nullable: true
                    type: string
                  resources:
                    description: Resources are the daemons' requests and limits.
                    nullable: true
                    properties:
                      claims:
                        description: |-
                          Claims lists the names of resources, defined in spec.resourceClaims,
                          that are used by this container.

                          This field depends on the
                          DynamicResourceAllocation feature gate.

                          This field is immutable. It can only be set for containers.
                        items:
                          description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                          properties:
                            name:
                              description: |-
                                Name must match the name of one entry in pod.spec.resourceClaims of
                                the Pod where this field is used. It makes that resource available
                                inside a container.
                              type: string
                            request:
                              description: |-
                                Request is the name chosen for a request in the referenced claim.
                                If empty, everything from the claim is made available, otherwise
                                only the result of this request.
                              nullable: true
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      limits:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE][+-]?[0-9]{1,2}))?$
                          x-kubernetes-int-or-string: true
                        description: |-
                          Limits describes the maximum amount of compute resources allowed.
                          More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                        nullable: true
                        type: object
                      requests:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE][+-]?[0-9]{1,2}))?$
                          x-kubernetes-int-or-string: true
                        description: |-
                          Requests describes the minimum amount of compute resources required.
                          If Requests is omitted for a container, it defaults to Limits if that is explicitly specified,
                          otherwise to an implementation-defined value. Requests cannot exceed Limits.
                        nullable: true
                        type: object
                    type: object
                  startupProbe:
                    description: StartupProbe tunes the startup probe.
                    nullable: true
                    properties:
                      disabled:
                        description: Disabled removes the probe.
                        nullable: true
                        type: boolean
                      probe:
                        description: Probe overrides the timings that it sets. Its
                          handler is ignored.
                        nullable: true
                        properties:
                          exec:
                            description: Exec specifies a command to execute in the
                              container.
                            nullable: true
                            properties:
                              command:
                                description: |-
                                  Command is the command line to execute inside the container, the working directory for the
                                  command  is root ('/') in the container's filesystem.
                                items:
                                  type: string
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                            type: object
                          failureThreshold:
                            description: |-
                              Minimum consecutive failures for the probe to be considered failed after having succeeded.
                              Defaults to 3. Minimum value is 1.
                            format: int32
                            nullable: true
                            type: integer
                          grpc:
                            description: GRPC specifies a GRPC HealthCheckRequest.
                            nullable: true
                            properties:
                              mode:
                                description: |-
                                  mode specifies the connection mode for the gRPC health probe.
                                  Set to "TLS" to use TLS without certificate verification.
                                  Set to "Plaintext" to use a plaintext (insecure) connection explicitly.
                                nullable: true
                                type: string
                              port:
                                description: Port number of the gRPC service. Number
                                  must be in the range 1 to 65535.
                                format: int32
                                type: integer
                              service:
                                default: ""
                                description: |-
                                  Service is the name of the service to place in the gRPC HealthCheckRequest
                                  (see https://github.com/grpc/grpc/blob/master/doc/health-checking.md).

                                  If this is not specified, the default behavior is defined by gRPC.
                                type: string
                            required:
                            - port
                            type: object
                          httpGet:
                            description: HTTPGet specifies an HTTP GET request to
                              perform.
                            nullable: true
                            properties:
                              host:
                                description: |-
                                  Host name to connect to, defaults to the pod IP. You probably want to set
                                  "Host" in httpHeaders instead.
                                nullable: true
                                type: string
                              httpHeaders:
                                description: Custom headers to set in the request.
                                  HTTP allows repeated headers.
                                items:
                                  description: HTTPHeader describes a custom header
                                    to be used in HTTP probes
                                  properties:
                                    name:
                                      description: |-
                                        The header field name.
                                        This will be canonicalized upon output, so case-variant names will be understood as the same header.
                                      type: string
                                    value:
                                      description: The header field value
                                      type: string
                                  required:
                                  - name
                                  - value
                                  type: object
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                              path:
                                description: Path to access on the HTTP server.
                                nullable: true
                                type: string
                              port:
                                anyOf:
                                - type: integer
                                - type: string
                                description: |-
                                  Name or number of the port to access on the container.
                                  Number must be in the range 1 to 65535.
                                  Name must be an IANA_SVC_NAME.
                                x-kubernetes-int-or-string: true
                              protocol:
                                description: |-
                                  Protocol selects the wire protocol for the probe connection.
                                  Nil defaults to HTTP/1.1.
                                nullable: true
                                type: string
                              scheme:
                                description: |-
                                  Scheme to use for connecting to the host.
                                  Defaults to HTTP.
                                nullable: true
                                type: string
                            required:
                            - port
                            type: object
                          initialDelaySeconds:
                            description: |-
                              Number of seconds after the container has started before liveness probes are initiated.
                              More info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes
                            format: int32
                            nullable: true
                            type: integer
                          periodSeconds:
                            description: |-
                              How often (in seconds) to perform the probe.
                              Default to 10 seconds. Minimum value is 1.
                            format: int32
                            nullable: true
                            type: integer
                          successThreshold:
                            description: |-
                              Minimum consecutive successes for the probe to be considered successful after having failed.
                              Defaults to 1. Must be 1 for liveness and startup. Minimum value is 1.
                            format: int32
                            nullable: true
                            type: integer
                          tcpSocket:
                            description: TCPSocket specifies a connection to a TCP
                              port.
                            nullable: true
                            properties:
                              host:
                                description: 'Optional: Host name to connect to, defaults
                                  to the pod IP.'
                                nullable: true
                                type: string
                              port:
                                anyOf:
                                - type: integer
                                - type: string
                                description: |-
                                  Number or name of the port to access on the container.
                                  Number must be in the range 1 to 65535.
                                  Name must be an IANA_SVC_NAME.
                                x-kubernetes-int-or-string: true
                            required:
                            - port
                            type: object
                          terminationGracePeriodSeconds:
                            description: Optional duration in seconds the pod needs
                              to terminate gracefully upon probe failure.
                            format: int64
                            nullable: true
                            type: integer
                          timeoutSeconds:
                            description: |-
                              Number of seconds after which the probe times out.
                              Defaults to 1 second. Minimum value is 1.
                              More info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes
                            format: int32
                            nullable: true
                            type: integer
                        type: object
                    type: object
                type: object
              mirroring:
                description: Mirroring asks for snapshot mirroring.
                nullable: true
                properties:
                  enabled:
                    description: Enabled asks for mirroring.
                    nullable: true
                    type: boolean
                  peers:
                    description: Peers are the clusters to mirror to.
                    nullable: true
                    properties:
                      secretNames:
                        description: SecretNames name the Secrets with their tokens.
                        items:
                          type: string
                        nullable: true
                        type: array
                    type: object
                  snapshotRetention:
                    description: SnapshotRetention says how long they are kept.
                    items:
                      description: SnapshotRetention says how long snapshots are kept.
                      properties:
                        duration:
                          description: Duration says how many are kept, such as 24h7d
                            for 24 hourly and 7 daily ones.
                          nullable: true
                          type: string
                        path:
                          description: Path is the directory.
                          nullable: true
                          type: string
                      type: object
                    nullable: true
                    type: array
                  snapshotSchedules:
                    description: SnapshotSchedules say when snapshots are taken.
                    items:
                      description: SnapshotSchedule says when snapshots are taken.
                      properties:
                        interval:
                          description: Interval is the time between snapshots.
                          nullable: true
                          type: string
                        path:
                          description: Path is the directory, in a filesystem.
                          nullable: true
                          type: string
                        startTime:
                          description: StartTime is the time of the first.
                          nullable: true
                          type: string
                      type: object
                    nullable: true
                    type: array
                type: object
              preserveFilesystemOnDelete:
                description: PreserveFilesystemOnDelete keeps the filesystem and its
                  pools when the resource is deleted.
                nullable: true
                type: boolean
              preservePoolNames:
                description: PreservePoolNames uses the pools' names as given, without
                  the filesystem's name in front.
                nullable: true
                type: boolean
              preservePoolsOnDelete:
                description: PreservePoolsOnDelete keeps the pools when the resource
                  is deleted.
                nullable: true
                type: boolean
              statusCheck:
                description: StatusCheck tunes the check of mirroring.
                nullable: true
                properties:
                  mirror:
                    description: Mirror is that check.
                    nullable: true
                    properties:
                      disabled:
                        description: Disabled turns the check off.
                        nullable: true
                        type: boolean
                      interval:
                        description: Interval is the time between checks, such as
                          45s.
                        nullable: true
                        type: string
                      timeout:
                        description: Timeout is how long a failure lasts before the
                          operator acts, such as 10m.
                        nullable: true
                        type: string
                    type: object
                type: object
                x-kubernetes-preserve-unknown-fields: true
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status is what the operator last saw.
            properties:
              cephx:
                description: Cephx describes the keys of the MDS daemons.
                properties:
                  daemon:
                    description: Daemon covers those keys.
                    properties:
                      keyCephVersion:
                        description: KeyCephVersion is the version of Ceph that made
                          the keys.
                        type: string
                      keyGeneration:
                        description: KeyGeneration is the generation in use.
                        format: int64
                        maximum: 4294967295
                        minimum: 0
                        type: integer
                      keyType:
                        description: KeyType is the keys' type.
                        type: string
                    type: object
                type: object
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
              mirroringLag:
                description: MirroringLag says how far the peers are behind.
                properties:
                  measured:
                    description: Measured is when these figures were read.
                    format: date-time
                    type: string
                  overdueSeconds:
                    description: OverdueSeconds is how much older than its snapshot
                      schedule allows the worst copy is.
                    format: int64
                    type: integer
                  seconds:
                    description: 'Seconds is the age of the oldest copy: the span
                      of writes that a failover at the time of the check would have
                      lost.'
                    format: int64
                    type: integer
                  unknown:
                    description: 'Unknown counts those of which no whole copy is known:
                      the first is under way, or the other site reports none.'
                    type: integer
                  worst:
                    description: Worst names the image, the directory or the log of
                      another zone that is furthest behind.
                    type: string
                type: object
              mirroringStatus:
                description: MirroringStatus is the last check of mirroring.
                properties:
                  daemonsStatus:
                    description: DaemonsStatus is what each cephfs-mirror daemon reports.
                    items:
                      description: FilesystemMirrorDaemon is what one cephfs-mirror
                        daemon reports.
                      properties:
                        daemon_id:
                          description: DaemonID is the id of its session with Ceph.
                          format: int64
                          type: integer
                        filesystems:
                          description: Filesystems are those that it mirrors.
                          items:
                            description: MirroredFilesystem is a filesystem as a cephfs-mirror
                              daemon sees it.
                            properties:
                              directory_count:
                                description: DirectoryCount is how many of its directories
                                  the daemon mirrors.
                                type: integer
                              filesystem_id:
                                description: FilesystemID is Ceph's id for it.
                                type: integer
                              name:
                                description: Name is its name.
                                type: string
                              peers:
                                description: Peers are the filesystems to which it
                                  copies them.
                                items:
                                  description: FilesystemPeerStatus is a peer as a
                                    cephfs-mirror daemon sees it.
                                  properties:
                                    remote:
                                      description: Remote is the other end.
                                      properties:
                                        client_name:
                                          description: ClientName is the Ceph user
                                            there.
                                          type: string
                                        cluster_name:
                                          description: ClusterName is the site's name.
                                          type: string
                                        fs_name:
                                          description: FSName is the filesystem there.
                                          type: string
                                      type: object
                                    stats:
                                      description: Stats count the directories' failures.
                                      properties:
                                        failure_count:
                                          description: FailureCount is how often a
                                            directory has been given up on.
                                          type: integer
                                        recovery_count:
                                          description: RecoveryCount is how often
                                            one has recovered.
                                          type: integer
                                      type: object
                                    uuid:
                                      description: UUID is Ceph's name for the peer.
                                      type: string
                                  type: object
                                type: array
                            type: object
                          type: array
                      type: object
                    nullable: true
                    type: array
                  details:
                    description: Details is the error of the last check, if it failed.
                    type: string
                  lastChanged:
                    description: LastChanged is the time of the last check that found
                      a change.
                    type: string
                  lastChecked:
                    description: LastChecked is the time of the last check.
                    type: string
                type: object
              observedGeneration:
                description: ObservedGeneration is the generation of the spec that
                  the status describes.
                format: int64
                type: integer
              phase:
                description: Phase sums the resource up in one word.
                type: string
              snapshotScheduleStatus:
                description: SnapshotScheduleStatus is the last check of the snapshot
                  schedules.
                properties:
                  details:
                    description: Details is the error of the last check, if it failed.
                    type: string
                  lastChanged:
                    description: LastChanged is the time of the last check that found
                      a change.
                    type: string
                  lastChecked:
                    description: LastChecked is the time of the last check.
                    type: string
                  snapshotSchedules:
                    description: SnapshotSchedules are those of the root, and of each
                      directory that the spec names or that is mirrored.
                    items:
                      description: FilesystemScheduleStatus is one snapshot schedule
                        in Ceph.
                      properties:
                        fs:
                          description: FS is the filesystem.
                          type: string
                        path:
                          description: Path is the directory.
                          type: string
                        rel_path:
                          description: RelPath is the directory as it was given.
                          type: string
                        retention:
                          description: Retention is what the schedule has done.
                          properties:
                            active:
                              description: Active is false for a schedule that is
                                paused, which Ceph does when its directory is missing.
                              type: boolean
                            created:
                              description: Created is when the schedule was added.
                              type: string
                            created_count:
                              description: CreatedCount is how many it has taken.
                              type: integer
                            first:
                              description: First is the time of its first snapshot.
                              type: string
                            last:
                              description: Last is the time of its latest snapshot.
                              type: string
                            last_pruned:
                              description: LastPruned is when it last removed one.
                              type: string
                            pruned_count:
                              description: PrunedCount is how many it has removed.
                              type: integer
                            start:
                              description: Start is the time from which intervals
                                are counted.
                              type: string
                          type: object
                        schedule:
                          description: Schedule is the time between snapshots.
                          type: string
                        subvol:
                          description: Subvol is the subvolume, if the schedule is
                            for one.
                          type: string
                      type: object
                    nullable: true
                    type: array
                type: object
              usage:
                description: Usage is what the data pools hold and have room for.
                properties:
                  available:
                    anyOf:
                    - type: integer
                    - type: string
                    description: Available is what they can still write, before the
                      quota is reached or an OSD is full. Pools on the same OSDs share
                      it.
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE][+-]?[0-9]{1,2}))?$
                    x-kubernetes-int-or-string: true
                  maxObjects:
                    description: MaxObjects is that limit.
                    format: int64
                    type: integer
                  objects:
                    description: Objects is the number of RADOS objects, given if
                      there is a limit on it.
                    format: int64
                    type: integer
                  quota:
                    anyOf:
                    - type: integer
                    - type: string
                    description: Quota is the limit in bytes, if there is one.
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE][+-]?[0-9]{1,2}))?$
                    x-kubernetes-int-or-string: true
                  stored:
                    anyOf:
                    - type: integer
                    - type: string
                    description: Stored is the data that clients have written.
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE][+-]?[0-9]{1,2}))?$
                    x-kubernetes-int-or-string: true
                type: object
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
