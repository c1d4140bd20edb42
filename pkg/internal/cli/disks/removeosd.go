package disks

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	appsv1 "k8s.io/api/apps/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

type osdRemoveOptions struct {
	session.Consent
	cancel, noWait bool
	timeout        time.Duration
}

func RemoveOSDCommand(a *session.App) *cobra.Command {
	var o osdRemoveOptions
	cmd := &cobra.Command{
		Use: "remove ID", Short: "Move an OSD's data away, then remove the OSD", Args: cobra.ExactArgs(1),
		Long: "Asks the operator to mark the OSD out, wait until Ceph calls it safe to destroy, " +
			"and then purge it and delete its Deployment and claims. " +
			"A host's disk is not wiped. The operator carries on if this command is interrupted; run it again to follow. " +
			"The removal can be cancelled until the purge.",
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, args []string) error {
			id, err := parseOSD(args[0])
			if err != nil {
				return err
			}
			if o.cancel {
				return cancelOSDRemoval(ctx, s, id, o)
			}
			return removeOSD(ctx, s, id, o)
		}),
	}
	o.addTo(cmd, "Cancel a removal or a replacement that has not reached the purge")
	return cmd
}

func (o *osdRemoveOptions) addTo(cmd *cobra.Command, cancels string) {
	o.AddTo(cmd)
	cmd.Flags().BoolVar(&o.cancel, "cancel", false, cancels)
	cmd.Flags().BoolVar(&o.noWait, "no-wait", false, "Ask, and do not follow the progress")
	cmd.Flags().DurationVar(&o.timeout, "timeout", 0, "Stop following after this long; 0 means never")
	cmd.MarkFlagsMutuallyExclusive("cancel", "dry-run")
}

func parseOSD(word string) (int, error) {
	id, err := strconv.Atoi(strings.TrimPrefix(word, "osd."))
	if err != nil || id < 0 {
		return 0, fmt.Errorf("%q is not an OSD's id, such as 3 or osd.3", word)
	}
	return id, nil
}

func hasNoRoom(condition cephv1.Condition, id int) bool {
	return condition.Reason == string(osdremoval.ReasonNoRoom) && strings.Contains(condition.Message, fmt.Sprintf("data of osd.%d has", id))
}

func removeOSD(ctx context.Context, s *session.Session, id int, o osdRemoveOptions) error {
	deployment, found, err := s.Kube.Deployments.Live(ctx, s.Namespace, osdremoval.DeploymentName(id))
	if err != nil {
		return err
	}
	if !found {
		return removeOSDWithoutDeployment(ctx, s, id, o)
	}
	if deployment.Annotations[osdremoval.RemoveAnnotation] != osdremoval.Confirmation(id) {
		if ok, err := s.Confirm(ctx, o.Consent, fmt.Sprintf("osd.%d", id), osdRemovalSteps(id, deployment)...); !ok {
			return err
		}
		if err := annotateOSD(ctx, s, deployment, map[string]string{osdremoval.RemoveAnnotation: osdremoval.Confirmation(id)}); err != nil {
			return err
		}
	}
	return followOSDRemoval(ctx, s, id, osdremoval.UUIDOf(deployment), o, func(ctx context.Context) (bool, error) {
		now, found, err := s.Kube.Deployments.Live(ctx, s.Namespace, deployment.Name)
		if !found || osdremoval.UUIDOf(now) != osdremoval.UUIDOf(deployment) {
			return err == nil, err
		}
		if now.Annotations[osdremoval.RemoveAnnotation] == "" {
			return false, fmt.Errorf("the removal of osd.%d has been cancelled", id)
		}
		return false, nil
	})
}

