// Package encryption watches over the passphrases of encrypted OSDs: that they can be read, and that they are rotated.
package encryption

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/passphrase"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// Condition is the condition of a CephCluster that tells of its OSDs' passphrases.
const Condition cephv1.ConditionType = "Encryption"

// The reasons of the condition, its warnings and its Events.
const (
	// ReasonStoreUnavailable means that a key store is down, sealed or refuses corvid. Running OSDs run on, and none is restarted.
	ReasonStoreUnavailable pass.Reason = "KeyStoreUnavailable"
	// ReasonPassphraseLost means that an OSD's passphrase is missing or is an old copy, so the OSD could not start again.
	ReasonPassphraseLost pass.Reason = "PassphraseLost"
	// ReasonRotating means that an OSD's passphrase is being replaced.
	ReasonRotating pass.Reason = "RotatingPassphrases"
	// ReasonRotationFailed means that the Job that changes an OSD's key slots has failed. It is tried again.
	ReasonRotationFailed pass.Reason = "PassphraseRotationFailed"
	// ReasonRotated means that an OSD has a new passphrase, and that the old one no longer opens it.
	ReasonRotated pass.Reason = "PassphraseRotated"
	// ReasonOtherStore warns of OSDs whose passphrases are not in the key store that the spec names.
	ReasonOtherStore pass.Reason = "PassphrasesInOtherStore"
	// ReasonTokenExpires warns that Vault's token ends within two weeks, and cannot be renewed.
	ReasonTokenExpires pass.Reason = "KeyStoreTokenExpires"
	// ReasonImported tells of the passphrases of OSDs on hosts that an identity import has brought back.
	ReasonImported pass.Reason = "PassphrasesImported"
)

const (
	// lookEvery is how long a passphrase is believed to be readable. It grows with the number of OSDs.
	lookEvery  = time.Minute
	lookPerOSD = 500 * time.Millisecond
	retryFault = 15 * time.Second
)

// Orchestrator has what one cluster's passes remember, to spare the key store. Only one lane uses it.
type Orchestrator struct {
	// looks is keyed by the OSD's UUID.
	looks    map[string]*look
	renewals map[osdkey.Place]*renewal
}

// look is what was last seen of one OSD's passphrase.
type look struct {
	place osdkey.Place
	again time.Time
	// fault is the report while the passphrase cannot be had.
	fault pass.Report
	// settled is set while no rotation is known to be under way, and history has been read.
	settled bool
	history passphrase.History
}

// encryptedOSD has the zero place if the mons keep its passphrase.
type encryptedOSD struct {
	*look
	deployment        *appsv1.Deployment
	name, uuid, claim string
}

// Sync makes one pass. Where nothing is encrypted it reads only caches.
func (o *Orchestrator) Sync(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	imported, importErr := restoreImported(ctx, c)
	osds, err := o.list(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	rotations, err := observeRotations(ctx, c, osds)
	if err != nil {
		return pass.Report{}, err
	}
	errs := []error{importErr, rotations.tidy(ctx, osds)}
	reports := []pass.Report{imported, reportPlaces(c, osds), o.renewTokens(ctx, c, osds)}
	every := max(lookEvery, time.Duration(len(osds))*lookPerOSD)
	var faulty []string
	var fault pass.Report
	for _, osd := range osds {
		report, err := rotations.visit(ctx, osd, every)
		if reports, errs = append(reports, report.RetryIn(time.Until(osd.again))), append(errs, err); ceph.IsTimeout(err) {
			break
		}
		if !osd.fault.IsDone() {
			faulty, fault = append(faulty, osd.name), pass.Worst(fault, osd.fault)
		}
	}
	if len(faulty) > 0 {
		fault.Message = pass.Some(faulty) + " could not open their disks after a restart, and so are not restarted: " + fault.Message
	}
	done := pass.Done("The passphrases of %d encrypted OSDs can be read", len(osds))
	if len(osds) == 0 {
		done = pass.Done("No OSD is encrypted")
	}
	errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil })
	return pass.Worst(pass.Worst(done, fault), reports...), errors.Join(errs[:min(len(errs), 3)]...)
}

// maybeEncrypted leaves out the OSDs that are stopped for removal.
var maybeEncrypted = &kube.Filter[*appsv1.Deployment]{Picks: func(d *appsv1.Deployment) bool {
	return d.Labels[osdpod.LabelEncrypted] != "false" && (d.Spec.Replicas == nil || *d.Spec.Replicas != 0)
}}

