{{- /* "true" on OpenShift, unless openshift.enabled says otherwise. */}}
{{- define "corvid.openshift" }}
{{- $stated := .Values.openshift.enabled }}
{{- if ternary $stated (.Capabilities.APIVersions.Has "security.openshift.io/v1") (kindIs "bool" $stated) }}true{{ end }}
{{- end }}
