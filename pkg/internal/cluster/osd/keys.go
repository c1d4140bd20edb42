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

// storeKey copies an OSD's key from Ceph to the Secret that its pod mounts. A rotation rewrites that Secret itself.
func (p *provisioner) storeKey(ctx context.Context, osd *instance) error {
	user, err := p.Ceph.AuthGet(ctx, ceph.OSDEntity(osd.id))
	if err != nil {
		return err
	}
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