func removeOSDWithoutDeployment(ctx context.Context, s *session.Session, id int, o osdRemoveOptions) error {
	client, err := s.ConnectCeph(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	osdMap, err := client.OSDMap(ctx)
	if err != nil {
		return err
	}
	key := osdremoval.ClusterAnnotation(id)
	osd, found := osdMap.OSD(id)
	uuid, asked := s.Cluster.Annotations[key]
	switch {
	case found && osd.Destroyed():
		return fmt.Errorf("osd.%d is destroyed, and only its id is left; free that with `corvid ceph osd purge %[1]d`", id)
	case !found && !asked:
		return fmt.Errorf("there is no osd.%d; `corvid ceph osd tree` lists the OSDs", id)
	case found && uuid != osd.UUID:
		if ok, err := s.Confirm(ctx, o.Consent, fmt.Sprintf("osd.%d", id), osdRemovalSteps(id, nil)...); !ok {
			return err
		}
		uuid = osd.UUID
		if err := s.AnnotateCluster(ctx, key, uuid); err != nil {
			return err
		}
	}
	err = followOSDRemoval(ctx, s, id, uuid, o, func(ctx context.Context) (bool, error) {
		osdMap, err := client.OSDMap(ctx)
		osd, _ := osdMap.OSD(id)
		if err == nil && osd.UUID == uuid && s.Cluster.Annotations[key] != uuid {
			err = fmt.Errorf("the removal of osd.%d has been cancelled", id)
		}
		return osd.UUID != uuid, err
	})
	if err != nil || o.noWait || o.DryRun {
		return err
	}
	return s.AnnotateCluster(ctx, key, "")
}

func osdRemovalSteps(id int, deployment *appsv1.Deployment) []string {
	steps := []string{
		fmt.Sprintf("mark osd.%d out, and wait until its data is on other OSDs", id),
		fmt.Sprintf("stop osd.%d and purge it from Ceph, which cannot be undone", id),
	}
	if deployment == nil {
		return append(steps, "delete its claims, if it has any")
	}
	steps = append(steps, "delete Deployment "+deployment.Name)
	for _, claim := range osdpod.Claims(deployment) {
		steps = append(steps, "delete PersistentVolumeClaim "+claim)
	}
	return steps
}

func followOSDRemoval(ctx context.Context, s *session.Session, id int, uuid string, o osdRemoveOptions,
	gone func(context.Context) (bool, error)) error {
	if o.noWait || o.DryRun {
		s.Say("The removal of osd.%d has been asked for; `corvid status` shows its progress.", id)
		return nil
	}
	err := s.Follow(ctx, o.timeout, func(ctx context.Context) (string, bool, error) {
		if err := s.Refresh(ctx); err != nil {
			return "", false, err
		}
		done, err := gone(ctx)
		if err != nil {
			return "", false, err
		}
		stored, err := osdremoval.Record.LoadLive(ctx, s.Kube, s.Namespace)
		if err != nil {
			return "", false, err
		}
		_, underWay := stored.Value[uuid]
		condition := s.ConditionOrWait(osdremoval.Condition)
		if hasNoRoom(condition, id) {
			return "", false, errors.New(condition.Message)
		}
		return condition.Message, done && !underWay, nil
	})
	if err == nil {
		s.Say("osd.%d has been removed.", id)
	}
	return err
}

func cancelOSDRemoval(ctx context.Context, s *session.Session, id int, o osdRemoveOptions) error {
	stored, err := osdremoval.Record.LoadLive(ctx, s.Kube, s.Namespace)
	if err != nil {
		return err
	}
	removal, begun := stored.Value.Find(id)
	if removal.Goal == osdremoval.Migrate {
		return fmt.Errorf("osd.%d is being migrated; to stop that, remove spec.storage.migration.confirmation", id)
	}
	if removal.Phase == osdremoval.Destroyed {
		return fmt.Errorf("osd.%d has been destroyed already; give its node a blank disk", id)
	}
	deployment, found, err := s.Kube.Deployments.Live(ctx, s.Namespace, osdremoval.DeploymentName(id))
	if found {
		_, err = s.Kube.Deployments.PatchAnyVersion(ctx, deployment, func(d *appsv1.Deployment) {
			for _, key := range []string{
				osdremoval.RemoveAnnotation, osdremoval.ReplaceAnnotation, osdremoval.LostAnnotation, osdremoval.DiskAnnotation,
			} {
				delete(d.Annotations, key)
			}
		})
	}
	if err := errors.Join(err, s.AnnotateCluster(ctx, osdremoval.ClusterAnnotation(id), "")); err != nil {
		return err
	}
	if !begun || removal.Goal == osdremoval.Retire || o.noWait {
		s.Say("No removal of osd.%d is asked for now.", id)
		return nil
	}
	err = s.Follow(ctx, o.timeout, func(ctx context.Context) (string, bool, error) {
		stored, err := osdremoval.Record.LoadLive(ctx, s.Kube, s.Namespace)
		if err != nil {
			return "", false, err
		}
		_, underWay := stored.Value[removal.UUID]
		return "Waiting for the operator to undo the removal", !underWay, nil
	})
	if err != nil {
		return err
	}
	if found {
		if deployment, found, err = s.Kube.Deployments.Live(ctx, s.Namespace, deployment.Name); err != nil {
			return err
		} else if !found || osdremoval.UUIDOf(deployment) != removal.UUID {
			return fmt.Errorf("too late: osd.%d has been purged", id)
		}
	}
	s.Say("The removal of osd.%d is cancelled.", id)
	return nil
}
