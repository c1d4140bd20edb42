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
        description: CephBlockPoolRadosNamespace is a namespace of a pool, which keeps
          its RBD images apart from the pool's others.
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
              blockPoolName:
                description: BlockPoolName names the CephBlockPool. It cannot change.
                type: string
                x-kubernetes-validations:
                - message: blockPoolName is immutable
                  rule: self == oldSelf
              clusterID:
                description: |-
                  ClusterID is what a StorageClass gives as its clusterID. The default is a hash, which status.info shows. It
                  cannot change.
                maxLength: 36
                minLength: 1
                nullable: true
                pattern: ^[a-zA-Z0-9_-]+$
                type: string
              mirroring:
                description: Mirroring asks that the namespace be mirrored. It needs
                  a mirrored pool, and Ceph 20.
                nullable: true
                properties:
                  mode:
                    allOf:
                    - enum:
                      - ""
                      - pool
                      - image
                    description: Mode is image, for the images on which mirroring
                      is enabled, or pool, for all that have a journal.
                    nullable: true
                    type: string
                  remoteNamespace:
                    description: RemoteNamespace is the peer's RADOS namespace, or
                      <implicit> for its unnamed one. The default is this one's name.
                    nullable: true
                    type: string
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
                description: |-
                  Name is the namespace's name in Ceph, or `<implicit>` for the pool's unnamed one. The default is the
                  resource's name. It cannot change.
                nullable: true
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
