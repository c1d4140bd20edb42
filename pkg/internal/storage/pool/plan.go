package pool

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Forecast is what a spec would mean for one pool, on the OSDs that there are. Its JSON is a promise.
type Forecast struct {
	Name string `json:"name"`
	New  bool   `json:"new"`
	// Refusal is why the operator would leave all of the resource's pools as they are.
	Refusal string `json:"refusal,omitempty"`
	// Shortfall says what the pool would lack for all its copies, and Serves whether clients could use it all the same.
	Shortfall string `json:"shortfall,omitempty"`
	Serves    bool   `json:"serves"`
	// Stored and Usable are in the bytes that clients see. Usable includes Stored, and is shared with the pools on the same OSDs.
	Stored uint64 `json:"storedBytes"`
	Usable uint64 `json:"usableBytes"`
	// Overfills is set if the data that it has would no longer fit.
	Overfills bool `json:"overfills,omitempty"`
	// Moves is the most that Ceph would copy between OSDs.
	Moves   uint64        `json:"movedBytes"`
	Changes []pass.Change `json:"changes,omitempty"`
	// Kept says which of the spec's placement would not be applied.
	Kept string `json:"kept,omitempty"`
}

// WantOf returns the pool that a CephBlockPool asks for.
func WantOf(pool *cephv1.CephBlockPool) Want {
	return Want{Name: pool.PoolName(), Path: "spec", Spec: pool.Spec.PoolSpec, Application: application(pool)}
}

// Planner makes forecasts from one reading of Ceph. It writes nothing.
type Planner struct {
	c *pass.Cluster
	state
	tree   ceph.CrushTree
	stored map[string]ceph.Usage
	osds   map[int]ceph.OSDUsage
}

// NewPlanner needs a mgr.
func NewPlanner(ctx context.Context, c *pass.Cluster) (p *Planner, err error) {
	p = &Planner{c: c}
	if p.state, err = observe(ctx, c); err != nil {
		return nil, err
	}
	if p.tree, err = c.Ceph.CrushTree(ctx); err != nil {
		return nil, err
	}
	if p.stored, err = c.Ceph.PoolUsages(ctx); err != nil {
		return nil, err
	}
	p.osds, err = c.Ceph.OSDUsages(ctx)
	return p, err
}

// Plan forecasts the pools that a resource would ask for. before are those that it asks for now.
func (p *Planner) Plan(ctx context.Context, obj metav1.Object, before, wants []Want) (forecasts []Forecast, err error) {
	for _, want := range wants {
		have, exists := p.pools[want.Name]
		if exists && want.Shared {
			continue
		}
		f := Forecast{Name: want.Name, New: !exists, Stored: p.stored[want.Name].Bytes}
		if f.Refusal, err = p.refusal(ctx, obj, want); err != nil {
			return nil, err
		}
		if f.Refusal == "" {
			steps := p.stepsAfter(&f, want)
			if exists {
				earlier, _ := sliceutil.Find(before, func(w Want) bool { return w.Name == want.Name })
				if err := p.addChanges(ctx, &f, earlier, want); err != nil {
					return nil, err
				}
				f.Moves = max(f.Moves, p.moves(have, want, steps))
			}
			p.addRoom(&f, want, steps)
		}
		forecasts = append(forecasts, f)
	}
	return forecasts, nil
}

func (p *Planner) refusal(ctx context.Context, obj metav1.Object, want Want) (string, error) {
	owner, err := SoleOwner(ctx, p.c, obj, want)
	if err != nil {
		return "", err
	}
	admitted, err := admit(ctx, p.c, p.state, want)
	if report := pass.Worst(owner, admitted); report.State == pass.StateBlocked {
		return report.Message, err
	}
	if len(p.shrinks([]Want{want})) > 0 && p.stored[want.Name].Objects > 0 && !want.Spec.Replicated.NoSafeReplicaSize {
		return "pool " + want.Name + " holds data, and drops to one copy only if " + want.Path +
			".replicated.requireSafeReplicaSize is false", err
	}
	return "", err
}

