package osd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/corvid-operator/corvid/pkg/internal/daemon/task"
	"github.com/corvid-operator/corvid/pkg/internal/guard"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
)

// answer acts on a report of the open attempt, and decides anew on a fresh reading of Ceph.
// Every part of it can be repeated, so a kill at any point loses nothing.
func (p *preparer) answer(ctx context.Context, t *target) (err error) {
	if err := p.readCeph(ctx); err != nil {
		return err
	}
	if err = p.decideTarget(t); err != nil {
		return err
	}
	next := t.state
	next.Intents, next.Made = nil, p.made(t)
	for i := range t.decisions {
		if v := &t.decisions[i]; v.action == format && v.uuid == "" && !t.report.Done {
			v.uuid = uuid.NewString()
		}
		if v := t.decisions[i]; v.action == format && v.uuid != "" {
			wanted := intentFor(v.uuid, v.disk)
			wanted.Replaces = v.replaces.uuid
			next.Intents = append(next.Intents, wanted)
		}
	}
	if err := p.abandon(ctx, t, next.Intents); err != nil {
		return err
	}
	if t.report.Done {
		return p.answerLast(ctx, t, next)
	}
	return p.answerFirst(ctx, t, next)
}

// answerFirst stores the intents, and then gives the Job its orders, if there are any.
func (p *preparer) answerFirst(ctx context.Context, t *target, next state) error {
	if err := p.save(ctx, t, next, nil); err != nil {
		return err
	}
	// An OSD that cannot be started does not keep its neighbours from being made.
	switch err := (deployer{p.provisioner}).deployAll(ctx, t); {
	case len(t.Intents) > 0 || t.has(erase) || t.has(identify):
		return errors.Join(err, p.order(ctx, t))
	case err != nil:
		return p.cancelIfOutdated(ctx, t, err)
	}
	return p.finish(ctx, t, t.state)
}

// answerLast starts the OSDs. No order follows, so one write can store it all.
func (p *preparer) answerLast(ctx context.Context, t *target, next state) error {
	deployErr := deployer{p.provisioner}.deployAll(ctx, t)
	if deployErr == nil {
		return p.finish(ctx, t, next)
	}
	if err := p.save(ctx, t, next, nil); err != nil {
		return err
	}
	return p.cancelIfOutdated(ctx, t, deployErr)
}

// cancelIfOutdated keeps an OSD that cannot be started from holding the attempt open when there is something new to look at.
func (p *preparer) cancelIfOutdated(ctx context.Context, t *target, deployErr error) error {
	if t.Inputs != t.inputs() {
		return errors.Join(deployErr, p.act(ctx, t, stepCancel))
	}
	return deployErr
}

// made adds the OSDs that have just been finished to a target's list, and drops those that have left Ceph.
func (p *preparer) made(t *target) []string {
	made := slices.DeleteFunc(slices.Clone(t.Made), func(uuid string) bool { return p.inCeph[uuid].UUID == "" })
	for _, v := range t.decisions {
		// An earlier pass may have started it, and stored nothing.
		if (v.action == deploy || p.deployed[v.uuid] != nil) && t.survey().hasIntent(v.uuid) && !slices.Contains(made, v.uuid) {
			made = append(made, v.uuid)
		}
	}
	return made
}

// abandon takes out of Ceph the OSDs that were begun on a target and will not be finished.
func (p *preparer) abandon(ctx context.Context, t *target, kept []intent) error {
	for _, old := range t.Intents {
		if slices.ContainsFunc(kept, func(i intent) bool { return i.UUID == old.UUID }) ||
			t.exists() && slices.ContainsFunc(t.decisions, func(v decision) bool { return v.uuid == old.UUID && p.ours(v.disk) }) {
			continue
		}
		live, found, err := p.Kube.ConfigMaps.Live(ctx, p.Namespace, t.recordName())
		if err != nil {
			return err
		}
		if !found || live.ResourceVersion != t.source.ResourceVersion {
			return fmt.Errorf("ConfigMap %s has changed since it was read", t.recordName())
		}
		if err := p.readCeph(ctx); err != nil {
			return err
		}
		if osd, known := p.inCeph[old.UUID]; known && neverBooted(osd) && p.deployed[old.UUID] == nil {
			p.fresh = false
			if err := guard.AbandonOSD(ctx, p.Cluster, old.UUID); err != nil {
				return err
			}
			p.Announce(ctx, ReasonAbandoned, fmt.Sprintf("Gave up osd.%d before it ever ran: %s of %s can no longer be prepared",
				osd.ID, old.Disk, t))
			if err := p.readCeph(ctx); err != nil { // so that the report does not name it
				return err
			}
		}
	}
	return nil
}

