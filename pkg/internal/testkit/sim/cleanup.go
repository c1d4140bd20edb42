package sim

import (
	"slices"
	"strings"
	"sync"

	"github.com/corvid-operator/corvid/pkg/internal/agent/cleanup"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cleanupjob"
)

func init() { behaviours["rook-ceph-cleanup"] = runCleanup }

// Erasure is one run of the cleanup agent.
type Erasure struct {
	Node  string
	Order cleanupjob.Order
}

type erasures struct {
	mu   sync.Mutex
	runs []Erasure
}

// Erasures returns the runs of the cleanup agent so far.
func (w *World) Erasures() []Erasure {
	e := State[erasures](w)
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Clone(e.runs)
}

func runCleanup(p *Process) error {
	var order cleanupjob.Order
	err := cleanup.Flags(&order).Parse(p.Pod.Spec.Containers[0].Args[1:])
	if err != nil {
		return err
	}
	e := State[erasures](p.World)
	e.mu.Lock()
	e.runs = append(e.runs, Erasure{p.Node.Name, order})
	e.mu.Unlock()
	// Directories are not files here, so the real agent is given the disks alone.
	order.DataDir = ""
	if len(order.Devices) > 0 {
		if order.Devices, err = p.claimedDevices(); err != nil {
			return err
		}
	}
	result, err := cleanup.Run(p.Ctx, order, p.World.Stack(p.Node.Name).Stack())
	if err != nil {
		return err
	}
	p.removeMonStores(order.FSID)
	return Report(p, cleanupjob.Name, result)
}

func (p *Process) removeMonStores(fsid string) {
	stores := p.World.MonStores()
	for _, place := range stores.Places() {
		if seed, _ := stores.Get(place); seed.FSID == fsid && strings.HasPrefix(place, p.Node.Name+":") {
			stores.Remove(place)
		}
	}
}

// claimedDevices returns the files behind a pod's claims, which lie on the shelf of their OSD's data claim.
func (p *Process) claimedDevices() (paths []string, err error) {
	for _, volume := range p.Pod.Spec.Volumes {
		if volume.PersistentVolumeClaim == nil {
			continue
		}
		claim, err := p.World.store.get(claims, p.Pod.Namespace, volume.PersistentVolumeClaim.ClaimName)
		if err != nil {
			return nil, err
		}
		shelf := p.World.Disks(string(claim.GetUID()))
		disks, err := shelf.List()
		if err != nil {
			return nil, err
		}
		for _, d := range disks {
			paths = append(paths, shelf.Path(d.Name))
		}
	}
	return paths, nil
}
