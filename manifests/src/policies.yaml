---
# All prepare Jobs of a cluster share an account, whose Role names their ConfigMaps. This keeps each to its own report.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: corvid-osd-prepare
spec:
  matchConstraints:
    objectSelector:
      matchLabels: {app: corvid-osd-disks}
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [UPDATE]}
  matchConditions:
    - name: by-a-prepare-job
      expression: request.userInfo.username == 'system:serviceaccount:' + request.namespace + ':rook-ceph-osd'
  variables:
    - name: pod
      expression: request.userInfo.?extra[?'authentication.kubernetes.io/pod-name'][0].orValue('')
    - name: node
      expression: request.userInfo.?extra[?'authentication.kubernetes.io/node-name'][0].orValue('')
    - name: prefix
      expression: oldObject.metadata.?annotations[?'corvid/job-pod'].orValue('')
  validations:
    # A ConfigMap without the annotations is that of a Job which an earlier corvid started.
    - expression: >-
        oldObject.data[?'attempt'].orValue('') != '' &&
        (variables.prefix == '' || variables.pod.startsWith(variables.prefix) && size(variables.pod) == size(variables.prefix) + 5) &&
        oldObject.metadata.?annotations[?'corvid/job-node'].orValue(variables.node) == variables.node
      message: a prepare Job may write only to its own ConfigMap
      reason: Forbidden
    - expression: >-
        object.data.all(key, key == 'report' || key in oldObject.data) &&
        oldObject.data.all(key, key == 'report' || key in object.data && object.data[key] == oldObject.data[key]) &&
        !has(object.immutable) &&
        ['labels', 'annotations', 'finalizers', 'ownerReferences'].all(field,
          object.metadata[?field].orValue(null) == oldObject.metadata[?field].orValue(null))
      message: a prepare Job may change only its report
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: corvid-osd-prepare
spec:
  policyName: corvid-osd-prepare
  validationActions: [Deny]
---
# RBAC cannot tell one pod of a DaemonSet from another, nor limit a create to a name.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: corvid-discover
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: by-discovery
      expression: request.userInfo.username == 'system:serviceaccount:' + request.namespace + ':corvid-discover'
  variables:
    - name: node
      expression: request.userInfo.?extra[?'authentication.kubernetes.io/node-name'][0].orValue('')
  validations:
    # The hash of a node's name stands in for a name that is too long.
    - expression: >-
        variables.node != '' &&
        (size(variables.node) > 50 ? object.metadata.name.matches('^local-device-[0-9a-f]{32}$') : object.metadata.name == 'local-device-' + variables.node) &&
        object.metadata.?annotations[?'corvid/node'].orValue('') == variables.node &&
        (oldObject == null || oldObject.metadata.?annotations[?'corvid/node'].orValue(variables.node) == variables.node)
      message: a discovery pod may write only the device list of its own node
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: corvid-discover
spec:
  policyName: corvid-discover
  validationActions: [Deny]
