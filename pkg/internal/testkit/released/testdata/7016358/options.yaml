ceph:
  rook-ceph:
    Config:
      client.rgw.objects.a:
        rgw_enable_usage_log: "true"
        rgw_log_nonexistent_bucket: "true"
        rgw_log_object_name_utc: "true"
        rgw_run_sync_thread: "false"
        rgw_zone: objects
        rgw_zonegroup: objects
      global:
        cluster_network: 203.0.113.128/25
        log_to_file: "false"
        mon_allow_pool_delete: "true"
        mon_allow_pool_size_one: "true"
        mon_cluster_log_file: ""
        public_network: 203.0.113.0/25
      mon:
        auth_allow_insecure_global_id_reclaim: "false"
    ConfigKeys: {}
    ElectionEpoch: 2
    FSEpoch: 2
    FSID: c23b831f-5f71-46d9-a3de-1f9c3d667f98
    Filesystems: {}
    LastGID: 4104
    LastRuleID: 8
    MgrEpoch: 3
    MgrMap:
      Active: a
      GIDs:
        a: 4102
      Modules:
        iostat: true
        nfs: true
        prometheus: true
      Services: {}
    MonEpoch: 1
    MonMap:
      Ciphers:
        Allowed:
        - aes
        - aes256k
        Preferred: aes256k
        Service: aes256k
      Members:
      - Address: 198.51.100.1:6789
        Location: null
        Name: a
      MinRelease: 20
      Strategy: 1
      StretchMode: false
      Tiebreaker: ""
    MonStores:
      a: true
    OSDEpoch: 27
    OSDMap:
      BackfillFullRatio: 0.8999999761581421
      BucketFlags: {}
      CrushVersion: 10
      Flags:
        pglog_hardlimit: true
        purged_snapdirs: true
        recovery_deletes: true
        sortbitwise: true
      FullRatio: 0.949999988079071
      LastPoolID: 8
      MinCompatClient: luminous
      NearFullRatio: 0.8500000238418579
      OSDs:
        "0":
          DB: ""
          Destroyed: false
          In: true
          Location:
            host: n1
            root: default
          UUID: c031ba91-2282-4964-899e-d0c87a235e67
          Up: true
          UpFrom: 3
          WAL: ""
          Weightless: false
      Pools:
        .rgw.root:
          Applications:
          - rgw
          CrushRule: 2
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 2
          MinSize: 1
          Name: .rgw.root
          PGNum: 2
          Size: 1
        objects.rgw.buckets.data:
          Applications:
          - rgw
          CrushRule: 1
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 1
          MinSize: 1
          Name: objects.rgw.buckets.data
          PGNum: 2
          Size: 1
        objects.rgw.buckets.index:
          Applications:
          - rgw
          CrushRule: 4
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 4
          MinSize: 1
          Name: objects.rgw.buckets.index
          PGNum: 2
          Size: 1
        objects.rgw.buckets.non-ec:
          Applications:
          - rgw
          CrushRule: 7
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 7
          MinSize: 1
          Name: objects.rgw.buckets.non-ec
          PGNum: 2
          Size: 1
        objects.rgw.control:
          Applications:
          - rgw
          CrushRule: 3
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 3
          MinSize: 1
          Name: objects.rgw.control
          PGNum: 2
          Size: 1
        objects.rgw.log:
          Applications:
          - rgw
          CrushRule: 6
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 6
          MinSize: 1
          Name: objects.rgw.log
          PGNum: 2
          Size: 1
        objects.rgw.meta:
          Applications:
          - rgw
          CrushRule: 5
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 5
          MinSize: 1
          Name: objects.rgw.meta
          PGNum: 2
          Size: 1
        objects.rgw.otp:
          Applications:
          - rgw
          CrushRule: 8
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 8
          MinSize: 1
          Name: objects.rgw.otp
          PGNum: 2
          Size: 1
      RequireOSDRelease: tentacle
      StretchMode: false
    Passwords: null
    Placements:
      Profiles:
        default:
          k: "2"
          m: "2"
          plugin: isa
      Rules:
        .rgw.root:
          rule_id: 2
          rule_name: .rgw.root
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        objects.rgw.buckets.data:
          rule_id: 1
          rule_name: objects.rgw.buckets.data
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        objects.rgw.buckets.index:
          rule_id: 4
          rule_name: objects.rgw.buckets.index
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        objects.rgw.buckets.non-ec:
          rule_id: 7
          rule_name: objects.rgw.buckets.non-ec
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        objects.rgw.control:
          rule_id: 3
          rule_name: objects.rgw.control
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        objects.rgw.log:
          rule_id: 6
          rule_name: objects.rgw.log
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        objects.rgw.meta:
          rule_id: 5
          rule_name: objects.rgw.meta
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        objects.rgw.otp:
          rule_id: 8
          rule_name: objects.rgw.otp
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
        replicated_rule:
          rule_id: 0
          rule_name: replicated_rule
          steps:
          - item_name: default
            num: 0
            op: take
          - num: 0
            op: chooseleaf_firstn
            type: host
          - num: 0
            op: emit
          type: 1
    Pools:
      "1":
        Objects: {}
        Properties: {}
        Snapshots: null
      "2":
        Objects:
          /realms_names.objects: null
        Properties: {}
        Snapshots: null
      "3":
        Objects: {}
        Properties: {}
        Snapshots: null
      "4":
        Objects: {}
        Properties: {}
        Snapshots: null
      "5":
        Objects: {}
        Properties: {}
        Snapshots: null
      "6":
        Objects: {}
        Properties: {}
        Snapshots: null
      "7":
        Objects: {}
        Properties: {}
        Snapshots: null
      "8":
        Objects: {}
        Properties: {}
        Snapshots: null
    Shares:
      "0":
        Class: ssd
        KiB: 10485760
        PrimaryAffinity: 1
        Weight: 0.009765625
    Users:
      client.admin:
        Caps:
          mds: allow *
          mgr: allow *
          mon: allow *
          osd: allow *
        Entity: client.admin
        Key: AgCBQ204gNHwCCAA95YAHQxpsY3DOdJp0vmpBBIeP7J0scA6oaYSx7SK51E=
        Retiring: ""
      client.ceph-exporter:
        Caps:
          mds: allow r
          mgr: allow r
          mon: allow profile ceph-exporter
          osd: allow r
        Entity: client.ceph-exporter
        Key: AgCGQ204AOmkNSAAcwgyA8Av5YWNwSs5NFEhK3SySp22aIeNBqqWRyYXi7M=
        Retiring: ""
      client.crash:
        Caps:
          mgr: allow rw
          mon: allow profile crash
        Entity: client.crash
        Key: AgCGQ204AOmkNSAAg/X5iiEortPptkAWU9qBuPetdvWRJx7uUf1ZOadVzn4=
        Retiring: ""
      client.csi-cephfs-node.1:
        Caps:
          mds: allow rw
          mgr: allow rw
          mon: allow r
          osd: allow rwx tag cephfs metadata=*, allow rw tag cephfs data=*
        Entity: client.csi-cephfs-node.1
        Key: AQCDQ204AMLrCxAAOtZ1cAFyPo58FUbIYKKLqg==
        Retiring: ""
      client.csi-cephfs-provisioner.1:
        Caps:
          mds: allow *
          mgr: allow rw
          mon: allow r, allow command 'osd blocklist'
          osd: allow rw tag cephfs metadata=*
        Entity: client.csi-cephfs-provisioner.1
        Key: AQCDQ204AMLrCxAAUH71U1iiakB2Vkkiq20MRA==
        Retiring: ""
      client.csi-rbd-node.1:
        Caps:
          mgr: allow rw
          mon: profile rbd
          osd: profile rbd
        Entity: client.csi-rbd-node.1
        Key: AQCDQ204AMLrCxAAjDQF5rM4tfjEUjtvZpNfxg==
        Retiring: ""
      client.csi-rbd-provisioner.1:
        Caps:
          mgr: allow rw
          mon: profile rbd, allow command 'osd blocklist'
          osd: profile rbd
        Entity: client.csi-rbd-provisioner.1
        Key: AQCDQ204AMLrCxAACkFZKKhJ60HiJptL8rXDLg==
        Retiring: ""
      client.rgw.objects.a:
        Caps:
          mon: allow rw
          osd: allow rwx
        Entity: client.rgw.objects.a
        Key: AgCFQ204gBe0LCAA042Ffe/Rp3BKd2xaqIryCQfUERih5MbXPQh8Z+V9qaM=
        Retiring: ""
      mgr.a:
        Caps:
          mds: allow *
          mon: allow profile mgr
          osd: allow *
        Entity: mgr.a
        Key: AgCDQ204AMLrCyAAr3LD9uPmRkcuqfaVxHDbLKq0qja6amT2pkVmFnYwTgE=
        Retiring: ""
      mon.:
        Caps:
          mon: allow *
        Entity: mon.
        Key: AgCBQ204gNHwCCAA5YP6jExyca/ljAbIvY9kx/EsC6cCqhz3Fifm8T2xGqw=
        Retiring: ""
      osd.0:
        Caps:
          mgr: allow profile osd
          mon: allow profile osd
          osd: allow *
        Entity: osd.0
        Key: AgCDQ204AMLrCyAAI3MwqKBWpJKwYMuIrGcqhhOiEybe/ZTDswUr+fLWANo=
        Retiring: ""
    Versions:
      client.rgw.objects.a: 20.2.4-0
      mgr.a: 20.2.4-0
      mon.a: 20.2.4-0
      osd.0: 20.2.4-0
