ceph: {}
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
        count: 3
      monitoring:
        metricsDisabled: true
    status:
      conditions:
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: The spec is valid
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Accepted
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: Running image ceph.invalid/ceph:v20.2.4 in pod rook-ceph-detect-version
          to learn its Ceph version
        observedGeneration: 1
        reason: InspectingImage
        status: "False"
        type: Image
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: Canaries are finding nodes for the first mons
        observedGeneration: 1
        reason: PlacingMons
        status: "False"
        type: Mons
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: Waiting for the mons
        observedGeneration: 1
        reason: WaitingForCeph
        status: "False"
        type: Keys
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: Waiting for the mons
        observedGeneration: 1
        reason: WaitingForCeph
        status: "False"
        type: Mgrs
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: Waiting for the mons
        observedGeneration: 1
        reason: WaitingForCeph
        status: "False"
        type: MgrModules
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: Waiting for the mons
        observedGeneration: 1
        reason: WaitingForCeph
        status: "False"
        type: Dashboard
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: No OSD is being removed
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: OSDRemoval
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: OSDs wait for the mons
        observedGeneration: 1
        reason: WaitingForCeph
        status: "False"
        type: OSDs
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: Waiting for the mons
        observedGeneration: 1
        reason: WaitingForCeph
        status: "False"
        type: CephConfig
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: Waiting for the mons
        observedGeneration: 1
        reason: WaitingForCeph
        status: "False"
        type: CSI
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: Waiting for the mons
        observedGeneration: 1
        reason: WaitingForCeph
        status: "False"
        type: Monitoring
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: Waiting for the mons
        observedGeneration: 1
        reason: WaitingForCeph
        status: "False"
        type: NodeDaemons
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: Waiting for the mons
        observedGeneration: 1
        reason: WaitingForCeph
        status: "False"
        type: Rollout
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: 'Drains are not guarded: spec.disruptionManagement.managePodBudgets
          is off'
        observedGeneration: 1
        reason: Settled
        status: "True"
        type: Drains
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: Running image ceph.invalid/ceph:v20.2.4 in pod rook-ceph-detect-version
          to learn its Ceph version
        observedGeneration: 1
        reason: ClusterProgressing
        status: "True"
        type: Progressing
      - lastHeartbeatTime: "2000-01-01T00:00:01Z"
        lastTransitionTime: "2000-01-01T00:00:01Z"
        message: Running image ceph.invalid/ceph:v20.2.4 in pod rook-ceph-detect-version
          to learn its Ceph version
        observedGeneration: 1
        reason: InspectingImage
        status: "False"
        type: Ready
      message: Running image ceph.invalid/ceph:v20.2.4 in pod rook-ceph-detect-version
        to learn its Ceph version
      observedGeneration: 1
      phase: Progressing
      state: Creating
      warnings:
      - component: Accepted
        message: 'spec.disruptionManagement.managePodBudgets: node drains are unguarded
          and can stop several failure domains at once; set it to true'
        reason: SpecWarning
  configmaps/rook-ceph/corvid-accepted:
    apiVersion: v1
    data:
      record: '{"cluster":"uid-5","spec":{"cephVersion":{"image":"ceph.invalid/ceph:v20.2.4"},"dataDirHostPath":"/var/lib/rook","mon":{"count":3},"monitoring":{"metricsDisabled":true},"crashCollector":{"disable":true}},"image":{"name":"ceph.invalid/ceph:v20.2.4","version":"20.2.4-0","uid":167,"gid":167,"hasExporter":true}}'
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
  configmaps/rook-ceph/corvid-mon-seeds:
    apiVersion: v1
    data:
      a: '{"format":1,"fsid":"5cdc89cb-af53-4b9b-b7f6-a0378e40fab8","mons":{"a":"198.51.100.1:6789","b":"198.51.100.2:6789","c":"198.51.100.3:6789"},"allowedCiphers":["aes","aes256k"],"cipher":"aes256k"}'
      b: '{"format":1,"fsid":"5cdc89cb-af53-4b9b-b7f6-a0378e40fab8","mons":{"a":"198.51.100.1:6789","b":"198.51.100.2:6789","c":"198.51.100.3:6789"},"allowedCiphers":["aes","aes256k"],"cipher":"aes256k"}'
      c: '{"format":1,"fsid":"5cdc89cb-af53-4b9b-b7f6-a0378e40fab8","mons":{"a":"198.51.100.1:6789","b":"198.51.100.2:6789","c":"198.51.100.3:6789"},"allowedCiphers":["aes","aes256k"],"cipher":"aes256k"}'
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: corvid-mon-seeds
      namespace: rook-ceph
      uid: uid-47
  configmaps/rook-ceph/corvid-mons:
    apiVersion: v1
    data:
      record: '{"namesUsed":3,"founding":{"fsid":"5cdc89cb-af53-4b9b-b7f6-a0378e40fab8","mons":[{"id":"a","address":"198.51.100.1:6789","node":{"Name":"n1","Hostname":"n1","Address":"192.0.2.101"},"terms":"e0f5c437e8aa95dc0bd8926254d12b98","dataDir":"/var/lib/rook","host":"n1"},{"id":"b","address":"198.51.100.2:6789","node":{"Name":"n2","Hostname":"n2","Address":"192.0.2.102"},"terms":"e0f5c437e8aa95dc0bd8926254d12b98","dataDir":"/var/lib/rook","host":"n2"},{"id":"c","address":"198.51.100.3:6789","node":{"Name":"n3","Hostname":"n3","Address":"192.0.2.103"},"terms":"e0f5c437e8aa95dc0bd8926254d12b98","dataDir":"/var/lib/rook","host":"n3"}]}}'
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
  configmaps/rook-ceph/rook-ceph-mon-endpoints:
    apiVersion: v1
    data:
      csi-cluster-config-json: '[{"clusterID":"rook-ceph","monitors":["198.51.100.1:6789","198.51.100.2:6789","198.51.100.3:6789"]}]'
      data: a=198.51.100.1:6789,b=198.51.100.2:6789,c=198.51.100.3:6789
      externalMons: ""
      mapping: '{"node":{"a":{"Name":"n1","Hostname":"n1","Address":"192.0.2.101"},"b":{"Name":"n2","Hostname":"n2","Address":"192.0.2.102"},"c":{"Name":"n3","Hostname":"n3","Address":"192.0.2.103"}}}'
      maxMonId: "2"
      outOfQuorum: ""
    kind: ConfigMap
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      finalizers:
      - ceph.rook.io/disaster-protection
      generation: 1
      name: rook-ceph-mon-endpoints
      namespace: rook-ceph
      uid: uid-43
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
  deployments.apps/rook-ceph/rook-ceph-mon-a:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 04cb3736d4106bda981280c8355718f3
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
            - --fsid=5cdc89cb-af53-4b9b-b7f6-a0378e40fab8
            - --address=198.51.100.1:6789
            - --pod-ips=$(POD_IPS)
            - --
            - --fsid=5cdc89cb-af53-4b9b-b7f6-a0378e40fab8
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
  deployments.apps/rook-ceph/rook-ceph-mon-b:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        corvid/inputs: 04cb3736d4106bda981280c8355718f3
        corvid/own-labels: app,app.kubernetes.io/component,app.kubernetes.io/created-by,app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,ceph-version,ceph_daemon_id,ceph_daemon_type,mon,mon_cluster,mon_daemon,rook-version,rook.io/operator-namespace,rook_cluster
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      labels:
        app: rook-ceph-mon
        app.kubernetes.io/component: cephclusters.ceph.rook.io
        app.kubernetes.io/created-by: rook-ceph-operator
        app.kubernetes.io/instance: b
        app.kubernetes.io/managed-by: rook-ceph-operator
        app.kubernetes.io/name: ceph-mon
        app.kubernetes.io/part-of: rook-ceph
        ceph-version: 20.2.4-0
        ceph_daemon_id: b
        ceph_daemon_type: mon
        mon: b
        mon_cluster: rook-ceph
        mon_daemon: "true"
        rook-version: corvid-sim
        rook.io/operator-namespace: corvid-system
        rook_cluster: rook-ceph
      name: rook-ceph-mon-b
      namespace: rook-ceph
      uid: uid-52
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: rook-ceph-mon
          ceph_daemon_id: b
          mon: b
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
            app.kubernetes.io/instance: b
            app.kubernetes.io/managed-by: rook-ceph-operator
            app.kubernetes.io/name: ceph-mon
            app.kubernetes.io/part-of: rook-ceph
            ceph_daemon_id: b
            ceph_daemon_type: mon
            mon: b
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
            - --id=b
            - --fsid=5cdc89cb-af53-4b9b-b7f6-a0378e40fab8
            - --address=198.51.100.2:6789
            - --pod-ips=$(POD_IPS)
            - --
            - --fsid=5cdc89cb-af53-4b9b-b7f6-a0378e40fab8
            - --id=b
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
            - --public-addr=198.51.100.2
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
                  key: b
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
                - mon.b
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
                - mon.b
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
            - mountPath: /var/lib/ceph/mon/ceph-b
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
            kubernetes.io/hostname: n2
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
              path: /var/lib/rook/mon-b/data
              type: DirectoryOrCreate
            name: ceph-daemon-data
    status: {}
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
  pods/rook-ceph/rook-ceph-detect-version:
    apiVersion: v1
    kind: Pod
    metadata:
      annotations:
        corvid/inputs: 33c98eae5feceba5010abdfc00a91805
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 2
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
      uid: uid-15
    spec:
      affinity: {}
      automountServiceAccountToken: false
      containers:
      - args:
        - inspect-image
        command:
        - /corvid/corvid
        - agent
        image: ceph.invalid/ceph:v20.2.4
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
      nodeName: n1
      restartPolicy: Never
      serviceAccountName: rook-ceph-default
      volumes:
      - emptyDir: {}
        name: corvid-agent
    status:
      conditions:
      - lastProbeTime: null
        lastTransitionTime: null
        status: "True"
        type: PodScheduled
      containerStatuses:
      - image: ceph.invalid/ceph:v20.2.4
        imageID: ""
        lastState: {}
        name: inspect
        ready: false
        restartCount: 0
        state:
          terminated:
            exitCode: 0
            finishedAt: "2000-01-01T00:00:01Z"
            message: '{"format":1,"version":"ceph version 20.2.4 (0000000000000000000000000000000000000000)
              tentacle (stable)","uid":167,"gid":167,"hasExporter":true}'
            reason: Completed
            startedAt: null
      hostIP: 192.0.2.101
      initContainerStatuses:
      - image: corvid:sim
        imageID: ""
        lastState: {}
        name: install-agent
        ready: false
        restartCount: 0
        state:
          terminated:
            exitCode: 0
            finishedAt: null
            reason: Completed
            startedAt: null
      phase: Succeeded
      podIP: 203.0.113.16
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
      keyring: W2NsaWVudC5hZG1pbl0KCWtleSA9IEFnQ0JRMjA0Z05Id0NDQUF6QWxpbTkyTzFLREZTT291SkhzemlJeU1OZWVWdjhjb1ZpelVVS0k3Q3B3PQoJY2FwcyBtZHMgPSAiYWxsb3cgKiIKCWNhcHMgbWdyID0gImFsbG93ICoiCgljYXBzIG1vbiA9ICJhbGxvdyAqIgoJY2FwcyBvc2QgPSAiYWxsb3cgKiIK
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-admin-keyring
      namespace: rook-ceph
      uid: uid-45
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-config:
    apiVersion: v1
    data:
      mon_host: W3YyOjE5OC41MS4xMDAuMTozMzAwLHYxOjE5OC41MS4xMDAuMTo2Nzg5XSxbdjI6MTk4LjUxLjEwMC4yOjMzMDAsdjE6MTk4LjUxLjEwMC4yOjY3ODldLFt2MjoxOTguNTEuMTAwLjM6MzMwMCx2MToxOTguNTEuMTAwLjM6Njc4OV0=
      mon_initial_members: YSxiLGM=
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-config
      namespace: rook-ceph
      uid: uid-46
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mon:
    apiVersion: v1
    data:
      ceph-secret: QWdDQlEyMDRnTkh3Q0NBQXpBbGltOTJPMUtERlNPb3VKSHN6aUl5TU5lZVZ2OGNvVml6VVVLSTdDcHc9
      ceph-username: Y2xpZW50LmFkbWlu
      fsid: NWNkYzg5Y2ItYWY1My00YjliLWI3ZjYtYTAzNzhlNDBmYWI4
      mon-secret: QWdDQlEyMDRnTkh3Q0NBQXFQUHkvbkEzQnl4K3hlRk43ZVJYc281MTl6UW9CZTE5b2NVcmRwZC8wTjg9
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      finalizers:
      - ceph.rook.io/disaster-protection
      generation: 1
      name: rook-ceph-mon
      namespace: rook-ceph
      uid: uid-41
    type: kubernetes.io/rook
  secrets/rook-ceph/rook-ceph-mons-keyring:
    apiVersion: v1
    data:
      keyring: W21vbi5dCglrZXkgPSBBZ0NCUTIwNGdOSHdDQ0FBcVBQeS9uQTNCeXgreGVGTjdlUlhzbzUxOXpRb0JlMTlvY1VyZHBkLzBOOD0KCWNhcHMgbW9uID0gImFsbG93ICoiCltjbGllbnQuYWRtaW5dCglrZXkgPSBBZ0NCUTIwNGdOSHdDQ0FBekFsaW05Mk8xS0RGU09vdUpIc3ppSXlNTmVlVnY4Y29WaXpVVUtJN0Nwdz0KCWNhcHMgbWRzID0gImFsbG93ICoiCgljYXBzIG1nciA9ICJhbGxvdyAqIgoJY2FwcyBtb24gPSAiYWxsb3cgKiIKCWNhcHMgb3NkID0gImFsbG93ICoiCg==
    kind: Secret
    metadata:
      creationTimestamp: "2000-01-01T00:00:01Z"
      generation: 1
      name: rook-ceph-mons-keyring
      namespace: rook-ceph
      uid: uid-44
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
      uid: uid-19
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
  services/rook-ceph/rook-ceph-mon-b:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        corvid/own-labels: app,ceph_daemon_id,mon,mon_cluster,rook_cluster
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        app: rook-ceph-mon
        ceph_daemon_id: b
        mon: b
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
      name: rook-ceph-mon-b
      namespace: rook-ceph
      uid: uid-21
    spec:
      clusterIP: 198.51.100.2
      clusterIPs:
      - 198.51.100.2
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
        ceph_daemon_id: b
        mon: b
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
    status:
      loadBalancer: {}
  services/rook-ceph/rook-ceph-mon-c:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        corvid/own-labels: app,ceph_daemon_id,mon,mon_cluster,rook_cluster
      creationTimestamp: "2000-01-01T00:00:00Z"
      generation: 1
      labels:
        app: rook-ceph-mon
        ceph_daemon_id: c
        mon: c
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
      name: rook-ceph-mon-c
      namespace: rook-ceph
      uid: uid-23
    spec:
      clusterIP: 198.51.100.3
      clusterIPs:
      - 198.51.100.3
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
        ceph_daemon_id: c
        mon: c
        mon_cluster: rook-ceph
        rook_cluster: rook-ceph
    status:
      loadBalancer: {}
revision: 60
time: "2000-01-01T00:00:02Z"
