package storage_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/nfs"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const serverA, serverB = "rook-ceph-nfs-share-a", "rook-ceph-nfs-share-b"

// defaultToOneCopy is for the pool .nfs, which takes Ceph's default size: these clusters have one OSD.
func defaultToOneCopy(w *sim.World) {
	w.Ceph().With(func(s *cephtest.State) {
		s.Config["global"] = kube.Merged(s.Config["global"], map[string]string{"osd_pool_default_size": "1"})
	})
}

func createNFS(w *sim.World, servers int, edits ...func(*cephv1.NFSSpec)) handle[*cephv1.CephNFS] {
	defaultToOneCopy(w)
	obj := &cephv1.CephNFS{ObjectMeta: named("share"), Spec: cephv1.NFSSpec{Server: cephv1.NFSServerSpec{Active: servers}}}
	for _, edit := range edits {
		edit(&obj.Spec)
	}
	return create(w, kinds.NFSes.In(w.Kube), obj, func(n *cephv1.CephNFS) []cephv1.Condition { return n.Status.Conditions })
}

func withKerberos(s *cephv1.NFSSpec) {
	s.Security.Kerberos = &cephv1.KerberosSpec{KeytabFile: cephv1.MountedFiles{
		VolumeSource: &cephv1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "keytab"}},
	}}
}

func nfsObject(w *sim.World, name string) ceph.Content {
	return inCeph(w, func(s *cephtest.State) ceph.Content { return s.PoolData(ceph.NFSPool).Read("share/" + name) })
}

func graceMembers(w *sim.World) []string { return slices.Sorted(maps.Keys(nfsObject(w, "grace").Omap)) }

const exportLine = "%url \"rados://.nfs/share/export-1\"\n\n"

func addExport(w *sim.World) {
	w.Ceph().With(func(s *cephtest.State) {
		data := s.PoolData(ceph.NFSPool)
		data.Write("share/export-1", ceph.Content{Data: []byte("EXPORT {}")})
		data.Write("share/conf-nfs.share", ceph.Content{Data: append(data.Read("share/conf-nfs.share").Data, exportLine...)})
	})
}

func TestNFSSurvivesKills(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := connect(w, nil)
		putSecret(w, sim.Namespace, "keytab", "krb5.keytab", "keys")
		defaultToOneCopy(w)
		w.Sleep(5 * time.Second)
		before := footprint(w)
		arm()
		share := createNFS(w, 2, withKerberos).ready()
		expect(w, "members", graceMembers(w), []string{"share.a", "share.b"})
		share.edit(func(n *cephv1.CephNFS) { n.Spec.Server.Active = 1 })
		share.ready()
		expect(w, "members", graceMembers(w), []string{"share.a"})
		w.Sleep(2 * time.Second)
		expect(w, "servers", deploymentsOf(c, "rook-ceph-nfs"), []string{serverA})
		share.remove()
		w.Sleep(5 * time.Second)
		// All groups share the pool, so it stays.
		expect(w, "left behind", slices.DeleteFunc(footprint(w), func(name string) bool { return slices.Contains(before, name) }),
			[]string{"pool .nfs"})
		expect(w, "objects", inCeph(w, func(s *cephtest.State) int { return len(s.PoolData(ceph.NFSPool).Objects) }), 0)
	})
}

func TestNFSDeletionIsHeldByExports(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := connect(w, nil)
		share := createNFS(w, 1).ready()
		addExport(w)
		before, _ := lookUp(w, w.Kube.Services, sim.Namespace, serverA)
		pods, address := c.Pods(), before.Spec.ClusterIP
		share.delete()
		w.DeleteDependents(share.get().UID)
		share.await(storage.ReasonHasDependents, "export-1", "ceph nfs export ls share")
		expect(w, "pods", c.Pods(), pods)
		service, _ := lookUp(w, w.Kube.Services, sim.Namespace, serverA)
		expect(w, "address", service.Spec.ClusterIP, address)
		share.annotate(guard.ForceAnnotation)
		share.gone()
		expect(w, "the index", string(nfsObject(w, "conf-nfs.share").Data), exportLine)

		w.Ceph().With(func(s *cephtest.State) { delete(s.PoolData(ceph.NFSPool).Objects, "share/conf-nfs.share") })
		again := createNFS(w, 1).ready()
		expect(w, "exports under a new index", again.get().Status.Info["exports"], "1")
		isQuiet(w)

		w.Ceph().With(func(s *cephtest.State) { delete(s.OSDMap.Pools, ceph.NFSPool) })
		again.await(storage.ReasonVanished, "pool .nfs")
		again.remove()
	})
}