disks:
  n1/sdb:
    label:
      fsid: c23b831f-5f71-46d9-a3de-1f9c3d667f98
      ready: true
      role: main
      size: 10737418240
      uuid: c031ba91-2282-4964-899e-d0c87a235e67
    size: 10737418240
monStores:
  n1:/var/lib/rook/mon-a/data:
    allowedCiphers:
    - aes
    - aes256k
    cipher: aes256k
    format: 1
    fsid: c23b831f-5f71-46d9-a3de-1f9c3d667f98
    mons:
      a: 198.51.100.1:6789
objectStores:
  rook-ceph/objects:
    Buckets: {}
    Made:
      period: true
      realm: true
      zone: true
      zonegroup: true
    Users:
      rgw-admin-ops-user:
        AccountRoot: null
        GenerateKey: null
        GenerateStat: null
        KeyType: ""
        PurgeData: null
        Tenant: ""
        UserCaps: ""
        account_id: ""
        bucket_quota:
          QuotaType: ""
          bucket: ""
          check_on_raw: false
          enabled: null
          max_objects: null
          max_size: null
          max_size_kb: null
          user_id: ""
        caps:
        - perm: '*'
          type: accounts
        - perm: '*'
          type: buckets
        - perm: '*'
          type: users
        - perm: read
          type: usage
        - perm: read
          type: metadata
        - perm: read
          type: zone
        default_placement: ""
        default_storage_class: ""
        display_name: rgw-admin-ops-user
        email: ""
        keys:
        - GenerateKey: null
          KeyType: ""
          SubUser: ""
          UID: ""
          access_key: E27GKKVANJBNRQBQEZPIHLQJ2I
          secret_key: YV7XYQFXNTWZR2REG4Z2PSGWKL
          user: rgw-admin-ops-user
        - GenerateKey: null
          KeyType: ""
          SubUser: ""
          UID: ""
          access_key: CORVIDTXVEDP23CGXRLN
          secret_key: 2U6VYW2BOFKFFA2LLJ7N27J74ALRF6N6DXQ7PUWS
          user: rgw-admin-ops-user
        max_buckets: 1000
        mfa_ids: null
        op_mask: read, write, delete
        placement_tags: null
        stats:
          num_objects: null
          size: null
          size_rounded: null
        subusers: null
        suspended: null
        swift_keys: null
        temp_url_keys: null
        type: ""
        user_id: rgw-admin-ops-user
        user_quota:
          QuotaType: ""
          bucket: ""
          check_on_raw: false
          enabled: null
          max_objects: null
          max_size: null
          max_size_kb: null
          user_id: ""
