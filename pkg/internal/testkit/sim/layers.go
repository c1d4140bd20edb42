package sim

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/agent/osdagent"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev/blocktest"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk/disktest"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
)

// Stack returns a node's disks, or those of a data claim's UID, with their fake LVM and cryptsetup.
func (w *World) Stack(node string) *blocktest.Node { return w.stackOn(w.Disks(node)) }

func (w *World) stackOn(shelf *disktest.Node) *blocktest.Node {
	s := State[shelves](w)
	s.Lock()
	defer s.Unlock()
	if s.stacks == nil {
		s.stacks = map[*disktest.Node]*blocktest.Node{}
	}
	if s.stacks[shelf] == nil {
		s.stacks[shelf] = blocktest.On(shelf)
	}
	return s.stacks[shelf]
}

// programs returns LVM and cryptsetup as a pod has them. wrote is called after each run that changes something.
func (p *Process) programs(shelf *disktest.Node, wrote func(string) error) blockdev.Exec {
	return func(ctx context.Context, c blockdev.Command) (string, error) {
		if privileged := p.Pod.Spec.Containers[0].SecurityContext.Privileged; privileged == nil || !*privileged {
			return "", errors.New("cannot initialize device-mapper: the pod is not privileged")
		}
		step := append(slices.Clone(c.Args), "lvchange")[0]
		if step == "open" && wrote != nil { // the agent has copied the header itself
			if err := wrote("LUKS header"); err != nil {
				return "", err
			}
		}
		output, err := p.World.stackOn(shelf).Exec(ctx, c)
		if err == nil && step != "fullreport" && wrote != nil {
			err = wrote(step)
		}
		return output, err
	}
}

// unlocking gives an Activator the passphrase that the pod's flags and volumes would.
func (p *Process) unlocking(a *osdagent.Activator, shelf *disktest.Node) error {
	a.LVM, a.Exec, a.KeyDir = p.Flag("lvm") == "true", p.programs(shelf, nil), filepath.Join(filepath.Dir(shelf.Dev), string(p.Pod.UID))
	switch {
	case a.LVM:
		a.Passphrase = func(context.Context) (string, error) { return p.passphraseFromMons(a.UUID) }
	case p.Flag("encrypted") == "true":
		a.Passphrase = func(context.Context) (string, error) {
			held, err := p.Passphrases()
			return held[osdkey.Current], err
		}
	default:
		return nil
	}
	return os.MkdirAll(a.KeyDir, 0o700)
}

func (p *Process) passphraseFromMons(uuid string) (stored string, err error) {
	i := slices.IndexFunc(p.Pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == "keyring" })
	secret, err := p.World.store.get(secrets, p.Pod.Namespace, p.Pod.Spec.Volumes[i].Secret.SecretName)
	if err != nil {
		return "", err
	}
	keyring, _ := ceph.ParseKeyring(string(secret.(*corev1.Secret).Data[cephpod.LockboxFile]))
	mounted, found := keyring.Find(ceph.LockboxEntity(uuid))
	p.Ceph().With(func(s *cephtest.State) {
		if user, known := s.Users[mounted.Entity]; found && known && user.Key == mounted.Key {
			stored = s.ConfigKeys[osdkey.MonKey(uuid)]
		}
	})
	if stored == "" {
		return "", errors.New("the mons give this pod no passphrase")
	}
	return stored, nil
}
