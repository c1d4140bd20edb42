{{- /* The CRDs, ClusterRoles and admission policies of install.yaml. They outlive the release, because running Ceph daemons need them. */}}
{{- $documents := splitList "\n---\n" (.Files.Get "files/clusterroles.yaml") }}
{{- range $path, $_ := .Files.Glob "files/crds/*.yaml" }}
{{- $documents = append $documents ($.Files.Get $path) }}
{{- end }}
{{- range $documents }}
{{- $object := fromYaml . }}
{{- if $object.Error }}{{ fail $object.Error }}{{ end }}
{{- if $object.kind }}
---
{{ toYaml (merge $object (dict "metadata" (dict "annotations" (dict "helm.sh/resource-policy" "keep")))) }}
{{- end }}
{{- end }}
