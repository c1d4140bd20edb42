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
        description: CephBlockPool is a pool for RBD images.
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
                    description: 'Algorithm is the plugin: isa or jerasure. The default
                      is Ceph''s.'
                    nullable: true
                    type: string
                  codingChunks:
                    description: CodingChunks is the number of chunks that may be
                      lost, at least 1.
                    minimum: 0
                    nullable: true
                    type: integer
                  crushNumFailureDomains:
                    description: CrushNumFailureDomains is the number of failure domains
                      over which chunks are spread.
                    minimum: 0
                    nullable: true
                    type: integer
                  crushOSDsPerFailureDomain:
                    description: CrushOSDsPerFailureDomain is the most chunks in one
                      failure domain.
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
                description: FailureDomain is the CRUSH level over which copies or
                  chunks are spread. The default is host.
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
                    description: SnapshotSchedules say when mirror snapshots are taken.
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
                allOf:
                - enum:
                  - .rgw.root
                  - .nfs
                  - .mgr
                  - .nvmeof
                description: |-
                  Name is the pool's name in Ceph, for the built-in pools whose names Kubernetes does not allow. The
                  default is the resource's name.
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
                    description: MaxSize is a quantity, such as 10Gi. It beats maxBytes.
                    nullable: true
                    type: string
                type: object
              replicated:
                description: Replicated keeps whole copies of each object.
                nullable: true
                properties:
                  hybridStorage:
                    description: HybridStorage keeps the primary copy on another device
                      class than the rest.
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
                    description: RequireSafeReplicaSize refuses a size of 1. A pool
                      with data shrinks to one copy only if it is false outright.
                    nullable: true
                    type: boolean
                  size:
                    description: Size is the number of copies.
                    minimum: 0
                    nullable: true
                    type: integer
                  subFailureDomain:
                    description: SubFailureDomain is the CRUSH level over which those
                      copies are spread. The default is host.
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
                description: Cephx describes the key in a mirrored pool's token.
                properties:
                  peerToken:
                    description: PeerToken is the key in the pool's token for peers.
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
              mirroringInfo:
                description: MirroringInfo gives the mode and the peers that Ceph
                  has.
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
                  mode:
                    description: Mode is pool, image, init-only or disabled.
                    type: string
                  peers:
                    description: Peers are the pool's peers.
                    items:
                      description: MirroringPeer is one peer of a pool.
                      properties:
                        client_name:
                          description: ClientName is the user as whom this cluster
                            reads from the peer.
                          type: string
                        direction:
                          description: Direction is rx-only, tx-only or rx-tx.
                          type: string
                        mirror_uuid:
                          description: MirrorUUID identifies the peer's pool, once
                            its daemon has made contact.
                          type: string
                        site_name:
                          description: SiteName is the peer's name.
                          type: string
                        uuid:
                          description: UUID identifies the entry.
                          type: string
                      type: object
                    type: array
                  site_name:
                    description: SiteName is this cluster's name to its peers.
                    type: string
                type: object
              mirroringLag:
                description: MirroringLag says how far the copies are behind.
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
                description: MirroringStatus gives the health of mirroring.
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
                  summary:
                    description: Summary is that of rbd mirror pool status.
                    properties:
                      daemon_health:
                        description: DaemonHealth is that of this cluster's rbd-mirror
                          daemons.
                        type: string
                      group_health:
                        description: GroupHealth is that of the groups, where Ceph
                          mirrors groups.
                        nullable: true
                        type: string
                      group_states:
                        description: GroupStates counts the groups by state.
                        nullable: true
                        properties:
                          error:
                            description: Error counts those that cannot be copied.
                            type: integer
                          replaying:
                            description: Replaying counts those that follow their
                              primary.
                            type: integer
                          starting_replay:
                            description: StartingReplay counts those that are about
                              to follow their primary.
                            type: integer
                          stopped:
                            description: Stopped counts those that are not being copied.
                            type: integer
                          stopping_replay:
                            description: StoppingReplay counts those that are about
                              to stop.
                            type: integer
                          syncing:
                            description: Syncing counts those whose first copy is
                              under way.
                            type: integer
                          unknown:
                            description: Unknown counts those of which no daemon reports.
                            type: integer
                        type: object
                      health:
                        description: Health is the worst of the others.
                        type: string
                      image_health:
                        description: ImageHealth is that of the images.
                        type: string
                      image_states:
                        description: ImageStates is the same as states.
                        nullable: true
                        properties:
                          error:
                            description: Error counts those that cannot be copied.
                            type: integer
                          replaying:
                            description: Replaying counts those that follow their
                              primary.
                            type: integer
                          starting_replay:
                            description: StartingReplay counts those that are about
                              to follow their primary.
                            type: integer
                          stopped:
                            description: Stopped counts those that are not being copied.
                            type: integer
                          stopping_replay:
                            description: StoppingReplay counts those that are about
                              to stop.
                            type: integer
                          syncing:
                            description: Syncing counts those whose first copy is
                              under way.
                            type: integer
                          unknown:
                            description: Unknown counts those of which no daemon reports.
                            type: integer
                        type: object
                      states:
                        description: States counts the images by state.
                        nullable: true
                        properties:
                          error:
                            description: Error counts those that cannot be copied.
                            type: integer
                          replaying:
                            description: Replaying counts those that follow their
                              primary.
                            type: integer
                          starting_replay:
                            description: StartingReplay counts those that are about
                              to follow their primary.
                            type: integer
                          stopped:
                            description: Stopped counts those that are not being copied.
                            type: integer
                          stopping_replay:
                            description: StoppingReplay counts those that are about
                              to stop.
                            type: integer
                          syncing:
                            description: Syncing counts those whose first copy is
                              under way.
                            type: integer
                          unknown:
                            description: Unknown counts those of which no daemon reports.
                            type: integer
                        type: object
                    type: object
                type: object
              observedGeneration:
                description: ObservedGeneration is the generation of the spec that
                  the status describes.
                format: int64
                type: integer
              phase:
                description: Phase sums the resource up in one word.
                type: string
              poolID:
                description: PoolID is the pool's number in Ceph.
                type: integer
              snapshotScheduleStatus:
                description: SnapshotScheduleStatus gives the schedules that Ceph
                  has.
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
                    description: SnapshotSchedules are those of the pool, of its namespaces
                      and of its images.
                    items:
                      description: RBDSchedules are the schedules of one pool, RADOS
                        namespace or image.
                      properties:
                        image:
                          description: Image is the image, or - for all.
                          type: string
                        items:
                          description: Items are the schedules.
                          items:
                            description: RBDSchedule is one schedule, as Ceph spells
                              it.
                            properties:
                              interval:
                                description: Interval is the time between snapshots.
                                type: string
                              start_time:
                                description: StartTime is the time of day from which
                                  intervals count.
                                type: string
                            type: object
                          type: array
                        namespace:
                          description: Namespace is the RADOS namespace, or - for
                            all.
                          type: string
                        pool:
                          description: Pool is the pool, or - for the whole cluster.
                          type: string
                      type: object
                    nullable: true
                    type: array
                type: object
              usage:
                description: Usage is what the pool holds and has room for.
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
