package sim

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"
)

// operatorRules are those of the ClusterRole that corvid ships.
var operatorRules = sync.OnceValues(func() (rules []rbacv1.PolicyRule, err error) {
	var files []string
	dir, err := os.Getwd()
	for ; err == nil && len(files) == 0; dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return nil, errors.New("the test runs outside the repository, and cannot read the operator's rights")
		}
		files, err = filepath.Glob(filepath.Join(dir, "manifests/src/rbac/corvid-operator/*.yaml"))
	}
	for _, file := range files {
		var more []rbacv1.PolicyRule
		text, readErr := os.ReadFile(file)
		err = errors.Join(err, readErr, yaml.Unmarshal(text, &more))
		rules = append(rules, more...)
	}
	return rules, err
})

// CheckRights returns an error for a call that a real API server would forbid the operator.
func CheckRights(group string, call Call) error {
	rules, err := operatorRules()
	if err != nil || slices.ContainsFunc(rules, func(r rbacv1.PolicyRule) bool {
		return slices.Contains(r.Verbs, call.Verb) && slices.Contains(r.Resources, call.Resource) && slices.Contains(r.APIGroups, group) &&
			(len(r.ResourceNames) == 0 || call.Name == "" || slices.Contains(r.ResourceNames, call.Name))
	}) {
		return err
	}
	return fmt.Errorf("no rule in manifests/src/rbac/corvid-operator lets the operator %s (API group %q)", call, group)
}

// authorize fails the test, once, if the operator lacks a right.
func (o *Operator) authorize(group string, call Call) {
	if err := CheckRights(group, call); err != nil {
		o.forbidden.Do(func() { o.world.T.Error(err) })
	}
}