func TestNFSServersRestartOneGracePeriodAtATime(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		share := createNFS(w, 2).ready()
		addExport(w)
		before, key := c.Pods(), cephUser(w, "client.nfs-ganesha.share.b").Key
		share.edit(func(n *cephv1.CephNFS) { withKerberos(&n.Spec); n.Spec.Server.Port = 2050 })
		share.await(nfs.ReasonFileMissing, "keytabFile", "Secret keytab")
		putSecret(w, sim.Namespace, "keytab", "keytab", "keys")
		share.await(nfs.ReasonFileMissing, "no file krb5.keytab")
		expect(w, "pods", c.Pods(), before)

		putSecret(w, sim.Namespace, "keytab", "krb5.keytab", "keys")
		restarted := func(name string) bool { now := c.Pods()[name]; return now != "" && now != before[name] }
		w.Until("the first server restarts", func() bool { return restarted(serverA) })
		w.Sleep(sim.NFSReclaim - 2*time.Second)
		expect(w, "the second restarts in the first one's grace period", restarted(serverB), false)
		service, _ := lookUp(w, w.Kube.Services, sim.Namespace, serverB)
		expect(w, "the port of the second", service.Spec.Ports[0].Port, 2049)
		w.Until("the second server restarts", func() bool { return restarted(serverB) })
		share.ready()
		config, _ := lookUp(w, w.Kube.ConfigMaps, sim.Namespace, serverB)
		expect(w, "the config has the port", strings.Contains(config.Data["config"], "NFS_Port = 2050;"), true)
		expect(w, "the index", string(nfsObject(w, "conf-nfs.share").Data), "%url \"rados://.nfs/share/kerberos\"\n\n"+exportLine)

		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Security.Cephx.Daemon.KeyRotationPolicy, s.Security.Cephx.Daemon.KeyGeneration = cephv1.KeyGenerationPolicy, 2
		})
		w.Until("the keys are rotated", func() bool { return share.get().Status.Cephx.Daemon.KeyGeneration == 2 })
		now := cephUser(w, "client.nfs-ganesha.share.b")
		expect(w, "the old key works", now.Key == key || now.Retiring != "", false)

		w.Crash(func(p *sim.Process) error {
			if p.Pod.Labels["instance"] == "b" {
				return errors.New("broken")
			}
			return nil
		})
		for _, pod := range w.PodsWith(kinds.NFS.App()) {
			if pod.Labels["instance"] == "b" {
				w.Evict(pod)
			}
		}
		share.await(storage.ReasonDaemonFailing, serverB, "no server lets a client open a file")
		before = c.Pods()
		deployment, _ := lookUp(w, w.Kube.Deployments, sim.Namespace, serverA)
		sim.Must(w.Kube.Deployments.Patch(w.Ctx, deployment, func(d *appsv1.Deployment) { d.Annotations[rollout.AnnotationRestart] = "1" }))
		expect(w, "the gate names the other", strings.Contains(c.WaitReason(rollout.ReasonNotSafeToStop), serverB+" is down"), true)
		share.edit(func(n *cephv1.CephNFS) { n.Spec.Server.Active = 1 })
		w.Until("the first server restarts", func() bool { return restarted(serverA) })
		share.ready()
	})
}

func TestNFSPodWithSSSDOnTheHostsNetwork(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		putSecret(w, sim.Namespace, "keytab", "krb5.keytab", "keys")
		putSecret(w, sim.Namespace, "sssd", "sssd.conf", "one")
		source := cephv1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "sssd"}}
		share := createNFS(w, 1, withKerberos, func(s *cephv1.NFSSpec) {
			s.Server.HostNetwork = new(true)
			s.Security.SSSD = &cephv1.SSSDSpec{Sidecar: &cephv1.SSSDSidecar{
				Image: "sssd.invalid/sssd", DebugLevel: 6, SSSDConfigFile: cephv1.MountedFiles{VolumeSource: &source},
				AdditionalFiles: []cephv1.SSSDFiles{{SubPath: "ca", VolumeSource: source}},
			}}
		}).ready()
		deployment, _ := lookUp(w, w.Kube.Deployments, sim.Namespace, serverA)
		sssd := deployment.Spec.Template.Spec.Containers[1]
		expect(w, "arguments", sssd.Args, []string{"nfs", "sssd", "--kerberos", "--domain=", "--", "--debug-level=6"})
		var mounts []string
		for _, mount := range sssd.VolumeMounts {
			mounts = append(mounts, mount.MountPath)
		}
		expect(w, "mounts", mounts, []string{
			"/corvid", "/etc/corvid/keytab", "/var/lib/sss/pipes", "/var/lib/sss/mc", "/etc/sssd/sssd.conf", "/etc/sssd/rook-additional/ca",
		})
		address := func() string { s, _ := lookUp(w, w.Kube.Services, sim.Namespace, serverA); return s.Spec.ClusterIP }
		expect(w, "address", address(), corev1.ClusterIPNone)

		before := c.Pods()[serverA]
		putSecret(w, sim.Namespace, "keytab", "krb5.keytab", "new keys")
		w.Sleep(90 * time.Second)
		expect(w, "the pod after a new keytab", c.Pods()[serverA], before)
		putSecret(w, sim.Namespace, "sssd", "sssd.conf", "two")
		w.Until("a new sssd.conf restarts the pod", func() bool { now := c.Pods()[serverA]; return now != "" && now != before })
		share.edit(func(n *cephv1.CephNFS) { n.Spec.Server.HostNetwork = nil })
		w.Until("the Service has an address", func() bool { return address() != corev1.ClusterIPNone })
	})
}

