package sim

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

const (
	// AnnotationInterfaces on a Node lists, with commas, addresses that Kubernetes does not know of.
	AnnotationInterfaces = "sim/interfaces"
	// serviceCheck is how soon a mon notices that its Service has gone or is back.
	serviceCheck = 5 * time.Second
)

func init() {
	behaviours[daemon.Mon.App()] = runMon
	behaviours[mon.CanaryApp] = runCanary
	behaviours[mon.StoreApp] = isolateMon
}

// MonStores are the mons' stores, by place: "n1:/var/lib/rook/mon-a/data", or a claim's UID and ":/data".
type MonStores struct {
	mu     sync.Mutex
	stores map[string]monpod.Seed
}

// MonStores returns the stores on all hosts and volumes.
func (w *World) MonStores() *MonStores { return State[MonStores](w) }

// Put makes a store from a seed.
func (s *MonStores) Put(place string, seed monpod.Seed) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stores == nil {
		s.stores = map[string]monpod.Seed{}
	}
	s.stores[place] = seed
}

// Get returns what a store was made from.
func (s *MonStores) Get(place string) (monpod.Seed, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	seed, found := s.stores[place]
	return seed, found
}

// Remove destroys a store.
func (s *MonStores) Remove(place string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.stores, place)
}

// Places lists where there are stores.
func (s *MonStores) Places() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.stores))
}

// placeOf returns what a container has mounted at a path.
func (p *Process) placeOf(container corev1.Container, mountPath string) (string, error) {
	for _, mount := range container.VolumeMounts {
		i := slices.IndexFunc(p.Pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name })
		if mount.MountPath != mountPath || i < 0 {
			continue
		}
		volume := p.Pod.Spec.Volumes[i]
		if volume.HostPath != nil {
			return p.Node.Name + ":" + path.Join(volume.HostPath.Path, mount.SubPath), nil
		}
		claim, err := p.World.store.get(claims, p.Pod.Namespace, volume.PersistentVolumeClaim.ClaimName)
		if err != nil {
			return "", err
		}
		return string(claim.GetUID()) + ":" + path.Join("/", mount.SubPath), nil
	}
	return "", fmt.Errorf("nothing is mounted at %s", mountPath)
}

func runCanary(p *Process) error {
	root, err := p.placeOf(p.Pod.Spec.InitContainers[0], monpod.SurveyDir)
	if err != nil {
		return err
	}
	survey := monpod.Survey{Format: 1}
	for _, place := range p.World.MonStores().Places() {
		if store, within := strings.CutPrefix(place, strings.TrimSuffix(root, "/")+"/"); within {
			survey.Stores = append(survey.Stores, store)
		}
	}
	if interfaces := p.Node.Annotations[AnnotationInterfaces]; interfaces != "" && p.Pod.Spec.HostNetwork {
		survey.Addresses = strings.Split(interfaces, ",")
	}
	if err := Report(p, mon.SurveyContainer, survey); err != nil {
		return err
	}
	<-p.Ctx.Done()
	return nil
}

// isolateMon cuts the monmap down to one stopped mon.
func isolateMon(p *Process) (err error) {
	id := p.Flag("id")
	if _, err := p.monStore(id); err != nil {
		return err
	}
	p.Ceph().With(func(s *cephtest.State) {
		if s.Daemons["mon."+id] != nil {
			err = errors.New("the store is locked by a running mon")
			return
		}
		s.MonMap.Members = slices.DeleteFunc(s.MonMap.Members, func(m cephtest.Member) bool { return m.Name != id })
	})
	return err
}

func runMon(p *Process) error {
	start, err := p.monStart()
	if err != nil {
		return err
	}
	defer p.Ceph().Stop("mon", start.Name)
	for running := false; ; {
		switch reachable := p.reachableAt(start.Address); {
		case reachable && !running:
			if err := p.Ceph().StartMon(start); err != nil {
				return err
			}
			running = true
		case !reachable && running:
			p.Ceph().Stop("mon", start.Name)
			running = false
		}
		if !sleep(p.Ctx.Done(), serviceCheck) {
			return nil
		}
	}
}

func (p *Process) monStart() (start cephtest.MonStart, err error) {
	start = cephtest.MonStart{
		Member: cephtest.Member{Name: p.Flag("id"), Address: p.Flag("address")}, Version: p.Version, FSID: p.Flag("fsid"),
	}
	if level, bucket, located := strings.Cut(p.Flag("set-crush-location"), "="); located {
		start.Location = map[string]string{level: bucket}
	}
	if start.Keyring, err = p.Keyring(); err != nil {
		return start, err
	}
	seed, err := p.monStore(start.Name)
	if err != nil {
		return start, err
	}
	if seed.FSID != start.FSID {
		return start, fmt.Errorf("the store is of cluster %s", seed.FSID)
	}
	for _, id := range slices.Sorted(maps.Keys(seed.Mons)) {
		start.Initial = append(start.Initial, cephtest.Member{Name: id, Address: seed.Mons[id]})
	}
	start.Ciphers = ceph.Ciphers{Allowed: seed.AllowedCiphers, Preferred: seed.Cipher, Service: seed.Cipher}
	return start, nil
}

// monStore opens the mon's store, or makes one if the mon has a seed.
func (p *Process) monStore(id string) (seed monpod.Seed, err error) {
	place, err := p.placeOf(p.Pod.Spec.Containers[0], monpod.DataDir(id))
	if err != nil {
		return seed, err
	}
	if seed, found := p.World.MonStores().Get(place); found {
		return seed, nil
	}
	seeds, err := p.World.store.get(configMaps, p.Pod.Namespace, monpod.SeedsName)
	if err != nil || seeds.(*corev1.ConfigMap).Data[id] == "" {
		return seed, monpod.ErrNoStore
	}
	if err := json.Unmarshal([]byte(seeds.(*corev1.ConfigMap).Data[id]), &seed); err != nil {
		return seed, err
	}
	p.World.MonStores().Put(place, seed)
	p.Ceph().WipeMon(id) // an empty store does not remember that an earlier mon of its name was removed
	return seed, nil
}

func (p *Process) reachableAt(address string) bool {
	if p.Pod.Spec.HostNetwork {
		return true
	}
	service, err := p.World.store.get(services, p.Pod.Namespace, mon.ObjectName(p.Flag("id")))
	return err == nil && service.(*corev1.Service).Spec.ClusterIP == netip.MustParseAddrPort(address).Addr().String()
}
