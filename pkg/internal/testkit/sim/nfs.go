package sim

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
)

const (
	// NFSReclaim is how long the clients of a restarted NFS server take to reclaim their locks.
	NFSReclaim = 5 * time.Second

	needsGrace, enforcesGrace = 1, 2
)

func init() {
	behaviours[kinds.NFS.App()] = runNFSServer
	behaviours[kinds.FSMirror.App()] = func(p *Process) error { return runKeyed(p, "cephfs-mirror") }
}

// runNFSServer treats the grace database as NFS-Ganesha does: it asks for a grace period as it starts and as it stops.
func runNFSServer(p *Process) error {
	group := p.Pod.Labels["ceph_nfs"]
	member := group + "." + p.Pod.Labels["instance"]
	keyring, err := p.Keyring()
	if err != nil {
		return err
	}
	setFlags := func(flags byte) (isMember bool) {
		p.Ceph().With(func(s *cephtest.State) {
			if s.OSDMap.Pools[ceph.NFSPool] == nil {
				return
			}
			data := s.PoolData(ceph.NFSPool)
			grace := data.Read(group + "/grace")
			if isMember = grace.Omap[member] != nil && data.Read(group+"/conf-nfs."+group).Version != 0; isMember {
				grace.Omap[member], grace.Data[8] = []byte{flags}, 0
				if slices.ContainsFunc(slices.Collect(maps.Values(grace.Omap)), func(f []byte) bool { return f[0]&needsGrace != 0 }) {
					grace.Data[8] = 1
				}
				data.Write(group+"/grace", grace)
			}
		})
		return isMember
	}
	if !setFlags(needsGrace | enforcesGrace) {
		return errors.New("cluster membership check failed")
	}
	defer setFlags(needsGrace | enforcesGrace)
	p.Ceph().Start(cephtest.Daemon{Type: "client", ID: "nfs-ganesha." + member, Key: keyring[0].Key, Version: p.Version})
	defer p.Ceph().Stop("client", "nfs-ganesha."+member)
	if sleep(p.Ctx.Done(), NFSReclaim) {
		setFlags(enforcesGrace)
	}
	<-p.Ctx.Done()
	return nil
}
