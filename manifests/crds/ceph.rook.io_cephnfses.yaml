---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: cephnfses.ceph.rook.io
spec:
  group: ceph.rook.io
  names:
    kind: CephNFS
    listKind: CephNFSList
    plural: cephnfses
    shortNames:
    - nfs
    singular: cephnfs
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .spec.server.active
      name: Servers
      type: integer
    - jsonPath: .status.info.exports
      name: Exports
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
        description: CephNFS is a group of NFS servers that share one list of exports.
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
              rados:
                description: 'RADOS has no effect, as in Rook: the pool is always
                  .nfs, and the RADOS namespace is the resource''s name.'
                nullable: true
                properties:
                  namespace:
                    description: Namespace has no effect.
                    nullable: true
                    type: string
                  pool:
                    description: Pool has no effect.
                    nullable: true
                    type: string
                type: object
              security:
                description: Security says how users are authenticated and looked
                  up.
                nullable: true
                properties:
                  kerberos:
                    description: Kerberos lets exports ask for krb5, krb5i or krb5p.
                    nullable: true
                    properties:
                      configFiles:
                        description: ConfigFiles holds Kerberos' configuration, in
                          any number of files. They are mounted at /etc/krb5.conf.rook.
                        nullable: true
                        properties:
                          volumeSource:
                            description: VolumeSource is the volume that holds them.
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
                                                  description: matchExpressions is
                                                    a list of label selector requirements.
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
                                              description: Relative path from the
                                                volume root to write the bundle.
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
                                          description: configMap information about
                                            the configMap data to project
                                          nullable: true
                                          properties:
                                            items:
                                              description: |-
                                                items if unspecified, each key-value pair in the Data field of the referenced
                                                ConfigMap will be projected into the volume as a file whose name is the
                                                key and content is the value.
                                              items:
                                                description: Maps a string key to
                                                  a path within a volume.
                                                properties:
                                                  key:
                                                    description: key is the key to
                                                      project.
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
                                                the ConfigMap or its keys must be
                                                defined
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
                                                description: DownwardAPIVolumeFile
                                                  represents information to create
                                                  the file containing the pod field
                                                properties:
                                                  fieldRef:
                                                    description: 'Required: Selects
                                                      a field of the pod: only annotations,
                                                      labels, name, namespace and
                                                      uid are supported.'
                                                    nullable: true
                                                    properties:
                                                      apiVersion:
                                                        description: Version of the
                                                          schema the FieldPath is
                                                          written in terms of, defaults
                                                          to "v1".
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
                                                      or contain the ''..'' path.
                                                      Must be utf-8 encoded. The first
                                                      item of the relative path must
                                                      not start with ''..'''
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
                                                        description: Specifies the
                                                          output format of the exposed
                                                          resources, defaults to "1"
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
                                                description: Maps a string key to
                                                  a path within a volume.
                                                properties:
                                                  key:
                                                    description: key is the key to
                                                      project.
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
                                              description: optional field specify
                                                whether the Secret or its key must
                                                be defined
                                              nullable: true
                                              type: boolean
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        serviceAccountToken:
                                          description: serviceAccountToken is information
                                            about the serviceAccountToken data to
                                            project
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
                      domainName:
                        description: DomainName is the domain of NFSv4's user and
                          group names.
                        nullable: true
                        type: string
                      keytabFile:
                        description: KeytabFile holds the principal's keys, in a file
                          named krb5.keytab. Without it, the image's is used.
                        nullable: true
                        properties:
                          volumeSource:
                            description: VolumeSource is the volume that holds them.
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
                                                  description: matchExpressions is
                                                    a list of label selector requirements.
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
                                              description: Relative path from the
                                                volume root to write the bundle.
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
                                          description: configMap information about
                                            the configMap data to project
                                          nullable: true
                                          properties:
                                            items:
                                              description: |-
                                                items if unspecified, each key-value pair in the Data field of the referenced
                                                ConfigMap will be projected into the volume as a file whose name is the
                                                key and content is the value.
                                              items:
                                                description: Maps a string key to
                                                  a path within a volume.
                                                properties:
                                                  key:
                                                    description: key is the key to
                                                      project.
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
                                                the ConfigMap or its keys must be
                                                defined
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
                                                description: DownwardAPIVolumeFile
                                                  represents information to create
                                                  the file containing the pod field
                                                properties:
                                                  fieldRef:
                                                    description: 'Required: Selects
                                                      a field of the pod: only annotations,
                                                      labels, name, namespace and
                                                      uid are supported.'
                                                    nullable: true
                                                    properties:
                                                      apiVersion:
                                                        description: Version of the
                                                          schema the FieldPath is
                                                          written in terms of, defaults
                                                          to "v1".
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
                                                      or contain the ''..'' path.
                                                      Must be utf-8 encoded. The first
                                                      item of the relative path must
                                                      not start with ''..'''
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
                                                        description: Specifies the
                                                          output format of the exposed
                                                          resources, defaults to "1"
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
                                                description: Maps a string key to
                                                  a path within a volume.
                                                properties:
                                                  key:
                                                    description: key is the key to
                                                      project.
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
                                              description: optional field specify
                                                whether the Secret or its key must
                                                be defined
                                              nullable: true
                                              type: boolean
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        serviceAccountToken:
                                          description: serviceAccountToken is information
                                            about the serviceAccountToken data to
                                            project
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
                      principalName:
                        description: PrincipalName is the service in the server's
                          principal, <service>/<namespace>-<name>@<realm>. The default
                          is nfs.
                        nullable: true
                        type: string
                    type: object
                  sssd:
                    description: SSSD looks users and groups up in a directory, such
                      as LDAP.
                    nullable: true
                    properties:
                      sidecar:
                        description: Sidecar runs it in each server's pod.
                        nullable: true
                        properties:
                          additionalFiles:
                            description: AdditionalFiles are mounted under /etc/sssd/rook-additional.
                            items:
                              description: SSSDFiles are files to which sssd.conf
                                refers, such as a CA's certificate.
                              properties:
                                subPath:
                                  description: SubPath is the path under /etc/sssd/rook-additional.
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
                                            description: Maps a string key to a path
                                              within a volume.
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
                                          description: optional specify whether the
                                            ConfigMap or its keys must be defined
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
                                      description: PersistentVolumeClaim mounts a
                                        claim.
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
                                      description: Projected mounts several sources
                                        in one directory.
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
                                                        description: matchExpressions
                                                          is a list of label selector
                                                          requirements. The requirements
                                                          are ANDed.
                                                        items:
                                                          description: |-
                                                            A label selector requirement is a selector that contains values, a key, and an operator that
                                                            relates the key and values.
                                                          properties:
                                                            key:
                                                              description: key is
                                                                the label key that
                                                                the selector applies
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
                                                    description: Relative path from
                                                      the volume root to write the
                                                      bundle.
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
                                                description: configMap information
                                                  about the configMap data to project
                                                nullable: true
                                                properties:
                                                  items:
                                                    description: |-
                                                      items if unspecified, each key-value pair in the Data field of the referenced
                                                      ConfigMap will be projected into the volume as a file whose name is the
                                                      key and content is the value.
                                                    items:
                                                      description: Maps a string key
                                                        to a path within a volume.
                                                      properties:
                                                        key:
                                                          description: key is the
                                                            key to project.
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
                                                    description: optional specify
                                                      whether the ConfigMap or its
                                                      keys must be defined
                                                    nullable: true
                                                    type: boolean
                                                type: object
                                                x-kubernetes-map-type: atomic
                                              downwardAPI:
                                                description: downwardAPI information
                                                  about the downwardAPI data to project
                                                nullable: true
                                                properties:
                                                  items:
                                                    description: Items is a list of
                                                      DownwardAPIVolume file
                                                    items:
                                                      description: DownwardAPIVolumeFile
                                                        represents information to
                                                        create the file containing
                                                        the pod field
                                                      properties:
                                                        fieldRef:
                                                          description: 'Required:
                                                            Selects a field of the
                                                            pod: only annotations,
                                                            labels, name, namespace
                                                            and uid are supported.'
                                                          nullable: true
                                                          properties:
                                                            apiVersion:
                                                              description: Version
                                                                of the schema the
                                                                FieldPath is written
                                                                in terms of, defaults
                                                                to "v1".
                                                              nullable: true
                                                              type: string
                                                            fieldPath:
                                                              description: Path of
                                                                the field to select
                                                                in the specified API
                                                                version.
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
                                                          description: 'Required:
                                                            Path is  the relative
                                                            path name of the file
                                                            to be created. Must not
                                                            be absolute or contain
                                                            the ''..'' path. Must
                                                            be utf-8 encoded. The
                                                            first item of the relative
                                                            path must not start with
                                                            ''..'''
                                                          type: string
                                                        resourceFieldRef:
                                                          description: |-
                                                            Selects a resource of the container: only resources limits and requests
                                                            (limits.cpu, limits.memory, requests.cpu and requests.memory) are currently supported.
                                                          nullable: true
                                                          properties:
                                                            containerName:
                                                              description: 'Container
                                                                name: required for
                                                                volumes, optional
                                                                for env vars'
                                                              nullable: true
                                                              type: string
                                                            divisor:
                                                              anyOf:
                                                              - type: integer
                                                              - type: string
                                                              description: Specifies
                                                                the output format
                                                                of the exposed resources,
                                                                defaults to "1"
                                                              nullable: true
                                                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE][+-]?[0-9]{1,2}))?$
                                                              x-kubernetes-int-or-string: true
                                                            resource:
                                                              description: 'Required:
                                                                resource to select'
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
                                                    description: Kubelet's generated
                                                      CSRs will be addressed to this
                                                      signer.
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
                                                description: secret information about
                                                  the secret data to project
                                                nullable: true
                                                properties:
                                                  items:
                                                    description: |-
                                                      items if unspecified, each key-value pair in the Data field of the referenced
                                                      Secret will be projected into the volume as a file whose name is the
                                                      key and content is the value.
                                                    items:
                                                      description: Maps a string key
                                                        to a path within a volume.
                                                      properties:
                                                        key:
                                                          description: key is the
                                                            key to project.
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
                                                    description: optional field specify
                                                      whether the Secret or its key
                                                      must be defined
                                                    nullable: true
                                                    type: boolean
                                                type: object
                                                x-kubernetes-map-type: atomic
                                              serviceAccountToken:
                                                description: serviceAccountToken is
                                                  information about the serviceAccountToken
                                                  data to project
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
                                            description: Maps a string key to a path
                                              within a volume.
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
                                          description: optional field specify whether
                                            the Secret or its keys must be defined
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
                          debugLevel:
                            description: DebugLevel is SSSD's, from 1 to 10.
                            maximum: 10
                            minimum: 0
                            nullable: true
                            type: integer
                          image:
                            description: Image holds SSSD.
                            nullable: true
                            type: string
                          resources:
                            description: Resources are the container's requests and
                              limits.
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
                                  description: ResourceClaim references one entry
                                    in PodSpec.ResourceClaims.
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
                          sssdConfigFile:
                            description: SSSDConfigFile holds a file named sssd.conf,
                              with mode 0600. Without it, the image's is used.
                            nullable: true
                            properties:
                              volumeSource:
                                description: VolumeSource is the volume that holds
                                  them.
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
                                          description: Maps a string key to a path
                                            within a volume.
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
                                        description: optional specify whether the
                                          ConfigMap or its keys must be defined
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
                                    description: Projected mounts several sources
                                      in one directory.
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
                                                      description: matchExpressions
                                                        is a list of label selector
                                                        requirements. The requirements
                                                        are ANDed.
                                                      items:
                                                        description: |-
                                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                                          relates the key and values.
                                                        properties:
                                                          key:
                                                            description: key is the
                                                              label key that the selector
                                                              applies to.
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
                                                  description: Relative path from
                                                    the volume root to write the bundle.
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
                                              description: configMap information about
                                                the configMap data to project
                                              nullable: true
                                              properties:
                                                items:
                                                  description: |-
                                                    items if unspecified, each key-value pair in the Data field of the referenced
                                                    ConfigMap will be projected into the volume as a file whose name is the
                                                    key and content is the value.
                                                  items:
                                                    description: Maps a string key
                                                      to a path within a volume.
                                                    properties:
                                                      key:
                                                        description: key is the key
                                                          to project.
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
                                                    the ConfigMap or its keys must
                                                    be defined
                                                  nullable: true
                                                  type: boolean
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            downwardAPI:
                                              description: downwardAPI information
                                                about the downwardAPI data to project
                                              nullable: true
                                              properties:
                                                items:
                                                  description: Items is a list of
                                                    DownwardAPIVolume file
                                                  items:
                                                    description: DownwardAPIVolumeFile
                                                      represents information to create
                                                      the file containing the pod
                                                      field
                                                    properties:
                                                      fieldRef:
                                                        description: 'Required: Selects
                                                          a field of the pod: only
                                                          annotations, labels, name,
                                                          namespace and uid are supported.'
                                                        nullable: true
                                                        properties:
                                                          apiVersion:
                                                            description: Version of
                                                              the schema the FieldPath
                                                              is written in terms
                                                              of, defaults to "v1".
                                                            nullable: true
                                                            type: string
                                                          fieldPath:
                                                            description: Path of the
                                                              field to select in the
                                                              specified API version.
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
                                                        description: 'Required: Path
                                                          is  the relative path name
                                                          of the file to be created.
                                                          Must not be absolute or
                                                          contain the ''..'' path.
                                                          Must be utf-8 encoded. The
                                                          first item of the relative
                                                          path must not start with
                                                          ''..'''
                                                        type: string
                                                      resourceFieldRef:
                                                        description: |-
                                                          Selects a resource of the container: only resources limits and requests
                                                          (limits.cpu, limits.memory, requests.cpu and requests.memory) are currently supported.
                                                        nullable: true
                                                        properties:
                                                          containerName:
                                                            description: 'Container
                                                              name: required for volumes,
                                                              optional for env vars'
                                                            nullable: true
                                                            type: string
                                                          divisor:
                                                            anyOf:
                                                            - type: integer
                                                            - type: string
                                                            description: Specifies
                                                              the output format of
                                                              the exposed resources,
                                                              defaults to "1"
                                                            nullable: true
                                                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE][+-]?[0-9]{1,2}))?$
                                                            x-kubernetes-int-or-string: true
                                                          resource:
                                                            description: 'Required:
                                                              resource to select'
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
                                                  description: Kubelet's generated
                                                    CSRs will be addressed to this
                                                    signer.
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
                                              description: secret information about
                                                the secret data to project
                                              nullable: true
                                              properties:
                                                items:
                                                  description: |-
                                                    items if unspecified, each key-value pair in the Data field of the referenced
                                                    Secret will be projected into the volume as a file whose name is the
                                                    key and content is the value.
                                                  items:
                                                    description: Maps a string key
                                                      to a path within a volume.
                                                    properties:
                                                      key:
                                                        description: key is the key
                                                          to project.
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
                                                  description: optional field specify
                                                    whether the Secret or its key
                                                    must be defined
                                                  nullable: true
                                                  type: boolean
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            serviceAccountToken:
                                              description: serviceAccountToken is
                                                information about the serviceAccountToken
                                                data to project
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
                                          description: Maps a string key to a path
                                            within a volume.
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
                                        description: optional field specify whether
                                          the Secret or its keys must be defined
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
                        type: object
                    type: object
                type: object
              server:
                description: Server describes the servers.
                nullable: true
                properties:
                  active:
                    description: Active is the number of servers, from 1 to 100. Each
                      has a Service of its own.
                    nullable: true
                    type: integer
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations are added to the pods and their Deployments.
                    nullable: true
                    type: object
                  hostNetwork:
                    description: HostNetwork puts the servers on their nodes' network,
                      or keeps them off it. The default is the cluster's choice.
                    nullable: true
                    type: boolean
                  image:
                    description: Image holds NFS-Ganesha and D-Bus. The default is
                      the cluster's Ceph image.
                    nullable: true
                    type: string
                  imagePullPolicy:
                    allOf:
                    - enum:
                      - IfNotPresent
                      - Always
                      - Never
                      - ""
                    description: ImagePullPolicy is the pull policy of that image.
                    nullable: true
                    type: string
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
                  logLevel:
                    description: LogLevel is one of NFS-Ganesha's, such as NIV_EVENT
                      or NIV_DEBUG. The default is NIV_INFO.
                    nullable: true
                    type: string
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
                    description: Port is the port on which each serves NFS. The default
                      is 2049.
                    format: int32
                    maximum: 65535
                    minimum: 0
                    nullable: true
                    type: integer
                  priorityClassName:
                    description: PriorityClassName is the pods' priority class.
                    nullable: true
                    type: string
                  resources:
                    description: Resources are the servers' requests and limits.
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
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status is what the operator last saw.
            properties:
              cephx:
                description: Cephx describes the servers' keys.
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
