// Package discover publishes a node's disks in its device ConfigMap, and keeps that current.
package discover

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/agent/apiclient"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/devicelist"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/disk"
)

const (
	// gather lets the events of one disk and its partitions arrive, and bounds the rate of scans.
	gather = time.Second
	// secondLook is for the links that udev makes some time after the kernel's event.
	secondLook  = 5 * time.Second
	retry       = 10 * time.Second
	callTimeout = 30 * time.Second
)

// Reporter reports the disks of one node.
type Reporter struct {
	Host            disk.Host
	ConfigMaps      apiclient.API[*corev1.ConfigMap]
	Namespace, Node string
	Interval        time.Duration
	// Ignore matches the names of devices whose events start no scan.
	Ignore []*regexp.Regexp
	Log    logrus.FieldLogger
}

// Run reports at once, at every interval, and after each event, until ctx ends. An event is the
// name of a device, or "" if some were lost.
func (r Reporter) Run(ctx context.Context, events <-chan string) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	prompted := false
	for {
		select {
		case <-ctx.Done():
			return
		case name := <-events:
			if !prompted && !r.ignores(name) {
				prompted = true
				timer.Reset(gather)
			}
		case <-timer.C:
			wait := r.Interval
			if err := r.Report(ctx); err != nil {
				r.Log.WithError(err).Warn("Could not report this node's disks; trying again")
				wait = min(wait, retry)
			}
			if prompted {
				wait, prompted = min(wait, secondLook), false
			}
			timer.Reset(wait)
		}
	}
}

func (r Reporter) ignores(name string) bool {
	return name != "" && slices.ContainsFunc(r.Ignore, func(pattern *regexp.Regexp) bool { return pattern.MatchString(name) })
}

// Report scans once, and writes only what has changed.
func (r Reporter) Report(ctx context.Context) error {
	disks, err := r.Host.Inspect()
	if err != nil {
		return err
	}
	want, err := devicelist.ConfigMap(r.Namespace, r.Node, devices(disks))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	have, err := r.ConfigMaps.Get(ctx, want.Name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		_, err = r.ConfigMaps.Create(ctx, want, metav1.CreateOptions{})
	case err != nil:
	case maps.Equal(have.Data, want.Data) && maps.Equal(have.Labels, labels.Merge(have.Labels, want.Labels)):
		return nil
	default:
		have.Data, have.Labels = want.Data, labels.Merge(have.Labels, want.Labels)
		have.Annotations = labels.Merge(have.Annotations, want.Annotations)
		_, err = r.ConfigMaps.Update(ctx, have, metav1.UpdateOptions{})
	}
	if err != nil {
		return fmt.Errorf("write ConfigMap %s/%s: %w", r.Namespace, want.Name, err)
	}
	r.Log.WithField("devices", len(disks)).Info("Reported this node's disks")
	return nil
}

func devices(disks []disk.Disk) []devicelist.Device {
	listed := make([]devicelist.Device, len(disks))
	for i, d := range disks {
		listed[i] = devicelist.Device{
			Name: d.Name, KernelName: d.Name, RealPath: d.Path(), Parent: d.Parent, Type: string(d.Type),
			HasChildren: len(d.Partitions)+len(d.Holders) > 0, DevLinks: strings.Join(d.Links, " "),
			Size: d.Size, Rotational: d.Rotational, ReadOnly: d.ReadOnly,
			Serial: d.Serial, Vendor: d.Vendor, Model: d.Model, WWN: d.WWN,
			Filesystem: filesystem(d), Empty: d.Blank(), Encrypted: d.Type == disk.TypeCrypt,
		}
		for _, part := range disks {
			if part.Parent == d.Name {
				listed[i].Partitions = append(listed[i].Partitions, devicelist.Partition{
					Name: part.Name, Size: part.Size, Filesystem: filesystem(part),
				})
			}
		}
	}
	return listed
}

func filesystem(d disk.Disk) string {
	if d.Partitioned() {
		return ""
	}
	return d.Signature
}

// NewCommand returns `corvid agent discover`.
func NewCommand() *cobra.Command {
	r := Reporter{Host: disk.Local(), Log: logrus.StandardLogger()}
	var ignore []string
	command := &cobra.Command{
		Use: "discover", Short: "Keep this node's device ConfigMap current", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if r.Node == "" || r.Namespace == "" || r.Interval <= 0 {
				return errors.New("--node, --namespace and an --interval above zero are needed")
			}
			for _, text := range ignore {
				pattern, err := regexp.Compile(text)
				if err != nil {
					return fmt.Errorf("--ignore: %w", err)
				}
				r.Ignore = append(r.Ignore, pattern)
			}
			return serve(cmd.Context(), r)
		},
	}
	flags := command.Flags()
	flags.StringVar(&r.Node, "node", "", "this node's name")
	flags.StringVar(&r.Namespace, "namespace", "", "the operator's namespace")
	flags.DurationVar(&r.Interval, "interval", time.Hour, "the time between scans that no event prompts")
	flags.StringArrayVar(&ignore, "ignore", nil, "a regular expression for devices whose events prompt no scan")
	return command
}

func serve(ctx context.Context, r Reporter) (err error) {
	if r.ConfigMaps, err = apiclient.ConfigMaps(r.Namespace); err != nil {
		return err
	}
	events := make(chan string)
	lost := func(err error) {
		if err != nil {
			r.Log.WithError(err).Warn("A source of device events is lost, so a new disk may wait for the interval")
		}
	}
	go func() { lost(WatchKernel(ctx, events)) }()
	go func() { lost(WatchDev(ctx, r.Host.Dev, events)) }()
	r.Run(ctx, events)
	return nil
}
