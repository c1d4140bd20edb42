package manifest

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
)

// Check adds to each document what the operator's validation finds, in it alone and beside the others.
func Check(documents []*Document) {
	var objects []runtime.Object
	for _, d := range documents {
		if d.Object != nil {
			objects = append(objects, d.Object)
		}
	}
	firstCluster := map[string]string{}
	for _, d := range documents {
		switch object := d.Object.(type) {
		case nil:
		case *cephv1.CephCluster:
			d.add(validation.Cluster(object))
			if first, taken := firstCluster[d.Namespace]; !taken {
				firstCluster[d.Namespace] = d.Name
			} else if first != d.Name {
				d.refuse("metadata.namespace", "CephCluster "+first+" is in the same namespace", "give each cluster a namespace of its own")
			}
		default:
			d.add(validation.Storage(object, objects))
		}
	}
}

// add leaves out what only follows from a value that the schema has already refused.
func (d *Document) add(findings validation.Findings) {
	refused := d.Findings.Errors()
	for _, finding := range findings {
		if !slices.ContainsFunc(refused, func(earlier validation.Finding) bool { return within(finding.Path, earlier.Path) }) {
			d.Findings = append(d.Findings, finding)
		}
	}
}

func within(path, parent string) bool {
	rest, ok := strings.CutPrefix(path, parent)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}