// asRooks makes a Deployment as Rook does: owned by its resource, with no agent, and on a keyring of Rook's.
func asRooks(w *sim.World, owner metav1.Object, kind, name, entity string, selector map[string]string, args ...string) {
	meta := named(name + "-keyring")
	meta.OwnerReferences = kube.OwnedBy(kind, owner)
	user := ceph.User{Entity: entity, Key: cephtest.MustKey(w.T, ceph.AES), Caps: ceph.Caps{"mon": "allow r"}}
	w.Ceph().With(func(s *cephtest.State) { s.Users[entity] = user })
	sim.Must(w.Kube.Secrets.Create(w.Ctx, &corev1.Secret{
		ObjectMeta: meta, Type: kube.SecretType, Data: map[string][]byte{"keyring": []byte(sim.Must(ceph.Keyring{user}.Format()))},
	}))
	meta.Name, meta.Labels = name, kube.Merged(selector, map[string]string{kube.LabelCluster: sim.Namespace})
	sim.Must(w.Kube.Deployments.Create(w.Ctx, &appsv1.Deployment{ObjectMeta: meta, Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(1)), Selector: &metav1.LabelSelector{MatchLabels: meta.Labels},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: meta.Labels}, Spec: corev1.PodSpec{
			Containers: []corev1.Container{{
				Name: "daemon", Image: sim.Image("20.2.4"), Args: args,
				VolumeMounts: []corev1.VolumeMount{{Name: "keyring", MountPath: "/etc/ceph/keyring-store/"}},
			}},
			Volumes: []corev1.Volume{{
				Name: "keyring", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: name + "-keyring"}},
			}},
		}},
	}}))
}

func TestRooksNFSServerIsAdoptedWithNoRestart(t *testing.T) {
	run(t, func(c sim.Cluster) {
		w := c.World
		w.Operator.Stop()
		share := leftByRook(createNFS(w, 1), nfs.Kind().Status)
		w.Ceph().With(func(s *cephtest.State) {
			s.AddPool(ceph.NFSPool, 1).Applications = []string{"nfs"}
			// Rook has left a member behind, and somebody runs a server by hand.
			s.PoolData(ceph.NFSPool).Write("share/grace", ceph.Content{
				Data: append([]byte{9}, make([]byte, 15)...), Omap: map[string][]byte{"share.a": {0}, "share.c": {0}, "host7": {0}},
			})
		})
		addExport(w)
		selector := map[string]string{
			"app": "rook-ceph-nfs", "nfs": "share-a", "ceph_daemon_id": "share-a", "ceph_nfs": "share", "instance": "a",
		}
		asRooks(w, share.get(), "CephNFS", serverA, "client.nfs-ganesha.share.a", selector)
		meta := named(serverA)
		meta.OwnerReferences, meta.Labels = kube.OwnedBy("CephNFS", share.get()), selector
		address := sim.Must(w.Kube.Services.Create(w.Ctx, &corev1.Service{ObjectMeta: meta})).Spec.ClusterIP
		sim.Must(w.Kube.ConfigMaps.Create(w.Ctx, &corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{"config": "Rook's"}}))
		w.Sleep(10 * time.Second)
		before := c.Pods()
		w.Operator.Start()
		share.ready()
		w.DeleteDependents(share.get().UID)
		w.Sleep(time.Minute)
		expect(w, "pods", c.Pods(), before)
		service, _ := lookUp(w, w.Kube.Services, sim.Namespace, serverA)
		expect(w, "address", service.Spec.ClusterIP, address)
		expect(w, "members", graceMembers(w), []string{"host7", "share.a"})
		expect(w, "epoch", nfsObject(w, "grace").Data[0], 9)
		expect(w, "the index", string(nfsObject(w, "conf-nfs.share").Data), exportLine)

		share.edit(func(n *cephv1.CephNFS) { n.Spec.Server.LogLevel = "NIV_EVENT" })
		w.Until("the server restarts", func() bool { now := c.Pods()[serverA]; return now != "" && now != before[serverA] })
		share.ready()
	})
}
