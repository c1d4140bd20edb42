package cli

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// mirrorSite has the pool p with the image disk.
type mirrorSite struct {
	*rig
	ceph   *cephtest.Cluster
	admin  *ceph.Client
	target ceph.Target
}

// newMirrorSites makes east's image the primary, and west's a copy that is in step.
func newMirrorSites(t *testing.T) (east, west mirrorSite) {
	site := func(last ceph.MirrorSnapshot) mirrorSite {
		cluster, target := cephtest.Running(t, cephtest.Shape{Mons: 1, Mgrs: 1, Hosts: 1, OSDsPerHost: 1})
		s := mirrorSite{newRig(t, readyCluster()), cluster, cluster.Client(t, target), target}
		s.DialCeph = func(ctx context.Context) (ceph.Conn, error) { return cluster.Dial(ctx, target) }
		sim.Must(0, s.admin.CreatePool(t.Context(), ceph.NewPool{Name: "p", Rule: "replicated_rule", Size: 1}))
		sim.Must(0, s.admin.EnablePoolApplication(t.Context(), "p", "rbd"))
		cluster.With(func(s *cephtest.State) {
			m := s.Mirroring(ceph.ImageSpace{Pool: "p"})
			m.Mode, m.Images["disk"] = ceph.MirrorImage, &cephtest.MirroredImage{GlobalID: "g", Last: last, Report: ceph.SiteReport{
				State: "up+replaying", Description: fmt.Sprintf(`replaying, {"local_snapshot_timestamp":%d}`, time.Now().Unix()-90),
			}}
		})
		return s
	}
	east, west = site(ceph.MirrorSnapshot{ID: 1, Complete: true}), site(ceph.MirrorSnapshot{ID: 11, CopyOf: 1, Complete: true})
	cephtest.Link(east.ceph, west.ceph)
	token := sim.Must(west.admin.OwnMirrorToken(t.Context(), "", ""))
	sim.Must(0, east.admin.ImportMirrorToken(t.Context(), "p", token, ceph.MirrorBothWays))
	return east, west
}

func (s mirrorSite) disk(edit func(*cephtest.MirroredImage)) (image cephtest.MirroredImage) {
	s.ceph.With(func(s *cephtest.State) {
		disk := s.Mirroring(ceph.ImageSpace{Pool: "p"}).Images["disk"]
		if edit != nil {
			edit(disk)
		}
		image = *disk
	})
	return image
}

// follow plays the daemon, which copies the other site's last snapshot.
func (s mirrorSite) follow(other mirrorSite) {
	last := other.disk(nil).Last
	s.disk(func(i *cephtest.MirroredImage) {
		i.Last = ceph.MirrorSnapshot{ID: i.Last.ID + 1, CopyOf: last.ID, Demoted: last.Demoted, Complete: true}
	})
}

func wantPrimaries(t *testing.T, east, west mirrorSite, want ...bool) {
	t.Helper()
	if e, w := east.disk(nil), west.disk(nil); e.Primary() != want[0] || w.Primary() != want[1] {
		t.Fatalf("primary at east %t and at west %t, want %v", e.Primary(), w.Primary(), want)
	}
}

