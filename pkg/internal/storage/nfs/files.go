package nfs

import (
	"context"
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/nfspod"
)

// mountedFiles is a volume of the spec.
type mountedFiles struct {
	field  string
	source *cephv1.VolumeSource
	// needed is a file that it must hold, if any.
	needed string
	// readOnce is set if a running server would not see a change.
	readOnce bool
}

func filesOf(security cephv1.NFSSecuritySpec) (all []mountedFiles) {
	if kerberos := security.Kerberos; kerberos != nil {
		all = append(all, mountedFiles{field: "kerberos.configFiles", source: kerberos.ConfigFiles.VolumeSource},
			mountedFiles{field: "kerberos.keytabFile", source: kerberos.KeytabFile.VolumeSource, needed: nfspod.KeytabFile})
	}
	if sidecar := security.Sidecar(); sidecar != nil {
		all = append(all, mountedFiles{"sssd.sidecar.sssdConfigFile", sidecar.SSSDConfigFile.VolumeSource, nfspod.SSSDConfigFile, true})
		for i, extra := range sidecar.AdditionalFiles {
			all = append(all, mountedFiles{field: "sssd.sidecar.additionalFiles[" + strconv.Itoa(i) + "]", source: &extra.VolumeSource})
		}
	}
	return slices.DeleteFunc(all, func(files mountedFiles) bool { return files.source == nil })
}

// readFiles checks the Secrets and ConfigMaps of the spec, which a pod would otherwise await in silence. It returns the
// hash of the files whose change needs a restart.
func (g group) readFiles(ctx context.Context) (hash string, report pass.Report, err error) {
	for _, files := range filesOf(g.obj.Spec.Security) {
		held, err := g.readVolume(ctx, files.source)
		_, has := held.files[files.needed]
		switch {
		case err != nil:
			return "", report, err
		case held.missing != "":
			return "", pass.Blocked(ReasonFileMissing, "spec.security.%s: there is no %s; create it, or correct the field",
				files.field, held.missing), nil
		case held.files != nil && files.needed != "" && !has:
			return "", pass.Blocked(ReasonFileMissing, "spec.security.%s: the volume has no file %s; give a key that name, "+
				"or map one to it with items", files.field, files.needed), nil
		case has && files.readOnce:
			hash += kube.Hash(held.files[files.needed])
		}
	}
	return hash, pass.Done(""), nil
}

// volume is what a pod would find in one.
type volume struct {
	// files is nil if only the node knows.
	files map[string][]byte
	// missing names an object or a key without which the pod does not start.
	missing string
}

func (g group) readVolume(ctx context.Context, source *cephv1.VolumeSource) (v volume, err error) {
	var parts []corev1.VolumeProjection
	switch secret, configMap := source.Secret, source.ConfigMap; {
	case secret != nil:
		parts = append(parts, corev1.VolumeProjection{Secret: &corev1.SecretProjection{
			LocalObjectReference: corev1.LocalObjectReference{Name: secret.SecretName}, Items: secret.Items, Optional: secret.Optional,
		}})
	case configMap != nil:
		parts = append(parts, corev1.VolumeProjection{ConfigMap: &corev1.ConfigMapProjection{
			LocalObjectReference: configMap.LocalObjectReference, Items: configMap.Items, Optional: configMap.Optional,
		}})
	case source.Projected != nil:
		parts = source.Projected.Sources
	default:
		return v, nil
	}
	v.files = map[string][]byte{}
	for _, part := range parts {
		if from := part.Secret; from != nil {
			secret, found, err := g.Kube.Secrets.Get(ctx, g.Namespace, from.Name)
			if err != nil {
				return v, err
			} else if !found {
				secret = &corev1.Secret{}
			}
			v.add("Secret "+from.Name, found, secret.Data, from.Items, from.Optional)
		}
		if from := part.ConfigMap; from != nil {
			configMap, found, err := g.Kube.ConfigMaps.Get(ctx, g.Namespace, from.Name)
			if err != nil {
				return v, err
			}
			data := map[string][]byte{}
			if found {
				maps.Copy(data, configMap.BinaryData)
				for key, text := range configMap.Data {
					data[key] = []byte(text)
				}
			}
			v.add("ConfigMap "+from.Name, found, data, from.Items, from.Optional)
		}
	}
	return v, nil
}

func (v *volume) add(object string, found bool, data map[string][]byte, items []corev1.KeyToPath, optional *bool) {
	required := optional == nil || !*optional
	switch {
	case !found && required:
		v.missing = object
		return
	case len(items) == 0:
		maps.Copy(v.files, data)
	}
	for _, item := range items {
		if content, has := data[item.Key]; has {
			v.files[item.Path] = content
		} else if required {
			v.missing = "key " + item.Key + " in " + object
		}
	}
}
