image:
  repository: ""
  # The default is the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent

# Ceph's pods copy the agent from the operator's image, so each Secret must also exist in every cluster's namespace.
imagePullSecrets: []

# One operator leads and the others stand by.
replicas: 1

# The namespaces to watch. Empty means all.
watchNamespaces: []

# The ConfigMap rook-ceph-operator-config. Leave this empty to manage it yourself.
# It also shapes the CSI driver, as in {ROOK_CSI_KUBELET_DIR_PATH: /var/lib/k0s/kubelet}.
settings: {}

resources:
  requests: {cpu: 50m, memory: 128Mi}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""

monitoring:
  # A PodMonitor and a PrometheusRule. They need the Prometheus Operator's CRDs.
  enabled: false
  # For both, so that your Prometheus selects them.
  labels: {}
  dashboard:
    # A ConfigMap with a Grafana dashboard, labelled for the sidecar of Grafana's chart.
    enabled: false
    labels: {grafana_dashboard: "1"}
