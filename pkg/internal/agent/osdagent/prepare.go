package osdagent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/sirupsen/logrus"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"github.com/corvid-operator/corvid/pkg/internal/agent/apiclient"
	"github.com/corvid-operator/corvid/pkg/internal/guard/onhost"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/blockdev"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
)

// formatsAtOnce bounds the memory that a node with many disks needs.
const formatsAtOnce = 4

var errSuperseded = errors.New("a later Job has taken over")

var apiBackoff = wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Jitter: 0.1, Steps: 10}

// Preparer is one run of a prepare Job.
type Preparer struct {
	ConfigMaps apiclient.API[*corev1.ConfigMap]
	ConfigMap  string
	Attempt    string
	Node       string
	// Only names the devices of a Job on claims. Without it, all the node's devices are looked at.
	Only []string
	Host disk.Host
	Tool Tool
	Exec blockdev.Exec
	Log  logrus.FieldLogger
}

// Run reports the disks, waits for orders and carries them out. A disk that cannot be
// formatted is part of the report, not an error.
func (p Preparer) Run(ctx context.Context) error {
	recipient, err := osdjob.NewRecipient()
	if err != nil {
		return err
	}
	p.closeLeftovers(ctx)
	report := osdjob.Report{Attempt: p.Attempt, Session: uuid.NewString(), Node: p.Node, Recipient: recipient.Public()}
	cm, err := p.report(ctx, &report, nil)
	if err != nil {
		return err
	}
	p.Log.Infof("reported %d devices in ConfigMap %s; waiting for the operator", len(report.Disks), p.ConfigMap)
	orders, cm, err := p.awaitOrders(ctx, cm, report.Session)
	if err != nil {
		return err
	}
	formatter := onhost.Formatter{
		Host: p.Host, Tool: p.Tool, Exec: p.Exec, Seen: report.Disks, OnClaims: len(p.Only) > 0, Recipient: recipient,
	}
	if formatter.Volumes, err = volumesIn(cm); err != nil {
		return err
	}
	report.Failures, report.Done = map[string]string{}, true
	p.clear(ctx, formatter, orders, &report)
	p.formatAll(ctx, formatter, orders, report.Failures)
	if err := ctx.Err(); err != nil {
		return err
	}
	_, err = p.report(ctx, &report, cm)
	return err
}

func (p Preparer) stack() blockdev.Stack { return blockdev.Stack{Host: p.Host, Exec: p.Exec} }

// closeLeftovers removes the mappings of disks that were pulled, and those that a killed Job or a pod of Rook's left on the claims.
func (p Preparer) closeLeftovers(ctx context.Context) {
	p.stack().RemoveDead(ctx)
	for _, name := range p.Only {
		if d := p.Host.InspectOne(name); d.LUKS != nil && d.LUKS.Owner != "" {
			if err := p.stack().Close(ctx, name); err != nil {
				p.Log.WithError(err).Warn("a claim stays open")
			}
		}
	}
}

// clear carries out the orders that come before any format.
func (p Preparer) clear(ctx context.Context, formatter onhost.Formatter, orders *osdjob.Orders, report *osdjob.Report) {
	note := func(name string, err error) {
		if err == nil {
			report.Cleared++
			return
		}
		p.Log.WithField("disk", name).WithError(err).Error("preparation failed")
		report.Failures[name] = err.Error()
	}
	// Nobody has stopped another cluster's OSDs, and no mon says which of them are needed.
	inUse, stuck := map[string]error{}, map[string]error{}
	for _, order := range orders.Erasures {
		if order.OtherCluster != "" {
			inUse[order.Disk] = formatter.CheckUnused(ctx, order)
		}
	}
	for _, order := range orders.Erasures {
		if err := inUse[order.Disk]; err != nil {
			stuck[order.UUID] = err
			note(order.Disk, err)
			continue
		}
		// An OSD's data comes last, and stays while its other devices do, since it is how they are found.
		if stuck[order.UUID] == nil || order.UUID == "" {
			p.Log.WithField("disk", order.Disk).Info("erasing")
			stuck[order.UUID] = formatter.Erase(ctx, orders.FSID, order)
		}
		note(order.Disk, stuck[order.UUID])
	}
	if len(orders.Identify) > 0 {
		note(osdjob.ClaimData, p.identify(ctx, formatter.Recipient, orders))
	}
}

// identify opens the encrypted claims that Rook made, and copies what their BlueStore labels say to their headers.
func (p Preparer) identify(ctx context.Context, recipient osdjob.Recipient, orders *osdjob.Orders) error {
	secrets, err := recipient.Open(orders.Identify)
	if err != nil {
		return err
	}
	for _, name := range p.Only { // the data comes last
		d := p.Host.InspectOne(name)
		if d.LUKS == nil || d.LUKS.Owner != orders.FSID || d.Label != nil {
			continue
		}
		mapping, err := p.stack().Open(ctx, d, "ceph-"+d.LUKS.UUID+"-block-dmcrypt", blockdev.Key{Passphrase: secrets.Passphrase})
		if err != nil {
			return err
		}
		inside := p.Host.InspectOne(mapping.Device)
		if err := p.stack().Close(ctx, name); err != nil {
			return err
		}
		if l := inside.Label; l == nil || l.Role == disk.RoleData && (!l.Ready || l.FSID != orders.FSID) {
			return fmt.Errorf("%s opens, and holds no finished OSD of this cluster: delete the claim if nothing on it is needed", name)
		}
		inside.Label.FSID = orders.FSID
		if err := p.stack().LabelHeader(ctx, name, *inside.Label); err != nil {
			return err
		}
	}
	return nil
}

