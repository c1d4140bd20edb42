package guard_test

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestActsOnMonsAndKeysAreRefusedWithoutTheirProof(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		cluster := w.Create(func(s *cephv1.ClusterSpec) { s.Mon.VolumeClaimTemplate = &cephv1.VolumeClaimTemplate{} })
		cluster.WaitReady()
		w.Sleep(10 * time.Second)
		w.Operator.Stop()
		ctx, target := w.Ctx, sim.Must(identity.Target(w.Ctx, w.Kube, sim.Namespace))
		c := &pass.Cluster{
			Namespace: sim.Namespace, Spec: &cluster.Object().Spec, FSID: target.FSID, Kube: w.Kube, Ceph: w.Ceph().Client(w.T, target),
		}
		silent := new(*c)
		silent.Ceph = nil
		secret := func(name string, data map[string]string) *corev1.Secret {
			found, _, err := w.Kube.Secrets.Live(ctx, sim.Namespace, name)
			for field, value := range data {
				found.Data[field] = []byte(value)
			}
			return sim.Must(found, err)
		}
		const mgrKeyring, csiSecret = "rook-ceph-mgr-a-keyring", "rook-csi-rbd-node"
		stranger := ceph.User{Entity: "mgr.a", Key: cephtest.MustKey(t, ceph.AES)}
		storeStranger := func(c *pass.Cluster) error {
			file := sim.Must(ceph.Keyring{stranger}.Format())
			_, err := guard.StoreKeyring(ctx, c, secret(mgrKeyring, map[string]string{"keyring": file}))
			return err
		}
		setKey := func(s *corev1.Secret) { s.Data["userKey"] = []byte(stranger.Key) }
		olderKey := "AQABAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAA==" // made a second into 1970
		older := secret(identity.SecretName, map[string]string{"ceph-secret": olderKey})
		another := secret(identity.SecretName, map[string]string{"fsid": "x"})
		noMons := secret("rook-ceph-config", map[string]string{"mon_initial_members": "x"})
		falseAdmin := ceph.User{Entity: ceph.AdminEntity, Key: stranger.Key}

		// Mon c stays in the monmap without its Deployment, and one CSI Secret becomes the admin's.
		sim.Must(0, w.Kube.Deployments.DeleteNamed(ctx, sim.Namespace, "rook-ceph-mon-c"))
		sim.Must(w.Kube.Secrets.Patch(ctx, secret(csiSecret, nil), func(s *corev1.Secret) { s.Labels = nil }))
		sim.Must(0, c.Ceph.AuthRotate(ctx, "mgr.a"))
		w.Sleep(10 * time.Second)
		quorum, revision, writes := sim.Must(c.Ceph.Quorum(ctx)), w.Revision(), len(w.Ceph().Writes())

		currentKey := guard.RetiredCSIKey{Entity: "client.csi-rbd-node.1", Secret: csiSecret}
		for name, act := range map[string]struct {
			err  error
			says string
		}{
			"RemoveMon":                     {guard.RemoveMon(ctx, c, "a", quorum), "no majority"},
			"DeleteMonDeployment":           {guard.DeleteMonDeployment(ctx, c, "a"), "is in the monmap"},
			"DeleteMonDeployment, silent":   {guard.DeleteMonDeployment(ctx, silent, "a"), "shows that they have run"},
			"DeleteMonClaim":                {guard.DeleteMonClaim(ctx, c, "c"), "is in the monmap"},
			"DeleteMonClaim, mounted":       {guard.DeleteMonClaim(ctx, c, "a"), "mounts it"},
			"DeleteMonClaim, silent":        {guard.DeleteMonClaim(ctx, silent, "c"), "shows that they have run"},
			"DeleteMonService":              {guard.DeleteMonService(ctx, c, "c"), "is reached through it"},
			"DeleteMonService, silent":      {guard.DeleteMonService(ctx, silent, "c"), "is reached through it"},
			"StoreMonHost":                  {guard.StoreMonHost(ctx, c, noMons), "no mon"},
			"StoreKeyring":                  {storeStranger(c), "another key"},
			"StoreKeyring, silent":          {storeStranger(silent), "cannot be asked"},
			"RemoveUser":                    {guard.RemoveUser(ctx, c, "mgr.a"), "Deployment rook-ceph-mgr-a mounts"},
			"RemoveUser, the admin":         {guard.RemoveUser(ctx, c, ceph.AdminEntity), "cannot be run without"},
			"DeleteKeyring":                 {guard.DeleteKeyring(ctx, w.Kube, sim.Namespace, mgrKeyring), "mgr-a mounts"},
			"DeleteKeyring, the admin's":    {guard.DeleteKeyring(ctx, w.Kube, sim.Namespace, identity.AdminKeyringName), "admin's key"},
			"RemoveDaemon, another's user":  {guard.RemoveDaemon(ctx, c, "rook-ceph-mgr-b", "mgr.a"), "Deployment rook-ceph-mgr-a mounts"},
			"DeleteDaemon":                  {guard.DeleteDaemon(ctx, w.Kube, sim.Namespace, "rook-ceph-mon-a"), "holds data"},
			"IssueKey":                      {guard.IssueKey(ctx, c, "mgr.a", identity.AdminKeyringName), "does not hold"},
			"StoreRotatedKey":               {guard.StoreRotatedKey(ctx, c, secret(mgrKeyring, nil), stranger), "another key"},
			"RetireKey":                     {guard.RetireKey(ctx, c, "mgr.a", mgrKeyring), "does not have the new one"},
			"ReplaceMonKey":                 {guard.ReplaceMonKey(ctx, c, ceph.AES), "out of quorum"},
			"StoreIdentityKey":              {guard.StoreIdentityKey(ctx, c, falseAdmin), "another key"},
			"RecoverIdentity":               {guard.RecoverIdentity(ctx, w.Kube, older), "newer"},
			"RecoverIdentity, another fsid": {guard.RecoverIdentity(ctx, w.Kube, another), "no mon's"},
			"AmendSecret":                   {guard.AmendSecret(ctx, w.Kube, secret(csiSecret, nil), setKey), "would be lost"},
			"StoreCSIKey":                   {guard.StoreCSIKey(ctx, c, secret(csiSecret, nil), setKey), "another key"},
			"RemoveCSIUser":                 {guard.RemoveCSIUser(ctx, c, currentKey), "CSI driver"},
			"DeleteCSISecret":               {guard.DeleteCSISecret(ctx, w.Kube, sim.Namespace, csiSecret), "the admin's"},
		} {
			if refusal, refused := guard.Refused(act.err); !refused || !strings.Contains(refusal.Objection, act.says) {
				t.Errorf("%s gave %v, and should refuse with %q", name, act.err, act.says)
			}
		}
		if w.Revision() != revision || len(w.Ceph().Writes()) != writes {
			t.Errorf("a refused act wrote something: %v", w.Ceph().Writes()[writes:])
		}

		quorum.Epoch--
		for name, err := range map[string]error{
			"RemoveMon": guard.RemoveMon(ctx, c, "c", quorum), "SetTiebreaker": guard.SetTiebreaker(ctx, c, "a", quorum),
		} {
			if err == nil || !strings.Contains(err.Error(), "has changed since") {
				t.Errorf("%s on an old reading gave %v", name, err)
			}
		}
	})
}
