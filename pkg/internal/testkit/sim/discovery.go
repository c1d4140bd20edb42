package sim

import (
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/corvid-operator/corvid/pkg/internal/agent/discover"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/devicelist"
)

func init() { behaviours[devicelist.App] = runDiscovery }

type kernelEvents struct{ byNode sync.Map }

func (w *World) eventsOf(node string) chan string {
	events, _ := State[kernelEvents](w).byNode.LoadOrStore(node, make(chan string, 64))
	return events.(chan string)
}

// AnnounceDisk is the kernel's event for a disk that was attached to a node or changed.
func (w *World) AnnounceDisk(node, name string) { w.eventsOf(node) <- name }

// runDiscovery runs the real agent on the node's disks.
func runDiscovery(p *Process) error {
	interval, err := time.ParseDuration(p.Flag("interval"))
	if err != nil {
		return err
	}
	discover.Reporter{
		Host: p.World.Disks(p.Node.Name).Host, ConfigMaps: p.World.Kube.Core.CoreV1().ConfigMaps(p.Flag("namespace")),
		Namespace: p.Flag("namespace"), Node: p.Node.Name, Interval: interval, Log: logrus.WithField("pod", p.Pod.Name),
	}.Run(p.Ctx, p.World.eventsOf(p.Node.Name))
	return nil
}