func (p Preparer) inspect() ([]disk.Disk, error) {
	if len(p.Only) == 0 {
		return p.Host.Inspect()
	}
	var disks []disk.Disk
	for _, name := range p.Only {
		disks = append(disks, p.Host.InspectOne(name))
	}
	return disks, nil
}

// report fills in the disks as they are now, and stores the report. last, if set, is the ConfigMap as it was last seen.
func (p Preparer) report(ctx context.Context, report *osdjob.Report, last *corev1.ConfigMap) (cm *corev1.ConfigMap, err error) {
	disks, err := p.inspect()
	if err != nil {
		return nil, err
	}
	var groups blockdev.Groups
	if len(p.Only) == 0 {
		groups = p.stack().ReadGroups(ctx, disks)
	}
	err = retry.OnError(apiBackoff, func(err error) bool { return transient(ctx, err) }, func() error {
		if cm, last = last, nil; cm == nil {
			if cm, err = p.ConfigMaps.Get(ctx, p.ConfigMap, metav1.GetOptions{}); err != nil {
				return err
			}
		}
		if cm.Data[osdjob.AttemptKey] != p.Attempt {
			return errSuperseded
		}
		volumes, err := volumesIn(cm)
		if err != nil {
			return err
		}
		if report.Disks = slices.Clone(disks); len(p.Only) == 0 {
			p.Host.MarkVolumes(report.Disks, volumes)
			report.Disks = groups.Merge(report.Disks)
		}
		if err := osdjob.Put(cm, osdjob.ReportKey, *report); err != nil {
			return err
		}
		cm, err = p.ConfigMaps.Update(ctx, cm, metav1.UpdateOptions{})
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reporting to ConfigMap %s: %w", p.ConfigMap, err)
	}
	return cm, nil
}

func volumesIn(cm *corev1.ConfigMap) ([]disk.Volume, error) {
	volumes, err := osdjob.Get[[]disk.Volume](cm, osdjob.VolumesKey)
	if volumes == nil {
		return nil, err
	}
	return *volumes, nil
}

func transient(ctx context.Context, err error) bool {
	return ctx.Err() == nil && !errors.Is(err, errSuperseded) && !apierrors.IsNotFound(err)
}

// awaitOrders has no deadline: Ceph may be long in coming up, and the operator ends a Job that it no longer wants.
func (p Preparer) awaitOrders(ctx context.Context, cm *corev1.ConfigMap, session string) (*osdjob.Orders, *corev1.ConfigMap, error) {
	for {
		if cm.Data[osdjob.AttemptKey] != p.Attempt {
			return nil, nil, errSuperseded
		}
		orders, err := osdjob.Get[osdjob.Orders](cm, osdjob.OrdersKey)
		if err != nil || orders != nil && orders.Session == session {
			return orders, cm, err
		}
		// The operator answers each report once, so no orders would ever come.
		report, err := osdjob.Get[osdjob.Report](cm, osdjob.ReportKey)
		if err == nil && (orders != nil || report == nil || report.Session != session) {
			return nil, nil, fmt.Errorf("the ConfigMap %s is of an earlier run, and may have been put back from a backup", p.ConfigMap)
		}
		next, err := p.nextChange(ctx, cm.ResourceVersion)
		if err == nil {
			cm = next
		} else if !transient(ctx, err) {
			return nil, nil, err
		}
	}
}

// nextChange returns the ConfigMap when it next changes or, if the watch breaks, as it is then.
func (p Preparer) nextChange(ctx context.Context, since string) (*corev1.ConfigMap, error) {
	watcher, err := p.ConfigMaps.Watch(ctx, metav1.ListOptions{
		FieldSelector: fields.OneTermEqualSelector("metadata.name", p.ConfigMap).String(), ResourceVersion: since,
	})
	if err != nil {
		p.Log.WithError(err).Warn("cannot watch for orders")
	} else {
		defer watcher.Stop()
		select {
		case event := <-watcher.ResultChan():
			if cm, ok := event.Object.(*corev1.ConfigMap); ok && cm.Name == p.ConfigMap {
				return cm, nil
			}
		case <-ctx.Done():
		}
	}
	select {
	case <-time.After(time.Second):
		return p.ConfigMaps.Get(ctx, p.ConfigMap, metav1.GetOptions{})
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p Preparer) formatAll(ctx context.Context, formatter onhost.Formatter, orders *osdjob.Orders, failures map[string]string) {
	var group errgroup.Group
	var mutex sync.Mutex
	group.SetLimit(formatsAtOnce)
	for _, order := range orders.Formats {
		group.Go(func() error {
			log := p.Log.WithField("osd", order.ID).WithField("disk", order.Data)
			log.Info("formatting")
			if err := formatter.Format(ctx, orders.FSID, order); err != nil {
				log.WithError(err).Error("preparation failed")
				mutex.Lock()
				defer mutex.Unlock()
				failures[order.Data] = err.Error()
			}
			return nil
		})
	}
	_ = group.Wait() // no goroutine returns an error
}
