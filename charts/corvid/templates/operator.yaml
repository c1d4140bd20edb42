{{- /* The operator's objects from install.yaml, with this release's namespace and values. */}}
{{- $repository := required "set image.repository to where you pushed the corvid image" .Values.image.repository }}
{{- $image := printf "%s:%s" $repository (.Values.image.tag | default .Chart.AppVersion) }}
{{- $text := .Files.Get "files/operator.yaml" | replace "corvid-system" (quote .Release.Namespace) }}
{{- range splitList "\n---\n" $text }}
{{- $object := fromYaml . }}
{{- if $object.Error }}{{ fail $object.Error }}{{ end }}
{{- if eq $object.kind "Deployment" }}
  {{- $pod := $object.spec.template.spec }}
  {{- $container := first $pod.containers }}
  {{- $_ := set $object.spec "replicas" $.Values.replicas }}
  {{- $_ = set $pod "tolerations" (concat $pod.tolerations $.Values.tolerations) }}
  {{- range $key, $value := pick $.Values "imagePullSecrets" "nodeSelector" "affinity" "priorityClassName" }}
    {{- if $value }}{{ $_ = set $pod $key $value }}{{ end }}
  {{- end }}
  {{- with $.Values.podAnnotations }}{{ $_ = set $object.spec.template.metadata "annotations" . }}{{ end }}
  {{- if $.Values.hostNetwork }}
    {{- $_ = set $pod "hostNetwork" true }}
    {{- $_ = set $pod "dnsPolicy" "ClusterFirstWithHostNet" }}
  {{- end }}
  {{- range $container.ports }}{{ $_ = set . "containerPort" (int (get $.Values.ports .name)) }}{{ end }}
  {{- $_ = set $container "args" (list (printf "--health-address=:%d" (int $.Values.ports.health))) }}
  {{- $env := dict "ROOK_OPERATOR_METRICS_BIND_ADDRESS" (printf ":%d" (int $.Values.ports.metrics)) }}
  {{- with $.Values.watchNamespaces }}{{ $_ = set $env "CORVID_WATCH_NAMESPACE" (join "," .) }}{{ end }}
  {{- if include "corvid.openshift" $ }}{{ $_ = set $env "ROOK_HOSTPATH_REQUIRES_PRIVILEGED" "true" }}{{ end }}
  {{- $_ = set $container "image" $image }}
  {{- $_ = set $container "imagePullPolicy" $.Values.image.pullPolicy }}
  {{- $_ = set $container "resources" $.Values.resources }}
  {{- range $container.env }}
    {{- if eq .name "CORVID_IMAGE" }}{{ $_ = set . "value" $image }}{{ end }}
  {{- end }}
  {{- range $name, $value := $env }}
    {{- $_ = set $container "env" (append $container.env (dict "name" $name "value" $value)) }}
  {{- end }}
{{- end }}
---
{{ toYaml $object }}
{{- end }}
