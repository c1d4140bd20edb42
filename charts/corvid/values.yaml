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

# The operator talks to the OSDs. Where its pod has no route to them, put it on the host's network,
# or attach it to Ceph's public network, as in {k8s.v1.cni.cncf.io/networks: rook-ceph/public}.
hostNetwork: false
podAnnotations: {}
# On the host's network, these must be free on the node.
ports: {metrics: 8080, health: 8081}

openshift:
  # Adds a security context constraint, and makes Ceph's pods privileged. If unset, it is on where the Kubernetes is OpenShift.
  enabled: null
  # The namespaces of your CephClusters.
  namespaces: [rook-ceph]

networkPolicies:
  # Closes all ports of the operator but that of its metrics.
  enabled: false
  # The namespaces of your CephClusters, which must exist. Their daemons then take connections only on Ceph's ports and httpPorts.
  namespaces: []
  # The dashboard, without and with TLS, and the metrics of the mgrs and the exporters.
  httpPorts: [7000, 8443, 9283, 9926]
  # Who may connect, as a NetworkPolicy's "from". Empty means anybody. The cluster's namespace and the operator always reach Ceph.
  # The CSI driver mounts from the nodes' own addresses, so cephFrom needs an ipBlock for those.
  cephFrom: []
  httpFrom: []

monitoring:
  # A PodMonitor and a PrometheusRule. They need the Prometheus Operator's CRDs.
  enabled: false
  # For both, so that your Prometheus selects them.
  labels: {}
  dashboard:
    # A ConfigMap with a Grafana dashboard, labelled for the sidecar of Grafana's chart.
    enabled: false
    labels: {grafana_dashboard: "1"}
