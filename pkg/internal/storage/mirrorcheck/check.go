// Package mirrorcheck holds what the checks of RBD and filesystem mirroring share: their timing, the way to a peer, and lag.
package mirrorcheck

import (
	"context"
	"errors"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// Warnings about mirroring. None keeps a pool or a filesystem from being Ready.
const (
	// ReasonBadToken means that a peer's Secret is missing, or holds a token that cannot be read or that the peer refuses.
	ReasonBadToken pass.Reason = "BadPeerToken"
	// ReasonPeerUnreachable means that a mirroring peer's mons do not answer.
	ReasonPeerUnreachable pass.Reason = "PeerUnreachable"
	// ReasonBehind means that a mirrored copy is much older than its schedule allows.
	ReasonBehind pass.Reason = "MirrorBehind"
	// ReasonNoDaemon means that mirroring needs a daemon that no resource asks for.
	ReasonNoDaemon pass.Reason = "NoMirrorDaemon"
)

const (
	defaultInterval = time.Minute
	// shortestInterval keeps a check from taking up a worker.
	shortestInterval = 5 * time.Second
	dialTimeout      = 10 * time.Second
	// silenceLasts spares a peer's other pools the wait for mons that have just failed to answer.
	silenceLasts = 20 * time.Second
)

// Interval is the time between two checks.
func Interval(spec cephv1.StatusCheckSpec) time.Duration {
	if interval := spec.Mirror.Interval.Or(0); interval > 0 {
		return max(interval, shortestInterval)
	}
	return defaultInterval
}

// DueIn returns the time until the next check, which is zero or less if that is due.
func DueIn(spec cephv1.StatusCheckSpec, last cephv1.MirroringCheck) time.Duration {
	checked, err := time.Parse(time.RFC3339, last.LastChecked)
	if err != nil || checked.After(time.Now()) {
		return 0
	}
	return time.Until(checked.Add(Interval(spec)))
}

// Stamp records a check that has just been made, whether it found a change, and its error.
func Stamp(check *cephv1.MirroringCheck, changed bool, err error) {
	check.LastChecked, check.Details = time.Now().UTC().Format(time.RFC3339), ""
	if err != nil {
		check.Details = err.Error()
	} else if changed || check.LastChanged == "" {
		check.LastChanged = check.LastChecked
	}
}

// DialPeer connects to a peer, or soon gives up. The caller closes the client.
func DialPeer(ctx context.Context, p *storage.Pass, peer ceph.Target) (*ceph.Client, error) {
	peer.Timeout = dialTimeout
	if silence := p.Memory.SilentPeers.Get(peer.String()); time.Since(silence.Since) < silenceLasts {
		return nil, silence.Err
	}
	conn, err := p.Dial(ctx, peer)
	if err != nil {
		if ceph.IsTimeout(err) && ctx.Err() == nil {
			p.Memory.SilentPeers.Set(peer.String(), pass.Silence{Since: time.Now(), Err: err})
		}
		return nil, err
	}
	p.Memory.SilentPeers.Delete(peer.String())
	return ceph.NewClient(conn), nil
}

// WarnOfDial explains why DialPeer failed for the token in a Secret.
func WarnOfDial(report pass.Report, secret string, peer ceph.Target, err error) pass.Report {
	switch {
	case ceph.IsDenied(err):
		return report.Warn(ReasonBadToken, "the peer refuses the key in Secret %s, as it does after a rotation; "+
			"put the peer's present token there", secret)
	case errors.Is(err, ceph.ErrWrongCluster):
		return report.Warn(ReasonBadToken, "the mons that Secret %s names belong to another cluster than %s; "+
			"put the peer's present token there", secret, peer.FSID)
	}
	return report.Warn(ReasonPeerUnreachable, "the mons %s of the peer in Secret %s do not answer; check that site, and that "+
		"this one has a route to its mons and OSDs", pass.Some(peer.Mons), secret)
}