func (o *Orchestrator) list(ctx context.Context, c *pass.Cluster) (osds []encryptedOSD, err error) {
	deployments, err := c.Kube.Deployments.Select(ctx, c.Namespace, map[string]string{kube.LabelApp: daemon.OSD.App()}, maybeEncrypted)
	if err != nil {
		return nil, err
	}
	looks := map[string]*look{}
	for _, d := range deployments {
		place, uuid := passphrase.PlaceOf(d, c.Spec), osdpod.Env(d, osdpod.EnvUUID)
		if place == (osdkey.Place{}) && !passphrase.InMons(d) || uuid == "" {
			continue
		}
		if looks[uuid] = o.looks[uuid]; looks[uuid] == nil || looks[uuid].place != place {
			looks[uuid] = &look{place: place}
		}
		osds = append(osds, encryptedOSD{looks[uuid], d, "osd." + d.Labels[osdpod.LabelID], uuid, passphrase.ClaimOf(d)})
	}
	o.looks = looks
	slices.SortFunc(osds, func(a, b encryptedOSD) int { return cmp.Or(len(a.name)-len(b.name), cmp.Compare(a.name, b.name)) })
	return osds, nil
}

// visit looks at one OSD's passphrase if that is due, and takes its rotation one step on.
func (r *rotations) visit(ctx context.Context, osd encryptedOSD, every time.Duration) (pass.Report, error) {
	stale := !time.Now().Before(osd.again)
	switch {
	case osd.place == (osdkey.Place{}):
		if !stale || r.c.Ceph == nil {
			return pass.Report{}, nil
		}
		return pass.Report{}, lookInMons(ctx, r.c, osd, every)
	case !osd.place.Usable():
		return pass.Report{}, nil
	case !stale && (osd.fault.Reason == ReasonStoreUnavailable || (osd.settled || r.c.Ceph == nil) && !r.mayBegin(osd)):
		return r.nextDue(osd), nil
	}
	store, err := passphrase.Store(r.c, osd.place)
	var held osdkey.Passphrases
	if err == nil {
		held, err = osdkey.Load(ctx, store, osd.claim)
	}
	if err != nil {
		osd.fault, osd.again = pass.Blocked(ReasonStoreUnavailable, "%v", err), time.Now().Add(retryFault)
		return pass.Report{}, nil
	}
	if r.c.Ceph != nil {
		if osd.history, err = passphrase.LoadHistory(ctx, r.c, osd.uuid); err != nil {
			return pass.Report{}, err
		}
	}
	osd.fault, osd.again, osd.settled = pass.Report{}, time.Now().Add(every), r.c.Ceph != nil && !held.Rotating()
	if held[osdkey.Current] == "" {
		osd.fault, osd.settled = pass.Blocked(ReasonPassphraseLost, "%v", passphrase.Missing(osd.place, osd.claim)), true
	} else if err := osd.history.Check(osd.claim, held[osdkey.Current]); err != nil {
		osd.fault = pass.Blocked(ReasonPassphraseLost, "%v", err)
	}
	if r.c.Ceph == nil || osd.settled && !r.mayBegin(osd) {
		if osd.settled && r.jobs[jobName(osd)] != nil { // for tidy
			return pass.Report{Retry: atOnce}, nil
		}
		return r.nextDue(osd), nil
	}
	osd.settled = false
	return r.advance(ctx, osd, store, held)
}

func lookInMons(ctx context.Context, c *pass.Cluster, osd encryptedOSD, every time.Duration) error {
	lost, err := passphrase.LostInMons(ctx, c, osd.deployment)
	if err != nil {
		return err
	}
	if osd.fault, osd.again = (pass.Report{}), time.Now().Add(every); lost {
		osd.fault = pass.Blocked(ReasonPassphraseLost, "the mons have no config-key %s; import an identity export that holds it",
			osdkey.MonKey(osd.uuid))
	}
	return nil
}

// reportPlaces says where the spec's key store and rotation do not reach.
func reportPlaces(c *pass.Cluster, osds []encryptedOSD) (report pass.Report) {
	wanted, elsewhere := passphrase.Wanted(c.Spec), map[string][]string{}
	for _, osd := range osds {
		switch rotates := c.Spec.Security.KeyRotation.Enabled; {
		case osd.place == (osdkey.Place{}):
			if wanted != passphrase.InSecrets || rotates {
				const why = "the mons, where security.kms and keyRotation do not apply. For those, use encrypted device sets"
				elsewhere[why] = append(elsewhere[why], osd.name)
			}
		case !osd.place.Usable():
			why := osd.place.String() + ", which corvid can neither check nor rotate. Such OSDs keep Rook's pod until you remove them"
			elsewhere[why] = append(elsewhere[why], osd.name)
		case osd.place != wanted:
			why := osd.place.String() + ", which the spec no longer names. Keep that store, or remove these OSDs one by one"
			elsewhere[why] = append(elsewhere[why], osd.name)
		}
	}
	for _, why := range slices.Sorted(maps.Keys(elsewhere)) {
		report = report.Warn(ReasonOtherStore, "The passphrases of %s are in %s", pass.Some(elsewhere[why]), why)
	}
	return report
}
