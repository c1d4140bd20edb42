ceph:
  rook-ceph:
    Config:
      global:
        log_to_file: "false"
        mon_allow_pool_delete: "true"
        mon_allow_pool_size_one: "true"
        mon_cluster_log_file: ""
        ms_client_mode: secure
        ms_cluster_mode: secure
        ms_osd_compress_mode: force
        ms_service_mode: secure
        rbd_default_map_options: ms_mode=secure
      mgr:
        mgr/prometheus/server_port: "9284"
      mon:
        auth_allow_insecure_global_id_reclaim: "false"
    ConfigKeys: {}
    ElectionEpoch: 2
    FSEpoch: 2
    FSID: b1272bda-1a3b-45e4-9e68-8f2454d232c3
    Filesystems: {}
    LastGID: 4103
    LastRuleID: 0
    MgrEpoch: 2
    MgrMap:
      Active: a
      GIDs:
        a: 4102
      Modules:
        iostat: true
        nfs: true
      Services: {}
    MonEpoch: 1
    MonMap:
      Ciphers:
        Allowed: null
        Preferred: ""
        Service: ""
      Members:
      - Address: 192.0.2.101:3300
        Location: null
        Name: a
      MinRelease: 19
      Strategy: 1
      StretchMode: false
      Tiebreaker: ""
    MonStores:
      a: true
    OSDEpoch: 3
    OSDMap:
      BackfillFullRatio: 0.8999999761581421
      BucketFlags: {}
      CrushVersion: 2
      Flags:
        pglog_hardlimit: true
        purged_snapdirs: true
        recovery_deletes: true
        sortbitwise: true
      FullRatio: 0.949999988079071
      LastPoolID: 0
      MinCompatClient: luminous
      NearFullRatio: 0.8500000238418579
      OSDs:
        "0":
          DB: ""
          Destroyed: false
          In: true
          Location:
            host: set1-data-0af31a
            root: default
          UUID: 9a1a68c3-473d-4374-9156-796ba620da6f
          Up: true
          UpFrom: 3
          WAL: ""
          Weightless: false
      Pools: {}
      RequireOSDRelease: squid
      StretchMode: false
    Passwords: null
    Placements:
      Profiles:
        default:
          k: "2"
          m: "2"
          plugin: isa
      Rules:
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
    Pools: null
    Shares:
      "0":
        Class: nvme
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
        Key: AQCBQ204gNHwCBAAqGE/kQr93zwScGzZwv2PYg==
        Retiring: ""
      client.csi-cephfs-node.1:
        Caps:
          mds: allow rw
          mgr: allow rw
          mon: allow r
          osd: allow rwx tag cephfs metadata=*, allow rw tag cephfs data=*
        Entity: client.csi-cephfs-node.1
        Key: AQCCQ204AMLrCxAAVRDCoPBiC4F8w8RUVdTFrA==
        Retiring: ""
      client.csi-cephfs-provisioner.1:
        Caps:
          mds: allow *
          mgr: allow rw
          mon: allow r, allow command 'osd blocklist'
          osd: allow rw tag cephfs metadata=*
        Entity: client.csi-cephfs-provisioner.1
        Key: AQCCQ204AMLrCxAAWsbV+InI8j48RcI4sfhoZQ==
        Retiring: ""
      client.csi-rbd-node.1:
        Caps:
          mgr: allow rw
          mon: profile rbd
          osd: profile rbd
        Entity: client.csi-rbd-node.1
        Key: AQCCQ204AMLrCxAAUygIjhgfG/v5iciJzDSiUA==
        Retiring: ""
      client.csi-rbd-provisioner.1:
        Caps:
          mgr: allow rw
          mon: profile rbd, allow command 'osd blocklist'
          osd: profile rbd
        Entity: client.csi-rbd-provisioner.1
        Key: AQCCQ204AMLrCxAAQs+u8CjWZy17aHOk6Yu3mA==
        Retiring: ""
      mgr.a:
        Caps:
          mds: allow *
          mon: allow profile mgr
          osd: allow *
        Entity: mgr.a
        Key: AQCCQ204AMLrCxAAOPc6jB/rtM3jDvMMg0Euuw==
        Retiring: ""
      mon.:
        Caps:
          mon: allow *
        Entity: mon.
        Key: AQCBQ204gNHwCBAARXha4Bonxkud4eAORcmAmg==
        Retiring: ""
      osd.0:
        Caps:
          mgr: allow profile osd
          mon: allow profile osd
          osd: allow *
        Entity: osd.0
        Key: AQCCQ204gJPcFBAAqw5VRFOYRT4ET9ltqRPTuQ==
        Retiring: ""
    Versions:
      mgr.a: 19.2.3-0
      mon.a: 19.2.3-0
      osd.0: 19.2.3-0
