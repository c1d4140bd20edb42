---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: cephobjectstores.ceph.rook.io
spec:
  group: ceph.rook.io
  names:
    kind: CephObjectStore
    listKind: CephObjectStoreList
    plural: cephobjectstores
    shortNames:
    - cephos
    singular: cephobjectstore
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.info.endpoint
      name: Endpoint
      type: string
    - jsonPath: .status.info.secureEndpoint
      name: SecureEndpoint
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
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: CephObjectStore is an S3 service with its pools and gateways.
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
              allowUsersInNamespaces:
                description: AllowUsersInNamespaces are other namespaces whose CephObjectStoreUsers
                  may use the store, or * for all.
                items:
                  type: string
                nullable: true
                type: array
              auth:
                description: Auth names other sources of users.
                nullable: true
                properties:
                  keystone:
                    description: Keystone lets the users of an OpenStack Keystone
                      in.
                    nullable: true
                    properties:
                      acceptedRoles:
                        description: AcceptedRoles are the roles that may use the
                          store.
                        items:
                          type: string
                        nullable: true
                        type: array
                      implicitTenants:
                        description: 'ImplicitTenants gives new users tenants of their
                          own: true, false, or only for swift or s3.'
                        nullable: true
                        type: string
                      revocationInterval:
                        description: RevocationInterval was the number of seconds
                          between checks for revoked tokens, which Ceph no longer
                          makes.
                        nullable: true
                        type: integer
                      serviceUserSecretName:
                        description: |-
                          ServiceUserSecretName names the Secret with the gateway's credentials: OS_USERNAME, OS_PASSWORD, OS_PROJECT_NAME,
                          OS_PROJECT_DOMAIN_NAME and OS_USER_DOMAIN_NAME.
                        nullable: true
                        type: string
                      tokenCacheSize:
                        description: TokenCacheSize is the number of tokens that are
                          cached.
                        nullable: true
                        type: integer
                      url:
                        description: URL is Keystone's address.
                        nullable: true
                        type: string
                    type: object
                type: object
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
              defaultRealm:
                description: DefaultRealm makes the store's realm Ceph's default.
                nullable: true
                type: boolean
              gateway:
                description: Gateway describes the RGW daemons.
                nullable: true
                properties:
                  additionalVolumeMounts:
                    description: AdditionalVolumeMounts are mounted under /var/rgw.
                    items:
                      description: AdditionalVolumeMount is a volume for the gateways.
                      properties:
                        subPath:
                          description: SubPath is the directory under /var/rgw.
                          nullable: true
                          type: string
                        volumeSource:
                          description: VolumeSource is the volume.
                          nullable: true
                          properties:
                            configMap:
                              description: ConfigMap mounts a ConfigMap.
                              nullable: true
                              properties:
                                defaultMode:
                                  description: |-
                                    defaultMode is optional: mode bits used to set permissions on created files by default.
                                    Must be an octal value between 0000 and 0777 or a decimal value between 0 and 511.
                                  format: int32
                                  nullable: true
                                  type: integer
                                defaultUser:
                                  description: |-
                                    defaultUser is Optional: The owner UID of the created files by default.
                                    The defaultUser field is only used as a fallback when the item-level user field is unset.
                                    (Alpha) This field requires the AtomicWriteVolumeUserFields feature gate to be enabled.
                                  format: int64
                                  nullable: true
                                  type: integer
                                items:
                                  description: |-
                                    items if unspecified, each key-value pair in the Data field of the referenced
                                    ConfigMap will be projected into the volume as a file whose name is the
                                    key and content is the value.
                                  items:
                                    description: Maps a string key to a path within
                                      a volume.
                                    properties:
                                      key:
                                        description: key is the key to project.
                                        type: string
                                      mode:
                                        description: |-
                                          mode is Optional: mode bits used to set permissions on this file.
                                          Must be an octal value between 0000 and 0777 or a decimal value between 0 and 511.
                                          YAML accepts both octal and decimal values, JSON requires decimal values for mode bits.
                                        format: int32
                                        nullable: true
                                        type: integer
                                      path:
                                        description: |-
                                          path is the relative path of the file to map the key to.
                                          May not be an absolute path.
                                          May not contain the path element '..'.
                                          May not start with the string '..'.
                                        type: string
                                      user:
                                        description: |-
                                          user is Optional: The owner UID of the created file.
                                          If specified, the item-level user field takes precedence over defaultUser.
                                          (Alpha) This field requires the AtomicWriteVolumeUserFields feature gate to be enabled.
                                        format: int64
                                        nullable: true
                                        type: integer
                                    required:
                                    - key
                                    - path
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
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
                                  description: optional specify whether the ConfigMap
                                    or its keys must be defined
                                  nullable: true
                                  type: boolean
                              type: object
                              x-kubernetes-map-type: atomic
                            emptyDir:
                              description: EmptyDir mounts an empty directory.
                              nullable: true
                              properties:
                                medium:
                                  description: |-
                                    medium represents what type of storage medium should back this directory.
                                    The default is "" which means to use the node's default medium.
                                    Must be an empty string (default) or Memory.
                                    More info: https://kubernetes.
                                  nullable: true
                                  type: string
                                mode:
                                  description: |-
                                    mode specifies the permission bits for the emptyDir directory, in numeric
                                    notation (e.g., 0755, 01777). Must be a value between 0000 and 01777.
                                    If not specified, defaults to 0777.
                                  format: int32
                                  nullable: true
                                  type: integer
                                sizeLimit:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  description: |-
                                    sizeLimit is the total amount of local storage required for this EmptyDir volume.
                                    The size limit is also applicable for memory medium.
                                  nullable: true
                                  pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE][+-]?[0-9]{1,2}))?$
                                  x-kubernetes-int-or-string: true
                              type: object
                            hostPath:
                              description: HostPath mounts a path of the node.
                              nullable: true
                              properties:
                                path:
                                  description: |-
                                    path of the directory on the host.
                                    If the path is a symlink, it will follow the link to the real path.
                                    More info: https://kubernetes.io/docs/concepts/storage/volumes#hostpath
                                  type: string
                                type:
                                  description: |-
                                    type for HostPath Volume
                                    Defaults to ""
                                    More info: https://kubernetes.io/docs/concepts/storage/volumes#hostpath
                                  nullable: true
                                  type: string
                              required:
                              - path
                              type: object
                            persistentVolumeClaim:
                              description: PersistentVolumeClaim mounts a claim.
                              nullable: true
                              properties:
                                claimName:
                                  description: |-
                                    claimName is the name of a PersistentVolumeClaim in the same namespace as the pod using this volume.
                                    More info: https://kubernetes.io/docs/concepts/storage/persistent-volumes#persistentvolumeclaims
                                  type: string
                                readOnly:
                                  description: |-
                                    readOnly Will force the ReadOnly setting in VolumeMounts.
                                    Default false.
                                  nullable: true
                                  type: boolean
                              required:
                              - claimName
                              type: object
                            projected:
                              description: Projected mounts several sources in one
                                directory.
                              nullable: true
                              properties:
                                defaultMode:
                                  description: |-
                                    defaultMode are the mode bits used to set permissions on created files by default.
                                    Must be an octal value between 0000 and 0777 or a decimal value between 0 and 511.
                                  format: int32
                                  nullable: true
                                  type: integer
                                defaultUser:
                                  description: |-
                                    defaultUser is Optional: The owner UID of the created files by default.
                                    The defaultUser field is only used as a fallback when the item-level user field is unset.
                                    (Alpha) This field requires the AtomicWriteVolumeUserFields feature gate to be enabled.
                                  format: int64
                                  nullable: true
                                  type: integer
                                sources:
                                  description: |-
                                    sources is the list of volume projections. Each entry in this list
                                    handles one source.
                                  items:
                                    description: |-
                                      Projection that may be projected along with other supported volume types.
                                      Exactly one of these fields must be set.
                                    properties:
                                      clusterTrustBundle:
                                        description: |-
                                          ClusterTrustBundle allows a pod to access the `.spec.trustBundle` field
                                          of ClusterTrustBundle objects in an auto-updating file.

                                          Alpha, gated by the ClusterTrustBundleProjection feature gate.
                                        nullable: true
                                        properties:
                                          labelSelector:
                                            description: |-
                                              Select all ClusterTrustBundles that match this label selector.  Only has
                                              effect if signerName is set.  Mutually-exclusive with name.  If unset,
                                              interpreted as "match nothing".  If set but empty, interpreted as "match
                                              everything".
                                            nullable: true
                                            properties:
                                              matchExpressions:
                                                description: matchExpressions is a
                                                  list of label selector requirements.
                                                  The requirements are ANDed.
                                                items:
                                                  description: |-
                                                    A label selector requirement is a selector that contains values, a key, and an operator that
                                                    relates the key and values.
                                                  properties:
                                                    key:
                                                      description: key is the label
                                                        key that the selector applies
                                                        to.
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
                                          name:
                                            description: |-
                                              Select a single ClusterTrustBundle by object name.  Mutually-exclusive
                                              with signerName and labelSelector.
                                            nullable: true
                                            type: string
                                          optional:
                                            description: |-
                                              If true, don't block pod startup if the referenced ClusterTrustBundle(s)
                                              aren't available.  If using name, then the named ClusterTrustBundle is
                                              allowed not to exist.
                                            nullable: true
                                            type: boolean
                                          path:
                                            description: Relative path from the volume
                                              root to write the bundle.
                                            type: string
                                          signerName:
                                            description: |-
                                              Select all ClusterTrustBundles that match this signer name.
                                              Mutually-exclusive with name.  The contents of all selected
                                              ClusterTrustBundles will be unified and deduplicated.
                                            nullable: true
                                            type: string
                                          user:
                                            description: |-
                                              user is Optional: The owner UID of the created file.
                                              If specified, the item-level user field takes precedence over defaultUser.
                                              (Alpha) This field requires the AtomicWriteVolumeUserFields feature gate to be enabled.
                                            format: int64
                                            nullable: true
                                            type: integer
                                        required:
                                        - path
                                        type: object
                                      configMap:
                                        description: configMap information about the
                                          configMap data to project
                                        nullable: true
                                        properties:
                                          items:
                                            description: |-
                                              items if unspecified, each key-value pair in the Data field of the referenced
                                              ConfigMap will be projected into the volume as a file whose name is the
                                              key and content is the value.
                                            items:
                                              description: Maps a string key to a
                                                path within a volume.
                                              properties:
                                                key:
                                                  description: key is the key to project.
                                                  type: string
                                                mode:
                                                  description: |-
                                                    mode is Optional: mode bits used to set permissions on this file.
                                                    Must be an octal value between 0000 and 0777 or a decimal value between 0 and 511.
                                                    YAML accepts both octal and decimal values, JSON requires decimal values for mode bits.
                                                  format: int32
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  description: |-
                                                    path is the relative path of the file to map the key to.
                                                    May not be an absolute path.
                                                    May not contain the path element '..'.
                                                    May not start with the string '..'.
                                                  type: string
                                                user:
                                                  description: |-
                                                    user is Optional: The owner UID of the created file.
                                                    If specified, the item-level user field takes precedence over defaultUser.
                                                    (Alpha) This field requires the AtomicWriteVolumeUserFields feature gate to be enabled.
                                                  format: int64
                                                  nullable: true
                                                  type: integer
                                              required:
                                              - key
                                              - path
                                              type: object
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: atomic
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
                                            description: optional specify whether
                                              the ConfigMap or its keys must be defined
                                            nullable: true
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      downwardAPI:
                                        description: downwardAPI information about
                                          the downwardAPI data to project
                                        nullable: true
                                        properties:
                                          items:
                                            description: Items is a list of DownwardAPIVolume
                                              file
                                            items:
                                              description: DownwardAPIVolumeFile represents
                                                information to create the file containing
                                                the pod field
                                              properties:
                                                fieldRef:
                                                  description: 'Required: Selects
                                                    a field of the pod: only annotations,
                                                    labels, name, namespace and uid
                                                    are supported.'
                                                  nullable: true
                                                  properties:
                                                    apiVersion:
                                                      description: Version of the
                                                        schema the FieldPath is written
                                                        in terms of, defaults to "v1".
                                                      nullable: true
                                                      type: string
                                                    fieldPath:
                                                      description: Path of the field
                                                        to select in the specified
                                                        API version.
                                                      type: string
                                                  required:
                                                  - fieldPath
                                                  type: object
                                                  x-kubernetes-map-type: atomic
                                                mode:
                                                  description: |-
                                                    Optional: mode bits used to set permissions on this file, must be an octal value
                                                    between 0000 and 0777 or a decimal value between 0 and 511.
                                                    YAML accepts both octal and decimal values, JSON requires decimal values for mode bits.
                                                  format: int32
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  description: 'Required: Path is  the
                                                    relative path name of the file
                                                    to be created. Must not be absolute
                                                    or contain the ''..'' path. Must
                                                    be utf-8 encoded. The first item
                                                    of the relative path must not
                                                    start with ''..'''
                                                  type: string
                                                resourceFieldRef:
                                                  description: |-
                                                    Selects a resource of the container: only resources limits and requests
                                                    (limits.cpu, limits.memory, requests.cpu and requests.memory) are currently supported.
                                                  nullable: true
                                                  properties:
                                                    containerName:
                                                      description: 'Container name:
                                                        required for volumes, optional
                                                        for env vars'
                                                      nullable: true
                                                      type: string
                                                    divisor:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: Specifies the output
                                                        format of the exposed resources,
                                                        defaults to "1"
                                                      nullable: true
                                                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE][+-]?[0-9]{1,2}))?$
                                                      x-kubernetes-int-or-string: true
                                                    resource:
                                                      description: 'Required: resource
                                                        to select'
                                                      type: string
                                                  required:
                                                  - resource
                                                  type: object
                                                  x-kubernetes-map-type: atomic
                                                user:
                                                  description: |-
                                                    user is Optional: The owner UID of the created file.
                                                    If specified, the item-level user field takes precedence over defaultUser.
                                                    (Alpha) This field requires the AtomicWriteVolumeUserFields feature gate to be enabled.
                                                  format: int64
                                                  nullable: true
                                                  type: integer
                                              required:
                                              - path
                                              type: object
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        type: object
                                      podCertificate:
                                        description: |-
                                          Projects an auto-rotating credential bundle (private key and certificate
                                          chain) that the pod can use either as a TLS client or server.

                                          Kubelet generates a private key and uses it to send a
                                          PodCertificateRequest to the named signer.
                                        nullable: true
                                        properties:
                                          certificateChainPath:
                                            description: |-
                                              Write the certificate chain at this path in the projected volume.

                                              Most applications should use credentialBundlePath.
                                            nullable: true
                                            type: string
                                          credentialBundlePath:
                                            description: |-
                                              Write the credential bundle at this path in the projected volume.

                                              The credential bundle is a single file that contains multiple PEM blocks.
                                              The first PEM block is a PRIVATE KEY block, containing a PKCS#8 private
                                              key.
                                            nullable: true
                                            type: string
                                          keyPath:
                                            description: |-
                                              Write the key at this path in the projected volume.

                                              Most applications should use credentialBundlePath.
                                            nullable: true
                                            type: string
                                          keyType:
                                            description: |-
                                              The type of keypair Kubelet will generate for the pod.

                                              Valid values are "RSA3072", "RSA4096", "ECDSAP256", "ECDSAP384",
                                              "ECDSAP521", and "ED25519".
                                            type: string
                                          maxExpirationSeconds:
                                            description: |-
                                              maxExpirationSeconds is the maximum lifetime permitted for the
                                              certificate.

                                              Kubelet copies this value verbatim into the PodCertificateRequests it
                                              generates for this projection.

                                              If omitted, kube-apiserver will set it to 86400(24 hours).
                                            format: int32
                                            nullable: true
                                            type: integer
                                          signerName:
                                            description: Kubelet's generated CSRs
                                              will be addressed to this signer.
                                            type: string
                                          user:
                                            description: |-
                                              user is Optional: The owner UID of the created file.
                                              If specified, the item-level user field takes precedence over defaultUser.
                                              (Alpha) This field requires the AtomicWriteVolumeUserFields feature gate to be enabled.
                                            format: int64
                                            nullable: true
                                            type: integer
                                          userAnnotations:
                                            additionalProperties:
                                              type: string
                                            description: |-
                                              userAnnotations allow pod authors to pass additional information to
                                              the signer implementation.  Kubernetes does not restrict or validate this
                                              metadata in any way.

                                              These values are copied verbatim into the `spec.
                                            nullable: true
                                            type: object
                                        required:
                                        - keyType
                                        - signerName
                                        type: object
                                      secret:
                                        description: secret information about the
                                          secret data to project
                                        nullable: true
                                        properties:
                                          items:
                                            description: |-
                                              items if unspecified, each key-value pair in the Data field of the referenced
                                              Secret will be projected into the volume as a file whose name is the
                                              key and content is the value.
                                            items:
                                              description: Maps a string key to a
                                                path within a volume.
                                              properties:
                                                key:
                                                  description: key is the key to project.
                                                  type: string
                                                mode:
                                                  description: |-
                                                    mode is Optional: mode bits used to set permissions on this file.
                                                    Must be an octal value between 0000 and 0777 or a decimal value between 0 and 511.
                                                    YAML accepts both octal and decimal values, JSON requires decimal values for mode bits.
                                                  format: int32
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  description: |-
                                                    path is the relative path of the file to map the key to.
                                                    May not be an absolute path.
                                                    May not contain the path element '..'.
                                                    May not start with the string '..'.
                                                  type: string
                                                user:
                                                  description: |-
                                                    user is Optional: The owner UID of the created file.
                                                    If specified, the item-level user field takes precedence over defaultUser.
                                                    (Alpha) This field requires the AtomicWriteVolumeUserFields feature gate to be enabled.
                                                  format: int64
                                                  nullable: true
                                                  type: integer
                                              required:
                                              - key
                                              - path
                                              type: object
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: atomic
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
                                            description: optional field specify whether
                                              the Secret or its key must be defined
                                            nullable: true
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      serviceAccountToken:
                                        description: serviceAccountToken is information
                                          about the serviceAccountToken data to project
                                        nullable: true
                                        properties:
                                          audience:
                                            description: |-
                                              audience is the intended audience of the token. A recipient of a token
                                              must identify itself with an identifier specified in the audience of the
                                              token, and otherwise should reject the token. The audience defaults to the
                                              identifier of the apiserver.
                                            nullable: true
                                            type: string
                                          expirationSeconds:
                                            description: |-
                                              expirationSeconds is the requested duration of validity of the service
                                              account token. As the token approaches expiration, the kubelet volume
                                              plugin will proactively rotate the service account token.
                                            format: int64
                                            nullable: true
                                            type: integer
                                          path:
                                            description: |-
                                              path is the path relative to the mount point of the file to project the
                                              token into.
                                            type: string
                                          user:
                                            description: |-
                                              user is Optional: The owner UID of the created file.
                                              If specified, the item-level user field takes precedence over defaultUser.
                                              (Alpha) This field requires the AtomicWriteVolumeUserFields feature gate to be enabled.
                                            format: int64
                                            nullable: true
                                            type: integer
                                        required:
                                        - path
                                        type: object
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                              type: object
                            secret:
                              description: Secret mounts a Secret.
                              nullable: true
                              properties:
                                defaultMode:
                                  description: |-
                                    defaultMode is Optional: mode bits used to set permissions on created files by default.
                                    Must be an octal value between 0000 and 0777 or a decimal value between 0 and 511.
                                  format: int32
                                  nullable: true
                                  type: integer
                                defaultUser:
                                  description: |-
                                    defaultUser is Optional: The owner UID of the created files by default.
                                    The defaultUser field is only used as a fallback when the item-level user field is unset.
                                    (Alpha) This field requires the AtomicWriteVolumeUserFields feature gate to be enabled.
                                  format: int64
                                  nullable: true
                                  type: integer
                                items:
                                  description: |-
                                    items If unspecified, each key-value pair in the Data field of the referenced
                                    Secret will be projected into the volume as a file whose name is the
                                    key and content is the value.
                                  items:
                                    description: Maps a string key to a path within
                                      a volume.
                                    properties:
                                      key:
                                        description: key is the key to project.
                                        type: string
                                      mode:
                                        description: |-
                                          mode is Optional: mode bits used to set permissions on this file.
                                          Must be an octal value between 0000 and 0777 or a decimal value between 0 and 511.
                                          YAML accepts both octal and decimal values, JSON requires decimal values for mode bits.
                                        format: int32
                                        nullable: true
                                        type: integer
                                      path:
                                        description: |-
                                          path is the relative path of the file to map the key to.
                                          May not be an absolute path.
                                          May not contain the path element '..'.
                                          May not start with the string '..'.
                                        type: string
                                      user:
                                        description: |-
                                          user is Optional: The owner UID of the created file.
                                          If specified, the item-level user field takes precedence over defaultUser.
                                          (Alpha) This field requires the AtomicWriteVolumeUserFields feature gate to be enabled.
                                        format: int64
                                        nullable: true
                                        type: integer
                                    required:
                                    - key
                                    - path
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                optional:
                                  description: optional field specify whether the
                                    Secret or its keys must be defined
                                  nullable: true
                                  type: boolean
                                secretName:
                                  description: |-
                                    secretName is the name of the secret in the pod's namespace to use.
                                    More info: https://kubernetes.io/docs/concepts/storage/volumes#secret
                                  nullable: true
                                  type: string
                              type: object
                          type: object
                      type: object
                    nullable: true
                    type: array
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations are added to the pods and their Deployment.
                    nullable: true
                    type: object
                  caBundleRef:
                    description: CABundleRef names a Secret whose key cabundle holds
                      authorities that the gateway trusts.
                    nullable: true
                    type: string
                  dashboardEnabled:
                    description: DashboardEnabled lets Ceph's dashboard, if that is
                      on, manage the store. The default is true.
                    nullable: true
                    type: boolean
                  disableMultisiteSyncTraffic:
                    description: DisableMultisiteSyncTraffic keeps these gateways
                      out of multisite replication.
                    nullable: true
                    type: boolean
                  externalRgwEndpoints:
                    description: ExternalRGWEndpoints are gateways that run elsewhere.
                      With them, none is started.
                    items:
                      description: GatewayEndpoint is a gateway that runs elsewhere.
                      properties:
                        hostname:
                          description: Hostname is its DNS name.
                          nullable: true
                          type: string
                        ip:
                          description: IP is its address.
                          nullable: true
                          type: string
                      type: object
                    nullable: true
                    type: array
                  hostNetwork:
                    description: HostNetwork overrides the cluster's choice of network
                      for gateways.
                    nullable: true
                    type: boolean
                  instances:
                    description: Instances is the number of pods. The default is 1.
                    format: int32
                    minimum: 0
                    type: integer
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels are added to the pods and their Deployment.
                    nullable: true
                    type: object
                  opsLogSidecar:
                    description: OpsLogSidecar asks for a container that prints the
                      operations log.
                    nullable: true
                    properties:
                      resources:
                        description: Resources are its requests and limits.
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
                  port:
                    description: Port is the Service's http port. It or securePort
                      is required.
                    format: int32
                    maximum: 65535
                    minimum: 0
                    nullable: true
                    type: integer
                  priorityClassName:
                    description: PriorityClassName is the pods' priority class.
                    nullable: true
                    type: string
                  readAffinity:
                    description: ReadAffinity picks the copy that gateways read.
                    nullable: true
                    properties:
                      type:
                        allOf:
                        - enum:
                          - localize
                          - balance
                          - default
                        description: Type is localize for the nearest, balance for
                          any, or default for the primary.
                        nullable: true
                        type: string
                    type: object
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
                  rgwCommandFlags:
                    additionalProperties:
                      type: string
                    description: RGWCommandFlags holds Ceph options passed as arguments.
                      Changing them restarts the gateways.
                    nullable: true
                    type: object
                  rgwConfig:
                    additionalProperties:
                      type: string
                    description: RGWConfig holds Ceph options for the gateways, applied
                      live.
                    nullable: true
                    type: object
                  rgwConfigFromSecret:
                    additionalProperties:
                      description: SecretKeySelector selects a key of a Secret.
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
                    description: RGWConfigFromSecret is like rgwConfig, with values
                      read from Secrets.
                    nullable: true
                    type: object
                  securePort:
                    description: SecurePort is the Service's https port.
                    format: int32
                    maximum: 65535
                    minimum: 0
                    nullable: true
                    type: integer
                  service:
                    description: Service describes the Service.
                    nullable: true
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        description: Annotations are added to the Service.
                        nullable: true
                        type: object
                      labels:
                        additionalProperties:
                          type: string
                        description: Labels are added to the Service.
                        nullable: true
                        type: object
                    type: object
                  sslCertificateRef:
                    description: SSLCertificateRef names a TLS Secret, or a Secret
                      whose key cert holds the certificate and its key.
                    nullable: true
                    type: string
                type: object
              healthCheck:
                description: HealthCheck tunes the gateways' probes.
                nullable: true
                properties:
                  readinessProbe:
                    description: ReadinessProbe tunes the readiness probe.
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
                    x-kubernetes-preserve-unknown-fields: true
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
              hosting:
                description: Hosting gives the names by which clients reach the store.
                nullable: true
                properties:
                  advertiseEndpoint:
                    description: AdvertiseEndpoint is the endpoint given to users
                      and bucket claims instead of the Service.
                    nullable: true
                    properties:
                      dnsName:
                        description: DNSName is the host name.
                        nullable: true
                        type: string
                      port:
                        description: Port is the port.
                        format: int32
                        maximum: 65535
                        minimum: 0
                        nullable: true
                        type: integer
                      useTls:
                        description: UseTLS says that the endpoint speaks https.
                        nullable: true
                        type: boolean
                    type: object
                  dnsNames:
                    description: DNSNames are the names under which buckets are served
                      as subdomains.
                    items:
                      type: string
                    nullable: true
                    type: array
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
                description: PreservePoolsOnDelete keeps the pools when the resource
                  is deleted.
                nullable: true
                type: boolean
              protocols:
                description: Protocols picks the APIs that are served.
                nullable: true
                properties:
                  enableAPIs:
                    description: EnableAPIs are the APIs to serve. The default is
                      Ceph's.
                    items:
                      enum:
                      - s3
                      - s3website
                      - swift
                      - swift_auth
                      - admin
                      - sts
                      - iam
                      - notifications
                      type: string
                    nullable: true
                    type: array
                  s3:
                    description: S3 tunes the S3 API.
                    nullable: true
                    properties:
                      authUseKeystone:
                        description: AuthUseKeystone checks S3 credentials with Keystone.
                        nullable: true
                        type: boolean
                      enabled:
                        description: Enabled set to false turns the API off.
                        nullable: true
                        type: boolean
                    type: object
                  swift:
                    description: Swift tunes the Swift API.
                    nullable: true
                    properties:
                      accountInUrl:
                        description: AccountInURL expects the account's name in URLs.
                        nullable: true
                        type: boolean
                      urlPrefix:
                        description: URLPrefix is the path under which the API is
                          served.
                        nullable: true
                        type: string
                      versioningEnabled:
                        description: VersioningEnabled allows versioned containers.
                        nullable: true
                        type: boolean
                    type: object
                type: object
              security:
                description: Security describes TLS and server-side encryption.
                nullable: true
                properties:
                  cipherSuites:
                    description: CipherSuites are the cipher suites for TLS 1.3.
                    items:
                      type: string
                    nullable: true
                    type: array
                  ciphers:
                    description: Ciphers are the ciphers for TLS 1.2 and earlier.
                    items:
                      type: string
                    nullable: true
                    type: array
                  keyRotation:
                    description: KeyRotation asks that encryption keys be rotated.
                    nullable: true
                    properties:
                      enabled:
                        description: Enabled asks for the rotation.
                        nullable: true
                        type: boolean
                      schedule:
                        description: Schedule is in cron's format, and in UTC. The
                          default is @weekly.
                        nullable: true
                        type: string
                    type: object
                  kms:
                    description: KMS names the Vault with the keys of SSE-KMS, which
                      clients choose.
                    nullable: true
                    properties:
                      connectionDetails:
                        additionalProperties:
                          type: string
                        description: ConnectionDetails say how to reach the service.
                        nullable: true
                        type: object
                      tokenSecretName:
                        description: TokenSecretName names the Secret with its token.
                        nullable: true
                        type: string
                    type: object
                  s3:
                    description: S3 names the Vault with the keys of SSE-S3, which
                      the gateway makes for each bucket.
                    nullable: true
                    properties:
                      connectionDetails:
                        additionalProperties:
                          type: string
                        description: ConnectionDetails say how to reach the service.
                        nullable: true
                        type: object
                      tokenSecretName:
                        description: TokenSecretName names the Secret with its token.
                        nullable: true
                        type: string
                    type: object
                  sslOptions:
                    description: SSLOptions picks versions and options of TLS.
                    nullable: true
                    properties:
                      defaultWorkarounds:
                        description: DefaultWorkarounds works around the bugs of known
                          clients.
                        nullable: true
                        type: boolean
                      noCompression:
                        description: NoCompression turns TLS compression off.
                        nullable: true
                        type: boolean
                      singleDiffieHellmanUse:
                        description: SingleDiffieHellmanUse makes a new key for each
                          exchange.
                        nullable: true
                        type: boolean
                      sslv2:
                        description: SSLv2 allows SSL 2.
                        nullable: true
                        type: boolean
                      sslv3:
                        description: SSLv3 allows SSL 3.
                        nullable: true
                        type: boolean
                      tlsv1_0:
                        description: TLSv10 allows TLS 1.0.
                        nullable: true
                        type: boolean
                      tlsv1_1:
                        description: TLSv11 allows TLS 1.1.
                        nullable: true
                        type: boolean
                      tlsv1_2:
                        description: TLSv12 allows TLS 1.2.
                        nullable: true
                        type: boolean
                    type: object
                  tlsGroups:
                    description: TLSGroups are the groups for key exchange.
                    items:
                      type: string
                    nullable: true
                    type: array
                type: object
              sharedPools:
                description: SharedPools keeps the store in pools that exist already.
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
              zone:
                description: Zone has the gateways serve a CephObjectZone, in place
                  of a zone and pools of the store's own.
                nullable: true
                properties:
                  name:
                    description: Name names a CephObjectZone.
                    nullable: true
                    type: string
                type: object
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status is what the operator last saw.
            properties:
              cephx:
                description: Cephx describes the gateways' key.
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
              endpoints:
                description: Endpoints are the store's URLs.
                properties:
                  insecure:
                    description: Insecure are the http URLs.
                    items:
                      type: string
                    type: array
                  secure:
                    description: Secure are the https URLs.
                    items:
                      type: string
                    type: array
                type: object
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
              replicas:
                description: Replicas is the number of gateway pods.
                format: int32
                type: integer
              selector:
                description: Selector is the label selector of those pods.
                type: string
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
      scale:
        labelSelectorPath: .status.selector
        specReplicasPath: .spec.gateway.instances
        statusReplicasPath: .status.replicas
      status: {}
