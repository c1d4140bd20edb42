package recovery

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/mon"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

// identityRecovery is one run of recover identity.
type identityRecovery struct {
	*session.Session
	operator  *pass.Cluster
	mons      []session.Daemon
	fsid      string
	endpoints identity.Endpoints
	// These say what is wrong with each object, and are nil for one that is sound.
	secretFault, endpointsFault error
	// refusedKey is the admin's key in the Secret, if Ceph does not accept it.
	refusedKey string
}

func IdentityCommand(a *session.App) *cobra.Command {
	var flags session.Consent
	cmd := &cobra.Command{
		Use:   "identity",
		Short: "Rebuild the lost mon Secret and endpoints from surviving mons",
		Long: "Rebuild the Secret rook-ceph-mon and the ConfigMap rook-ceph-mon-endpoints, if either is lost, damaged or out of date.\n" +
			"The fsid and the addresses come from the mons' Deployments. " +
			"The keys come from the mons' keyring Secret, or else from the mons themselves.",
		Args: cobra.NoArgs,
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, _ []string) error {
			r := &identityRecovery{Session: s}
			steps, err := r.plan(ctx)
			if err != nil {
				return err
			}
			if len(steps) == 0 {
				s.Say("The identity of cluster %s is whole; nothing was changed.", r.fsid)
				return nil
			}
			if ok, err := s.Confirm(ctx, flags, s.Cluster.Name, steps...); !ok {
				return err
			}
			return r.run(ctx)
		}),
	}
	flags.AddTo(cmd)
	return cmd
}

func (r *identityRecovery) plan(ctx context.Context) (steps []string, err error) {
	if r.Cluster.Spec.External.Enable {
		return nil, errors.New("the cluster is external; ask its admin for the identity")
	}
	credentials, err := identity.LoadCredentials(ctx, r.Kube, r.Namespace)
	if r.fsid, r.secretFault = credentials.FSID, err; err == nil {
		r.secretFault = credentials.CheckManaged()
	}
	if refused := cephv1.FindCondition(r.Cluster.Status.Conditions, mon.Condition); r.secretFault == nil && refused != nil &&
		refused.Reason == string(mon.ReasonIdentityOutdated) {
		r.refusedKey = credentials.Key
		r.secretFault = &identity.DamagedError{
			Object: "Secret " + identity.SecretName, Key: "ceph-secret", Cause: errors.New("the mons refuse it"),
		}
	}
	if r.endpoints, r.endpointsFault = identity.LoadEndpoints(ctx, r.Kube, r.Namespace); r.endpointsFault == nil &&
		len(r.endpoints.Mons) == 0 {
		r.endpointsFault = &identity.DamagedError{
			Object: "ConfigMap " + identity.EndpointsName, Key: "data", Cause: errors.New("it lists no mon"),
		}
	}
	for _, fault := range []error{r.secretFault, r.endpointsFault} {
		if fault != nil && !identity.IsAbsent(fault) && !identity.IsDamaged(fault) {
			return nil, fault
		}
	}
	if r.secretFault == nil && r.endpointsFault == nil {
		return nil, nil
	}
	if r.operator, err = r.AsOperator(ctx); err != nil {
		return nil, err
	}
	fsid, deployed, err := mon.Deployed(ctx, r.operator)
	if err != nil {
		return nil, fmt.Errorf("%w; restore a backup with corvid identity import", err)
	}
	if r.fsid != "" && r.fsid != fsid {
		return nil, fmt.Errorf("the mons are of cluster %s, and Secret %s is of cluster %s", fsid, identity.SecretName, r.fsid)
	}
	// The guard asks this too, but the endpoints and the mons' keyring are written before it.
	if owner, err := guard.OwnerOf(ctx, r.Kube, r.Namespace, fsid); err != nil {
		return nil, err
	} else if owner.Namespace != r.Namespace {
		return nil, fmt.Errorf("cluster %s belongs to %s, and namespace %s holds only a copy; check -n", fsid, owner, r.Namespace)
	}
	r.fsid = fsid
	if r.endpointsFault != nil {
		r.endpoints = deployed
		steps = append(steps, fmt.Sprintf("write ConfigMap %s with mons %s (%v)",
			identity.EndpointsName, strings.Join(deployed.IDs(), ", "), r.endpointsFault))
	}
	if r.secretFault != nil {
		steps = append(steps, fmt.Sprintf("write Secret %s with the fsid %s and the keys that the mons have (%v)",
			identity.SecretName, fsid, r.secretFault))
	}
	r.mons, err = r.ListMons(ctx)
	return steps, err
}

func (r *identityRecovery) run(ctx context.Context) error {
	if r.endpointsFault != nil {
		if _, err := r.Kube.ConfigMaps.Apply(ctx, r.endpoints.ConfigMap(r.Namespace)); err != nil {
			return err
		}
	}
	if r.secretFault != nil {
		credentials, err := r.findKeys(ctx)
		if err != nil {
			return err
		}
		if err := guard.RecoverIdentity(ctx, r.Kube, credentials.Secret(r.Namespace)); err != nil {
			return err
		}
	}
	r.Say("The identity of cluster %s is back, and the operator resumes by itself. Save a copy with corvid identity export.", r.fsid)
	return nil
}