func TestAPlannedSwitchNeverMakesTwoPrimaries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		east, west := newMirrorSites(t)
		west.run("mirror", "status").want(t, 0, "disk", "copy", "1m30s")
		west.run("mirror", "promote", "p").want(t, 1, "primary at the other site")
		west.run("mirror", "promote", "q").want(t, 1, "there is no pool q")
		west.run("mirror", "promote", "p", "--image", "typo").want(t, 1, "no mirrored image typo")

		east.disk(func(i *cephtest.MirroredImage) { i.Clients = []string{"192.0.2.9:0/1"} })
		east.run("mirror", "demote", "p").want(t, 1, "disk are in use")
		east.disk(func(i *cephtest.MirroredImage) { i.Clients = nil })
		west.disk(func(i *cephtest.MirroredImage) { i.Report.State = "down+replaying" })
		east.run("mirror", "demote", "p").want(t, 1, "not copying it")
		west.disk(func(i *cephtest.MirroredImage) { i.Report.State = "up+replaying" })
		east.run("mirror", "demote", "p", "--dry-run").want(t, 0, "Dry run")
		wantPrimaries(t, east, west, true, false)

		east.run("mirror", "demote", "p").want(t, 0, "Demoted 1 of 1")
		west.run("mirror", "promote", "p", "--timeout=5s").want(t, 1, "last writes of disk")
		west.follow(east)
		unlock := sim.Must(east.admin.LockPromotion(t.Context(), "p", "another", time.Minute))
		west.run("mirror", "promote", "p").want(t, 1, "another promotion")
		sim.Must(0, unlock(t.Context()))
		west.run("mirror", "promote", "p").want(t, 0, "Promoted 1 of 1")

		// East's last news is still its own demotion, so Ceph would take both of these.
		east.run("mirror", "promote", "p").want(t, 1, "primary at the other site")
		west.run("mirror", "demote", "p").want(t, 0)
		east.run("mirror", "promote", "p", "--timeout=5s").want(t, 1, "last writes of disk")
		wantPrimaries(t, east, west, false, false)

		west.run("mirror", "promote", "p").want(t, 0, "Promoted 1 of 1")
		wantPrimaries(t, east, west, false, true)
	})
}

// before runs act ahead of the nth call of a command from now on. An error fails that call.
func (s mirrorSite) before(nth int, command string, act func() error) {
	dial := s.ceph.Dialer(cephtest.Hook{Before: func(call cephtest.Call) error {
		if call.Prefix == command {
			if nth--; nth == 0 {
				return act()
			}
		}
		return nil
	}})
	s.DialCeph = func(ctx context.Context) (ceph.Conn, error) { return dial(ctx, s.target) }
}

func TestAnImageWhoseCheckFailedIsCheckedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		east, west := newMirrorSites(t)
		hiccup := func() error { return &url.Error{Op: "Post", URL: "exec", Err: io.ErrUnexpectedEOF} }
		east.disk(func(i *cephtest.MirroredImage) { i.Clients = []string{"192.0.2.9:0/1"} })
		east.before(1, "rbd status", hiccup)
		east.run("mirror", "demote", "p").want(t, 1, "disk are in use")
		wantPrimaries(t, east, west, true, false)

		east.run("mirror", "demote", "p", "--force", "--yes").want(t, 0, "Demoted 1 of 1")
		west.before(1, "rbd snap list", hiccup)
		west.run("mirror", "promote", "p", "--timeout=5s").want(t, 1, "last writes of disk")
	})
}

func TestAnImageThatComesIntoUseIsLeftAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		east, west := newMirrorSites(t)
		mountAtCheck := func(nth int) {
			east.disk(func(i *cephtest.MirroredImage) { i.Clients = nil })
			east.before(nth, "rbd status", func() error {
				east.disk(func(i *cephtest.MirroredImage) { i.Clients = []string{"192.0.2.9:0/1"} })
				return nil
			})
		}
		mountAtCheck(2)
		east.run("mirror", "demote", "p").want(t, 1, "has come into use")
		wantPrimaries(t, east, west, true, false)

		west.run("mirror", "promote", "p", "--force", "--yes").want(t, 0)
		mountAtCheck(2)
		east.run("mirror", "demote", "p", "--resync", "--yes").want(t, 1, "has come into use")
		wantPrimaries(t, east, west, true, true)
		mountAtCheck(3)
		east.run("mirror", "demote", "p", "--resync", "--yes").want(t, 1, "has come into use")
		if east.disk(nil).Resyncs != 0 {
			t.Error("an image that is in use was discarded")
		}
	})
}

