package cluster

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/identity"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/image"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

var acceptedRecord = kube.Record[accepted]{Name: "corvid-accepted", Version: 1}

// accepted is what the cluster runs on while its spec is invalid or its new image is refused.
type accepted struct {
	// Cluster is the CephCluster that had this spec.
	Cluster types.UID          `json:"cluster"`
	Spec    cephv1.ClusterSpec `json:"spec"`
	Image   pass.Image         `json:"image,omitzero"`
}

// lastAccepted spares each pass the decoding of a spec that may list a thousand nodes. Only the cluster queue uses it.
type lastAccepted struct{ stored *kube.Stored[accepted] }

// acceptance is one pass's judgement of the spec.
type acceptance struct {
	*lastAccepted
	report pass.Report
	// usable is set if there is a spec to run on, the latest or an earlier one.
	usable      bool
	wantedImage string
	target      ceph.Target
}

// loadAcceptance gives c its fsid, spec and image. It writes nothing.
func loadAcceptance(ctx context.Context, c *pass.Cluster, findings validation.Findings, last *lastAccepted) (*acceptance, error) {
	// The target is empty while the identity is absent or damaged, which a step reports.
	target, err := identity.Target(ctx, c.Kube, c.Namespace)
	if err != nil && !identity.IsAbsent(err) && !identity.IsDamaged(err) {
		return nil, err
	}
	c.FSID = target.FSID
	stored, err := acceptedRecord.Reload(ctx, c.Kube, c.Namespace, last.stored)
	if err != nil {
		return nil, err
	}
	last.stored = stored
	a := &acceptance{lastAccepted: last, target: target, report: checkSpec(c, stored.Value, findings)}
	spec := c.Object.Spec
	a.usable = a.report.IsDone() || stored.Value.Cluster == c.Object.UID
	if !a.report.IsDone() && a.usable {
		spec, c.Unaccepted = stored.Value.Spec, "the spec is invalid"
		a.report.Message += ". The cluster runs on with its last valid spec"
		// Whether data is destroyed is never decided by a spec that the admin has since replaced.
		spec.CleanupPolicy = c.Object.Spec.CleanupPolicy
	}
	c.Spec, c.Image = &spec, stored.Value.Image
	// A pending image is for the image step alone: deletion, too, must run the accepted one.
	a.wantedImage = spec.CephVersion.Image
	if c.Image.Known() && a.wantedImage != "" {
		spec.CephVersion.Image = c.Image.Name
	}
	return a, nil
}

// validated spares each pass the validation of a spec that may list a thousand nodes. Only the cluster queue uses it.
type validated struct {
	generation *int64
	findings   validation.Findings
}

func (v *validated) of(object *cephv1.CephCluster) validation.Findings {
	if v.generation == nil || *v.generation != object.Generation {
		v.generation, v.findings = new(object.Generation), slices.Clip(validation.Cluster(object))
	}
	return v.findings
}

func checkSpec(c *pass.Cluster, before accepted, findings validation.Findings) pass.Report {
	// Until there is an image and an identity no daemon has run, and anything may change.
	if before.Image.Known() && (c.FSID != "" || c.Object.Status.Ceph.FSID != "") {
		findings = append(findings, validation.ClusterChange(&before.Spec, &c.Object.Spec)...)
	}
	report := pass.Done("The spec is valid")
	if errs := findings.Errors(); len(errs) > 0 {
		more := ""
		if len(errs) > 1 {
			more = fmt.Sprintf(" (and %d more; `corvid validate` lists them)", len(errs)-1)
		}
		report = pass.Blocked(ReasonInvalidSpec, "%s%s", errs[0], more)
	}
	for _, finding := range findings.Warnings() {
		report = report.Warn(ReasonSpecWarning, "%s", finding)
	}
	for _, warning := range c.Settings.Warnings {
		report = report.Warn(ReasonSettingIgnored, "%s", warning)
	}
	return report
}

// acceptImage moves c to the spec's image, once that has been run and judged.
func (a *acceptance) acceptImage(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	report, err := a.checkImage(ctx, c)
	if (err != nil || !report.IsDone()) && c.Unaccepted == "" {
		c.Unaccepted = fmt.Sprintf("image %s is not accepted", a.wantedImage)
	}
	if inUse := c.Image; inUse.Known() {
		report.Status = func(status *cephv1.ClusterStatus) {
			status.Version = cephv1.ClusterVersion{Image: inUse.Name, Version: inUse.Version.String()}
		}
	}
	return report, err
}

func (a *acceptance) checkImage(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	switch a.wantedImage {
	case "":
		c.Image = pass.Image{}
		return pass.Done("An external cluster needs no image"), nil
	case c.Image.Name:
		var running []ceph.Version
		if c.View != nil && !c.Spec.External.Enable {
			running = c.View.Versions.Of(ceph.Overall)
		}
		// The record may have been put back together with the spec, from before an upgrade.
		if slices.ContainsFunc(running, func(v ceph.Version) bool { return v.Compare(c.Image.Version) > 0 }) {
			inUse, err := image.Observe(ctx, c, a.target.Key)
			inUse.Versions = append(inUse.Versions, running...)
			return image.Decide(c.Image, inUse, true), errors.Join(err, image.Forget(ctx, c))
		}
		return image.Accepted(c.Image, running), image.Forget(ctx, c)
	}
	trial, spec := *c, *c.Spec
	trial.Spec, spec.CephVersion.Image = &spec, a.wantedImage
	candidate, report, err := image.Inspect(ctx, &trial)
	if err != nil || !report.IsDone() {
		return report, err
	}
	inUse, err := image.Observe(ctx, c, a.target.Key)
	if err != nil {
		return report, err
	}
	if report = image.Decide(candidate, inUse, spec.CephVersion.AllowUnsupported); report.IsDone() {
		c.Spec, c.Image = &spec, candidate
	}
	return report, nil
}

// save stores what was accepted before any step acts on it.
func (a *acceptance) save(ctx context.Context, c *pass.Cluster) error {
	// Nothing runs on a new cluster's spec until its image is known.
	if !a.stored.Found() && !c.Image.Known() && c.FSID == "" && !c.Spec.External.Enable {
		return nil
	}
	next := *a.stored
	next.Value = accepted{Cluster: c.Object.UID, Spec: *c.Spec, Image: c.Image}
	if !next.Found() || !reflect.DeepEqual(next.Value, a.stored.Value) {
		if err := next.Save(ctx); err != nil {
			return kube.IgnoreTerminatingNamespace(err)
		}
	}
	a.stored = &next
	return nil
}

// Preview returns a pass as the operator would see it if object were applied,
// and its report on the spec. It writes nothing, and Ceph is left to the caller.
// A new image cannot be run from here, so it is given the version of the old one.
func Preview(ctx context.Context, c pass.Cluster) (*pass.Cluster, pass.Report, error) {
	c.Namespace, c.Memory = c.Object.Namespace, &pass.Memory{}
	a, err := loadAcceptance(ctx, &c, validation.Cluster(c.Object), &lastAccepted{})
	if err != nil {
		return nil, pass.Report{}, err
	}
	c.Spec.CephVersion.Image, c.Image.Name = a.wantedImage, a.wantedImage
	return &c, a.report, nil
}
