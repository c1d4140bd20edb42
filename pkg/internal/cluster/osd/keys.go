package osd

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

func keyringName(id int) string { return daemon.OSD.App() + "-" + strconv.Itoa(id) + "-keyring" }

func idOfKeyring(name string) string {
	return strings.TrimSuffix(strings.TrimPrefix(name, daemon.OSD.App()+"-"), "-keyring")
}

// keyrings are the Secrets that OSDs' pods mount.
type keyrings struct {
	c       *pass.Cluster
	secrets map[string]*corev1.Secret
	// written names those that store has put in secrets, which the next list may never show.
	written map[string]bool
	// sound has, by name, the resourceVersion at which each last agreed with Ceph.
	sound *sync.Map
}

// keyID stands for the whole keyring file in an OSD's inputs. It is empty while there is no Secret.
func (k keyrings) keyID(osd *instance) string {
	if secret := k.secrets[keyringName(osd.id)]; secret != nil {
		return daemon.KeyID(string(secret.Data[daemon.KeyringKey]))
	}
	return ""
}

// store copies an OSD's key from Ceph to the Secret that its pod mounts.
func (k keyrings) store(ctx context.Context, osd *instance) error {
	files, err := k.lockboxFile(ctx, osd)
	if err != nil {
		return err
	}
	secret, current, err := daemon.Keyring{
		Secret: keyringName(osd.id), Entity: ceph.OSDEntity(osd.id), MadeElsewhere: true, Files: files,
		Labels: map[string]string{kube.LabelApp: daemon.OSD.App(), osdpod.LabelID: strconv.Itoa(osd.id)},
	}.Store(ctx, k.c)
	if err != nil {
		return err
	}
	if !current {
		return fmt.Errorf("the Secret %s is not as Ceph has the key: remove its label %s to have it mended", secret.Name, kube.LabelPaused)
	}
	k.written[secret.Name] = true
	// A passphrase that the mons have lost may be put back at any time.
	if k.secrets[secret.Name] = secret; files != nil || !osd.layout.LVM || !osd.layout.Encrypted {
		k.sound.Store(secret.Name, secret.ResourceVersion)
	}
	return nil
}

// lockboxFile returns the keyring with which an OSD reads its passphrase, if the mons have one for it.
func (k keyrings) lockboxFile(ctx context.Context, osd *instance) (map[string][]byte, error) {
	if !osd.layout.LVM {
		return nil, nil
	}
	if _, err := k.c.Ceph.ConfigKeyGet(ctx, osdkey.MonKey(osd.uuid)); ceph.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	user, err := ensureLockbox(ctx, k.c, osd.uuid)
	if err != nil {
		return nil, err
	}
	text, err := ceph.Keyring{{Entity: user.Entity, Key: user.Key}}.Format()
	return map[string][]byte{cephpod.LockboxFile: []byte(text)}, err
}

func (k keyrings) hasLockbox(osd *instance) bool {
	secret := k.secrets[keyringName(osd.id)]
	return secret != nil && len(secret.Data[cephpod.LockboxFile]) > 0
}

// mend is store that asks Ceph once for each version of the Secret.
func (k keyrings) mend(ctx context.Context, osd *instance) error {
	if secret := k.secrets[keyringName(osd.id)]; secret != nil {
		if version, known := k.sound.Load(secret.Name); known && version == secret.ResourceVersion {
			return nil
		}
	}
	return k.store(ctx, osd)
}

// objection keeps the gate from restarting an OSD for, or with, a damaged keyring. The gate runs beside Sync,
// and may see the damage first.
func (k keyrings) objection(ctx context.Context, osd *instance, wanted string) (string, error) {
	if wanted == "" {
		return "its Secret " + keyringName(osd.id) + " has yet to be made", nil
	}
	if k.c.Ceph == nil { // the gate then restarts only what cannot run anyway
		return "", nil
	}
	switch err := k.mend(ctx, osd); {
	case err != nil:
		return "", err
	case k.keyID(osd) != wanted:
		return "its Secret " + keyringName(osd.id) + " has just been mended", nil
	case osd.layout.LVM && osd.layout.Encrypted && !k.hasLockbox(osd):
		return "it is encrypted, and the mons lack its passphrase, " + osdkey.MonKey(osd.uuid) + "; import an export that holds it", nil
	}
	return "", nil
}
