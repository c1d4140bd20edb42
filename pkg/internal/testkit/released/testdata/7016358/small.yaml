ceph:
  rook-ceph:
    Config:
      global:
        log_to_file: "false"
        mon_allow_pool_delete: "true"
        mon_allow_pool_size_one: "true"
        mon_cluster_log_file: ""
      mon:
        auth_allow_insecure_global_id_reclaim: "false"
    ConfigKeys: {}
    ElectionEpoch: 2
    FSEpoch: 2
    FSID: 267f6532-635c-4c91-9237-0f26192ea002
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
            host: n1
            root: default
          UUID: 1d19f0e1-f1f3-4905-83fe-c5cb29da6d47
          Up: true
          UpFrom: 3
          WAL: ""
          Weightless: false
      Pools: {}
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
        Key: AgCBQ204gNHwCCAAE6HTa/7fLE8APlVH8xDOByJrHCc0rrU5nk76VmxwYT8=
        Retiring: ""
      client.csi-cephfs-node.1:
        Caps:
          mds: allow rw
          mgr: allow rw
          mon: allow r
          osd: allow rwx tag cephfs metadata=*, allow rw tag cephfs data=*
        Entity: client.csi-cephfs-node.1
        Key: AQCCQ204AMLrCxAAfRqgl2soowRrBMVsuLax9g==
        Retiring: ""
      client.csi-cephfs-provisioner.1:
        Caps:
          mds: allow *
          mgr: allow rw
          mon: allow r, allow command 'osd blocklist'
          osd: allow rw tag cephfs metadata=*
        Entity: client.csi-cephfs-provisioner.1
        Key: AQCCQ204AMLrCxAAvosyrXGTKKN0/vxuUF/txw==
        Retiring: ""
      client.csi-rbd-node.1:
        Caps:
          mgr: allow rw
          mon: profile rbd
          osd: profile rbd
        Entity: client.csi-rbd-node.1
        Key: AQCCQ204AMLrCxAAYyOJ0n33ShYkAM6+Ln9MWw==
        Retiring: ""
      client.csi-rbd-provisioner.1:
        Caps:
          mgr: allow rw
          mon: profile rbd, allow command 'osd blocklist'
          osd: profile rbd
        Entity: client.csi-rbd-provisioner.1
        Key: AQCCQ204AMLrCxAAkPLKaouGS4CvuO52PCS0Vw==
        Retiring: ""
      mgr.a:
        Caps:
          mds: allow *
          mon: allow profile mgr
          osd: allow *
        Entity: mgr.a
        Key: AgCCQ204AMLrCyAAV0jifd+tMz5vQXlL17TrghWMGbjhBVN0HxAvPCdLFGg=
        Retiring: ""
      mon.:
        Caps:
          mon: allow *
        Entity: mon.
        Key: AgCBQ204gNHwCCAAjAefToQaViXQ9pTdlIeNsUrjblk+4YJswRiVJZR4XRE=
        Retiring: ""
      osd.0:
        Caps:
          mgr: allow profile osd
          mon: allow profile osd
          osd: allow *
        Entity: osd.0
        Key: AgCCQ204AMLrCyAAJq0zxbBgXH3ZXFouAV97jYMRS1kfBLAeaUrJzUEVeUY=
        Retiring: ""
    Versions:
      mgr.a: 20.2.4-0
      mon.a: 20.2.4-0
      osd.0: 20.2.4-0
disks:
  n1/sdb:
    label:
      fsid: 267f6532-635c-4c91-9237-0f26192ea002
      ready: true
      role: main
      size: 10737418240
      uuid: 1d19f0e1-f1f3-4905-83fe-c5cb29da6d47
    size: 10737418240
