package osd

import (
	"context"
	"fmt"
	"strconv"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

const keyringKey = "keyring"

func keyringName(id int) string { return daemon.OSD.App() + "-" + strconv.Itoa(id) + "-keyring" }

// keyID stands for the whole keyring file in an OSD's inputs. It is empty while there is no Secret.
func (p *provisioner) keyID(osd *instance) string {
	if secret := p.keyrings[keyringName(osd.id)]; secret != nil {
		return daemon.KeyID(string(secret.Data[keyringKey]))
	}
	return ""
}

// storeKey copies an OSD's key from Ceph to the Secret that its pod mounts.
func (p *provisioner) storeKey(ctx context.Context, osd *instance) error {
	secret, current, err := daemon.Keyring{
		Secret: keyringName(osd.id), Entity: ceph.OSDEntity(osd.id), MadeElsewhere: true,
		Labels: map[string]string{kube.LabelApp: daemon.OSD.App(), labelID: strconv.Itoa(osd.id)},
	}.Store(ctx, p.Cluster)
	if err != nil {
		return err
	}
	if !current {
		return fmt.Errorf("the Secret %s is not as Ceph has the key: remove its label %s to have it mended", secret.Name, kube.LabelPaused)
	}
	p.keyrings[secret.Name] = secret
	p.memory.soundKeys.Store(secret.Name, secret.ResourceVersion)
	return nil
}

// mendKey is storeKey that asks Ceph once for each version of the Secret.
func (p *provisioner) mendKey(ctx context.Context, osd *instance) error {
	if secret := p.keyrings[keyringName(osd.id)]; secret != nil {
		if version, known := p.memory.soundKeys.Load(secret.Name); known && version == secret.ResourceVersion {
			return nil
		}
	}
	return p.storeKey(ctx, osd)
}

// keyObjection keeps the gate from restarting an OSD for, or with, a damaged keyring. The gate runs beside Sync,
// and may see the damage first.
func (p *provisioner) keyObjection(ctx context.Context, osd *instance, wanted string) (string, error) {
	if wanted == "" {
		return "its Secret " + keyringName(osd.id) + " has yet to be made", nil
	}
	if p.Ceph == nil { // the gate then restarts only what cannot run anyway
		return "", nil
	}
	if err := p.mendKey(ctx, osd); err != nil || p.keyID(osd) == wanted {
		return "", err
	}
	return "its Secret " + keyringName(osd.id) + " has just been mended", nil
}
