package image

import (
	"context"
	"slices"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Ceph upgrades from at most this many major releases back.
const widestStep = 2

// InUse is what a new image has to get along with.
type InUse struct {
	Versions []ceph.Version
	KeyTypes []ceph.KeyType
	// External is set for a cluster that runs elsewhere. Its Mons are unknown until it has been reached.
	External bool
	Mons     []ceph.Version
}

// Observe asks Ceph what is running. While Ceph cannot answer, it goes by the
// Deployments and by the image that was accepted before.
func Observe(ctx context.Context, c *pass.Cluster, adminKey string) (InUse, error) {
	var in InUse
	in.addKey(adminKey)
	if in.External = c.Spec.External.Enable; in.External {
		if c.View != nil {
			in.Mons = c.View.Versions.Of("mon")
		}
		return in, nil
	}
	if c.Ceph != nil {
		return in, in.askCeph(ctx, c.Ceph)
	}
	deployments, err := c.Kube.Deployments.List(ctx, c.Namespace, nil)
	for _, deployment := range deployments {
		if version, err := ceph.ParseVersion(deployment.Labels[daemon.LabelCephVersion]); err == nil {
			in.Versions = append(in.Versions, version)
		}
	}
	if len(in.Versions) == 0 && adminKey != "" && c.Image.Known() {
		in.Versions = []ceph.Version{c.Image.Version}
	}
	return in, err
}

func (in *InUse) askCeph(ctx context.Context, client *ceph.Client) error {
	// Metadata also counts a daemon that started on a version and is down now.
	for _, kind := range []string{"mon", "osd"} {
		versions, err := client.DaemonVersions(ctx, kind)
		if err != nil {
			return err
		}
		for _, version := range versions {
			if !version.IsZero() && !slices.Contains(in.Versions, version) {
				in.Versions = append(in.Versions, version)
			}
		}
	}
	quorum, err := client.Quorum(ctx)
	if err != nil {
		return err
	}
	if service := quorum.Ciphers.Service; service != "" {
		in.KeyTypes = append(in.KeyTypes, service)
	}
	users, err := client.AuthList(ctx)
	for _, user := range users {
		in.addKey(user.Key)
	}
	return err
}

func (in *InUse) addKey(key string) {
	if keyType, err := ceph.KeyTypeOf(key); err == nil && !slices.Contains(in.KeyTypes, keyType) {
		in.KeyTypes = append(in.KeyTypes, keyType)
	}
}

// Decide says whether the cluster may move to an image.
func Decide(image pass.Image, in InUse, allowUnsupported bool) pass.Report {
	version := image.Version
	refuse := func(format string, args ...any) pass.Report {
		return pass.Blocked(ReasonImageRefused, "Image %s holds Ceph %s, "+format, append([]any{image.Name, version}, args...)...)
	}
	if !version.Supported() && !allowUnsupported {
		return refuse("and corvid supports %d to %d; use one of those, or set spec.cephVersion.allowUnsupported", ceph.Reef, ceph.Tentacle)
	}
	if in.External && len(in.Mons) == 0 {
		return pass.Waiting(pass.ReasonWaitingForCeph, "Waiting for the external cluster, to compare image %s with its version", image.Name)
	}
	if in.External && version.Major > in.Mons[0].Major {
		return refuse("and the external cluster's mons run %s; use an image of that release, or upgrade that cluster first", in.Mons[0])
	}
	if len(in.Versions) > 0 {
		oldest, newest := slices.MinFunc(in.Versions, ceph.Version.Compare), slices.MaxFunc(in.Versions, ceph.Version.Compare)
		if version.Major < newest.Major {
			return refuse("and daemons run %s: Ceph cannot go back a major release; restore spec.cephVersion.image", newest)
		}
		if version.Major > oldest.Major+widestStep {
			return refuse("and daemons run %s: Ceph upgrades by at most %d major releases; upgrade to %d first",
				oldest, widestStep, oldest.Major+widestStep)
		}
	}
	for _, keyType := range in.KeyTypes {
		if !version.Supports(keyType) {
			return refuse("which cannot read the cluster's %s keys; restore spec.cephVersion.image", keyType)
		}
	}
	return Accepted(image, in.Versions)
}

// Accepted reports on an image that the cluster uses.
func Accepted(image pass.Image, running []ceph.Version) pass.Report {
	report := pass.Done("Image %s holds Ceph %s", image.Name, image.Version)
	if !image.Version.Supported() {
		report = report.Warn(ReasonUnsupportedVersion, "Ceph %s is outside the releases that corvid supports, %d to %d",
			image.Version, ceph.Reef, ceph.Tentacle)
	}
	if i := slices.IndexFunc(running, func(v ceph.Version) bool { return v.Compare(image.Version) > 0 }); i >= 0 {
		report = report.Warn(ReasonImageRollback, "Going back from Ceph %s to %s; Ceph does not test downgrades", running[i], image.Version)
	}
	return report
}