// stepsAfter returns the rule that the pool would have, and notes a move or the lack of one.
func (p *Planner) stepsAfter(f *Forecast, want Want) []ceph.CrushStep {
	have, exists := p.pools[want.Name]
	if name := namedRule(p.c, want.Spec); name != "" {
		rule, found := sliceutil.Find(p.rules, func(rule ceph.CrushRule) bool { return rule.Name == name })
		if !found {
			f.Refusal = "Ceph has no CRUSH rule " + name
		}
		return p.tree.Steps(rule.ID)
	}
	if !exists {
		return Steps(p.c.Spec, want.Spec)
	}
	old, _ := sliceutil.Find(p.rules, func(rule ceph.CrushRule) bool { return rule.ID == have.CrushRule })
	switch wanted, current := wantedShape(p.c.Spec, want.Spec), shapeOf(old); {
	case wanted == current:
	case want.Spec.EnableCrushUpdates:
		f.Changes = append(f.Changes, pass.Change{Action: "move", Object: want.Name, Detail: "to " + wanted.String()})
		return Steps(p.c.Spec, want.Spec)
	case contradicts(want.Spec, wanted, current) || slices.Contains(ruleNames(want.Name, current), old.Name):
		f.Kept = "it stays on " + current.String() + ", unless " + want.Path + ".enableCrushUpdates is set"
	}
	return p.tree.Steps(have.CrushRule)
}

func (p *Planner) addChanges(ctx context.Context, f *Forecast, earlier, want Want) error {
	have, err := p.c.Ceph.PoolProperties(ctx, want.Name)
	if err != nil {
		return err
	}
	pool := p.pools[want.Name]
	have[quotaBytes], have[quotaObjects] = strconv.FormatUint(pool.MaxBytes, 10), strconv.FormatUint(pool.MaxObjects, 10)
	kept := slices.Collect(maps.Keys(want.properties()))
	dropped := slices.DeleteFunc(earlier.resettable(), func(name string) bool { return slices.Contains(kept, name) })
	want.SpecChanged = !reflect.DeepEqual(earlier.Spec, want.Spec)
	for _, ch := range want.changes(p.c.Spec, have, dropped) {
		f.Changes = append(f.Changes, pass.Change{
			Action: "set", Object: want.Name + "/" + ch.name, Detail: ch.value + ", from " + cmp.Or(have[ch.name], "unset"),
		})
		// The groups that there were stay, and the data of the others goes.
		from, _ := number(have[ch.name])
		if to, _ := number(ch.value); ch.name == "pg_num" && from > 0 && to > 0 {
			f.Moves = uint64(float64(p.stored[want.Name].RawBytes) * (1 - min(from, to)/max(from, to)))
		}
	}
	return nil
}

// moves counts every copy for another rule, since CRUSH then draws each anew.
func (p *Planner) moves(have ceph.PoolDetail, want Want, steps []ceph.CrushStep) uint64 {
	perCopy, copies := p.stored[want.Name].RawBytes/uint64(max(have.Size, 1)), Copies(want.Spec)
	if slices.Equal(steps, p.tree.Steps(have.CrushRule)) {
		copies = max(copies-have.Size, 0)
	}
	return perCopy * uint64(copies)
}

func (p *Planner) addRoom(f *Forecast, want Want, steps []ceph.CrushStep) {
	in, copies, dataChunks := p.c.View.OSDs.In(), Copies(want.Spec), max(want.Spec.ErasureCoded.DataChunks, 1)
	placement := p.tree.Place(steps, copies, in)
	minSize, _ := strconv.Atoi(cmp.Or(want.Spec.Parameters["min_size"], want.reset(p.c.Spec, "min_size")))
	if f.Serves = placement.Copies >= max(minSize, 1); placement.Short() {
		f.Shortfall = placement.String()
	}
	if !f.Serves {
		return
	}
	// What the pool takes now is its own to use again. It is taken to lie on its OSDs as their other data does.
	var own []int
	if !f.New {
		own = p.tree.OSDsFor(p.tree.Steps(p.pools[want.Name].CrushRule))
	}
	used := 0.0
	for _, id := range own {
		used += 1024 * float64(p.osds[id].UsedKiB)
	}
	ownShare := min(float64(p.stored[want.Name].RawBytes)/max(used, 1), 1)
	f.Usable = uint64(float64(dataChunks) * p.tree.Holds(steps, placement.Copies, func(id int) float64 {
		others := float64(p.osds[id].UsedKiB)
		if _, holdsIt := slices.BinarySearch(own, id); holdsIt {
			others *= 1 - ownShare
		}
		return 1024 * (float64(p.osds[id].SizeKiB)*p.c.View.OSDs.FullRatio - others)
	}))
	f.Overfills = f.Moves > 0 && f.Usable < f.Stored
	if quota, _ := number(want.properties()[quotaBytes]); quota > 0 {
		f.Usable = min(f.Usable, uint64(quota))
	}
}
