ceph:
  rook-ceph:
    ElectionEpoch: 4
    FSEpoch: 3
    LastGID: 4106
    LastRuleID: 8
    MgrEpoch: 4
    MgrMap:
      GIDs:
        a: 4105
    MonEpoch: 2
    OSDEpoch: 29
    OSDMap:
      CrushVersion: 10
      LastPoolID: 8
      OSDs:
        "0":
          UpFrom: 5
      Pools:
        .rgw.root:
          Applications:
          - rgw
          CrushRule: 3
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 3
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
          CrushRule: 7
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 7
          MinSize: 1
          Name: objects.rgw.buckets.index
          PGNum: 2
          Size: 1
        objects.rgw.buckets.non-ec:
          Applications:
          - rgw
          CrushRule: 6
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 6
          MinSize: 1
          Name: objects.rgw.buckets.non-ec
          PGNum: 2
          Size: 1
        objects.rgw.control:
          Applications:
          - rgw
          CrushRule: 4
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 4
          MinSize: 1
          Name: objects.rgw.control
          PGNum: 2
          Size: 1
        objects.rgw.log:
          Applications:
          - rgw
          CrushRule: 2
          Erasure: false
          ErasureCodeProfile: ""
          FailureDomain: host
          ID: 2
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
    Placements:
      Rules:
        .rgw.root:
          rule_id: 3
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
          rule_id: 7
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
          rule_id: 6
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
          rule_id: 4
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
          rule_id: 2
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
    Pools:
      "1":
        Objects: {}
        Properties: {}
        Snapshots: null
      "2":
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
    Users:
      client.rgw.objects.a:
        Caps:
          mon: allow rw
          osd: allow rwx
        Entity: client.rgw.objects.a
        Key: AgDPRG04AAAAACAA518hUDJIwwXYzMfads5y0Bzjn+YyADp++VaGJPLeLW8=
        Retiring: ""
objects:
  cephclusters.ceph.rook.io/rook-ceph/rook-ceph:
    status:
      ceph:
        capacity:
          lastUpdated: "2000-01-01T00:05:10Z"
        lastChecked: "2000-01-01T00:05:10Z"
  cephobjectstores.ceph.rook.io/rook-ceph/objects:
    apiVersion: ceph.rook.io/v1
    kind: CephObjectStore
    metadata:
      creationTimestamp: "2000-01-01T00:05:35Z"
      finalizers:
      - cephobjectstore.ceph.rook.io
      generation: 1
      name: objects
      namespace: rook-ceph
      uid: uid-156
    spec:
      dataPool:
        replicated:
          size: 1
      gateway:
        port: 80
      metadataPool:
        replicated:
          size: 1
  jobs.batch/rook-ceph/corvid-rgw-zone-objects:
    apiVersion: batch/v1
    kind: Job
    metadata:
      annotations:
        corvid/request: c707a65c1530b0bd8232c54f4a620b01
      creationTimestamp: "2000-01-01T00:05:35Z"
      generation: 1
      labels:
        app: corvid-rgw-zone
        rook_cluster: rook-ceph
        rook_object_store: objects
      name: corvid-rgw-zone-objects
      namespace: rook-ceph
      uid: uid-160
    spec:
      activeDeadlineSeconds: 300
      backoffLimit: 0
      template:
        metadata:
          labels:
            app: corvid-rgw-zone
            rook_cluster: rook-ceph
            rook_object_store: objects
        spec:
          affinity: {}
          automountServiceAccountToken: false
          containers:
          - args:
            - rgw-zone
            - --request={"version":1,"store":"objects","setup":{"endpoint":"http://rook-ceph-rgw-objects.rook-ceph.svc:80","accounts":true,"ownPools":true}}
            - --admin-key=/etc/corvid/admin-key
            - --
            - --name=client.rgw.objects.a
            - --keyring=/etc/ceph/keyring-store/keyring
            - --mon-host=$(ROOK_CEPH_MON_HOST)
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
            image: ceph.invalid/ceph:v20.2.4
            imagePullPolicy: IfNotPresent
            name: zone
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
            - mountPath: /etc/ceph/keyring-store
              name: keyring
              readOnly: true
            - mountPath: /etc/corvid/admin-key
              name: admin-key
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
          restartPolicy: Never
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
          - name: keyring
            secret:
              secretName: rook-ceph-rgw-objects-a-keyring
          - name: admin-key
            secret:
              secretName: corvid-rgw-admin-objects
    status: {}
  secrets/rook-ceph/corvid-rgw-admin-objects:
    apiVersion: v1
    data:
      accessKey: Q09SVklEVUxZWFBQS1pUV1BRN1U=
      secretKey: NUdaSDZVWTNaUkVMUDdYWjY0RVdTUURSU1JEU1U0QTRPVUdDNjVYNA==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:05:35Z"
      generation: 1
      name: corvid-rgw-admin-objects
      namespace: rook-ceph
      uid: uid-158
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-rgw-objects-a-keyring:
    apiVersion: v1
    data:
      keyring: W2NsaWVudC5yZ3cub2JqZWN0cy5hXQoJa2V5ID0gQWdEUFJHMDRBQUFBQUNBQTUxOGhVREpJd3dYWXpNZmFkczV5MEJ6am4rWXlBRHArK1ZhR0pQTGVMVzg9CgljYXBzIG1vbiA9ICJhbGxvdyBydyIKCWNhcHMgb3NkID0gImFsbG93IHJ3eCIK
    kind: Secret
    metadata:
      annotations:
        corvid/own-labels: rook_cluster
      creationTimestamp: "2000-01-01T00:05:35Z"
      generation: 1
      labels:
        rook_cluster: rook-ceph
      name: rook-ceph-rgw-objects-a-keyring
      namespace: rook-ceph
      uid: uid-159
    type: kubernetes.io/rook
revision: 160
time: "2000-01-01T00:05:35Z"
