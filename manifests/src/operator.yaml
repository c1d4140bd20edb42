---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: corvid-operator
  namespace: corvid-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: corvid-operator
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: corvid-operator}
subjects:
  - {kind: ServiceAccount, name: corvid-operator, namespace: corvid-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: corvid-leader-election
  namespace: corvid-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: corvid-leader-election}
subjects:
  - {kind: ServiceAccount, name: corvid-operator, namespace: corvid-system}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: corvid-discover
  namespace: corvid-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: corvid-discover
  namespace: corvid-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: corvid-discover}
subjects:
  - {kind: ServiceAccount, name: corvid-discover, namespace: corvid-system}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: corvid-operator
  namespace: corvid-system
  labels:
    app.kubernetes.io/name: corvid-operator
spec:
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: corvid-operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: corvid-operator
    spec:
      serviceAccountName: corvid-operator
      # The user is the image's, unless the platform assigns one, as OpenShift does.
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      # The node that fails may hold both a mon and the operator that is to replace it.
      tolerations:
        - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 5}
      containers:
        - name: operator
          image: corvid:TAG
          imagePullPolicy: IfNotPresent
          env:
            # Ceph's pods copy the agent from this image.
            - name: CORVID_IMAGE
              value: corvid:TAG
            - name: POD_NAME
              valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}
            - name: POD_NAMESPACE
              valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}
          ports:
            - {name: metrics, containerPort: 8080}
            - {name: health, containerPort: 8081}
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 20
            timeoutSeconds: 5
            failureThreshold: 6
          # An operator that has once been ready stays so.
          startupProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 3600
          resources:
            requests: {cpu: 50m, memory: 128Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {}
