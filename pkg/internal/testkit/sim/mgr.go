package sim

import (
	"context"
	"fmt"
	"sync/atomic"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/agent/mgragent"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/mgrrole"
)

func init() { behaviours[daemon.Mgr.App()] = runMgr }

type mgrSidecars struct{ stuck atomic.Bool }

// FreezeMgrSidecars keeps every watch-active sidecar from labelling its pod from now on.
func (w *World) FreezeMgrSidecars() { State[mgrSidecars](w).stuck.Store(true) }

func runMgr(p *Process) error {
	id := p.Pod.Labels[daemon.LabelID]
	keyring, err := p.Keyring()
	if err != nil {
		return err
	}
	user, found := keyring.Find("mgr." + id)
	if !found {
		return fmt.Errorf("the keyring has no key for mgr.%s", id)
	}
	p.Ceph().Start(cephtest.Daemon{Type: "mgr", ID: id, Version: p.Version, Key: user.Key, Address: p.IP()})
	defer p.Ceph().Stop("mgr", id)
	return watchActive(p, id)
}

// watchActive runs the real sidecar's check, on events instead of five times a second.
func watchActive(p *Process, id string) error {
	role := func() mgrrole.Reading {
		if active, epoch := p.Ceph().ActiveMgr(); active == id {
			return mgrrole.Reading{Active: true, Epoch: uint64(epoch)}
		}
		return mgrrole.Reading{}
	}
	sidecar := mgragent.Watcher{
		Pods: p.World.Kube.Core.CoreV1().Pods(p.Pod.Namespace), Pod: p.Pod.Name,
		Read: func(context.Context) (mgrrole.Reading, error) { return role(), nil },
	}
	edits, err := sidecar.Pods.Watch(p.Ctx,
		metav1.ListOptions{FieldSelector: "metadata.name=" + p.Pod.Name, ResourceVersion: p.Pod.ResourceVersion})
	if err != nil {
		return err
	}
	defer edits.Stop()
	for last, edited := role(), true; ; {
		changed := p.Ceph().Changed()
		if now := role(); (edited || now != last) && !State[mgrSidecars](p.World).stuck.Load() {
			last = now
			pod, found, err := p.World.Kube.Pods.Get(p.Ctx, p.Pod.Namespace, p.Pod.Name)
			if found {
				err = sidecar.Check(p.Ctx, pod)
			}
			if err != nil {
				return err
			}
		}
		select {
		case <-p.Ctx.Done():
			return nil
		case <-changed:
			edited = false
		case _, edited = <-edits.ResultChan():
			if !edited {
				return fmt.Errorf("the watch on pod %s has ended", p.Pod.Name)
			}
		}
	}
}
