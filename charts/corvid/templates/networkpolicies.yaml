{{- /* These limit only what comes in. Ceph and the operator must reach whatever a spec names: peers, key stores and topics. */}}
{{- $policies := .Values.networkPolicies }}
{{- if $policies.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: corvid-operator
  namespace: {{ quote .Release.Namespace }}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: corvid-operator}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: metrics}]
      {{- with $policies.httpFrom }}
      from: {{ toJson . }}
      {{- end }}
{{- range $policies.namespaces }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: corvid-ceph
  namespace: {{ quote . }}
spec:
  podSelector:
    matchExpressions:
      - {key: app, operator: In, values: [rook-ceph-mon, rook-ceph-mgr, rook-ceph-osd, rook-ceph-mds]}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 3300}, {port: 6789}, {port: 6800, endPort: 7568}]
      {{- with $policies.cephFrom }}
      from:
        - podSelector: {}
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: {{ quote $.Release.Namespace }}}
          podSelector:
            matchLabels: {app.kubernetes.io/name: corvid-operator}
        {{- toYaml . | nindent 8 }}
      {{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: corvid-http
  namespace: {{ quote . }}
spec:
  podSelector:
    matchExpressions:
      - {key: app, operator: In, values: [rook-ceph-mgr, rook-ceph-exporter]}
  policyTypes: [Ingress]
  {{- with $policies.httpPorts }}
  ingress:
    - ports:
        {{- range . }}
        - port: {{ int . }}
        {{- end }}
      {{- with $policies.httpFrom }}
      from: {{ toJson . }}
      {{- end }}
  {{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: corvid-closed
  namespace: {{ quote . }}
spec:
  podSelector:
    matchExpressions:
      - key: app
        operator: In
        values:
          - rook-ceph-crashcollector
          - rook-ceph-rbd-mirror
          - rook-ceph-fs-mirror
          - rook-ceph-osd-prepare
          - rook-ceph-cleanup
          - corvid-rgw-zone
          - corvid-tools
  policyTypes: [Ingress]
{{- end }}
{{- end }}
