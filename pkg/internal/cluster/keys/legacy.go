package keys

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// ReasonAESAllowed explains Ceph's warnings of keys of type aes: what needs them, and the way out.
const ReasonAESAllowed pass.Reason = "AESKeysAllowed"

// aesChecks are the health checks that follow from keeping aes for clients.
var aesChecks = []string{"AUTH_INSECURE_CLIENT_KEY_TYPE", "AUTH_INSECURE_KEYS_ALLOWED", "AUTH_INSECURE_KEYS_CREATABLE"}

// explainAES mutes nothing: whether to live with the older keys is the admin's choice.
func explainAES(ctx context.Context, c *pass.Cluster, report pass.Report) (pass.Report, error) {
	raised := slices.DeleteFunc(slices.Clone(aesChecks), func(code string) bool {
		check, raised := c.View.Health.Checks[code]
		return !raised || check.Muted
	})
	object, found, err := c.LatestObject(ctx)
	if !found {
		return report, err
	}
	csi := object.Status.Cephx.CSI
	newCSIKeys := csi.KeyType == string(ceph.AES256K)
	if len(raised) == 0 && !newCSIKeys {
		return report, nil
	}
	old, err := daemon.NeedAES(ctx, c)
	rotate := func(to ceph.KeyType) string {
		return fmt.Sprintf("security.cephx.csi to {keyType: %s, keyRotationPolicy: KeyGeneration, keyGeneration: %d, "+
			"keepPriorKeyCountMax: 1}",
			to, csi.KeyGeneration+1)
	}
	codes := strings.Join(raised, ", ")
	const narrow, mute = "security.cephx.allowedCiphers to [aes256k]", "list these codes in healthCheck.muteHealthWarning"
	switch {
	// One who names the type knows best: some vendors' older kernels have it too.
	case newCSIKeys && len(old) > 0 && c.Spec.Security.Cephx.CSI.KeyType == "":
		report = daemon.WarnOfNewCSIKeys(report, old, "set "+rotate(ceph.AES))
	case len(raised) == 0:
	case newCSIKeys:
		report = report.Warn(ReasonAESAllowed, "Ceph warns (%s) because it allows keys of type aes. The CSI keys are not of that type; "+
			"once no volume or client uses an older one, set security.cephx.csi.keepPriorKeyCountMax to 0 and %s", codes, narrow)
	case len(old) > 0:
		report = report.Warn(ReasonAESAllowed, "Ceph warns (%s) because it allows keys of type aes, which these need to "+
			"mount volumes: %s. "+
			"Once all have Linux 7.0 and ceph-csi 3.17.1, set %s, and then %s. To accept it meanwhile, %s",
			codes, pass.Some(old), rotate(ceph.AES256K), narrow, mute)
	default:
		report = report.Warn(ReasonAESAllowed, "Ceph warns (%s) because it allows keys of type aes, which no node "+
			"needs. Set %s, and then %s. "+
			"If a client outside Kubernetes needs them, %s", codes, rotate(ceph.AES256K), narrow, mute)
	}
	return report, err
}
