package osd

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// JobRole is the Role and the RoleBinding of all prepare Jobs. An account for each would cost three more objects
// per node, and lose what an admin has granted to the one that they know.
const JobRole = "corvid-osd-prepare"

// By these annotations of a record, the admission policy corvid-osd-prepare tells its own Job from the others.
const (
	annotationJobPod  = "corvid/job-pod"
	annotationJobNode = "corvid/job-node"
)

// grantJobs lets the Jobs' account use the targets' records, and nothing else. It writes when the set of targets has changed.
func (p *preparer) grantJobs(ctx context.Context) error {
	if p.granted {
		return nil
	}
	if len(p.targets) == 0 { // a rule without names would cover every ConfigMap
		return nil
	}
	rule := rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"configmaps"}, Verbs: []string{"get", "watch", "update"}}
	rule.ResourceNames = sliceutil.Map(p.targets, (*target).recordName)
	_, err := p.Kube.Roles.Apply(ctx, &rbacv1.Role{ObjectMeta: p.OwnedMeta(JobRole), Rules: []rbacv1.PolicyRule{rule}})
	if err == nil {
		_, err = p.Kube.RoleBindings.Apply(ctx, daemon.Binding(p.OwnedMeta(JobRole), "Role", daemon.OSDAccount))
	}
	p.granted = err == nil
	return err
}

// nameJob notes in a record whose pod may report there. Kubernetes adds five characters to the start of a Job's name.
func (t *target) nameJob(record *corev1.ConfigMap) {
	const maxPrefix = 58
	prefix := t.jobName() + "-"
	metav1.SetMetaDataAnnotation(&record.ObjectMeta, annotationJobPod, prefix[:min(len(prefix), maxPrefix)])
	if t.node != nil {
		metav1.SetMetaDataAnnotation(&record.ObjectMeta, annotationJobNode, t.node.Name)
	}
}
