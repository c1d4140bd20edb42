package fencing

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	// A node maps an image some seconds after it is attached. After that, only a new mount gives it a new client.
	firstLookAgain, routineLook = 5 * time.Second, 5 * time.Minute
	// lookBudget keeps routine looks from delaying a fence.
	lookBudget = 2 * time.Second
)

// appointment says when a node's clients are looked for again.
type appointment struct {
	inputs string
	pause  time.Duration
	due    time.Time
}

// learn looks at the nodes that have new attachments, are newly in trouble, or are due. It returns when the next will be.
func (r *round) learn(ctx context.Context, appointments map[string]appointment) (next time.Duration) {
	maps.DeleteFunc(appointments, func(name string, _ appointment) bool { return r.nodes[name] == nil })
	began := time.Now()
	for _, name := range slices.Sorted(maps.Keys(r.nodes)) {
		node := r.nodes[name]
		if len(r.attached[name]) == 0 && r.boots[name] == nil && !isInTrouble(node) || !r.boots[name].isInService() {
			continue
		}
		a, inputs := appointments[name], r.inputsOf(name)
		if a.inputs != inputs {
			a = appointment{inputs: inputs}
		}
		if !time.Now().Before(a.due) && time.Since(began) < lookBudget {
			complete, err := r.look(ctx, name)
			if a.pause = min(max(2*a.pause, firstLookAgain), routineLook); complete || ceph.IsDenied(err) {
				a.pause = routineLook
			}
			if a.due = time.Now().Add(a.pause); err != nil {
				r.Log.WithError(err).WithField("node", name).Debug("Cannot tell a node's clients")
			}
		}
		appointments[name], next = a, pass.Sooner(next, max(time.Until(a.due), time.Millisecond))
	}
	return next
}

func (r *round) inputsOf(name string) string {
	inputs := []string{r.nodes[name].Status.NodeInfo.BootID, fmt.Sprint(isInTrouble(r.nodes[name]))}
	for _, v := range r.attached[name] {
		for _, attachment := range v.Attachments {
			inputs = append(inputs, string(attachment.UID))
		}
	}
	return kube.Hash(inputs)
}
