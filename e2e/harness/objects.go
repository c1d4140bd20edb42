package harness

import (
	"errors"
	"slices"
	"time"

	"github.com/google/go-cmp/cmp"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

var managed = slices.Concat(
	resources("", "v1", "pods", "services", "secrets", "configmaps", "serviceaccounts", "persistentvolumeclaims"),
	resources("apps", "v1", "deployments", "daemonsets"),
	resources("batch", "v1", "jobs"),
	resources("policy", "v1", "poddisruptionbudgets"),
	resources(rbacv1.GroupName, "v1", "rolebindings"))

// Objects lists, by "resource/name", what is in the cluster's namespace of each kind that the operator makes.
func (c *Cluster) Objects() map[string]unstructured.Unstructured {
	c.lab.T.Helper()
	objects := map[string]unstructured.Unstructured{}
	for _, kind := range managed {
		c.lab.Must(c.lab.each(c.lab.Ctx, kind, c.Namespace, func(object unstructured.Unstructured) error {
			objects[kind.Resource+"/"+object.GetName()] = object
			return nil
		}))
	}
	return objects
}

// Versions gives the resourceVersion of each of Objects.
func (c *Cluster) Versions() map[string]string {
	c.lab.T.Helper()
	versions := map[string]string{}
	for name, object := range c.Objects() {
		versions[name] = object.GetResourceVersion()
	}
	return versions
}

// WaitUntilSettled waits until no object has changed for five seconds, and returns their versions.
func (c *Cluster) WaitUntilSettled() (versions map[string]string) {
	c.lab.T.Helper()
	var since time.Time
	var change string
	c.lab.Eventually("nothing changes", 2*time.Minute, func() error {
		now := c.Versions()
		if diff := cmp.Diff(versions, now); diff != "" {
			versions, since, change = now, time.Now(), diff
		}
		if time.Since(since) < 5*time.Second {
			return errors.New(change)
		}
		return nil
	})
	return versions
}