// order tells the Job what to erase and to format, and first registers the intended OSDs with Ceph.
func (p *preparer) order(ctx context.Context, t *target) (err error) {
	orders := osdjob.Orders{Session: t.report.Session, FSID: p.FSID}
	for _, v := range t.decisions {
		if v.action == erase {
			orders.Erasures = append(orders.Erasures, v.erasure)
		}
	}
	if t.has(identify) {
		if orders.Identify, err = p.sealFound(ctx, t); err != nil {
			return err
		}
	}
	if t.has(format) {
		if orders.Formats, err = p.formatOrders(ctx, t); err != nil {
			return err
		}
	}
	next := t.state
	next.Deadline = p.now.Add(jobDeadline + time.Duration(len(orders.Formats))*formatAllowance +
		time.Duration(len(orders.Erasures))*eraseAllowance).UTC()
	return p.save(ctx, t, next, &orders)
}

func (p *preparer) formatOrders(ctx context.Context, t *target) (formats []osdjob.Format, err error) {
	options, err := p.storeOptions(ctx)
	if err != nil {
		return nil, err
	}
	for _, v := range t.decisions {
		if v.action != format {
			continue
		}
		order := osdjob.Format{
			UUID: v.uuid, Data: v.disk.Name, DB: v.db, WAL: v.wal, Options: optionsFor(options, v.config.classOf(v.disk)),
			NewVolumes: t.newVolumes(), LVM: v.volumes, Replaces: v.replaces.uuid, Encrypt: v.config.encrypted(),
		}
		// An earlier agent would overlook what it does not know, and make a plain raw OSD.
		if t.report.Recipient == nil && (order.LVM != nil || order.Encrypt) {
			return nil, fmt.Errorf("the Job %s runs an earlier corvid's agent: delete it", t.jobName())
		}
		// The mons drop a passphrase with its OSD, so theirs comes after the id. A key store that is down is to cost no id.
		if order.Encrypt && t.claim != "" {
			if order.Secrets, err = p.sealForClaim(ctx, t); err != nil {
				return nil, err
			}
		}
		if order.ID, err = p.register(ctx, t, v); err != nil {
			return nil, fmt.Errorf("register an OSD for %s: %w", v.Device, err)
		}
		if order.LVM != nil {
			if order.Secrets, err = p.sealForLVM(ctx, t, order); err != nil {
				return nil, fmt.Errorf("get the keys of osd.%d from the mons: %w", order.ID, err)
			}
		}
		formats = append(formats, order)
	}
	return formats, nil
}

func (p *preparer) finish(ctx context.Context, t *target, next state) error {
	next.attempt, next.Inspected, next.Failure, next.Deadline, next.outcomes = "", t.Inputs, "", time.Time{}, t.currentOutcomes()
	next.Seen, next.Former = t.Began, p.stillMissing(t)
	switch {
	case t.report.Cleared > 0 && t.has(format): // the room that it has made is used at once
		next.Retry = p.now.UTC()
	case slices.ContainsFunc(t.decisions, func(v decision) bool {
		return v.transient() || v.awaitsOtherNode || v.action != leave && v.action != deploy
	}):
		next.scheduleRetry(p.now)
	default:
		next.Setbacks, next.Retry = 0, time.Time{}
	}
	return p.save(ctx, t, next, nil)
}

// deadline is when a Job must next be heard from.
func (t *target) deadline(job *task.Task) time.Time {
	if t.ordered {
		return t.Deadline
	}
	return job.GetCreationTimestamp().Add(jobDeadline)
}