func (r *identityRecovery) findKeys(ctx context.Context) (identity.Credentials, error) {
	credentials := identity.Credentials{FSID: r.fsid, User: ceph.AdminEntity}
	secret, found, err := r.Kube.Secrets.Live(ctx, r.Namespace, identity.MonsKeyringName)
	if err != nil {
		return credentials, err
	}
	if found {
		credentials.MonKey, credentials.Key = keyOf(secret.Data["keyring"], ceph.MonEntity), keyOf(secret.Data["keyring"], ceph.AdminEntity)
	}
	// The keyring may have been put back with the Secret.
	if r.refusedKey != "" && !ceph.KeyIsNewer(credentials.Key, r.refusedKey) {
		credentials.MonKey, credentials.Key = "", ""
	}
	if credentials.MonKey == "" {
		if credentials.MonKey, err = r.readMonKey(ctx); err != nil {
			return credentials, err
		}
	}
	if credentials.Key == "" {
		credentials.Key, err = r.askAdminKey(ctx, credentials.MonKey)
	}
	return credentials, err
}

// keyOf is empty if the keyring is damaged or lacks the entity.
func keyOf(file []byte, entity string) string {
	keyring, _ := ceph.ParseKeyring(string(file))
	user, _ := keyring.Find(entity)
	return user.Key
}

func storeKeyring(d session.Daemon) string { return path.Join(monpod.DataDir(d.ID), "keyring") }

// readMonKey reads the copy in a store: that of a running mon if there is one, since it is the likeliest to be current.
func (r *identityRecovery) readMonKey(ctx context.Context) (string, error) {
	var failures []error
	for _, read := range []func(context.Context, session.Daemon) ([]byte, error){r.readRunningStore, r.readStoppedStore} {
		for _, d := range r.mons {
			file, err := read(ctx, d)
			if key := keyOf(file, ceph.MonEntity); key != "" {
				return key, nil
			}
			failures = append(failures, err)
		}
	}
	return "", errors.Join(append([]error{errors.New("no mon's store holds the mons' key")}, failures...)...)
}

func (r *identityRecovery) readRunningStore(ctx context.Context, d session.Daemon) ([]byte, error) {
	pod, err := runningPod(ctx, r.Session, d)
	if pod == nil {
		return nil, err
	}
	return runInPod(ctx, r.Session, pod, "cat", storeKeyring(d))
}

func (r *identityRecovery) readStoppedStore(ctx context.Context, d session.Daemon) ([]byte, error) {
	pod, err := nextStorePod(ctx, r.Session, r.operator, d, "idle")
	if err == nil {
		pod, err = r.StartPod(ctx, pod, recoveryTimeout/5)
	}
	if err != nil {
		return nil, err
	}
	defer r.RemovePod(ctx, pod)
	return runInPod(ctx, r.Session, pod, "cat", storeKeyring(d))
}

// askAdminKey gives the mons what they need to start, and asks their quorum under the mons' own name.
func (r *identityRecovery) askAdminKey(ctx context.Context, monKey string) (key string, err error) {
	keyring, err := ceph.Keyring{{Entity: ceph.MonEntity, Key: monKey, Caps: ceph.Caps{"mon": "allow *"}}}.Format()
	if err != nil {
		return "", err
	}
	monHost, err := ceph.MonHost(r.endpoints.Addresses())
	if err != nil {
		return "", err
	}
	_, keyringErr := guard.StoreKeyring(ctx, r.operator, &corev1.Secret{
		ObjectMeta: r.operator.Meta(identity.MonsKeyringName), Type: kube.SecretType, Data: map[string][]byte{"keyring": []byte(keyring)},
	})
	// A keyring that holds another key stays until the operator can ask Ceph which of them works.
	if _, refused := guard.Refused(keyringErr); refused {
		keyringErr = nil
	}
	if err := errors.Join(keyringErr, identity.PublishMonHost(ctx, r.operator, r.endpoints)); err != nil {
		return "", err
	}
	err = r.Follow(ctx, recoveryTimeout, func(ctx context.Context) (string, bool, error) {
		for _, d := range r.mons {
			pod, err := runningPod(ctx, r.Session, d)
			if err != nil {
				return "", false, err
			}
			if pod == nil {
				continue
			}
			var users []ceph.User
			reply, silent := runInPod(ctx, r.Session, pod,
				"ceph", "--name="+ceph.MonEntity, "--keyring="+storeKeyring(d), "--mon-host="+monHost,
				"--connect-timeout=10", "--format=json", "auth", "get", ceph.AdminEntity)
			if silent == nil && json.Unmarshal(reply, &users) == nil && len(users) == 1 {
				key = users[0].Key
				return "", true, nil
			}
		}
		return "waiting for the mons to form a quorum that can tell the admin's key", false, nil
	})
	return key, err
}