func TestAForcedPromotionAndTheReturnOfTheFirstSite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		east, west := newMirrorSites(t)
		east.run("mirror", "demote", "p", "--resync", "--yes").want(t, 0, "No image")
		west.run("mirror", "demote", "p", "--resync", "--yes").want(t, 0, "No image")
		disk := ceph.ImageSpec{Pool: "p", Name: "disk"}
		err := guard.ResyncImage(t.Context(), guard.MirrorPair{Here: west.admin, There: west.admin, Image: disk, Remote: disk})
		if _, refused := guard.Refused(err); !refused {
			t.Errorf("a copy is discarded though the other site has no primary: %v", err)
		}
		cut := func(err error) { east.ceph.With(func(s *cephtest.State) { s.Failures["rbd mirror pool info"] = err }) }
		cut(ceph.NewError("rbd", syscall.ETIMEDOUT, ""))
		west.run("mirror", "promote", "p").want(t, 1, "pass --force")
		west.run("mirror", "promote", "p", "--force").want(t, 1, "not confirmed")
		wantPrimaries(t, east, west, true, false)
		west.run("mirror", "promote", "p", "--force", "--yes").want(t, 0, "Promoted 1 of 1")

		cut(nil)
		east.run("mirror", "demote", "p").want(t, 1, "pass --resync")
		east.run("mirror", "demote", "p", "--resync").want(t, 1, "not confirmed")
		wantPrimaries(t, east, west, true, true)
		east.run("mirror", "demote", "p", "--resync", "--yes").want(t, 0, "1 of 1")
		wantPrimaries(t, east, west, false, true)
		if east.disk(nil).Resyncs != 1 || west.disk(nil).Resyncs != 0 {
			t.Error("east's image alone is to be copied anew")
		}
	})
}

func TestMirrorPeerJoinsTwoClustersAndRenewsTheirTokens(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		pools := kinds.BlockPools.In(w.Kube)
		var clusters []sim.Cluster
		for i, name := range []string{"east", "west"} {
			c := w.CreateIn(name, w.AddOSDDisks(1, fmt.Sprint("n", i+1)), func(s *cephv1.ClusterSpec) {
				s.Mon.Count, s.DataDirHostPath = 1, "/var/lib/"+name
			})
			c.WaitReady()
			clusters = append(clusters, c)
			sim.Must(pools.Create(w.Ctx, &cephv1.CephBlockPool{
				ObjectMeta: metav1.ObjectMeta{Namespace: name, Name: "p"},
				Spec:       cephv1.BlockPoolSpec{PoolSpec: cephv1.PoolSpec{Replicated: cephv1.ReplicatedSpec{Size: 1}}},
			}))
		}
		cephtest.Link(w.CephOf("east"), w.CephOf("west"))
		r := &rig{t: w.T, Connection: &session.Connection{Kube: w.Kube}}
		peer := func(args ...string) result {
			return r.run(append([]string{"-n", "east", "mirror", "peer"}, args...)...)
		}
		spec := func(namespace string) cephv1.MirroringSpec {
			pool, _, err := pools.Live(w.Ctx, namespace, "p")
			return sim.Must(pool, err).Spec.Mirroring
		}
		peer("p").want(w.T, 1, "name the other site")
		peer("p", "--peer-namespace=east").want(w.T, 1, "the same Ceph cluster")
		peer("q", "--peer-namespace=west").want(w.T, 1, "no CephBlockPool q")
		peer("p", "--peer-namespace=west", "--dry-run").want(w.T, 0, "would create CephRBDMirror")
		if spec("east").Enabled {
			w.T.Fatal("a dry run changed the pool")
		}
		peer("p", "--peer-namespace=west").want(w.T, 0, "mirrored both ways")
		first := spec("west").Peers.SecretNames

		// With both keys replaced at once, neither site can hand the other its new one.
		for _, c := range clusters {
			c.Edit(func(s *cephv1.ClusterSpec) {
				s.Security.Cephx.RBDMirrorPeer = cephv1.CephxSpec{KeyRotationPolicy: cephv1.KeyGenerationPolicy, KeyGeneration: 2}
			})
		}
		w.Sleep(10 * time.Second)
		peer("p", "--peer-namespace=west").want(w.T, 0, "mirrored both ways")
		_, kept, _ := w.Kube.Secrets.Live(w.Ctx, "west", first[0])
		if second := spec("west").Peers.SecretNames; len(second) != 1 || second[0] == first[0] || kept {
			w.T.Errorf("the Secrets were %v and are %v; the old one is kept: %t", first, second, kept)
		}
	})
}
