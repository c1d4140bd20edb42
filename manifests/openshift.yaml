# What corvid's pods need on OpenShift. The operator itself runs under restricted-v2. See docs/install.md.
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata:
  name: corvid
# Ceph's pods and the CSI driver's. Add a line for each further namespace that has a CephCluster.
groups:
  - system:serviceaccounts:rook-ceph
users:
  - system:serviceaccount:corvid-system:corvid-discover
# Pods that open disks or mount volumes are privileged. Under SELinux, so is every pod that writes to a host's directory.
allowPrivilegedContainer: true
allowPrivilegeEscalation: true
allowHostDirVolumePlugin: true
allowHostNetwork: true
allowHostPorts: true
allowHostPID: true
# For the OSD pods that Rook has made, until their first restart.
allowHostIPC: true
readOnlyRootFilesystem: false
allowedCapabilities: [CHOWN, DAC_OVERRIDE, FOWNER, KILL, NET_BIND_SERVICE, SETGID, SETPCAP, SETUID]
seccompProfiles: [runtime/default]
runAsUser: {type: RunAsAny}
seLinuxContext: {type: RunAsAny}
fsGroup: {type: RunAsAny}
supplementalGroups: {type: RunAsAny}
volumes: [configMap, downwardAPI, emptyDir, hostPath, persistentVolumeClaim, projected, secret]