disks:
  uid-46/corvid-data:
    label:
      fsid: b1272bda-1a3b-45e4-9e68-8f2454d232c3
      ready: true
      role: main
      size: 10737418240
      uuid: 9a1a68c3-473d-4374-9156-796ba620da6f
    size: 10737418240
  uid-46/corvid-metadata:
    label:
      fsid: b1272bda-1a3b-45e4-9e68-8f2454d232c3
      role: bluefs db
      size: 10737418240
      uuid: 9a1a68c3-473d-4374-9156-796ba620da6f
    size: 10737418240
monStores:
  uid-18:/data:
    format: 1
    fsid: b1272bda-1a3b-45e4-9e68-8f2454d232c3
    mons:
      a: 192.0.2.101:3300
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
      uid: uid-5
    spec:
      annotations:
        all:
          example.test/owner: storage
      cephVersion:
        image: ceph.invalid/ceph:v19.2.3
        imagePullPolicy: Always
      crashCollector:
        disable: true
      dataDirHostPath: /srv/rook
      healthCheck:
        livenessProbe:
          osd:
            probe:
              timeoutSeconds: 9
        startupProbe:
          mon:
            disabled: true
      labels:
        all:
          example.test/tier: gold
      mgr:
        allowMultiplePerNode: true
        count: 1
      mon:
        allowMultiplePerNode: true
        count: 1
        volumeClaimTemplate:
          spec:
            resources:
              requests:
                storage: 10Gi
            storageClassName: local
      monitoring:
        metricsDisabled: true
        port: 9284
      network:
        connections:
          compression:
            enabled: true
          encryption:
            enabled: true
          requireMsgr2: true
        ipFamily: IPv4
        provider: host
      placement:
        all:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - key: kubernetes.io/hostname
                  operator: NotIn
                  values:
                  - n4
          tolerations:
          - key: storage
            operator: Exists
      priorityClassNames:
        all: system-node-critical
      resources:
        mgr:
          limits:
            memory: 2Gi
        mgr-sidecar:
          limits:
            memory: 100Mi
        mon:
          requests:
            cpu: "1"
            memory: 2Gi
        osd:
          limits:
            memory: 6Gi
          requests:
            cpu: 500m
            memory: 4Gi
      storage:
        storageClassDeviceSets:
        - count: 1
          name: set1
          portable: true
          schedulerName: default-scheduler
          tuneFastDeviceClass: true
          volumeClaimTemplates:
          - metadata:
              annotations:
                crushDeviceClass: nvme
              name: data
            spec:
              accessModes:
              - ReadWriteOnce
              resources:
                requests:
                  storage: 10Gi
              volumeMode: Block
          - metadata:
              name: metadata
            spec:
              accessModes:
              - ReadWriteOnce
              resources:
                requests:
                  storage: 10Gi
              volumeMode: Block
    status:
      ceph:
        capacity:
          bytesAvailable: 106300440576
          bytesTotal: 107374182400
          bytesUsed: 1073741824
          lastUpdated: "2000-01-01T00:04:09Z"
        fsid: b1272bda-1a3b-45e4-9e68-8f2454d232c3
        health: HEALTH_OK
        lastChanged: "2000-01-01T00:00:04Z"
        lastChecked: "2000-01-01T00:04:09Z"
        previousHealth: HEALTH_WARN
        versions:
          mgr:
            ceph version 19.2.3 (0000000000000000000000000000000000000000) squid (stable): 1
          mon:
            ceph version 19.2.3 (0000000000000000000000000000000000000000) squid (stable): 1
          osd:
            ceph version 19.2.3 (0000000000000000000000000000000000000000) squid (stable): 1
          overall:
            ceph version 19.2.3 (0000000000000000000000000000000000000000) squid (stable): 3
      cephx:
        admin:
          keyCephVersion: 19.2.3-0
          keyGeneration: 1
          keyType: aes
        cephExporter:
          keyCephVersion: 19.2.3-0
          keyGeneration: 1
          keyType: aes
        crashCollector:
          keyCephVersion: 19.2.3-0
          keyGeneration: 1
          keyType: aes
        csi:
          keyCephVersion: 19.2.3-0
          keyGeneration: 1
          keyType: aes
        mgr:
          keyCephVersion: 19.2.3-0
          keyGeneration: 1
          keyType: aes
        mon:
          keyCephVersion: 19.2.3-0
          keyGeneration: 1
          keyType: aes
        osd:
          keyCephVersion: 19.2.3-0
          keyGeneration: 1
          keyType: aes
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
        message: Image ceph.invalid/ceph:v19.2.3 holds Ceph 19.2.3-0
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
      - lastHeartbeatTime: "2000-01-01T00:00:04Z"
        lastTransitionTime: "2000-01-01T00:00:04Z"
        message: mgr a is active
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Mgrs
      - lastHeartbeatTime: "2000-01-01T00:00:04Z"
        lastTransitionTime: "2000-01-01T00:00:04Z"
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
      - lastHeartbeatTime: "2000-01-01T00:00:05Z"
        lastTransitionTime: "2000-01-01T00:00:05Z"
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
      - lastHeartbeatTime: "2000-01-01T00:00:02Z"
        lastTransitionTime: "2000-01-01T00:00:02Z"
        message: no node daemon is wanted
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
      - lastHeartbeatTime: "2000-01-01T00:00:05Z"
        lastTransitionTime: "2000-01-01T00:00:05Z"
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
        - name: nvme
        disks:
          osds: 1
          total: 1
        osd:
          storeType:
            bluestore: 1
      version:
        image: ceph.invalid/ceph:v19.2.3
        version: 19.2.3-0
      warnings:
      - component: Accepted
        message: 'spec.disruptionManagement.managePodBudgets: node drains are unguarded
          and can stop several failure domains at once; set it to true'
        reason: SpecWarning
      - component: CSI
        message: no Ceph CSI driver is installed, so no volume can be provisioned;
          install ceph-csi-operator and create a Driver, as corvid's docs/csi.md shows
        reason: NoCSIDriver
  configmaps/rook-ceph/corvid-accepted:
    apiVersion: v1
    data:
      record: '{"cluster":"uid-5","spec":{"cephVersion":{"image":"ceph.invalid/ceph:v19.2.3","imagePullPolicy":"Always"},"dataDirHostPath":"/srv/rook","mon":{"count":1,"allowMultiplePerNode":true,"volumeClaimTemplate":{"spec":{"resources":{"requests":{"storage":"10Gi"}},"storageClassName":"local"}}},"mgr":{"count":1,"allowMultiplePerNode":true},"storage":{"storageClassDeviceSets":[{"name":"set1","count":1,"volumeClaimTemplates":[{"metadata":{"name":"data","annotations":{"crushDeviceClass":"nvme"}},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"10Gi"}},"volumeMode":"Block"}},{"metadata":{"name":"metadata"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"10Gi"}},"volumeMode":"Block"}}],"portable":true,"tuneFastDeviceClass":true,"schedulerName":"default-scheduler"}]},"network":{"provider":"host","connections":{"requireMsgr2":true,"encryption":{"enabled":true},"compression":{"enabled":true}},"ipFamily":"IPv4"},"monitoring":{"metricsDisabled":true,"port":9284},"crashCollector":{"disable":true},"healthCheck":{"livenessProbe":{"osd":{"probe":{"timeoutSeconds":9}}},"startupProbe":{"mon":{"disabled":true}}},"placement":{"all":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"kubernetes.io/hostname","operator":"NotIn","values":["n4"]}]}]}},"tolerations":[{"key":"storage","operator":"Exists"}]}},"annotations":{"all":{"example.test/owner":"storage"}},"labels":{"all":{"example.test/tier":"gold"}},"resources":{"mgr":{"limits":{"memory":"2Gi"}},"mgr-sidecar":{"limits":{"memory":"100Mi"}},"mon":{"requests":{"cpu":"1","memory":"2Gi"}},"osd":{"limits":{"memory":"6Gi"},"requests":{"cpu":"500m","memory":"4Gi"}}},"priorityClassNames":{"all":"system-node-critical"}},"image":{"name":"ceph.invalid/ceph:v19.2.3","version":"19.2.3-0","uid":167,"gid":167,"hasExporter":true}}'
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
      uid: uid-16
  configmaps/rook-ceph/corvid-ceph-config:
    apiVersion: v1
    data:
      record: '{"options":[{"who":"global","name":"ms_client_mode"},{"who":"global","name":"ms_cluster_mode"},{"who":"global","name":"ms_osd_compress_mode"},{"who":"global","name":"ms_service_mode"},{"who":"global","name":"rbd_default_map_options"},{"who":"mgr","name":"mgr/prometheus/server_port"}]}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-ceph-config
      namespace: rook-ceph
      uid: uid-59
  configmaps/rook-ceph/corvid-hosts:
    apiVersion: v1
    data:
      record: '["n1"]'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-hosts
      namespace: rook-ceph
      uid: uid-60
  configmaps/rook-ceph/corvid-keys:
    apiVersion: v1
    data:
      record: '{"generation":1,"groups":{"admin":{"keyGeneration":1,"keyCephVersion":"19.2.3-0","keyType":"aes"},"cephExporter":{"keyGeneration":1,"keyCephVersion":"19.2.3-0","keyType":"aes"},"crashCollector":{"keyGeneration":1,"keyCephVersion":"19.2.3-0","keyType":"aes"},"mgr":{"keyGeneration":1,"keyCephVersion":"19.2.3-0","keyType":"aes"},"mon":{"keyGeneration":1,"keyCephVersion":"19.2.3-0","keyType":"aes"},"osd":{"keyGeneration":1,"keyCephVersion":"19.2.3-0","keyType":"aes"}}}'
      version: "1"
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-keys
      namespace: rook-ceph
      uid: uid-61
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
      uid: uid-17
  configmaps/rook-ceph/corvid-osd-claim-set1-data-0af31a:
    apiVersion: v1
    data:
      attempt: ""
      outcomes: '{"version":1,"value":[{"device":"set1-data-0af31a","reason":"OSD","message":"holds
        osd.0"}]}'
      record: '{"version":1,"value":{"claim":"set1-data-0af31a","inspected":"5acfa490992049eed0618c10e9793907","inputs":"5acfa490992049eed0618c10e9793907","job":"36978869c48d2637925b4b14e7b872ae","made":["9a1a68c3-473d-4374-9156-796ba620da6f"]}}'
      report: '{"version":1,"value":{"attempt":"1ba8f218-20b8-4880-a169-108b84092a02","session":"13e9ea6d-003f-4dad-a898-4d84c698fa68","node":"n1","disks":[{"name":"corvid-metadata","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"9a1a68c3-473d-4374-9156-796ba620da6f","role":"bluefs
        db","size":10737418240,"fsid":"b1272bda-1a3b-45e4-9e68-8f2454d232c3"}},{"name":"corvid-data","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"9a1a68c3-473d-4374-9156-796ba620da6f","role":"main","size":10737418240,"fsid":"b1272bda-1a3b-45e4-9e68-8f2454d232c3","ready":true}}],"done":true}}'
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: corvid-osd-disks
        corvid/record: "true"
        rook_cluster: rook-ceph
      name: corvid-osd-claim-set1-data-0af31a
      namespace: rook-ceph
      uid: uid-47
  configmaps/rook-ceph/rook-ceph-csi-config:
    apiVersion: v1
    data:
      csi-cluster-config-json: '[{"cephFS":{"controllerPublishSecretRef":{"name":"rook-csi-cephfs-provisioner","namespace":"rook-ceph"},"fuseMountOptions":"","kernelMountOptions":"ms_mode=secure"},"clusterID":"rook-ceph","monitors":["192.0.2.101:3300"],"namespace":"rook-ceph","rbd":{"controllerPublishSecretRef":{"name":"rook-csi-rbd-provisioner","namespace":"rook-ceph"},"nodePublishSecretRef":{"name":"rook-csi-rbd-node","namespace":"rook-ceph"}},"readAffinity":{"enabled":false}}]'
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-csi-config
      namespace: rook-ceph
      uid: uid-49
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
      uid: uid-50
  configmaps/rook-ceph/rook-ceph-mon-endpoints:
    apiVersion: v1
    data:
      csi-cluster-config-json: '[{"clusterID":"rook-ceph","monitors":["192.0.2.101:3300"]}]'
      data: a=192.0.2.101:3300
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
      uid: uid-33
  configmaps/rook-ceph/rook-config-override:
    apiVersion: v1
    data:
      config: ""
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      name: rook-config-override
      namespace: rook-ceph
      uid: uid-14
  deployments.apps/rook-ceph/rook-ceph-mgr-a:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 405b40d3db04be564f855e7d3ad278f0
        corvid/own-annotations: example.test/owner
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,example.test/tier,instance,mgr,rook-version,rook.io/operator-namespace,rook_cluster
        example.test/owner: storage
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        app: rook-ceph-mgr
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: a
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-mgr
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 19.2.3-0
        ceph_daemon_id: a
        ceph_daemon_type: mgr
        example.test/tier: gold
        instance: a
        mgr: a
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-mgr-a
      namespace: rook-ceph
      uid: uid-65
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
            example.test/owner: storage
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
            example.test/tier: gold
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
                    operator: NotIn
                    values:
                    - n4
          automountServiceAccountToken: true
          containers:
          - args:
            - run
            - --own=/var/lib/ceph/mgr/ceph-a
            - --
            - ceph-mgr
            - --fsid=b1272bda-1a3b-45e4-9e68-8f2454d232c3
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
            - --ms-bind-ipv6=false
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
              value: ceph.invalid/ceph:v19.2.3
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
            - name: ROOK_OPERATOR_NAMESPACE
              value: corvid-system
            - name: ROOK_CEPH_CLUSTER_CRD_NAME
              value: rook-ceph
            - name: ROOK_CEPH_CLUSTER_CRD_VERSION
              value: v1
            - name: CEPH_ARGS
              value: --mon-host $(ROOK_CEPH_MON_HOST) --keyring /etc/ceph/keyring-store/keyring
            image: ceph.invalid/ceph:v19.2.3
            imagePullPolicy: Always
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
            resources:
              limits:
                memory: 2Gi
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
            image: ceph.invalid/ceph:v19.2.3
            imagePullPolicy: Always
            name: watch-active
            resources:
              limits:
                memory: 100Mi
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
          dnsPolicy: ClusterFirstWithHostNet
          enableServiceLinks: false
          hostNetwork: true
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
                memory: 2Gi
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
          priorityClassName: system-node-critical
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
              path: /srv/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /srv/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /srv/rook/exporter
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
        corvid/inputs: 8198870f251a88075f707e6c3a96717b
        corvid/own-annotations: example.test/owner
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,example.test/tier,mon,mon_cluster,mon_daemon,pvc_name,pvc_size,rook-version,rook.io/operator-namespace,rook_cluster
        example.test/owner: storage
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
        ceph-version: 19.2.3-0
        ceph_daemon_id: a
        ceph_daemon_type: mon
        example.test/tier: gold
        mon: a
        mon_cluster: rook-ceph
        mon_daemon: "true"
        pvc_name: rook-ceph-mon-a
        pvc_size: 10Gi
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-mon-a
      namespace: rook-ceph
      uid: uid-39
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
            example.test/owner: storage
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
            example.test/tier: gold
            mon: a
            mon_cluster: rook-ceph
            mon_daemon: "true"
            pvc_name: rook-ceph-mon-a
            pvc_size: 10Gi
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
            - --fsid=b1272bda-1a3b-45e4-9e68-8f2454d232c3
            - --address=192.0.2.101:3300
            - --
            - --fsid=b1272bda-1a3b-45e4-9e68-8f2454d232c3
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
            - --ms-bind-ipv6=false
            - --public-addr=v2:192.0.2.101:3300
            - --ms-bind-msgr1=false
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
              value: ceph.invalid/ceph:v19.2.3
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
            - name: POD_MEMORY_REQUEST
              valueFrom:
                resourceFieldRef:
                  divisor: "0"
                  resource: requests.memory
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
            image: ceph.invalid/ceph:v19.2.3
            imagePullPolicy: Always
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
            resources:
              requests:
                cpu: "1"
                memory: 2Gi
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
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
            - mountPath: /var/lib/ceph/mon/ceph-a
              name: ceph-daemon-data
              subPath: data
          dnsPolicy: ClusterFirstWithHostNet
          enableServiceLinks: false
          hostNetwork: true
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
              requests:
                cpu: "1"
                memory: 2Gi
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
          priorityClassName: system-node-critical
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
              path: /srv/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /srv/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /srv/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: keyring
            secret:
              secretName: rook-ceph-mons-keyring
          - name: ceph-daemon-data
            persistentVolumeClaim:
              claimName: rook-ceph-mon-a
    status: {}
  deployments.apps/rook-ceph/rook-ceph-osd-0:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: f50cc6aa734b96207b5379d33b3f7b74
        corvid/own-annotations: example.test/owner
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-osd-id,ceph-version,ceph.rook.io/DeviceSet,ceph.rook.io/pvc,ceph_daemon_id,ceph_daemon_type,device-class,device-type,encrypted,example.test/tier,failure-domain,osd,osd-store,portable,rook-version,rook.io/operator-namespace,rook_cluster,topology-location-host,topology-location-root
        example.test/owner: storage
      creationTimestamp: "2000-01-01T00:00:03Z"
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
        ceph-version: 19.2.3-0
        ceph.rook.io/DeviceSet: set1
        ceph.rook.io/pvc: set1-data-0af31a
        ceph_daemon_id: "0"
        ceph_daemon_type: osd
        device-class: nvme
        device-type: ssd
        encrypted: "false"
        example.test/tier: gold
        failure-domain: set1-data-0af31a
        osd: "0"
        osd-store: bluestore
        portable: "true"
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
        topology-location-host: set1-data-0af31a
        topology-location-root: default
      name: rook-ceph-osd-0
      namespace: rook-ceph
      uid: uid-87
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
            corvid/osd-settings-v1: '{"scheduler":"default-scheduler","tuning":"fast"}'
            example.test/owner: storage
          labels:
            app: rook-ceph-osd
            app.kubernetes.io/component: cephclusters.ceph.rook.io
            app.kubernetes.io/created-by: rook-ceph-operator
            app.kubernetes.io/instance: "0"
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-osd
            app.kubernetes.io/part-of: rook-ceph
            ceph-osd-id: "0"
            ceph.rook.io/DeviceSet: set1
            ceph.rook.io/pvc: set1-data-0af31a
            ceph_daemon_id: "0"
            ceph_daemon_type: osd
            device-class: nvme
            device-type: ssd
            encrypted: "false"
            example.test/tier: gold
            failure-domain: set1-data-0af31a
            osd: "0"
            osd-store: bluestore
            portable: "true"
            rook.io/operator-namespace: corvid-system
            rook_cluster: rook-ceph
            topology-location-host: set1-data-0af31a
            topology-location-root: default
        spec:
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms:
                - matchExpressions:
                  - key: kubernetes.io/hostname
                    operator: NotIn
                    values:
                    - n4
          automountServiceAccountToken: false
          containers:
          - args:
            - osd
            - start
            - --id=0
            - --uuid=9a1a68c3-473d-4374-9156-796ba620da6f
            - --fsid=b1272bda-1a3b-45e4-9e68-8f2454d232c3
            - --dir=/var/lib/ceph/osd/ceph-0
            - --data=/dev/corvid-data
            - --db=/dev/corvid-metadata
            - --wal=
            - --
            - --fsid=b1272bda-1a3b-45e4-9e68-8f2454d232c3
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
            - --ms-bind-ipv6=false
            - --crush-location=root=default host=set1-data-0af31a
            - --osd-recovery-sleep=0
            - --osd-snap-trim-sleep=0
            - --osd-delete-sleep=0
            - --osd-op-num-shards=8
            - --osd-op-num-threads-per-shard=2
            - --bluestore-prefer-deferred-size=0
            - --bluestore-throttle-cost-per-io=4000
            - --bluestore-deferred-batch-ops=16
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
              value: ceph.invalid/ceph:v19.2.3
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
            - name: POD_MEMORY_REQUEST
              valueFrom:
                resourceFieldRef:
                  divisor: "0"
                  resource: requests.memory
            - name: ROOK_OSD_ID
              value: "0"
            - name: ROOK_OSD_UUID
              value: 9a1a68c3-473d-4374-9156-796ba620da6f
            - name: ROOK_CV_MODE
              value: raw
            - name: ROOK_BLOCK_PATH
              value: /dev/corvid-data
            - name: ROOK_METADATA_DEVICE
              value: /dev/corvid-metadata
            - name: ROOK_OSD_DEVICE_CLASS
              value: nvme
            - name: ROOK_NODE_NAME
              value: set1-data-0af31a
            - name: ROOK_PVC_BACKED_OSD
              value: "true"
            envFrom:
            - configMapRef:
                name: rook-ceph-osd-env-override
                optional: true
            image: ceph.invalid/ceph:v19.2.3
            imagePullPolicy: Always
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
              timeoutSeconds: 9
            name: osd
            resources:
              limits:
                memory: 6Gi
              requests:
                cpu: 500m
                memory: 4Gi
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
                - osd.0
              failureThreshold: 720
              periodSeconds: 10
              successThreshold: 1
              timeoutSeconds: 5
            volumeDevices:
            - devicePath: /dev/corvid-metadata
              name: corvid-metadata
            - devicePath: /dev/corvid-data
              name: corvid-data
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
            - mountPath: /var/lib/ceph/osd/ceph-0
              name: activate-osd
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
          dnsPolicy: ClusterFirstWithHostNet
          enableServiceLinks: false
          hostNetwork: true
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
                memory: 6Gi
              requests:
                cpu: 500m
                memory: 4Gi
            securityContext:
              capabilities:
                drop:
                - NET_RAW
              privileged: false
              runAsUser: 0
            volumeMounts:
            - mountPath: /corvid
              name: corvid-agent
          priorityClassName: system-node-critical
          restartPolicy: Always
          schedulerName: default-scheduler
          serviceAccountName: rook-ceph-osd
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
              path: /srv/rook/rook-ceph/log
              type: DirectoryOrCreate
            name: rook-ceph-log
          - hostPath:
              path: /srv/rook/rook-ceph/crash
              type: DirectoryOrCreate
            name: rook-ceph-crash
          - hostPath:
              path: /srv/rook/exporter
              type: DirectoryOrCreate
            name: ceph-daemons-sock-dir
          - name: corvid-metadata
            persistentVolumeClaim:
              claimName: set1-metadata-0acc88
          - name: corvid-data
            persistentVolumeClaim:
              claimName: set1-data-0af31a
          - hostPath:
              path: /srv/rook/rook-ceph/set1-data-0af31a/ceph-0
              type: DirectoryOrCreate
            name: activate-osd
          - name: keyring
            secret:
              secretName: rook-ceph-osd-0-keyring
    status: {}
  endpointslices.discovery.k8s.io/rook-ceph/rook-ceph-active-mons-ipv4:
    addressType: IPv4
    apiVersion: discovery.k8s.io/v1
    endpoints:
    - addresses:
      - 192.0.2.101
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
        uid: uid-5
      uid: uid-40
    ports:
    - name: tcp-msgr2
      port: 3300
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
  persistentvolumeclaims/rook-ceph/rook-ceph-mon-a:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        volume.kubernetes.io/selected-node: n1
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 2
      labels:
        app: rook-ceph-mon
        ceph_daemon_id: a
        mon: a
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
      name: rook-ceph-mon-a
      namespace: rook-ceph
      uid: uid-18
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
      storageClassName: local
      volumeMode: Filesystem
      volumeName: pvc-uid-18
    status:
      capacity:
        storage: 10Gi
      phase: Bound
  persistentvolumeclaims/rook-ceph/set1-data-0af31a:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        crushDeviceClass: nvme
        volume.kubernetes.io/selected-node: n1
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 2
      labels:
        ceph.rook.io/DeviceSet: set1
        ceph.rook.io/DeviceSetPVCId: set1-data-0
        ceph.rook.io/cephImageAtCreation: ceph.invalid_ceph_v19.2.3
        ceph.rook.io/rookImageAtCreation: corvid_sim
        ceph.rook.io/setIndex: "0"
        rook_cluster: rook-ceph
      name: set1-data-0af31a
      namespace: rook-ceph
      uid: uid-46
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
      volumeMode: Block
      volumeName: pvc-uid-46
    status:
      capacity:
        storage: 10Gi
      phase: Bound
  persistentvolumeclaims/rook-ceph/set1-metadata-0acc88:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        volume.kubernetes.io/selected-node: n1
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 2
      labels:
        ceph.rook.io/DeviceSet: set1
        ceph.rook.io/DeviceSetPVCId: set1-metadata-0
        ceph.rook.io/cephImageAtCreation: ceph.invalid_ceph_v19.2.3
        ceph.rook.io/rookImageAtCreation: corvid_sim
        ceph.rook.io/setIndex: "0"
        rook_cluster: rook-ceph
      name: set1-metadata-0acc88
      namespace: rook-ceph
      uid: uid-45
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
      volumeMode: Block
      volumeName: pvc-uid-45
    status:
      capacity:
        storage: 10Gi
      phase: Bound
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
      uid: uid-11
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
      uid: uid-9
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
      uid: uid-13
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: corvid-rgw
    subjects:
    - kind: ServiceAccount
      name: rook-ceph-rgw
      namespace: rook-ceph
  secrets/rook-ceph/rook-ceph-admin-keyring:
    apiVersion: v1
    data:
      keyring: W2NsaWVudC5hZG1pbl0KCWtleSA9IEFRQ0JRMjA0Z05Id0NCQUFxR0Uva1FyOTN6d1NjR3pad3YyUFlnPT0KCWNhcHMgbWRzID0gImFsbG93ICoiCgljYXBzIG1nciA9ICJhbGxvdyAqIgoJY2FwcyBtb24gPSAiYWxsb3cgKiIKCWNhcHMgb3NkID0gImFsbG93ICoiCg==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-admin-keyring
      namespace: rook-ceph
      uid: uid-35
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-config:
    apiVersion: v1
    data:
      mon_host: W3YyOjE5Mi4wLjIuMTAxOjMzMDBd
      mon_initial_members: YQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-config
      namespace: rook-ceph
      uid: uid-36
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mgr-a-keyring:
    apiVersion: v1
    data:
      keyring: W21nci5hXQoJa2V5ID0gQVFDQ1EyMDRBTUxyQ3hBQU9QYzZqQi9ydE0zakR2TU1nMEV1dXc9PQoJY2FwcyBtZHMgPSAiYWxsb3cgKiIKCWNhcHMgbW9uID0gImFsbG93IHByb2ZpbGUgbWdyIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-mgr-a-keyring
      namespace: rook-ceph
      uid: uid-64
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mon:
    apiVersion: v1
    data:
      ceph-secret: QVFDQlEyMDRnTkh3Q0JBQXFHRS9rUXI5M3p3U2NHelp3djJQWWc9PQ==
      ceph-username: Y2xpZW50LmFkbWlu
      fsid: YjEyNzJiZGEtMWEzYi00NWU0LTllNjgtOGYyNDU0ZDIzMmMz
      mon-secret: QVFDQlEyMDRnTkh3Q0JBQVJYaGE0Qm9ueGt1ZDRlQU9SY21BbWc9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      finalizers:
      - ceph.rook.io/disaster-protection
      generation: 1
      name: rook-ceph-mon
      namespace: rook-ceph
      uid: uid-31
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mons-keyring:
    apiVersion: v1
    data:
      keyring: W21vbi5dCglrZXkgPSBBUUNCUTIwNGdOSHdDQkFBUlhoYTRCb254a3VkNGVBT1JjbUFtZz09CgljYXBzIG1vbiA9ICJhbGxvdyAqIgpbY2xpZW50LmFkbWluXQoJa2V5ID0gQVFDQlEyMDRnTkh3Q0JBQXFHRS9rUXI5M3p3U2NHelp3djJQWWc9PQoJY2FwcyBtZHMgPSAiYWxsb3cgKiIKCWNhcHMgbWdyID0gImFsbG93ICoiCgljYXBzIG1vbiA9ICJhbGxvdyAqIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-mons-keyring
      namespace: rook-ceph
      uid: uid-34
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-osd-0-keyring:
    apiVersion: v1
    data:
      keyring: W29zZC4wXQoJa2V5ID0gQVFDQ1EyMDRnSlBjRkJBQXF3NVZSRk9ZUlQ0RVQ5bHRxUlBUdVE9PQoJY2FwcyBtZ3IgPSAiYWxsb3cgcHJvZmlsZSBvc2QiCgljYXBzIG1vbiA9ICJhbGxvdyBwcm9maWxlIG9zZCIKCWNhcHMgb3NkID0gImFsbG93ICoiCg==
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: app,ceph-osd-id,rook_cluster
      creationTimestamp: "2000-01-01T00:00:03Z"
      generation: 1
      labels:
        app: rook-ceph-osd
        ceph-osd-id: "0"
        rook_cluster: rook-ceph
      name: rook-ceph-osd-0-keyring
      namespace: rook-ceph
      uid: uid-86
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-cephfs-node:
    apiVersion: v1
    data:
      userID: Y3NpLWNlcGhmcy1ub2RlLjE=
      userKey: QVFDQ1EyMDRBTUxyQ3hBQVZSRENvUEJpQzRGOHc4UlVWZFRGckE9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-cephfs-node
      namespace: rook-ceph
      uid: uid-69
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-cephfs-provisioner:
    apiVersion: v1
    data:
      userID: Y3NpLWNlcGhmcy1wcm92aXNpb25lci4x
      userKey: QVFDQ1EyMDRBTUxyQ3hBQVdzYlYrSW5JOGo0OFJjSTRzZmhvWlE9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-cephfs-provisioner
      namespace: rook-ceph
      uid: uid-68
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-rbd-node:
    apiVersion: v1
    data:
      userID: Y3NpLXJiZC1ub2RlLjE=
      userKey: QVFDQ1EyMDRBTUxyQ3hBQVV5Z0lqaGdmRy92NWljaUp6RFNpVUE9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-rbd-node
      namespace: rook-ceph
      uid: uid-66
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-rbd-provisioner:
    apiVersion: v1
    data:
      userID: Y3NpLXJiZC1wcm92aXNpb25lci4x
      userKey: QVFDQ1EyMDRBTUxyQ3hBQVFzK3U4Q2pXWnkxN2FIT2s2WXUzbUE9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-rbd-provisioner
      namespace: rook-ceph
      uid: uid-67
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
      uid: uid-7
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
      uid: uid-10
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
      uid: uid-8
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
      uid: uid-12
revision: 104
time: "2000-01-01T00:05:00Z"
