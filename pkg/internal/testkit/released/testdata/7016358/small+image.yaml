ceph:
  rook-ceph:
    ElectionEpoch: 4
    FSEpoch: 3
    LastGID: 4106
    MgrEpoch: 3
    MgrMap:
      GIDs:
        a: 4105
    MonEpoch: 2
    OSDEpoch: 5
    OSDMap:
      OSDs:
        "0":
          UpFrom: 5
objects:
  cephclusters.ceph.rook.io/rook-ceph/rook-ceph:
    metadata:
      generation: 2
    spec:
      cephVersion:
        image: ceph.invalid/ceph:v20.2.5
    status:
      ceph:
        capacity:
          lastUpdated: "2000-01-01T00:05:10Z"
        lastChecked: "2000-01-01T00:05:10Z"
  pods/rook-ceph/rook-ceph-detect-version:
    apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        corvid/inputs: 0e68045e68a7963b86e7a92b1769150c
      creationTimestamp: "2000-01-01T00:05:35Z"
      generation: 1
      labels:
        app: rook-ceph-detect-version
        rook_cluster: rook-ceph
      name: rook-ceph-detect-version
      namespace: rook-ceph
      ownerReferences:
      - apiVersion: ceph.rook.io/v1
        controller: true
        kind: CephCluster
        name: rook-ceph
        uid: uid-5
      uid: uid-157
    spec:
      affinity: {}
      automountServiceAccountToken: false
      containers:
      - args:
        - inspect-image
        command:
        - /corvid/corvid
        - agent
        image: ceph.invalid/ceph:v20.2.5
        imagePullPolicy: IfNotPresent
        name: inspect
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
    status: {}
revision: 157
time: "2000-01-01T00:05:35Z"
