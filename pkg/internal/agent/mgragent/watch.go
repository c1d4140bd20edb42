// Package mgragent is the sidecar that keeps a mgr pod's role label true, with or without the operator.
package mgragent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	watch "k8s.io/apimachinery/pkg/watch"

	"github.com/corvid-operator/corvid/pkg/internal/agent/apiclient"
	"github.com/corvid-operator/corvid/pkg/internal/agent/asok"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/mgrrole"
)

const (
	// pollInterval bounds how long the Services lag a failover. A poll is local and costs no API call.
	pollInterval = 200 * time.Millisecond
	checkTimeout = 5 * time.Second
	// failurePause keeps an outage from filling the log.
	failurePause = time.Second
)

// Watcher keeps one pod's label true.
type Watcher struct {
	Pods apiclient.API[*corev1.Pod]
	Pod  string
	// Read asks the pod's own mgr for its role.
	Read func(context.Context) (mgrrole.Reading, error)
}

// Run checks the label until ctx ends.
func (w Watcher) Run(ctx context.Context) {
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		if err := w.follow(ctx); err != nil && ctx.Err() == nil {
			logrus.WithError(err).Warn("The mgr's role label may be out of date")
		}
	}, failurePause)
}

// follow checks the label for as long as one watch on the pod lasts.
func (w Watcher) follow(ctx context.Context) error {
	// Any version will do to start from. A server whose cache lags refuses a watch from the very latest.
	edits, err := w.Pods.Watch(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + w.Pod, ResourceVersion: "0"})
	if err != nil {
		return err
	}
	defer edits.Stop()
	pod, err := w.Pods.Get(ctx, w.Pod, metav1.GetOptions{})
	for isPod := err == nil; isPod; {
		if err := w.Check(ctx, pod); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pollInterval):
		case edit := <-edits.ResultChan():
			if pod, isPod = edit.Object.(*corev1.Pod); edit.Type == watch.Error {
				return apierrors.FromObject(edit.Object)
			}
		}
	}
	return err
}

// Check corrects the pod's label if its mgr says otherwise. The pod was read before the mgr is, so the write fails if
// the operator has acted on later news.
func (w Watcher) Check(ctx context.Context, pod *corev1.Pod) error {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	reading, err := w.Read(ctx)
	if err != nil || reading.Matches(pod) || reading.Outdated(pod) {
		return err
	}
	logrus.Infof("Labelling this mgr as %s", reading.Role())
	change := corev1.Pod{ObjectMeta: metav1.ObjectMeta{ResourceVersion: pod.ResourceVersion}}
	reading.Apply(&change)
	patch, err := json.Marshal(metav1.PartialObjectMetadata{ObjectMeta: change.ObjectMeta})
	if err != nil {
		return err
	}
	if _, err := w.Pods.Patch(ctx, w.Pod, types.MergePatchType, patch, metav1.PatchOptions{}); !apierrors.IsConflict(err) {
		return err
	}
	return nil
}

// activeOnly is a command that only the active mgr's admin socket offers.
const activeOnly = "mgr_status"

// ReadRole asks a mgr what it is. One that is not running is not active.
func ReadRole(ctx context.Context, socket string) (mgrrole.Reading, error) {
	// A standby logs an error for each command that it lacks, so look at the list first.
	var commands map[string]string
	err := ask(ctx, socket, "help", &commands)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ECONNREFUSED) {
		return mgrrole.Reading{}, nil
	}
	if _, active := commands[activeOnly]; err != nil || !active {
		return mgrrole.Reading{}, err
	}
	var status struct {
		Epoch uint64 `json:"mgrmap_epoch"`
	}
	if err := ask(ctx, socket, activeOnly, &status); err != nil {
		return mgrrole.Reading{}, err
	}
	return mgrrole.Reading{Active: true, Epoch: status.Epoch}, nil
}

func ask[T any](ctx context.Context, socket, command string, reply *T) error {
	output, err := asok.Ask(ctx, socket, command)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(output, reply); err != nil {
		return fmt.Errorf("read the mgr's reply to %s: %w", command, err)
	}
	return nil
}

// NewCommand returns `corvid agent watch-active`.
func NewCommand() *cobra.Command {
	var id string
	command := &cobra.Command{
		Use: "watch-active --id=ID", Short: "Keep this pod's mgr_role label true", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			namespace, pod := os.Getenv("POD_NAMESPACE"), os.Getenv("POD_NAME")
			if id == "" || namespace == "" || pod == "" {
				return errors.New("watch-active needs --id, POD_NAMESPACE and POD_NAME")
			}
			pods, err := apiclient.Pods(namespace)
			if err != nil {
				return err
			}
			read := func(ctx context.Context) (mgrrole.Reading, error) {
				return ReadRole(ctx, cephpod.AdminSocket("mgr."+id))
			}
			Watcher{Pods: pods, Pod: pod, Read: read}.Run(cmd.Context())
			return nil
		},
	}
	command.Flags().StringVar(&id, "id", "", "the mgr's id")
	return command
}
