package fencing

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// lookTimeout bounds the questions about one node, whose own OSDs and MDSs may be the ones asked.
const lookTimeout = 10 * time.Second

// sighting is a client that has a volume open. Only those of CephFS give a hostname.
type sighting struct {
	address  ceph.ClientAddress
	hostname string
}

// look adds a node's clients to what is known of its boot, and reports whether each attached image has one.
func (r *round) look(ctx context.Context, name string) (complete bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	clients, complete, err := r.imageClients(ctx, name)
	b, settled := r.bootOf(name), !isInTrouble(r.nodes[name]) && !r.boots[name].isFenced()
	if complete && settled {
		b.Clients = nil
	}
	b.see(clients)
	// An MDS remembers a silent client for five minutes, so there is time to ask once the node is missed.
	if !settled {
		clients, mountsErr := r.filesystemClients(ctx, name)
		b.see(clients)
		err = errors.Join(err, mountsErr)
	}
	return complete && err == nil, err
}

func (r *round) imageClients(ctx context.Context, name string) (clients []ceph.ClientAddress, complete bool, err error) {
	volumes := slices.DeleteFunc(slices.Clone(r.attached[name]), func(v csivolume.Volume) bool { return v.Image.Name == "" })
	if len(volumes) == 0 {
		return nil, true, nil
	}
	watchers, err := r.Ceph.ImageWatchers(ctx, sliceutil.Map(volumes, func(v csivolume.Volume) ceph.ImageSpec { return v.Image }))
	complete = err == nil
	for _, v := range volumes {
		own := r.pick(name, v, mappings(v, watchers[v.Image]))
		clients, complete = append(clients, own...), complete && len(own) > 0
	}
	return clients, complete, err
}

// mappings leaves out the watchers that may be a provisioner, a mgr or rbd-mirror.
func mappings(v csivolume.Volume, watchers []ceph.Watcher) (seen []sighting) {
	attributes := v.Spec.CSI.VolumeAttributes
	throughNBD := attributes["mounter"] == "rbd-nbd" || attributes["tryOtherMounters"] == "true"
	for _, watcher := range watchers {
		if watcher.Kernel || throughNBD && len(watchers) == 1 {
			seen = append(seen, sighting{address: watcher.Address})
		}
	}
	return seen
}

// filesystemClients also looks at volumes that are not attached to the node: they may just have been, or need not be.
func (r *round) filesystemClients(ctx context.Context, name string) (clients []ceph.ClientAddress, err error) {
	byFilesystem := map[string]map[string][]sighting{}
	for _, v := range r.volumes {
		if v.Filesystem == "" {
			continue
		}
		if _, asked := byFilesystem[v.Filesystem]; !asked {
			byRoot, askErr := r.mountsOf(ctx, v.Filesystem)
			byFilesystem[v.Filesystem], err = byRoot, errors.Join(err, askErr)
		}
		clients = append(clients, r.pick(name, v, byFilesystem[v.Filesystem][path.Clean(v.Path)])...)
	}
	return clients, err
}

func (r *round) mountsOf(ctx context.Context, filesystem string) (map[string][]sighting, error) {
	fsMap, err := r.Ceph.FSMap(ctx)
	fs, exists := fsMap.Filesystem(filesystem)
	if err != nil || !exists {
		return nil, err
	}
	if fs.Count(ceph.MDSActive) < len(fs.Ranks) {
		return nil, fmt.Errorf("not every MDS of filesystem %s is active", filesystem)
	}
	mounts, err := r.Ceph.Mounts(ctx, fs)
	byRoot := map[string][]sighting{}
	for _, mount := range mounts {
		root := path.Clean(mount.Root)
		byRoot[root] = append(byRoot[root], sighting{mount.Address, mount.Hostname})
	}
	return byRoot, err
}

// pick returns those of a volume's clients that are a node's. One that tells nothing of itself is taken only as the sole client
// of a volume that this node alone has.
func (w world) pick(name string, v csivolume.Volume, seen []sighting) (clients []ceph.ClientAddress) {
	// A static volume may be a whole filesystem, which the mgr has mounted too.
	sole := len(seen) == 1 && slices.Equal(v.Nodes(), []string{name}) && (v.Image.Name != "" || v.Subvolume != "")
	for _, s := range seen {
		if owner := w.ownerOf(s, v); s.address.IP().IsValid() && (owner == name || owner == "" && sole) {
			clients = append(clients, s.address)
		}
	}
	return clients
}

// ownerOf goes from the strongest evidence to the weakest, and returns "" if none names exactly one node.
func (w world) ownerOf(s sighting, v csivolume.Volume) string {
	ip := s.address.IP()
	for _, matches := range []func(*corev1.Node, *boot) bool{
		func(node *corev1.Node, _ *boot) bool {
			return slices.Contains(hostnamesOf(node), strings.ToLower(s.hostname))
		},
		func(node *corev1.Node, _ *boot) bool {
			return slices.Contains(sliceutil.Map(hostnamesOf(node), firstLabel), firstLabel(s.hostname))
		},
		func(_ *corev1.Node, b *boot) bool { return b != nil && slices.Contains(b.Clients, s.address) },
		func(node *corev1.Node, _ *boot) bool { return hasAddress(node, ip) },
		func(node *corev1.Node, b *boot) bool {
			return (hasPodRange(node, ip) || b != nil && slices.Contains(b.SeenAt, ip)) && slices.Contains(v.Nodes(), node.Name)
		},
	} {
		var names []string
		for name, node := range w.nodes {
			if matches(node, w.boots[name]) {
				names = append(names, name)
			}
		}
		if len(names) == 1 {
			return names[0]
		}
	}
	return ""
}

func hostnamesOf(node *corev1.Node) []string {
	names := []string{node.Name, node.Labels[corev1.LabelHostname]}
	for _, address := range node.Status.Addresses {
		if address.Type == corev1.NodeHostName {
			names = append(names, address.Address)
		}
	}
	return sliceutil.Map(slices.DeleteFunc(names, func(name string) bool { return name == "" }), strings.ToLower)
}

func firstLabel(hostname string) string {
	label, _, _ := strings.Cut(strings.ToLower(hostname), ".")
	return label
}
