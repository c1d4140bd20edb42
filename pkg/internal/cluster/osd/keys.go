package osd

import (
	"context"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const keyringKey = "keyring"

func keyringName(id int) string { return daemon.OSD.App() + "-" + strconv.Itoa(id) + "-keyring" }

// storeKey copies an OSD's key from Ceph to the Secret that its pod mounts.
func (p *provisioner) storeKey(ctx context.Context, osd *instance) error {
	user, err := p.Ceph.AuthGet(ctx, ceph.OSDEntity(osd.id))
	if err != nil {
		return err
	}
	return p.writeKey(ctx, osd, user)
}

func (p *provisioner) writeKey(ctx context.Context, osd *instance, user ceph.User) error {
	keyring, err := ceph.Keyring{user}.Format()
	if err != nil {
		return err
	}
	secret := &corev1.Secret{ObjectMeta: p.Meta(keyringName(osd.id)), Type: kube.SecretType, Data: map[string][]byte{keyringKey: []byte(keyring)}}
	secret.Labels = map[string]string{kube.LabelApp: daemon.OSD.App(), kube.LabelCluster: p.Namespace, labelID: strconv.Itoa(osd.id)}
	if secret, err = p.Kube.Secrets.Apply(ctx, secret); err == nil {
		p.keyrings[secret.Name] = secret
	}
	return err
}

// followRotation hands out new keys while the spec asks for others than status shows. A changed
// Secret restarts its OSD through the gate. At other times Ceph is not asked for keys.
func (p *provisioner) followRotation(ctx context.Context) error {
	want, have := p.Spec.Security.Cephx.Daemon, p.Object.Status.Cephx.OSD
	if !p.cephReady() || want.KeyGeneration <= have.KeyGeneration && (want.KeyType == "" || want.KeyType == have.KeyType) {
		return nil
	}
	listed, err := p.Ceph.AuthList(ctx)
	if err != nil {
		return err
	}
	users := make(map[string]ceph.User, len(listed))
	for _, user := range listed {
		users[user.Entity] = user
	}
	for _, osd := range p.instances {
		if user, found := users[osd.String()]; found && p.active(osd) && !osd.foreign {
			if err := p.writeKey(ctx, osd, user); err != nil {
				return err
			}
		}
	}
	return nil
}
