package preflight

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cli/manifest"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage/all"
	"github.com/corvid-operator/corvid/pkg/internal/storage/pool"
)

// The actions of a ResourcePlan.
const (
	actionCreate = "create"
	actionUpdate = "update"
	actionNone   = "none"
	actionRefuse = "refuse"
)

// ResourcePlan is what applying one object other than the CephCluster would do.
type ResourcePlan struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	// Action is create, update, none or refuse.
	Action string `json:"action"`
	// Refusal is empty if a finding says why.
	Refusal string `json:"refusal,omitempty"`
	// Fields are those of the spec that would change.
	Fields []pass.Change   `json:"fields,omitempty"`
	Pools  []pool.Forecast `json:"pools,omitempty"`

	// live is nil for a new object, and applied is the object as it would then be stored.
	live, applied kube.AnyObject
}

// planResource compares a document with the live object. From then on, the session lists the object as applied.
func planResource(ctx context.Context, s *session.Session, d *manifest.Document) (ResourcePlan, error) {
	r := ResourcePlan{Kind: d.Kind, Namespace: cmp.Or(d.Namespace, s.Namespace), Name: d.Name, Action: actionCreate}
	if d.Kind == "StorageClass" {
		r.Namespace = ""
	}
	if len(d.Findings.Errors()) > 0 {
		r.Action = actionRefuse
		return r, nil
	}
	if class, is := d.Object.(*storagev1.StorageClass); is {
		return r, r.planClass(ctx, s, class)
	}
	kind := kinds.Named(d.Kind)
	r.applied = d.Object.(kube.AnyObject)
	r.applied.SetNamespace(r.Namespace)
	r.applied.SetCreationTimestamp(metav1.Now())
	if d.Name == "" {
		return r, nil // Kubernetes will generate one
	}
	live, found, err := kind.In(s.Kube).Live(ctx, r.Namespace, d.Name)
	if err != nil {
		return r, err
	}
	if found {
		proposed := specOf(r.applied)
		r.live, r.applied = live, live.DeepCopyObject().(kube.AnyObject)
		specOf(r.applied).Set(proposed)
		r.Action = actionNone
		if r.Fields, err = differences("spec", specOf(live).Interface(), proposed.Interface()); len(r.Fields) > 0 {
			r.Action = actionUpdate
		}
	}
	kind.Suppose(s.Kube, r.applied)
	return r, err
}

func specOf(obj kube.AnyObject) reflect.Value { return reflect.ValueOf(obj).Elem().FieldByName("Spec") }

func (r *ResourcePlan) planClass(ctx context.Context, s *session.Session, class *storagev1.StorageClass) error {
	live, found, err := s.Kube.StorageClasses.Live(ctx, "", class.Name)
	if !found {
		return err
	}
	class.TypeMeta, class.ObjectMeta = live.TypeMeta, live.ObjectMeta
	class.ReclaimPolicy = cmp.Or(class.ReclaimPolicy, new(corev1.PersistentVolumeReclaimDelete))
	class.VolumeBindingMode = cmp.Or(class.VolumeBindingMode, new(storagev1.VolumeBindingImmediate))
	r.Fields, err = differences("", live, class)
	fixed := func(c *storagev1.StorageClass) storagev1.StorageClass {
		return storagev1.StorageClass{
			Provisioner: c.Provisioner, Parameters: c.Parameters, ReclaimPolicy: c.ReclaimPolicy, VolumeBindingMode: c.VolumeBindingMode,
		}
	}
	switch {
	case !equality.Semantic.DeepEqual(fixed(live), fixed(class)):
		r.Action, r.Refusal = actionRefuse, "Kubernetes lets nobody change a class's provisioner, parameters, reclaimPolicy or "+
			"volumeBindingMode; delete the class first, which leaves its volumes as they are"
	case len(r.Fields) > 0:
		r.Action = actionUpdate
	default:
		r.Action = actionNone
	}
	return err
}

// differences compares two values leaf by leaf, as their JSON has them.
func differences(path string, before, after any) (changes []pass.Change, err error) {
	old, next := map[string]string{}, map[string]string{}
	if err := cmp.Or(flatten(path, before, old), flatten(path, after, next)); err != nil {
		return nil, err
	}
	for _, field := range slices.Sorted(maps.Keys(kube.Merged(old, next))) {
		switch from, to := old[field], next[field]; {
		case from == to:
		case to == "":
			changes = append(changes, pass.Change{Action: "unset", Object: field, Detail: "from " + from})
		default:
			changes = append(changes, pass.Change{Action: "set", Object: field, Detail: to + ", from " + cmp.Or(from, "unset")})
		}
	}
	return changes, nil
}

func flatten(path string, value any, leaves map[string]string) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	var fields map[string]json.RawMessage
	var items []json.RawMessage
	switch {
	case json.Unmarshal(text, &fields) == nil:
		for key, field := range fields {
			err = cmp.Or(err, flatten(strings.TrimPrefix(path+"."+key, "."), field, leaves))
		}
	case json.Unmarshal(text, &items) == nil:
		for i, item := range items {
			err = cmp.Or(err, flatten(fmt.Sprintf("%s[%d]", path, i), item, leaves))
		}
	default:
		leaves[path] = string(text)
	}
	return err
}

// forecastPools fills in the pools of each resource that has some.
func (p *Plan) forecastPools(ctx context.Context, c *pass.Cluster) error {
	var planner *pool.Planner
	for i := range p.Resources {
		r := &p.Resources[i]
		wants := all.PoolsOf(r.applied)
		if len(wants) == 0 {
			continue
		}
		var err error
		if planner == nil {
			if planner, err = pool.NewPlanner(ctx, c); err != nil {
				return err
			}
		}
		if r.Pools, err = planner.Plan(ctx, r.applied, all.PoolsOf(r.live), wants); err != nil {
			return err
		}
		for _, forecast := range r.Pools {
			if forecast.Refusal != "" {
				r.Action, r.Refusal = actionRefuse, cmp.Or(r.Refusal, forecast.Refusal)
			}
		}
	}
	return nil
}
