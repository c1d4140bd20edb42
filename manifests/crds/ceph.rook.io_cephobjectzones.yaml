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
        description: CephObjectZone is one site's copy of a zone group's objects,
          with its pools.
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
              customEndpoints:
                description: CustomEndpoints are the URLs at which other sites reach
                  the zone's gateways. The default is those of its CephObjectStores.
                items:
                  type: string
                nullable: true
                type: array
              dataPool:
                description: DataPool holds the objects.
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
              metadataPool:
                description: MetadataPool is the pattern for the replicated pools
                  of indexes and other metadata.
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
              preservePoolsOnDelete:
                default: true
                description: PreservePoolsOnDelete set to false deletes the zone's
                  pools with the resource. The default is true.
                type: boolean
              sharedPools:
                description: SharedPools keeps the zone in pools that exist already.
                nullable: true
                properties:
                  dataPoolName:
                    description: DataPoolName is the pool for objects.
                    nullable: true
                    type: string
                  metadataPoolName:
                    description: MetadataPoolName is the pool for metadata.
                    nullable: true
                    type: string
                  poolPlacements:
                    description: PoolPlacements are placement targets that a bucket
                      can choose.
                    items:
                      description: PoolPlacementSpec is a placement target that a
                        bucket can choose.
                      properties:
                        dataNonECPoolName:
                          description: DataNonECPoolName is a replicated pool for
                            multipart uploads.
                          nullable: true
                          type: string
                        dataPoolName:
                          description: DataPoolName is the pool for objects of the
                            STANDARD storage class.
                          nullable: true
                          type: string
                        default:
                          description: Default makes it the target of buckets that
                            choose none.
                          nullable: true
                          type: boolean
                        metadataPoolName:
                          description: MetadataPoolName is the pool for bucket indexes.
                          nullable: true
                          type: string
                        name:
                          description: Name identifies the target.
                          nullable: true
                          type: string
                        storageClasses:
                          description: StorageClasses are further S3 storage classes.
                          items:
                            description: PlacementStorageClass is an S3 storage class.
                            properties:
                              dataPoolName:
                                description: DataPoolName is the pool for its objects.
                                nullable: true
                                type: string
                              name:
                                description: Name identifies the class.
                                nullable: true
                                type: string
                            type: object
                          nullable: true
                          type: array
                      type: object
                    nullable: true
                    type: array
                  preserveRadosNamespaceDataOnDelete:
                    description: PreserveRadosNamespaceDataOnDelete keeps the store's
                      data in those pools when the resource is deleted.
                    nullable: true
                    type: boolean
                type: object
              zoneGroup:
                description: ZoneGroup names the CephObjectZoneGroup.
                type: string
            required:
            - zoneGroup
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
              mirroringLag:
                description: MirroringLag sums Sync up. A zone with no peer has none.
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
              observedGeneration:
                description: ObservedGeneration is the generation of the spec that
                  the status describes.
                format: int64
                type: integer
              phase:
                description: Phase sums the resource up in one word.
                type: string
              sync:
                description: Sync says how far the zone has copied what the others
                  hold.
                items:
                  description: ZoneSyncStatus says how far a zone has copied one log
                    of another.
                  properties:
                    log:
                      description: Log is metadata, for users and buckets, which come
                        from the master zone; or data, for objects.
                      type: string
                    shardsBehind:
                      description: ShardsBehind counts the parts of the log that have
                        changes to apply, or to try again.
                      type: integer
                    since:
                      description: Since is the time of the oldest change that has
                        not been applied, or from which that is not known.
                      format: date-time
                      type: string
                    source:
                      description: Source is the other zone.
                      type: string
                    state:
                      description: State is CaughtUp, Behind, FirstCopy or Unknown.
                      type: string
                  type: object
                type: array
              usage:
                description: Usage is what the data pool holds and has room for.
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