objects:
  cephclusters.ceph.rook.io/rook-ceph/rook-ceph:
    apiVersion: ceph.rook.io/v1
    kind: CephCluster
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      finalizers:
      - cephcluster.ceph.rook.io
      generation: 1
      name: rook-ceph
      namespace: rook-ceph
      uid: uid-8
    spec:
      cephVersion:
        image: ceph.invalid/ceph:v20.2.4
      dataDirHostPath: /var/lib/rook
      mon:
        count: 1
      network:
        addressRanges:
          cluster:
          - 203.0.113.128/25
          public:
          - 203.0.113.0/25
        dualStack: true
        provider: multus
        selectors:
          cluster: networks/back
          public: front
      placement:
        all:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - key: kubernetes.io/hostname
                  operator: In
                  values:
                  - n1
          tolerations:
          - key: storage
            operator: Exists
      storage:
        nodes:
        - devices:
          - config:
              deviceClass: ssd
            name: sdb
          name: n1
          resources:
            limits:
              memory: 5Gi
    status:
      ceph:
        capacity:
          bytesAvailable: 106300440576
          bytesTotal: 107374182400
          bytesUsed: 1073741824
          lastUpdated: "2000-01-01T00:04:13Z"
        fsid: c23b831f-5f71-46d9-a3de-1f9c3d667f98
        health: HEALTH_OK
        lastChanged: "2000-01-01T00:00:05Z"
        lastChecked: "2000-01-01T00:04:13Z"
        previousHealth: HEALTH_WARN
        versions:
          mgr:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 1
          mon:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 1
          osd:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 1
          overall:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 4
          rgw:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 1
      cephx:
        admin:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
        cephExporter:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
        crashCollector:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
        csi:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes
        mgr:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
        mon:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
        osd:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
      conditions:
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: The spec is valid
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Accepted
      - lastHeartbeatTime: "2000-01-01T00:00:02Z"
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: Image ceph.invalid/ceph:v20.2.4 holds Ceph 20.2.4-0
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Image
      - lastHeartbeatTime: "2000-01-01T00:00:03Z"
        lastTransitionTime: "2000-01-01T00:00:03Z"
        message: 'In quorum: a'
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Mons
      - lastHeartbeatTime: "2000-01-01T00:00:03Z"
        lastTransitionTime: "2000-01-01T00:00:03Z"
        message: The daemons' keys are of generation 1
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Keys
      - lastHeartbeatTime: "2000-01-01T00:00:05Z"
        lastTransitionTime: "2000-01-01T00:00:05Z"
        message: mgr a is active
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Mgrs
      - lastHeartbeatTime: "2000-01-01T00:00:05Z"
        lastTransitionTime: "2000-01-01T00:00:05Z"
        message: the mgr's modules are as the spec lists them
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: MgrModules
      - lastHeartbeatTime: "2000-01-01T00:00:02Z"
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: the dashboard is off
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Dashboard
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: No OSD is being removed
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: OSDRemoval
      - lastHeartbeatTime: "2000-01-01T00:00:06Z"
        lastTransitionTime: "2000-01-01T00:00:06Z"
        message: 1 OSDs are up
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: OSDs
      - lastHeartbeatTime: "2000-01-01T00:00:03Z"
        lastTransitionTime: "2000-01-01T00:00:03Z"
        message: Ceph's options are as the spec has them
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: CephConfig
      - lastHeartbeatTime: "2000-01-01T00:00:03Z"
        lastTransitionTime: "2000-01-01T00:00:03Z"
        message: the mons are published as clusterID rook-ceph in namespace rook-ceph
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: CSI
      - lastHeartbeatTime: "2000-01-01T00:00:02Z"
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: monitoring.enabled is off, so there are no ServiceMonitors
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Monitoring
      - lastHeartbeatTime: "2000-01-01T00:00:07Z"
        lastTransitionTime: "2000-01-01T00:00:07Z"
        message: node daemons follow the cluster's Ceph pods
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: NodeDaemons
      - lastHeartbeatTime: "2000-01-01T00:00:02Z"
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: No restart is pending
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Rollout
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: 'Drains are not guarded: spec.disruptionManagement.managePodBudgets
          is off'
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Drains
      - lastHeartbeatTime: "2000-01-01T00:00:06Z"
        lastTransitionTime: "2000-01-01T00:00:06Z"
        message: The cluster is ready
        observedGeneration: 1
        reason: ClusterCreated
        status: "True"
        type: Ready
      message: The cluster is ready
      observedGeneration: 1
      phase: Ready
      state: Created
      storage:
        deviceClasses:
        - name: ssd
        disks:
          osds: 1
          total: 1
        osd:
          storeType:
            bluestore: 1
      version:
        image: ceph.invalid/ceph:v20.2.4
        version: 20.2.4-0
      warnings:
      - component: Accepted
        message: 'spec.disruptionManagement.managePodBudgets: node drains are unguarded
          and can stop several failure domains at once; set it to true'
        reason: SpecWarning
      - component: CSI
        message: no Ceph CSI driver is installed, so no volume can be provisioned;
          install ceph-csi-operator and create a Driver, as corvid's docs/csi.md shows
        reason: NoCSIDriver
  cephobjectstores.ceph.rook.io/rook-ceph/objects:
    apiVersion: ceph.rook.io/v1
    kind: CephObjectStore
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      finalizers:
      - cephobjectstore.ceph.rook.io
      generation: 1
      name: objects
      namespace: rook-ceph
      uid: uid-9
    spec:
      dataPool:
        replicated:
          size: 1
      gateway:
        additionalVolumeMounts:
        - subPath: ldap
          volumeSource:
            secret:
              secretName: gateway-tls
        caBundleRef: gateway-tls
        disableMultisiteSyncTraffic: true
        securePort: 443
        sslCertificateRef: gateway-tls
      healthCheck:
        readinessProbe:
          probe:
            periodSeconds: 7
      metadataPool:
        replicated:
          size: 1
    status:
      cephx:
        daemon:
          keyCephVersion: 20.2.4-0
          keyGeneration: 1
          keyType: aes256k
      conditions:
      - lastHeartbeatTime: "2000-01-01T00:00:08Z"
        lastTransitionTime: "2000-01-01T00:00:08Z"
        message: store objects is served at https://rook-ceph-rgw-objects.rook-ceph.svc:443
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Ready
      endpoints:
        secure:
        - https://rook-ceph-rgw-objects.rook-ceph.svc:443
      info:
        endpoint: https://rook-ceph-rgw-objects.rook-ceph.svc:443
      message: store objects is served at https://rook-ceph-rgw-objects.rook-ceph.svc:443
      observedGeneration: 1
      phase: Ready
      replicas: 1
      selector: app=rook-ceph-rgw,ceph_daemon_id=objects,rgw=objects,rook_cluster=rook-ceph,rook_object_store=objects
  configmaps/rook-ceph/corvid-accepted:
    apiVersion: v1
    data:
      record: '{"cluster":"uid-8","spec":{"cephVersion":{"image":"ceph.invalid/ceph:v20.2.4"},"dataDirHostPath":"/var/lib/rook","mon":{"count":1},"storage":{"nodes":[{"devices":[{"name":"sdb","config":{"deviceClass":"ssd"}}],"name":"n1","resources":{"limits":{"memory":"5Gi"}}}]},"network":{"provider":"multus","selectors":{"cluster":"networks/back","public":"front"},"addressRanges":{"public":["203.0.113.0/25"],"cluster":["203.0.113.128/25"]},"dualStack":true},"placement":{"all":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"kubernetes.io/hostname","operator":"In","values":["n1"]}]}]}},"tolerations":[{"key":"storage","operator":"Exists"}]}}},"image":{"name":"ceph.invalid/ceph:v20.2.4","version":"20.2.4-0","uid":167,"gid":167,"hasExporter":true}}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-accepted
      namespace: rook-ceph
      uid: uid-21
  configmaps/rook-ceph/corvid-ceph-config:
    apiVersion: v1
    data:
      record: '{"options":[{"who":"global","name":"cluster_network"},{"who":"global","name":"public_network"}]}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-ceph-config
      namespace: rook-ceph
      uid: uid-69
  configmaps/rook-ceph/corvid-hosts:
    apiVersion: v1
    data:
      record: '["n1"]'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-hosts
      namespace: rook-ceph
      uid: uid-72
  configmaps/rook-ceph/corvid-keys:
    apiVersion: v1
    data:
      record: '{"generation":1,"groups":{"admin":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"cephExporter":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"crashCollector":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"mgr":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"mon":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"osd":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"}}}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-keys
      namespace: rook-ceph
      uid: uid-73
  configmaps/rook-ceph/corvid-mons:
    apiVersion: v1
    data:
      record: '{"namesUsed":1}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-mons
      namespace: rook-ceph
      uid: uid-22
  configmaps/rook-ceph/corvid-objectstore-objects:
    apiVersion: v1
    data:
      record: '{"options":{"client.rgw.objects.a":["rgw_enable_usage_log","rgw_log_nonexistent_bucket","rgw_log_object_name_utc","rgw_run_sync_thread","rgw_zone","rgw_zonegroup"]},"zone":"3b8d63c9807987b2e9cce32d61be8ebb1eeebe021a9fa893977955aa06ccabd4"}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:06Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-objectstore-objects
      namespace: rook-ceph
      uid: uid-122
  configmaps/rook-ceph/corvid-osd-node-n1:
    apiVersion: v1
    data:
      attempt: ""
      outcomes: '{"version":1,"value":[{"device":"sdb","reason":"OSD","message":"holds
        osd.0"}]}'
      record: '{"version":1,"value":{"host":"n1","inspected":"9ed025e6cbe145958ab6d8c98c218245","inputs":"9ed025e6cbe145958ab6d8c98c218245","job":"512613062c9ec11bf8ad25babb8e9dce","made":["c031ba91-2282-4964-899e-d0c87a235e67"]}}'
      report: '{"version":1,"value":{"attempt":"983f9c6a-26f7-4dc9-b21f-81ec7938a67b","session":"fb20d363-1565-4ef8-8cb3-62d5c533a3f3","node":"n1","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"c031ba91-2282-4964-899e-d0c87a235e67","role":"main","size":10737418240,"fsid":"c23b831f-5f71-46d9-a3de-1f9c3d667f98","ready":true}}],"done":true}}'
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        app: corvid-osd-disks
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-osd-node-n1
      namespace: rook-ceph
      uid: uid-26
  configmaps/rook-ceph/rook-ceph-csi-config:
    apiVersion: v1
    data:
      csi-cluster-config-json: '[{"cephFS":{"controllerPublishSecretRef":{"name":"rook-csi-cephfs-provisioner","namespace":"rook-ceph"},"fuseMountOptions":"","kernelMountOptions":""},"clusterID":"rook-ceph","monitors":["198.51.100.1:6789"],"namespace":"rook-ceph","rbd":{"controllerPublishSecretRef":{"name":"rook-csi-rbd-provisioner","namespace":"rook-ceph"},"nodePublishSecretRef":{"name":"rook-csi-rbd-node","namespace":"rook-ceph"}},"readAffinity":{"enabled":false}}]'
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-csi-config
      namespace: rook-ceph
      uid: uid-57
  configmaps/rook-ceph/rook-ceph-csi-mapping-config:
    apiVersion: v1
    data:
      csi-mapping-config-json: '[]'
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-csi-mapping-config
      namespace: rook-ceph
      uid: uid-58
  configmaps/rook-ceph/rook-ceph-mon-endpoints:
    apiVersion: v1
    data:
      csi-cluster-config-json: '[{"clusterID":"rook-ceph","monitors":["198.51.100.1:6789"]}]'
      data: a=198.51.100.1:6789
      externalMons: ""
      mapping: '{"node":{"a":{"Name":"n1","Hostname":"n1","Address":"192.0.2.101"}}}'
      maxMonId: "0"
      outOfQuorum: ""
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      finalizers:
      - ceph.rook.io/disaster-protection
      generation: 1
      name: rook-ceph-mon-endpoints
      namespace: rook-ceph
      uid: uid-45
  configmaps/rook-ceph/rook-ceph-rgw-objects-mime-types:
    apiVersion: v1
    data:
      mime.types: |
        application/gzip gz
        application/json json
        application/pdf pdf
        application/wasm wasm
        application/x-tar tar
        application/xml xml
        application/zip zip
        audio/mpeg mp3
        image/gif gif
        image/jpeg jpeg jpg
        image/png png
        image/svg+xml svg
        image/webp webp
        text/css css
        text/csv csv
        text/html html htm
        text/javascript js mjs
        text/plain txt
        video/mp4 mp4
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:06Z"
      generation: 1
      name: rook-ceph-rgw-objects-mime-types
      namespace: rook-ceph
      uid: uid-125
  configmaps/rook-ceph/rook-config-override:
    apiVersion: v1
    data:
      config: |
        [global]
        osd_pool_default_size = 1
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      name: rook-config-override
      namespace: rook-ceph
      uid: uid-6
  configmaps/rook-ceph/rook-config-override-n1:
    apiVersion: v1
    data:
      config: |
        [osd]
        osd_max_backfills = 2
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        node.config.rook.io/osd: ""
      name: rook-config-override-n1
      namespace: rook-ceph
      uid: uid-7
  deployments.apps/rook-ceph/rook-ceph-crashcollector-n1:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 9fd41adf77b4eb61c153fd506a47fc53
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,crashcollector,kubernetes.io/hostname,node_name,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:06Z"
      generation: 1
      labels:
        app: rook-ceph-crashcollector
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: n1
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-crashcollector
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: crash
        ceph_daemon_type: crashcollector
        crashcollector: crash
        kubernetes.io/hostname: n1
        node_name: n1
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-crashcollector-n1
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-8
      uid: uid-120
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-crashcollector
          kubernetes.io/hostname: n1
          node_name: n1
      strategy:
        type: Recreate
      template:
        metadata:
          labels:
            app: rook-ceph-crashcollector
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: n1
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-crashcollector
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: crash
            ceph_daemon_type: crashcollector
            crashcollector: crash
            kubernetes.io/hostname: n1
            node_name: n1
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - collect-crashes
            - /etc/ceph-mons/mon_host
            - /etc/ceph/crash-collector-keyring-store/keyring
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: ceph-crash
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/crash-collector-keyring-store
              name: keyring
              readOnly: true
            - mountPath: /etc/ceph-mons
              name: mon-host
              readOnly: true
          enableServiceLinks: false
          initContainers:
          - args:
            - install
            - /corvid/corvid
            command:
            - /usr/local/bin/corvid
            - agent
            image: corvid:sim
            name: install-agent
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
          nodeSelector:
            kubernetes.io/hostname: n1
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
          - key: storage
            operator: Exists
          volumes:
          - emptyDir: {}
            name: corvid-agent
          - name: rook-config-override
            projected:
              sources:
              - configMap:
                  items:
                  - key: config
                    mode: 292
                    path: ceph.conf
                  name: rook-config-override
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-crash-collector-keyring
          - name: mon-host
            secret:
              secretName: rook-ceph-config
    status: {}
  deployments.apps/rook-ceph/rook-ceph-exporter-n1:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 2bc4d1fbd3325d07462fdcdc36579d92
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,kubernetes.io/hostname,node_name,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:06Z"
      generation: 1
      labels:
        app: rook-ceph-exporter
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: n1
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-exporter
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: exporter
        ceph_daemon_type: exporter
        kubernetes.io/hostname: n1
        node_name: n1
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-exporter-n1
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-8
      uid: uid-121
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-exporter
          kubernetes.io/hostname: n1
          node_name: n1
      strategy:
        type: Recreate
      template:
        metadata:
          annotations:
            prometheus.io/port: "9926"
            prometheus.io/scrape: "true"
          labels:
            app: rook-ceph-exporter
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: n1
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-exporter
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: exporter
            ceph_daemon_type: exporter
            kubernetes.io/hostname: n1
            node_name: n1
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - run
            - --
            - ceph-exporter
            - --sock-dir
            - /run/ceph
            - --port
            - "9926"
            - --prio-limit
            - "5"
            - --stats-period
            - "5"
            - --addrs
            - '::'
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: CEPH_ARGS
              value: -m $(ROOK_CEPH_MON_HOST) -n client.ceph-exporter -k /etc/ceph/exporter-keyring-store/keyring
                --log-to-file=false
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: ceph-exporter
            ports:
            - containerPort: 9926
              name: http-metrics
              protocol: TCP
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/exporter-keyring-store
              name: keyring
              readOnly: true
          enableServiceLinks: false
          initContainers:
          - args:
            - install
            - /corvid/corvid
            command:
            - /usr/local/bin/corvid
            - agent
            image: corvid:sim
            name: install-agent
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
          nodeSelector:
            kubernetes.io/hostname: n1
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
          terminationGracePeriodSeconds: 2
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
          - key: storage
            operator: Exists
          volumes:
          - emptyDir: {}
            name: corvid-agent
          - name: rook-config-override
            projected:
              sources:
              - configMap:
                  items:
                  - key: config
                    mode: 292
                    path: ceph.conf
                  name: rook-config-override
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-exporter-keyring
    status: {}
  deployments.apps/rook-ceph/rook-ceph-mgr-a:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: de14c17c935c221871e949fa27c5cbb2
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,instance,mgr,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        app: rook-ceph-mgr
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: a
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-mgr
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: a
        ceph_daemon_type: mgr
        instance: a
        mgr: a
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-mgr-a
      namespace: rook-ceph
      uid: uid-71
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-mgr
          ceph_daemon_id: a
          instance: a
          mgr: a
          rook_cluster: rook-ceph
      strategy:
        type: Recreate
      template:
        metadata:
          annotations:
            k8s.v1.cni.cncf.io/networks: '[{"name":"front","namespace":"rook-ceph"}]'
            prometheus.io/port: "9283"
            prometheus.io/scrape: "true"
          labels:
            app: rook-ceph-mgr
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: a
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-mgr
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: a
            ceph_daemon_type: mgr
            instance: a
            mgr: a
            mgr_role: standby
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms:
                - matchExpressions:
                  - key: kubernetes.io/hostname
                    operator: In
                    values:
                    - n1
          automountServiceAccountToken: true
          containers:
          - args:
            - run
            - --own=/var/lib/ceph/mgr/ceph-a
            - --
            - ceph-mgr
            - --fsid=c23b831f-5f71-46d9-a3de-1f9c3d667f98
            - --id=a
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --ms-bind-ipv4=true
            - --ms-bind-ipv6=true
            - --client-mount-uid=0
            - --client-mount-gid=0
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: ROOK_OPERATOR_NAMESPACE
              value: corvid-system
            - name: ROOK_CEPH_CLUSTER_CRD_NAME
              value: rook-ceph
            - name: ROOK_CEPH_CLUSTER_CRD_VERSION
              value: v1
            - name: CEPH_ARGS
              value: --mon-host $(ROOK_CEPH_MON_HOST) --keyring /etc/ceph/keyring-store/keyring
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            livenessProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mgr.a
              failureThreshold: 3
              initialDelaySeconds: 10
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            name: mgr
            ports:
            - containerPort: 6800
              name: mgr
              protocol: TCP
            - containerPort: 7000
              name: dashboard
              protocol: TCP
            - containerPort: 9283
              name: http-metrics
              protocol: TCP
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            startupProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mgr.a
              failureThreshold: 7
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
            - mountPath: /var/lib/ceph/mgr/ceph-a
              name: ceph-daemon-data
            - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
              name: no-token
            workingDir: /var/log/ceph
          - args:
            - watch-active
            - --id=a
            command:
            - /corvid/corvid
            - agent
            env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: watch-active
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
          enableServiceLinks: false
          initContainers:
          - args:
            - install
            - /corvid/corvid
            command:
            - /usr/local/bin/corvid
            - agent
            image: corvid:sim
            name: install-agent
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
          restartPolicy: Always
          serviceAccountName: rook-ceph-mgr
          tolerations:
          - key: storage
            operator: Exists
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
          volumes:
          - emptyDir: {}
            name: corvid-agent
          - name: rook-config-override
            projected:
              sources:
              - configMap:
                  items:
                  - key: config
                    mode: 292
                    path: ceph.conf
                  name: rook-config-override
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-mgr-a-keyring
          - emptyDir: {}
            name: ceph-daemon-data
          - emptyDir: {}
            name: no-token
    status: {}
  deployments.apps/rook-ceph/rook-ceph-mon-a:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 7366c3916b143aa7edcc71999c86e034
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,mon,mon_cluster,mon_daemon,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-ceph-mon
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: a
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-mon
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: a
        ceph_daemon_type: mon
        mon: a
        mon_cluster: rook-ceph
        mon_daemon: "true"
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-mon-a
      namespace: rook-ceph
      uid: uid-51
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-mon
          ceph_daemon_id: a
          mon: a
          mon_cluster: rook-ceph
          rook_cluster: rook-ceph
      strategy:
        type: Recreate
      template:
        metadata:
          annotations:
            k8s.v1.cni.cncf.io/networks: '[{"name":"front","namespace":"rook-ceph"}]'
          labels:
            app: rook-ceph-mon
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: a
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-mon
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: a
            ceph_daemon_type: mon
            mon: a
            mon_cluster: rook-ceph
            mon_daemon: "true"
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - mon
            - run
            - --id=a
            - --fsid=c23b831f-5f71-46d9-a3de-1f9c3d667f98
            - --address=198.51.100.1:6789
            - --pod-ips=$(POD_IPS)
            - --
            - --fsid=c23b831f-5f71-46d9-a3de-1f9c3d667f98
            - --id=a
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --ms-bind-ipv4=true
            - --ms-bind-ipv6=true
            - --public-addr=198.51.100.1
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: POD_IPS
              valueFrom:
                fieldRef:
                  fieldPath: status.podIPs
            - name: CORVID_MON_SEED
              valueFrom:
                configMapKeyRef:
                  key: a
                  name: corvid-mon-seeds
                  optional: true
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            livenessProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mon.a
              failureThreshold: 3
              initialDelaySeconds: 10
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            name: mon
            ports:
            - containerPort: 3300
              name: tcp-msgr2
              protocol: TCP
            - containerPort: 6789
              name: tcp-msgr1
              protocol: TCP
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            startupProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - mon.a
              failureThreshold: 7
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
            - mountPath: /var/lib/ceph/mon/ceph-a
              name: ceph-daemon-data
          enableServiceLinks: false
          initContainers:
          - args:
            - install
            - /corvid/corvid
            command:
            - /usr/local/bin/corvid
            - agent
            image: corvid:sim
            name: install-agent
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
          nodeSelector:
            kubernetes.io/hostname: n1
          restartPolicy: Always
          serviceAccountName: rook-ceph-default
          tolerations:
          - key: storage
            operator: Exists
          volumes:
          - emptyDir: {}
            name: corvid-agent
          - name: rook-config-override
            projected:
              sources:
              - configMap:
                  items:
                  - key: config
                    mode: 292
                    path: ceph.conf
                  name: rook-config-override
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-mons-keyring
          - hostPath:
              path: /var/lib/rook/mon-a/data
              type: DirectoryOrCreate
            name: ceph-daemon-data
    status: {}
  deployments.apps/rook-ceph/rook-ceph-osd-0:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 2440b719758ed667b118bc2510f93b54
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-osd-id,ceph-version,ceph_daemon_id,ceph_daemon_type,device-class,device-type,encrypted,failure-domain,osd,osd-store,portable,rook-version,rook.io/operator-namespace,rook_cluster,topology-location-host,topology-location-root
      creationTimestamp: "2000-01-01T00:00:04Z"
      generation: 1
      labels:
        app: rook-ceph-osd
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: "0"
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-osd
        app.kubernetes.io/part-of: rook-ceph
        ceph-osd-id: "0"
        ceph-version: 20.2.4-0
        ceph_daemon_id: "0"
        ceph_daemon_type: osd
        device-class: ssd
        device-type: ssd
        encrypted: "false"
        failure-domain: n1
        osd: "0"
        osd-store: bluestore
        portable: "false"
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
        topology-location-host: n1
        topology-location-root: default
      name: rook-ceph-osd-0
      namespace: rook-ceph
      uid: uid-89
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-osd
          ceph-osd-id: "0"
          rook_cluster: rook-ceph
      strategy:
        type: Recreate
      template:
        metadata:
          annotations:
            corvid/osd-settings-v1: '{"resources":{"limits":{"memory":"5Gi"}}}'
            k8s.v1.cni.cncf.io/networks: '[{"name":"front","namespace":"rook-ceph"},{"name":"back","namespace":"networks"}]'
          labels:
            app: rook-ceph-osd
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: "0"
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-osd
            app.kubernetes.io/part-of: rook-ceph
            ceph-osd-id: "0"
            ceph_daemon_id: "0"
            ceph_daemon_type: osd
            device-class: ssd
            device-type: ssd
            encrypted: "false"
            failure-domain: n1
            osd: "0"
            osd-store: bluestore
            portable: "false"
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
            topology-location-host: n1
            topology-location-root: default
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - osd
            - start
            - --id=0
            - --uuid=c031ba91-2282-4964-899e-d0c87a235e67
            - --fsid=c23b831f-5f71-46d9-a3de-1f9c3d667f98
            - --dir=/var/lib/ceph/osd/ceph-0
            - --data=/dev/sdb
            - --db=
            - --wal=
            - --
            - --fsid=c23b831f-5f71-46d9-a3de-1f9c3d667f98
            - --id=0
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --ms-bind-ipv4=true
            - --ms-bind-ipv6=true
            - --crush-location=root=default host=n1
            - --ms-learn-addr-from-peer=false
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: POD_MEMORY_LIMIT
              valueFrom:
                resourceFieldRef:
                  divisor: "0"
                  resource: limits.memory
            - name: ROOK_OSD_ID
              value: "0"
            - name: ROOK_OSD_UUID
              value: c031ba91-2282-4964-899e-d0c87a235e67
            - name: ROOK_CV_MODE
              value: raw
            - name: ROOK_BLOCK_PATH
              value: /dev/sdb
            - name: ROOK_OSD_DEVICE_CLASS
              value: ssd
            - name: ROOK_NODE_NAME
              value: n1
            envFrom:
            - configMapRef:
                name: rook-ceph-osd-env-override
                optional: true
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            livenessProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - osd.0
              failureThreshold: 3
              initialDelaySeconds: 10
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            name: osd
            resources:
              limits:
                memory: 5Gi
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: true
              runAsUser: 0
            startupProbe:
              exec:
                command:
                - /corvid/corvid
                - agent
                - probe
                - osd.0
              failureThreshold: 720
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /dev
              name: devices
            - mountPath: /run/udev
              name: run-udev
            - mountPath: /var/lib/ceph/osd/ceph-0
              name: activate-osd
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
          enableServiceLinks: false
          initContainers:
          - args:
            - install
            - /corvid/corvid
            command:
            - /usr/local/bin/corvid
            - agent
            image: corvid:sim
            name: install-agent
            resources:
              limits:
                memory: 5Gi
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
          nodeSelector:
            kubernetes.io/hostname: n1
          restartPolicy: Always
          serviceAccountName: rook-ceph-osd
          tolerations:
          - key: storage
            operator: Exists
          volumes:
          - emptyDir: {}
            name: corvid-agent
          - name: rook-config-override
            projected:
              sources:
              - configMap:
                  items:
                  - key: config
                    mode: 292
                    path: ceph.conf
                  name: rook-config-override-n1
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - hostPath:
              path: /dev
              type: DirectoryOrCreate
            name: devices
          - hostPath:
              path: /run/udev
              type: DirectoryOrCreate
            name: run-udev
          - hostPath:
              path: /var/lib/rook/rook-ceph/c23b831f-5f71-46d9-a3de-1f9c3d667f98_c031ba91-2282-4964-899e-d0c87a235e67
              type: DirectoryOrCreate
            name: activate-osd
          - name: keyring
            secret:
              secretName: rook-ceph-osd-0-keyring
    status: {}
  deployments.apps/rook-ceph/rook-ceph-rgw-objects-a:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 9ebc83b5c9daa1d0b40c19213a33d9b8
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,rgw,rook-version,rook.io/operator-namespace,rook_cluster,rook_object_store
      creationTimestamp: "2000-01-01T00:00:06Z"
      generation: 1
      labels:
        app: rook-ceph-rgw
        app.kubernetes.io/component: cephobjectstores.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: objects
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-rgw
        app.kubernetes.io/part-of: objects
        ceph-version: 20.2.4-0
        ceph_daemon_id: objects
        ceph_daemon_type: rgw
        rgw: objects
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
        rook_object_store: objects
      name: rook-ceph-rgw-objects-a
      namespace: rook-ceph
      uid: uid-126
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-rgw
          ceph_daemon_id: objects
          rgw: objects
          rook_cluster: rook-ceph
          rook_object_store: objects
      strategy:
        rollingUpdate:
          maxSurge: 0
          maxUnavailable: 1
        type: RollingUpdate
      template:
        metadata:
          annotations:
            k8s.v1.cni.cncf.io/networks: '[{"name":"front","namespace":"rook-ceph"}]'
          labels:
            app: rook-ceph-rgw
            app.kubernetes.io/component: cephobjectstores.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: objects
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-rgw
            app.kubernetes.io/part-of: objects
            ceph_daemon_id: objects
            ceph_daemon_type: rgw
            rgw: objects
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
            rook_object_store: objects
        spec:
          affinity:
            podAntiAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      app: rook-ceph-rgw
                      ceph_daemon_id: objects
                      rgw: objects
                      rook_cluster: rook-ceph
                      rook_object_store: objects
                  topologyKey: kubernetes.io/hostname
                weight: 50
          automountServiceAccountToken: false
          containers:
          - args:
            - rgw
            - --own=/var/lib/ceph/radosgw/ceph-rgw.objects.a
            - --ca-bundle=/etc/corvid/ca/cabundle
            - --
            - --fsid=c23b831f-5f71-46d9-a3de-1f9c3d667f98
            - --id=rgw.objects.a
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
            - --setuser=ceph
            - --setgroup=ceph
            - --foreground
            - --default-log-to-stderr=true
            - --default-err-to-stderr=true
            - '--default-log-stderr-prefix=debug '
            - --default-log-to-file=false
            - --default-mon-cluster-log-to-stderr=true
            - --default-mon-cluster-log-to-file=false
            - --ms-bind-ipv4=true
            - --ms-bind-ipv6=true
            - --host=$(POD_NAME)
            - --rgw-frontends=beast ssl_port=443 ssl_certificate=/etc/corvid/tls/tls.crt
              ssl_private_key=/etc/corvid/tls/tls.key
            - --rgw-mime-types-file=/etc/corvid/mime/mime.types
            - --rgw-realm=objects
            - --rgw-zone=objects
            - --rgw-zonegroup=objects
            command:
            - /corvid/corvid
            - agent
            env:
            - name: ROOK_CEPH_MON_HOST
              valueFrom:
                secretKeyRef:
                  key: mon_host
                  name: rook-ceph-config
            - name: ROOK_CEPH_MON_INITIAL_MEMBERS
              valueFrom:
                secretKeyRef:
                  key: mon_initial_members
                  name: rook-ceph-config
            - name: CONTAINER_IMAGE
              value: ceph.invalid/ceph:v20.2.4
            - name: CEPH_USE_RANDOM_NONCE
              value: "true"
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: ROOK_POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: rgw
            readinessProbe:
              failureThreshold: 3
              periodSeconds: 7
              successThreshold: 1
              tcpSocket:
                port: 443
              timeoutSeconds: 5
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            startupProbe:
              failureThreshold: 165
              periodSeconds: 2
              successThreshold: 1
              tcpSocket:
                port: 443
              timeoutSeconds: 5
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
            - mountPath: /etc/ceph
              name: rook-config-override
              readOnly: true
            - mountPath: /var/log/ceph
              name: rook-ceph-log
            - mountPath: /var/lib/ceph/crash
              name: rook-ceph-crash
            - mountPath: /run/ceph
              name: ceph-daemons-sock-dir
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
            - mountPath: /var/lib/ceph/radosgw/ceph-rgw.objects.a
              name: ceph-daemon-data
            - mountPath: /etc/corvid/mime
              name: mime-types
              readOnly: true
            - mountPath: /etc/corvid/tls
              name: tls
              readOnly: true
            - mountPath: /etc/corvid/ca
              name: ca-bundle
              readOnly: true
            - mountPath: /var/rgw/ldap
              name: extra-0
          enableServiceLinks: false
          initContainers:
          - args:
            - install
            - /corvid/corvid
            command:
            - /usr/local/bin/corvid
            - agent
            image: corvid:sim
            name: install-agent
            resources: {}
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
          restartPolicy: Always
          serviceAccountName: rook-ceph-rgw
          tolerations:
          - effect: NoExecute
            key: node.kubernetes.io/unreachable
            operator: Exists
            tolerationSeconds: 5
          volumes:
          - emptyDir: {}
            name: corvid-agent
          - name: rook-config-override
            projected:
              sources:
              - configMap:
                  items:
                  - key: config
                    mode: 292
                    path: ceph.conf
                  name: rook-config-override
          - hostPath:
              path: /var/lib/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /var/lib/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /var/lib/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-rgw-objects-a-keyring
          - emptyDir: {}
            name: ceph-daemon-data
          - configMap:
              name: rook-ceph-rgw-objects-mime-types
            name: mime-types
          - name: tls
            secret:
              secretName: gateway-tls
          - name: ca-bundle
            secret:
              secretName: gateway-tls
          - name: extra-0
            secret:
              secretName: gateway-tls
    status: {}
  endpointslices.discovery.k8s.io/rook-ceph/rook-ceph-active-mons-ipv4:
    addressType: IPv4
    apiVersion: discovery.k8s.io/v1
    endpoints:
    - addresses:
      - 198.51.100.1
      conditions: {}
    kind: EndpointSlice
    metadata:
      annotations:
        corvid/own-labels: app,kubernetes.io/service-name,rook_cluster
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-ceph-mon
        kubernetes.io/service-name: rook-ceph-active-mons
        rook_cluster: rook-ceph
      name: rook-ceph-active-mons-ipv4
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-8
      uid: uid-52
    ports:
    - name: tcp-msgr2
      port: 3300
      protocol: TCP
    - name: tcp-msgr1
      port: 6789
      protocol: TCP
  nodes/n1:
    apiVersion: v1
    kind: Node
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        kubernetes.io/hostname: n1
      name: n1
      uid: uid-1
    spec: {}
    status:
      addresses:
      - address: 192.0.2.101
        type: InternalIP
      conditions:
      - lastHeartbeatTime: null
        lastTransitionTime: null
        status: "True"
        type: Ready
      daemonEndpoints:
        kubeletEndpoint:
          Port: 0
      nodeInfo:
        architecture: ""
        bootID: ""
        containerRuntimeVersion: ""
        kernelVersion: ""
        kubeProxyVersion: ""
        kubeletVersion: ""
        machineID: ""
        operatingSystem: ""
        osImage: ""
        systemUUID: ""
  nodes/n2:
    apiVersion: v1
    kind: Node
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        kubernetes.io/hostname: n2
      name: n2
      uid: uid-2
    spec: {}
    status:
      addresses:
      - address: 192.0.2.102
        type: InternalIP
      conditions:
      - lastHeartbeatTime: null
        lastTransitionTime: null
        status: "True"
        type: Ready
      daemonEndpoints:
        kubeletEndpoint:
          Port: 0
      nodeInfo:
        architecture: ""
        bootID: ""
        containerRuntimeVersion: ""
        kernelVersion: ""
        kubeProxyVersion: ""
        kubeletVersion: ""
        machineID: ""
        operatingSystem: ""
        osImage: ""
        systemUUID: ""
  nodes/n3:
    apiVersion: v1
    kind: Node
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        kubernetes.io/hostname: n3
      name: n3
      uid: uid-3
    spec: {}
    status:
      addresses:
      - address: 192.0.2.103
        type: InternalIP
      conditions:
      - lastHeartbeatTime: null
        lastTransitionTime: null
        status: "True"
        type: Ready
      daemonEndpoints:
        kubeletEndpoint:
          Port: 0
      nodeInfo:
        architecture: ""
        bootID: ""
        containerRuntimeVersion: ""
        kernelVersion: ""
        kubeProxyVersion: ""
        kubeletVersion: ""
        machineID: ""
        operatingSystem: ""
        osImage: ""
        systemUUID: ""
  nodes/n4:
    apiVersion: v1
    kind: Node
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        kubernetes.io/hostname: n4
      name: n4
      uid: uid-4
    spec: {}
    status:
      addresses:
      - address: 192.0.2.104
        type: InternalIP
      conditions:
      - lastHeartbeatTime: null
        lastTransitionTime: null
        status: "True"
        type: Ready
      daemonEndpoints:
        kubeletEndpoint:
          Port: 0
      nodeInfo:
        architecture: ""
        bootID: ""
        containerRuntimeVersion: ""
        kernelVersion: ""
        kubeProxyVersion: ""
        kubeletVersion: ""
        machineID: ""
        operatingSystem: ""
        osImage: ""
        systemUUID: ""
  rolebindings.rbac.authorization.k8s.io/rook-ceph/corvid-mgr:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: corvid-mgr
      namespace: rook-ceph
      uid: uid-17
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: corvid-mgr
    subjects:
    - kind: ServiceAccount
      name: rook-ceph-mgr
      namespace: rook-ceph
  rolebindings.rbac.authorization.k8s.io/rook-ceph/corvid-osd:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: corvid-osd
      namespace: rook-ceph
      uid: uid-15
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: corvid-osd
    subjects:
    - kind: ServiceAccount
      name: rook-ceph-osd
      namespace: rook-ceph
  rolebindings.rbac.authorization.k8s.io/rook-ceph/corvid-rgw:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: corvid-rgw
      namespace: rook-ceph
      uid: uid-19
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: corvid-rgw
    subjects:
    - kind: ServiceAccount
      name: rook-ceph-rgw
      namespace: rook-ceph
  secrets/rook-ceph/corvid-rgw-admin-objects:
    apiVersion: v1
    data:
      accessKey: Q09SVklEVFhWRURQMjNDR1hSTE4=
      secretKey: MlU2VllXMkJPRktGRkEyTExKN04yN0o3NEFMUkY2TjZEWFE3UFVXUw==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      name: corvid-rgw-admin-objects
      namespace: rook-ceph
      uid: uid-105
    type: kubernetes.io/rook
  secrets/rook-ceph/gateway-tls:
    apiVersion: v1
    data:
      cabundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJpRENDQVMrZ0F3SUJBZ0lVY1h2cjBkbzRDZjB4Q0E5M2k3THlYa1R4NUwwd0NnWUlLb1pJemowRUF3SXcKR2pFWU1CWUdBMVVFQXd3UFoyRjBaWGRoZVM1cGJuWmhiR2xrTUI0WERUSTJNVEl6TVRBeE1qQXlPRm9YRFRJMwpNREV3TVRBeE1qQXlPRm93R2pFWU1CWUdBMVVFQXd3UFoyRjBaWGRoZVM1cGJuWmhiR2xrTUZrd0V3WUhLb1pJCnpqMENBUVlJS29aSXpqMERBUWNEUWdBRVBnUEo4WmhiK0hETXMxaUlOTkJnU3hKc1N1N3BFZ0VwcCtod2pQVEgKZTdKTVJFSy94dmFPYmlDRy9xMHZXN0h2aDI1MVlXQXlwR2N0ZTVGc0JFOXNRNk5UTUZFd0hRWURWUjBPQkJZRQpGTGM5cXNxbWlpS3BQd0Zxc1diWUhDcUl4TDkxTUI4R0ExVWRJd1FZTUJhQUZMYzlxc3FtaWlLcFB3RnFzV2JZCkhDcUl4TDkxTUE4R0ExVWRFd0VCL3dRRk1BTUJBZjh3Q2dZSUtvWkl6ajBFQXdJRFJ3QXdSQUlnTHlKVSs2NlIKc3EzaFo1WS9sT0pheXBkMHlqWStYUDNjbXJUaHVNRWJiamNDSUQ0aDRPOFIzTnFJUlhCRmEwbHM2c1BSQlVpZQpPQm00ZXNEd2hQU1BrWlNJCi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
      tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJpRENDQVMrZ0F3SUJBZ0lVY1h2cjBkbzRDZjB4Q0E5M2k3THlYa1R4NUwwd0NnWUlLb1pJemowRUF3SXcKR2pFWU1CWUdBMVVFQXd3UFoyRjBaWGRoZVM1cGJuWmhiR2xrTUI0WERUSTJNVEl6TVRBeE1qQXlPRm9YRFRJMwpNREV3TVRBeE1qQXlPRm93R2pFWU1CWUdBMVVFQXd3UFoyRjBaWGRoZVM1cGJuWmhiR2xrTUZrd0V3WUhLb1pJCnpqMENBUVlJS29aSXpqMERBUWNEUWdBRVBnUEo4WmhiK0hETXMxaUlOTkJnU3hKc1N1N3BFZ0VwcCtod2pQVEgKZTdKTVJFSy94dmFPYmlDRy9xMHZXN0h2aDI1MVlXQXlwR2N0ZTVGc0JFOXNRNk5UTUZFd0hRWURWUjBPQkJZRQpGTGM5cXNxbWlpS3BQd0Zxc1diWUhDcUl4TDkxTUI4R0ExVWRJd1FZTUJhQUZMYzlxc3FtaWlLcFB3RnFzV2JZCkhDcUl4TDkxTUE4R0ExVWRFd0VCL3dRRk1BTUJBZjh3Q2dZSUtvWkl6ajBFQXdJRFJ3QXdSQUlnTHlKVSs2NlIKc3EzaFo1WS9sT0pheXBkMHlqWStYUDNjbXJUaHVNRWJiamNDSUQ0aDRPOFIzTnFJUlhCRmEwbHM2c1BSQlVpZQpPQm00ZXNEd2hQU1BrWlNJCi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
      tls.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ2R3b0dLUXRnSm4zWnp4Sm4Kbmd4U21LWjBRbnQ4aHA4cFQ5bnh6YU1BQWIraFJBTkNBQVErQThueG1GdjRjTXl6V0lnMDBHQkxFbXhLN3VrUwpBU21uNkhDTTlNZDdza3hFUXIvRzlvNXVJSWIrclM5YnNlK0hiblZoWURLa1p5MTdrV3dFVDJ4RAotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      name: gateway-tls
      namespace: rook-ceph
      uid: uid-5
  secrets/rook-ceph/rook-ceph-admin-keyring:
    apiVersion: v1
    data:
      keyring: W2NsaWVudC5hZG1pbl0KCWtleSA9IEFnQ0JRMjA0Z05Id0NDQUE5NVlBSFF4cHNZM0RPZEpwMHZtcEJCSWVQN0owc2NBNm9hWVN4N1NLNTFFPQoJY2FwcyBtZHMgPSAiYWxsb3cgKiIKCWNhcHMgbWdyID0gImFsbG93ICoiCgljYXBzIG1vbiA9ICJhbGxvdyAqIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-admin-keyring
      namespace: rook-ceph
      uid: uid-47
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-config:
    apiVersion: v1
    data:
      mon_host: W3YyOjE5OC41MS4xMDAuMTozMzAwLHYxOjE5OC41MS4xMDAuMTo2Nzg5XQ==
      mon_initial_members: YQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-config
      namespace: rook-ceph
      uid: uid-48
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-crash-collector-keyring:
    apiVersion: v1
    data:
      keyring: W2NsaWVudC5jcmFzaF0KCWtleSA9IEFnQ0dRMjA0QU9ta05TQUFnL1g1aWlFb3J0UHB0a0FXVTlxQnVQZXRkdldSSng3dVVmMVpPYWRWem40PQoJY2FwcyBtZ3IgPSAiYWxsb3cgcnciCgljYXBzIG1vbiA9ICJhbGxvdyBwcm9maWxlIGNyYXNoIgo=
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:06Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-crash-collector-keyring
      namespace: rook-ceph
      uid: uid-118
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-exporter-keyring:
    apiVersion: v1
    data:
      keyring: W2NsaWVudC5jZXBoLWV4cG9ydGVyXQoJa2V5ID0gQWdDR1EyMDRBT21rTlNBQWN3Z3lBOEF2NVlXTndTczVORkVoSzNTeVNwMjJhSWVOQnFxV1J5WVhpN009CgljYXBzIG1kcyA9ICJhbGxvdyByIgoJY2FwcyBtZ3IgPSAiYWxsb3cgciIKCWNhcHMgbW9uID0gImFsbG93IHByb2ZpbGUgY2VwaC1leHBvcnRlciIKCWNhcHMgb3NkID0gImFsbG93IHIiCg==
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:06Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-exporter-keyring
      namespace: rook-ceph
      uid: uid-117
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mgr-a-keyring:
    apiVersion: v1
    data:
      keyring: W21nci5hXQoJa2V5ID0gQWdDRFEyMDRBTUxyQ3lBQXIzTEQ5dVBtUmtjdXFmYVZ4SERiTEtxMHFqYTZhbVQycGtWbUZuWXdUZ0U9CgljYXBzIG1kcyA9ICJhbGxvdyAqIgoJY2FwcyBtb24gPSAiYWxsb3cgcHJvZmlsZSBtZ3IiCgljYXBzIG9zZCA9ICJhbGxvdyAqIgo=
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-mgr-a-keyring
      namespace: rook-ceph
      uid: uid-70
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mon:
    apiVersion: v1
    data:
      ceph-secret: QWdDQlEyMDRnTkh3Q0NBQTk1WUFIUXhwc1kzRE9kSnAwdm1wQkJJZVA3SjBzY0E2b2FZU3g3U0s1MUU9
      ceph-username: Y2xpZW50LmFkbWlu
      fsid: YzIzYjgzMWYtNWY3MS00NmQ5LWEzZGUtMWY5YzNkNjY3Zjk4
      mon-secret: QWdDQlEyMDRnTkh3Q0NBQTVZUDZqRXh5Y2EvbGpBYkl2WTlreC9Fc0M2Y0NxaHozRmlmbThUMnhHcXc9
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      finalizers:
      - ceph.rook.io/disaster-protection
      generation: 1
      name: rook-ceph-mon
      namespace: rook-ceph
      uid: uid-43
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mons-keyring:
    apiVersion: v1
    data:
      keyring: W21vbi5dCglrZXkgPSBBZ0NCUTIwNGdOSHdDQ0FBNVlQNmpFeHljYS9sakFiSXZZOWt4L0VzQzZjQ3FoejNGaWZtOFQyeEdxdz0KCWNhcHMgbW9uID0gImFsbG93ICoiCltjbGllbnQuYWRtaW5dCglrZXkgPSBBZ0NCUTIwNGdOSHdDQ0FBOTVZQUhReHBzWTNET2RKcDB2bXBCQkllUDdKMHNjQTZvYVlTeDdTSzUxRT0KCWNhcHMgbWRzID0gImFsbG93ICoiCgljYXBzIG1nciA9ICJhbGxvdyAqIgoJY2FwcyBtb24gPSAiYWxsb3cgKiIKCWNhcHMgb3NkID0gImFsbG93ICoiCg==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-mons-keyring
      namespace: rook-ceph
      uid: uid-46
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-osd-0-keyring:
    apiVersion: v1
    data:
      keyring: W29zZC4wXQoJa2V5ID0gQWdDRFEyMDRBTUxyQ3lBQUkzTXdxS0JXcEpLd1lNdUlyR2NxaGhPaUV5YmUvWlREc3dVcitmTFdBTm89CgljYXBzIG1nciA9ICJhbGxvdyBwcm9maWxlIG9zZCIKCWNhcHMgbW9uID0gImFsbG93IHByb2ZpbGUgb3NkIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: app,ceph-osd-id,rook_cluster
      creationTimestamp: "2000-01-01T00:00:04Z"
      generation: 1
      labels:
        app: rook-ceph-osd
        ceph-osd-id: "0"
        rook_cluster: rook-ceph
      name: rook-ceph-osd-0-keyring
      namespace: rook-ceph
      uid: uid-88
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-rgw-objects-a-keyring:
    apiVersion: v1
    data:
      keyring: W2NsaWVudC5yZ3cub2JqZWN0cy5hXQoJa2V5ID0gQWdDRlEyMDRnQmUwTENBQTA0MkZmZS9ScDNCS2QyeGFxSXJ5Q1FmVUVSaWg1TWJYUFFoOForVjlxYU09CgljYXBzIG1vbiA9ICJhbGxvdyBydyIKCWNhcHMgb3NkID0gImFsbG93IHJ3eCIK
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:05Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-rgw-objects-a-keyring
      namespace: rook-ceph
      uid: uid-106
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-cephfs-node:
    apiVersion: v1
    data:
      userID: Y3NpLWNlcGhmcy1ub2RlLjE=
      userKey: QVFDRFEyMDRBTUxyQ3hBQU90WjFjQUZ5UG81OEZVYklZS0tMcWc9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-cephfs-node
      namespace: rook-ceph
      uid: uid-74
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-cephfs-provisioner:
    apiVersion: v1
    data:
      userID: Y3NpLWNlcGhmcy1wcm92aXNpb25lci4x
      userKey: QVFDRFEyMDRBTUxyQ3hBQVVINzFVMWlpYWtCMlZra2lxMjBNUkE9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-cephfs-provisioner
      namespace: rook-ceph
      uid: uid-77
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-rbd-node:
    apiVersion: v1
    data:
      userID: Y3NpLXJiZC1ub2RlLjE=
      userKey: QVFDRFEyMDRBTUxyQ3hBQWpEUUY1ck00dGZqRVVqdHZacE5meGc9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-rbd-node
      namespace: rook-ceph
      uid: uid-76
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-rbd-provisioner:
    apiVersion: v1
    data:
      userID: Y3NpLXJiZC1wcm92aXNpb25lci4x
      userKey: QVFDRFEyMDRBTUxyQ3hBQUNrRlpLS2hKNjBIaUpwdEw4clhETGc9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-rbd-provisioner
      namespace: rook-ceph
      uid: uid-75
    type: kubernetes.io/rook
  serviceaccounts/rook-ceph/rook-ceph-default:
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-default
      namespace: rook-ceph
      uid: uid-13
  serviceaccounts/rook-ceph/rook-ceph-mgr:
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-mgr
      namespace: rook-ceph
      uid: uid-16
  serviceaccounts/rook-ceph/rook-ceph-osd:
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-osd
      namespace: rook-ceph
      uid: uid-14
  serviceaccounts/rook-ceph/rook-ceph-rgw:
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-rgw
      namespace: rook-ceph
      uid: uid-18
  services/rook-ceph/rook-ceph-exporter:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        corvid/own-labels: app,rook_cluster
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-ceph-exporter
        rook_cluster: rook-ceph
      name: rook-ceph-exporter
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-8
      uid: uid-60
    spec:
      clusterIP: 198.51.100.3
      clusterIPs:
      - 198.51.100.3
      ports:
      - name: ceph-exporter-http-metrics
        port: 9926
        protocol: TCP
        targetPort: 9926
      selector:
        app: rook-ceph-exporter
        rook_cluster: rook-ceph
    status:
      loadBalancer: {}
  services/rook-ceph/rook-ceph-mgr:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        corvid/own-labels: app,rook_cluster
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-ceph-mgr
        rook_cluster: rook-ceph
      name: rook-ceph-mgr
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-8
      uid: uid-59
    spec:
      clusterIP: 198.51.100.2
      clusterIPs:
      - 198.51.100.2
      ports:
      - name: http-metrics
        port: 9283
        protocol: TCP
        targetPort: 9283
      selector:
        app: rook-ceph-mgr
        mgr_role: active
        rook_cluster: rook-ceph
    status:
      loadBalancer: {}
  services/rook-ceph/rook-ceph-mon-a:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        corvid/own-labels: app,ceph_daemon_id,mon,mon_cluster,rook_cluster
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        app: rook-ceph-mon
        ceph_daemon_id: a
        mon: a
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
      name: rook-ceph-mon-a
      namespace: rook-ceph
      uid: uid-24
    spec:
      clusterIP: 198.51.100.1
      clusterIPs:
      - 198.51.100.1
      ports:
      - name: tcp-msgr2
        port: 3300
        protocol: TCP
        targetPort: 3300
      - name: tcp-msgr1
        port: 6789
        protocol: TCP
        targetPort: 6789
      publishNotReadyAddresses: true
      selector:
        app: rook-ceph-mon
        ceph_daemon_id: a
        mon: a
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
    status:
      loadBalancer: {}
  services/rook-ceph/rook-ceph-rgw-objects:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph_daemon_id,ceph_daemon_type,rgw,rook.io/operator-namespace,rook_cluster,rook_object_store
      creationTimestamp: "2000-01-01T00:00:06Z"
      generation: 1
      labels:
        app: rook-ceph-rgw
        app.kubernetes.io/component: cephobjectstores.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: objects
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-rgw
        app.kubernetes.io/part-of: objects
        ceph_daemon_id: objects
        ceph_daemon_type: rgw
        rgw: objects
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
        rook_object_store: objects
      name: rook-ceph-rgw-objects
      namespace: rook-ceph
      uid: uid-127
    spec:
      clusterIP: 198.51.100.4
      clusterIPs:
      - 198.51.100.4
      ports:
      - name: https
        port: 443
        protocol: TCP
        targetPort: 443
      selector:
        app: rook-ceph-rgw
        ceph_daemon_id: objects
        rgw: objects
        rook_cluster: rook-ceph
        rook_object_store: objects
    status:
      loadBalancer: {}
revision: 157
time: "2000-01-01T00:05:00Z"
