package takeover

import (
	"context"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/rollout"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

const adminRotatorSecret = "rook-ceph-admin-rotator-keyring"

// Survey is what a takeover of one cluster would mean.
type Survey struct {
	Namespace string
	Cluster   string
	FSID      string
	// Daemons counts the Deployments that corvid would manage.
	Daemons int
	// Obstacles must be cleared first.
	Obstacles []string
	// Unmanaged is what would go on running with no operator, or be ignored.
	Unmanaged []string
	// Released are the objects that would lose an owner reference.
	Released []string
}

// Inspect surveys a cluster. It changes nothing.
func Inspect(ctx context.Context, client *kube.Client, cluster *cephv1.CephCluster) (Survey, error) {
	s := Survey{Namespace: cluster.Namespace, Cluster: cluster.Name}
	s.checkCluster(cluster)
	released, releaseErr := (&sweep{namespace: s.Namespace}).run(ctx, client)
	s.Released = released
	err := errors.Join(releaseErr, s.checkIdentity(ctx, client, cluster), s.checkDaemons(ctx, client, cluster))
	for _, kind := range kinds.Storage() {
		err = errors.Join(err, s.checkStorage(ctx, client, kind))
	}
	return s, err
}

func (s *Survey) obstacle(format string, args ...any) {
	s.Obstacles = append(s.Obstacles, fmt.Sprintf(format, args...))
}

func (s *Survey) unmanaged(format string, args ...any) {
	s.Unmanaged = append(s.Unmanaged, fmt.Sprintf(format, args...))
}

func (s *Survey) checkCluster(cluster *cephv1.CephCluster) {
	findings := validation.Cluster(cluster)
	for _, finding := range findings.Errors() {
		s.obstacle("CephCluster %s: %s", cluster.Name, finding)
	}
	for _, finding := range findings.Warnings() {
		s.unmanaged("CephCluster %s: %s", cluster.Name, finding)
	}
	if cluster.DeletionTimestamp != nil {
		s.obstacle("CephCluster %s is being deleted: let Rook finish, or undo the deletion", cluster.Name)
	}
	if kube.Paused(cluster) {
		s.obstacle("CephCluster %s has the label %s: remove it", cluster.Name, kube.LabelPaused)
	}
	version, err := ceph.ParseVersion(cluster.Status.Version.Version)
	if err == nil && !version.Supported() && !cluster.Spec.External.Enable && !cluster.Spec.CephVersion.AllowUnsupported {
		s.obstacle("The cluster runs Ceph %s, and corvid supports %d to %d: upgrade it with Rook first", version, ceph.Reef, ceph.Tentacle)
	}
	if pending := cluster.Status.Storage.OSD.MigrationStatus.Pending; pending > 0 && cluster.Spec.Storage.Migration.Confirmation != "" {
		s.obstacle("Rook has %d OSDs left to migrate: let it finish", pending)
	}
}

func (s *Survey) checkIdentity(ctx context.Context, client *kube.Client, cluster *cephv1.CephCluster) error {
	id, err := identity.Load(ctx, client, s.Namespace)
	if s.FSID = id.FSID; err == nil && !cluster.Spec.External.Enable {
		err = id.CheckManaged()
	}
	if identity.IsAbsent(err) || identity.IsDamaged(err) {
		s.obstacle("The cluster's identity cannot be read: %s", err)
	} else if err != nil {
		return err
	}
	_, rotating, err := client.Secrets.Live(ctx, s.Namespace, adminRotatorSecret)
	if rotating {
		s.obstacle("Secret %s shows that Rook is rotating the admin key: let it finish", adminRotatorSecret)
	}
	return err
}

func (s *Survey) checkDaemons(ctx context.Context, client *kube.Client, cluster *cephv1.CephCluster) error {
	deployments, err := client.Deployments.List(ctx, s.Namespace, nil)
	for _, d := range deployments {
		switch _, managed := kinds.DaemonOfApp(d.Labels[kube.LabelApp]); {
		case d.Labels[daemon.LabelPartOf] == kinds.COSIApp:
			continue
		case !managed:
			s.unmanaged("Deployment %s: it runs on, but is neither updated nor made again", d.Name)
			continue
		case d.Labels["mon_canary"] != "":
			s.obstacle("Deployment %s shows that Rook is placing a mon: let it finish", d.Name)
		case osdpod.OnlyRookBuilds(d):
			s.unmanaged("Deployment %s: it keeps Rook's pod, since %s. corvid changes only its Ceph image, and does not rotate its key",
				d.Name, osdpod.WhyOnlyRookBuilds(d))
		case kube.Paused(d):
			s.unmanaged("Deployment %s: it has the label %s", d.Name, kube.LabelPaused)
		case imageOf(d) != cluster.Spec.CephVersion.Image && rollout.BuiltByRook(d):
			s.obstacle("Deployment %s runs %s, not the spec's image: let Rook finish the upgrade", d.Name, imageOf(d))
		}
		s.Daemons++
	}
	return err
}

func imageOf(d *appsv1.Deployment) string { return d.Spec.Template.Spec.Containers[0].Image }

// checkStorage notes the storage resources that corvid would refuse, or follow only in part.
func (s *Survey) checkStorage(ctx context.Context, client *kube.Client, kind *kinds.Entry) error {
	objects, err := kind.In(client).ListLive(ctx, s.Namespace, nil)
	for _, object := range objects {
		name := kind.Kind + " " + object.GetName()
		if object.GetDeletionTimestamp() != nil {
			s.obstacle("%s is being deleted, and corvid would finish that: let Rook finish, or undo the deletion", name)
		}
		findings := kind.Validate(object)
		for _, finding := range findings.Errors() {
			s.unmanaged("%s would be left as it is: %s", name, finding)
		}
		for _, finding := range findings.Warnings() {
			s.unmanaged("%s: %s", name, finding)
		}
	}
	return err
}
