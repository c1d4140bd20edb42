package rookinstall

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const (
	helmPolicy, helmKeep = "helm.sh/resource-policy", "keep"
	releaseKey           = "release"
	// mostReleaseBytes is unpacked. Rook's chart takes a twentieth of it.
	mostReleaseBytes = 64 << 20
)

// release is the latest revision of a Helm release, as Helm stores it. `helm uninstall` deletes what its manifest lists,
// and looks for the annotation that keeps an object there, not on the object.
type release struct {
	secret *corev1.Secret
	// fields are kept as they are, but for the manifest.
	fields              map[string]json.RawMessage
	namespace, manifest string
}

// findRelease looks in all namespaces, since Flux stores a release beside its HelmRelease. It returns nil if there is none.
func findRelease(ctx context.Context, client *kube.Client, of owner) (*release, error) {
	selector := labels.Set{"owner": "helm", "name": of.name}.String()
	list, err := client.Metadata.Resource(secretKind.resource).List(ctx, metav1.ListOptions{LabelSelector: selector})
	if err != nil {
		return nil, fmt.Errorf("look for %s: %w", of, err)
	}
	latest := map[string]metav1.PartialObjectMetadata{}
	for _, item := range list.Items {
		if revision(item) > revision(latest[item.Namespace]) {
			latest[item.Namespace] = item
		}
	}
	var found *release
	for namespace, item := range latest {
		secret, exists, err := client.Secrets.Live(ctx, namespace, item.Name)
		if err != nil {
			return nil, err
		} else if !exists {
			continue
		}
		r, err := decodeRelease(secret)
		if err != nil {
			return nil, fmt.Errorf("the Secret %s/%s does not hold a Helm release: %w", namespace, item.Name, err)
		}
		if r.namespace == of.namespace && (found == nil || namespace == of.namespace) {
			found = r
		}
	}
	return found, nil
}

func revision(secret metav1.PartialObjectMetadata) int {
	n, _ := strconv.Atoi(secret.Labels["version"])
	return n
}

func decodeRelease(secret *corev1.Secret) (*release, error) {
	unpacked, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(secret.Data[releaseKey])))
	if err != nil {
		return nil, err
	}
	r := &release{secret: secret}
	if err := json.NewDecoder(io.LimitReader(unpacked, mostReleaseBytes)).Decode(&r.fields); err != nil {
		return nil, err
	}
	return r, errors.Join(json.Unmarshal(r.fields["namespace"], &r.namespace), json.Unmarshal(r.fields["manifest"], &r.manifest))
}

// chartName is empty if the release does not tell.
func (r *release) chartName() string {
	var chart struct {
		Metadata struct {
			Name string `json:"name"`
		} `json:"metadata"`
	}
	if json.Unmarshal(r.fields["chart"], &chart) != nil {
		return ""
	}
	return chart.Metadata.Name
}

var documentStart = regexp.MustCompile(`(?m)^---[ \t]*$`)

// keeping returns the manifest with the annotation on each of the objects. It also reports whether the release has a CephCluster.
func (r *release) keeping(objects sets.Set[objectName]) (manifest string, hasCluster bool, err error) {
	documents := documentStart.Split(r.manifest, -1)
	for i, document := range documents {
		node, err := kyaml.Parse(document)
		if errors.Is(err, io.EOF) {
			continue
		} else if err != nil {
			return "", false, fmt.Errorf("read the manifest in Secret %s/%s: %w", r.secret.Namespace, r.secret.Name, err)
		}
		if node.YNode().Kind != kyaml.MappingNode {
			continue
		}
		kind, name := node.GetKind(), node.GetName()
		hasCluster = hasCluster || kind == "CephCluster" && strings.HasPrefix(node.GetApiVersion(), cephv1.GroupName)
		needed := objects.HasAny(objectName{kind, "", name}, objectName{kind, cmp.Or(node.GetNamespace(), r.namespace), name})
		if !needed || node.GetAnnotations()[helmPolicy] == helmKeep {
			continue
		}
		if err := node.SetAnnotations(kube.Merged(node.GetAnnotations(), map[string]string{helmPolicy: helmKeep})); err != nil {
			return "", false, err
		}
		if document, err = node.String(); err != nil {
			return "", false, err
		}
		documents[i] = "\n" + document
	}
	return strings.Join(documents, "---"), hasCluster, nil
}

// save fails if Helm has written the revision since it was read.
func (r *release) save(ctx context.Context, client *kube.Client, manifest string) (err error) {
	if manifest == r.manifest {
		return nil
	}
	if r.fields["manifest"], err = json.Marshal(manifest); err != nil {
		return err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(packer).Encode(r.fields), packer.Close()); err != nil {
		return err
	}
	r.secret.Data[releaseKey] = base64.StdEncoding.AppendEncode(nil, packed.Bytes())
	if _, err := client.Core.CoreV1().Secrets(r.secret.Namespace).Update(ctx, r.secret, metav1.UpdateOptions{}); err != nil {
		return fmt.Errorf("update Helm's Secret %s/%s: %w", r.secret.Namespace, r.secret.Name, err)
	}
	return nil
}