monStores:
  n1:/var/lib/rook/mon-a/data:
    allowedCiphers:
    - aes
    - aes256k
    cipher: aes256k
    format: 1
    fsid: 267f6532-635c-4c91-9237-0f26192ea002
    mons:
      a: 198.51.100.1:6789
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
      cephVersion:
        image: ceph.invalid/ceph:v20.2.4
      crashCollector:
        disable: true
      dataDirHostPath: /var/lib/rook
      mon:
        count: 1
      monitoring:
        metricsDisabled: true
      storage:
        nodes:
        - devices:
          - name: sdb
          name: n1
    status:
      ceph:
        capacity:
          bytesAvailable: 106300440576
          bytesTotal: 107374182400
          bytesUsed: 1073741824
          lastUpdated: "2000-01-01T00:04:09Z"
        fsid: 267f6532-635c-4c91-9237-0f26192ea002
        health: HEALTH_OK
        lastChanged: "2000-01-01T00:00:04Z"
        lastChecked: "2000-01-01T00:04:09Z"
        previousHealth: HEALTH_WARN
        versions:
          mgr:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 1
          mon:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 1
          osd:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 1
          overall:
            ceph version 20.2.4 (0000000000000000000000000000000000000000) tentacle (stable): 3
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
  configmaps/rook-ceph/corvid-accepted:
    apiVersion: v1
    data:
      record: '{"cluster":"uid-5","spec":{"cephVersion":{"image":"ceph.invalid/ceph:v20.2.4"},"dataDirHostPath":"/var/lib/rook","mon":{"count":1},"storage":{"nodes":[{"devices":[{"name":"sdb"}],"name":"n1"}]},"monitoring":{"metricsDisabled":true},"crashCollector":{"disable":true}},"image":{"name":"ceph.invalid/ceph:v20.2.4","version":"20.2.4-0","uid":167,"gid":167,"hasExporter":true}}'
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
      uid: uid-61
  configmaps/rook-ceph/corvid-keys:
    apiVersion: v1
    data:
      record: '{"generation":1,"groups":{"admin":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"cephExporter":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"crashCollector":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"mgr":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"mon":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"},"osd":{"keyGeneration":1,"keyCephVersion":"20.2.4-0","keyType":"aes256k"}}}'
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
      uid: uid-62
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
      uid: uid-19
  configmaps/rook-ceph/corvid-osd-node-n1:
    apiVersion: v1
    data:
      attempt: ""
      outcomes: '{"version":1,"value":[{"device":"sdb","reason":"OSD","message":"holds
        osd.0"}]}'
      record: '{"version":1,"value":{"host":"n1","inspected":"af577218095d22e0567eb416244247b1","inputs":"af577218095d22e0567eb416244247b1","job":"9e36184bb679bd4ae5c256446b78fdd2","made":["1d19f0e1-f1f3-4905-83fe-c5cb29da6d47"]}}'
      report: '{"version":1,"value":{"attempt":"c29ee348-331e-48da-9c12-92f8f8d23c57","session":"bfd51005-17e7-4db5-b87a-2e57bee14e92","node":"n1","disks":[{"name":"sdb","type":"disk","size":10737418240,"signature":"ceph_bluestore","label":{"uuid":"1d19f0e1-f1f3-4905-83fe-c5cb29da6d47","role":"main","size":10737418240,"fsid":"267f6532-635c-4c91-9237-0f26192ea002","ready":true}}],"done":true}}'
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
      uid: uid-17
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
      uid: uid-52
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
      uid: uid-53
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
      uid: uid-40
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
        corvid/inputs: e565350b30c5b732cc97c6e344f3c9ed
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,instance,mgr,rook-version,rook.io/operator-namespace,rook_cluster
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
      uid: uid-67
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
          affinity: {}
          automountServiceAccountToken: true
          containers:
          - args:
            - run
            - --own=/var/lib/ceph/mgr/ceph-a
            - --
            - ceph-mgr
            - --fsid=267f6532-635c-4c91-9237-0f26192ea002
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
            - --client-mount-uid=0
            - --client-mount-gid=0
            - --public-addr=$(ROOK_POD_IP)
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
        corvid/inputs: 3e364a9b9d0caeed535b5af255b2e9d8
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
      uid: uid-46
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
            - --fsid=267f6532-635c-4c91-9237-0f26192ea002
            - --address=198.51.100.1:6789
            - --pod-ips=$(POD_IPS)
            - --
            - --fsid=267f6532-635c-4c91-9237-0f26192ea002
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
        corvid/inputs: 526ef73a3b48e72f16da458e7dc6af0b
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-osd-id,ceph-version,ceph_daemon_id,ceph_daemon_type,device-class,device-type,encrypted,failure-domain,osd,osd-store,portable,rook-version,rook.io/operator-namespace,rook_cluster,topology-location-host,topology-location-root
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
      uid: uid-80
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
            - --uuid=1d19f0e1-f1f3-4905-83fe-c5cb29da6d47
            - --fsid=267f6532-635c-4c91-9237-0f26192ea002
            - --dir=/var/lib/ceph/osd/ceph-0
            - --data=/dev/sdb
            - --db=
            - --wal=
            - --
            - --fsid=267f6532-635c-4c91-9237-0f26192ea002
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
            - name: ROOK_OSD_ID
              value: "0"
            - name: ROOK_OSD_UUID
              value: 1d19f0e1-f1f3-4905-83fe-c5cb29da6d47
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
            resources: {}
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
          serviceAccountName: rook-ceph-osd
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
          - hostPath:
              path: /dev
              type: DirectoryOrCreate
            name: devices
          - hostPath:
              path: /run/udev
              type: DirectoryOrCreate
            name: run-udev
          - hostPath:
              path: /var/lib/rook/rook-ceph/267f6532-635c-4c91-9237-0f26192ea002_1d19f0e1-f1f3-4905-83fe-c5cb29da6d47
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
        uid: uid-5
      uid: uid-47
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
      keyring: W2NsaWVudC5hZG1pbl0KCWtleSA9IEFnQ0JRMjA0Z05Id0NDQUFFNkhUYS83ZkxFOEFQbFZIOHhET0J5SnJIQ2MwcnJVNW5rNzZWbXh3WVQ4PQoJY2FwcyBtZHMgPSAiYWxsb3cgKiIKCWNhcHMgbWdyID0gImFsbG93ICoiCgljYXBzIG1vbiA9ICJhbGxvdyAqIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-admin-keyring
      namespace: rook-ceph
      uid: uid-42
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
      uid: uid-43
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mgr-a-keyring:
    apiVersion: v1
    data:
      keyring: W21nci5hXQoJa2V5ID0gQWdDQ1EyMDRBTUxyQ3lBQVYwamlmZCt0TXo1dlFYbEwxN1RyZ2hXTUdiamhCVk4wSHhBdlBDZExGR2c9CgljYXBzIG1kcyA9ICJhbGxvdyAqIgoJY2FwcyBtb24gPSAiYWxsb3cgcHJvZmlsZSBtZ3IiCgljYXBzIG9zZCA9ICJhbGxvdyAqIgo=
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
      uid: uid-66
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mon:
    apiVersion: v1
    data:
      ceph-secret: QWdDQlEyMDRnTkh3Q0NBQUU2SFRhLzdmTEU4QVBsVkg4eERPQnlKckhDYzByclU1bms3NlZteHdZVDg9
      ceph-username: Y2xpZW50LmFkbWlu
      fsid: MjY3ZjY1MzItNjM1Yy00YzkxLTkyMzctMGYyNjE5MmVhMDAy
      mon-secret: QWdDQlEyMDRnTkh3Q0NBQWpBZWZUb1FhVmlYUTlwVGRsSWVOc1VyamJsays0WUpzd1JpVkpaUjRYUkU9
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      finalizers:
      - ceph.rook.io/disaster-protection
      generation: 1
      name: rook-ceph-mon
      namespace: rook-ceph
      uid: uid-38
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mons-keyring:
    apiVersion: v1
    data:
      keyring: W21vbi5dCglrZXkgPSBBZ0NCUTIwNGdOSHdDQ0FBakFlZlRvUWFWaVhROXBUZGxJZU5zVXJqYmxrKzRZSnN3UmlWSlpSNFhSRT0KCWNhcHMgbW9uID0gImFsbG93ICoiCltjbGllbnQuYWRtaW5dCglrZXkgPSBBZ0NCUTIwNGdOSHdDQ0FBRTZIVGEvN2ZMRThBUGxWSDh4RE9CeUpySENjMHJyVTVuazc2Vm14d1lUOD0KCWNhcHMgbWRzID0gImFsbG93ICoiCgljYXBzIG1nciA9ICJhbGxvdyAqIgoJY2FwcyBtb24gPSAiYWxsb3cgKiIKCWNhcHMgb3NkID0gImFsbG93ICoiCg==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-mons-keyring
      namespace: rook-ceph
      uid: uid-41
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-osd-0-keyring:
    apiVersion: v1
    data:
      keyring: W29zZC4wXQoJa2V5ID0gQWdDQ1EyMDRBTUxyQ3lBQUpxMHp4YkJnWEgzWlhGb3VBVjk3allNUlMxa2ZCTEFlYVVySnpVRVZlVVk9CgljYXBzIG1nciA9ICJhbGxvdyBwcm9maWxlIG9zZCIKCWNhcHMgbW9uID0gImFsbG93IHByb2ZpbGUgb3NkIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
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
      uid: uid-79
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-cephfs-node:
    apiVersion: v1
    data:
      userID: Y3NpLWNlcGhmcy1ub2RlLjE=
      userKey: QVFDQ1EyMDRBTUxyQ3hBQWZScWdsMnNvb3dSckJNVnN1TGF4OWc9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-cephfs-node
      namespace: rook-ceph
      uid: uid-64
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-cephfs-provisioner:
    apiVersion: v1
    data:
      userID: Y3NpLWNlcGhmcy1wcm92aXNpb25lci4x
      userKey: QVFDQ1EyMDRBTUxyQ3hBQXZvc3lyWEdUS0tOMC92eHVVRi90eHc9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-cephfs-provisioner
      namespace: rook-ceph
      uid: uid-63
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-rbd-node:
    apiVersion: v1
    data:
      userID: Y3NpLXJiZC1ub2RlLjE=
      userKey: QVFDQ1EyMDRBTUxyQ3hBQVl5T0owbjMzU2hZa0FNNitMbjlNV3c9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-rbd-node
      namespace: rook-ceph
      uid: uid-65
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-csi-rbd-provisioner:
    apiVersion: v1
    data:
      userID: Y3NpLXJiZC1wcm92aXNpb25lci4x
      userKey: QVFDQ1EyMDRBTUxyQ3hBQWtQTEthb3VHUzRDdnVPNTJQQ1MwVnc9PQ==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:02Z"
      generation: 1
      labels:
        corvid/csi-user: "true"
        rook_cluster: rook-ceph
      name: rook-csi-rbd-provisioner
      namespace: rook-ceph
      uid: uid-60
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
      uid: uid-21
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
revision: 99
time: "2000-01-01T00:05:00Z"
