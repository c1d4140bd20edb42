// Package osdremoval takes OSDs out of a cluster on request, once Ceph no longer needs them.
package osdremoval

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
	appsv1 "k8s.io/api/apps/v1"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

const (
	// RemoveAnnotation, on an OSD's Deployment with the value that Confirmation gives, removes the OSD.
	RemoveAnnotation = "corvid/remove"
	// clusterPrefix and an id, on the CephCluster with the OSD's UUID as the value, remove an OSD
	// that has no Deployment. Ceph reuses ids, so the id alone would be a trap for a later OSD.
	clusterPrefix = "corvid/remove-osd-"

	// ReplaceAnnotation, on the Deployment of an OSD on a host, replaces it under the same id.
	ReplaceAnnotation      = "osd.rook.io/replace"
	inProgressAnnotation   = "osd.rook.io/replace-in-progress"
	readyForSwapAnnotation = "osd.rook.io/replace-ready-for-swap"
	// LostAnnotation, beside it, gives up the copies on an OSD that is down without waiting for Ceph to make them again.
	LostAnnotation = "corvid/disk-lost"
	// DiskAnnotation describes the disk that is to be changed, since Ceph forgets that with the OSD.
	DiskAnnotation = "corvid/disk"
	// ReplacedAnnotation, on the new OSD's Deployment, says when it started.
	ReplacedAnnotation = "corvid/replaced"
)

// Confirmation is the value that RemoveAnnotation must have.
func Confirmation(id int) string { return fmt.Sprintf("yes-really-remove-osd-%d", id) }

// ReplaceConfirmation is the value that ReplaceAnnotation must have.
func ReplaceConfirmation(id int) string { return fmt.Sprintf("yes-really-replace-osd-%d", id) }

// LostConfirmation is the value that LostAnnotation must have.
func LostConfirmation(id int) string { return fmt.Sprintf("yes-the-disk-of-osd-%d-is-lost", id) }

// ClusterAnnotation is the CephCluster annotation that, set to the OSD's UUID, removes it.
func ClusterAnnotation(id int) string { return clusterPrefix + strconv.Itoa(id) }

// DeploymentName names an OSD's Deployment.
func DeploymentName(id int) string { return fmt.Sprintf("rook-ceph-osd-%d", id) }

// Goal is what is to become of an OSD.
type Goal string

const (
	// Remove purges the OSD and deletes its objects.
	Remove Goal = "Remove"
	// Replace destroys the OSD, and keeps its id for the next blank disk on its node.
	Replace Goal = "Replace"
	// Retire deletes only the Deployment, for removeOSDsIfOutAndSafeToRemove.
	Retire Goal = "Retire"
	// Migrate destroys the OSD, and has it made again on its own devices as the spec wants it.
	Migrate Goal = "Migrate"
)

func (g Goal) keepsID() bool { return g == Replace || g == Migrate }

// target is an OSD, and the Deployment that runs it if there is one.
type target struct {
	id         int
	uuid       string
	goal       Goal // "" if nothing is asked
	deployment *appsv1.Deployment
	// lost is set if the admin has declared its disk lost.
	lost bool
}

var asking = &kube.Filter[*appsv1.Deployment]{Picks: func(deployment *appsv1.Deployment) bool {
	t, problem := fromDeployment(deployment)
	return t.goal != "" || problem != ""
}}

func hasRequest(clusterAnnotations map[string]string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(clusterAnnotations)), func(key string) bool {
		return strings.HasPrefix(key, clusterPrefix)
	})
}

// readRequests returns every OSD that has a Deployment or a request, by UUID, and what is wrong
// with the requests that cannot be followed.
func readRequests(clusterAnnotations map[string]string, deployments []*appsv1.Deployment) (map[string]target, []string) {
	targets := make(map[string]target, len(deployments))
	var problems []string
	nameless := map[string]bool{}
	for _, deployment := range deployments {
		t, problem := fromDeployment(deployment)
		if problem != "" {
			problems = append(problems, fmt.Sprintf("Deployment %s: %s", deployment.Name, problem))
		}
		if t.uuid != "" {
			targets[t.uuid] = t
		} else {
			nameless[deployment.Name] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(clusterAnnotations)) {
		text, ok := strings.CutPrefix(key, clusterPrefix)
		if !ok {
			continue
		}
		id, idErr := strconv.Atoi(text)
		parsed, uuidErr := uuid.Parse(clusterAnnotations[key])
		t, known := targets[parsed.String()]
		switch {
		case idErr != nil || id < 0 || uuidErr != nil || parsed == uuid.Nil:
			problems = append(problems, fmt.Sprintf("annotation %s must end in an OSD's id and hold its UUID, "+
				"as `ceph osd dump` shows them", key))
		case nameless[DeploymentName(id)]:
			problems = append(problems, fmt.Sprintf("Deployment %s: %s", DeploymentName(id), namelessProblem))
		case known && t.id != id:
			problems = append(problems, fmt.Sprintf("annotation %s holds the UUID of osd.%d: correct or remove it", key, t.id))
		case known && t.deployment != nil && kube.Paused(t.deployment):
			problems = append(problems, fmt.Sprintf("Deployment %s: %s", t.deployment.Name, pausedProblem))
		default:
			t.id, t.uuid, t.goal, t.lost = id, parsed.String(), Remove, false
			targets[t.uuid] = t
		}
	}
	return targets, problems
}

const (
	pausedProblem   = "remove the label " + kube.LabelPaused + " first"
	namelessProblem = "it does not say which OSD it runs: give it the label " + osdpod.LabelID + " and the variable " + osdpod.EnvUUID
)

func fromDeployment(deployment *appsv1.Deployment) (t target, problem string) {
	id, err := strconv.Atoi(deployment.Labels[osdpod.LabelID])
	if err == nil {
		t = target{id: id, uuid: UUIDOf(deployment), deployment: deployment}
	}
	goal, key, want := Remove, RemoveAnnotation, Confirmation(id)
	if _, asked := deployment.Annotations[key]; !asked {
		goal, key, want = Replace, ReplaceAnnotation, ReplaceConfirmation(id)
	}
	value, asked := deployment.Annotations[key]
	switch {
	case !asked:
	case t.uuid == "":
		problem = namelessProblem
	case value != want:
		problem = fmt.Sprintf("set annotation %s to %s, or remove it", key, want)
	case kube.Paused(deployment):
		problem = pausedProblem
	case goal == Replace && deployment.Labels[osdpod.LabelClaim] != "":
		problem = "an OSD on a claim cannot be replaced in place: remove it, and its device set makes a new one"
	default:
		t.goal, t.lost = goal, goal == Replace && deployment.Annotations[LostAnnotation] == LostConfirmation(id)
	}
	return t, problem
}

// UUIDOf returns the UUID of the OSD that a Deployment runs, or "".
func UUIDOf(deployment *appsv1.Deployment) string { return osdpod.Env(deployment, osdpod.EnvUUID) }
