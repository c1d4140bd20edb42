{{- /* It outlives the release, because a Ceph pod could not start again without it. */}}
{{- if include "corvid.openshift" . }}
{{- $constraints := .Files.Get "files/openshift.yaml" | fromYaml }}
{{- $groups := list }}
{{- range .Values.openshift.namespaces }}{{ $groups = append $groups (printf "system:serviceaccounts:%s" .) }}{{ end }}
{{- $users := list (printf "system:serviceaccount:%s:corvid-discover" .Release.Namespace) }}
{{- if .Values.hostNetwork }}{{ $users = append $users (printf "system:serviceaccount:%s:corvid-operator" .Release.Namespace) }}{{ end }}
{{- $_ := set $constraints "groups" $groups }}
{{- $_ = set $constraints "users" $users }}
{{- $_ = set $constraints.metadata "annotations" (dict "helm.sh/resource-policy" "keep") }}
{{ toYaml $constraints }}
{{- end }}
