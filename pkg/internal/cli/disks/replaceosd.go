package disks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osdremoval"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdjob"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdpod"
)

// rescanEvery is the pause between two looks for the new disk.
const rescanEvery = 20 * time.Second

type osdReplaceOptions struct {
	osdRemoveOptions
	lost bool
}

func ReplaceOSDCommand(a *session.App) *cobra.Command {
	var o osdReplaceOptions
	cmd := &cobra.Command{
		Use: "replace ID", Short: "Change an OSD's disk, and keep its id and its database volume", Args: cobra.ExactArgs(1),
		Long: "Names the disk, has the operator move the OSD's data away and destroy it, and tells you when to change the disk. " +
			"It then looks for the new disk, which the spec must select, and follows the backfill. " +
			"The operator carries on if this command is interrupted; run it again to follow.",
		Example: "  corvid osd replace 3\n  corvid osd replace 3 --lost",
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, args []string) error {
			id, err := parseOSD(args[0])
			if err != nil {
				return err
			}
			if o.cancel {
				return cancelOSDRemoval(ctx, s, id, o.osdRemoveOptions)
			}
			return replaceOSD(ctx, s, id, o)
		}),
	}
	o.addTo(cmd, "Cancel a replacement whose OSD is not destroyed yet")
	cmd.Flags().BoolVar(&o.lost, "lost", false,
		"The disk is dead or pulled: do not wait until Ceph has made its copies again, only until all data is available without it")
	cmd.MarkFlagsMutuallyExclusive("cancel", "lost")
	return cmd
}

func replaceOSD(ctx context.Context, s *session.Session, id int, o osdReplaceOptions) error {
	d, found, err := s.Kube.Deployments.Live(ctx, s.Namespace, osdremoval.DeploymentName(id))
	if err != nil {
		return err
	}
	stored, err := osdremoval.Record.LoadLive(ctx, s.Kube, s.Namespace)
	if err != nil {
		return err
	}
	removal, begun := stored.Value.Find(id)
	r := replacement{Session: s, id: id, uuid: removal.UUID}
	if found {
		r.host, r.disk = osdpod.Host(d), d.Annotations[osdremoval.DiskAnnotation]
	}
	switch {
	case begun && removal.Goal == osdremoval.Replace && (removal.Phase == osdremoval.Destroyed || !o.lost):
	case !found:
		return fmt.Errorf("osd.%d has no Deployment; `corvid ceph osd tree` lists the OSDs, and `corvid osd remove %[1]d` removes one", id)
	case begun && removal.Goal != osdremoval.Replace, d.Annotations[osdremoval.RemoveAnnotation] != "":
		return fmt.Errorf("osd.%d is being removed or migrated; `corvid status` says how far that is", id)
	case d.Labels[osdpod.LabelClaim] != "":
		return fmt.Errorf("osd.%d is on a claim; run `corvid osd remove %[1]d`, and its device set makes a new one", id)
	case kube.Paused(d):
		return fmt.Errorf("the Deployment %s has the label %s; remove that first", d.Name, kube.LabelPaused)
	case d.Annotations[osdremoval.ReplacedAnnotation] != "" && d.Annotations[osdremoval.ReplaceAnnotation] == "" && !o.lost:
		// Whoever comes back to an interrupted command does not mean the new disk.
		s.Say("osd.%d has been on its new disk since %s. To replace that one too, run the command again.",
			id, session.OneLine(d.Annotations[osdremoval.ReplacedAnnotation]))
		if o.DryRun {
			return nil
		}
		return r.acknowledge(ctx)
	default:
		if asked, err := r.ask(ctx, d, o); !asked {
			return err
		}
	}
	if o.noWait || o.DryRun {
		s.Say("The replacement of osd.%d has been asked for; run the command again to follow it.", id)
		return nil
	}
	if err := s.Follow(ctx, o.timeout, r.progress); err != nil {
		return err
	}
	s.Say("osd.%d has been replaced, and has its data.", id)
	return r.acknowledge(ctx)
}

// replacement follows one.
type replacement struct {
	*session.Session
	id int
	// uuid is the old OSD's, and disk describes its disk.
	uuid, host, disk string
	// nextRescan is zero until the disk may be changed.
	nextRescan time.Time
}

func (r *replacement) ask(ctx context.Context, d *appsv1.Deployment, o osdReplaceOptions) (bool, error) {
	r.uuid = osdremoval.UUIDOf(d)
	wanted := map[string]string{osdremoval.ReplaceAnnotation: osdremoval.ReplaceConfirmation(r.id)}
	drain := fmt.Sprintf("mark osd.%d out, and wait until its data is on other OSDs", r.id)
	if o.lost {
		wanted[osdremoval.LostAnnotation] = osdremoval.LostConfirmation(r.id)
		drain = fmt.Sprintf("give up the copies on osd.%d once it is down and all data is available without it; "+
			"until the new disk is filled, that data has fewer copies", r.id)
	}
	if d.Annotations[osdremoval.ReplaceAnnotation] == wanted[osdremoval.ReplaceAnnotation] &&
		(!o.lost || d.Annotations[osdremoval.LostAnnotation] == wanted[osdremoval.LostAnnotation]) {
		return true, nil
	}
	seen, others, err := diskOfOSD(ctx, r.Session, d)
	if err != nil {
		return false, err
	}
	r.disk = cmp.Or(r.disk, seen)
	wanted[osdremoval.DiskAnnotation] = r.disk
	r.Say("osd.%d is on node %s, on %s.", r.id, r.host, session.OneLine(r.disk))
	for _, other := range others {
		r.Say("That disk also holds osd.%d. Run this command for it too before you pull the disk.", other)
	}
	ok, err := r.Confirm(ctx, o.Consent, fmt.Sprintf("osd.%d", r.id), drain,
		fmt.Sprintf("stop osd.%d and destroy it, which cannot be undone; its id and any database volume are kept", r.id),
		fmt.Sprintf("tell you to change the disk, and make osd.%d on the next blank disk that the spec selects on %s", r.id, r.host))
	if !ok {
		return false, err
	}
	return true, annotateOSD(ctx, r.Session, d, wanted)
}

func (r *replacement) progress(ctx context.Context) (state string, done bool, err error) {
	if err := r.Refresh(ctx); err != nil {
		return "", false, err
	}
	stored, err := osdremoval.Record.LoadLive(ctx, r.Kube, r.Namespace)
	if err != nil {
		return "", false, err
	}
	d, found, err := r.Kube.Deployments.Live(ctx, r.Namespace, osdremoval.DeploymentName(r.id))
	if err != nil {
		return "", false, err
	}
	removal, underWay := stored.Value[r.uuid]
	succeeded, condition := found && osdremoval.UUIDOf(d) != r.uuid, r.ConditionOrWait(osdremoval.Condition)
	switch {
	case succeeded:
		return condition.Message, !underWay, nil
	case !underWay && !found:
		return "", false, fmt.Errorf("osd.%d has been removed instead", r.id)
	case !underWay && d.Annotations[osdremoval.ReplaceAnnotation] == "":
		return "", false, fmt.Errorf("the replacement of osd.%d has been cancelled", r.id)
	case found && d.Annotations[osdremoval.LostAnnotation] == "" && hasNoRoom(condition, r.id):
		return "", false, errors.New(condition.Message)
	case removal.Phase == osdremoval.Destroyed && strings.Contains(condition.Message, fmt.Sprintf("osd.%d is destroyed", r.id)):
		state, err = r.awaitDisk(ctx)
		return state, false, err
	}
	return condition.Message, false, nil
}

// awaitDisk has the node inspected again and again, since without discovery nothing announces a disk.
func (r *replacement) awaitDisk(ctx context.Context) (string, error) {
	if r.nextRescan.IsZero() {
		r.nextRescan = time.Now()
		r.Say("You can change the disk of osd.%d now: %s.", r.id, session.OneLine(cmp.Or(r.disk, "it is on node "+r.host)))
	}
	nodes, err := r.Kube.Nodes.ListLive(ctx, "", nil)
	i := slices.IndexFunc(nodes, func(n *corev1.Node) bool { return n.Name == r.host || n.Labels[corev1.LabelHostname] == r.host })
	if err != nil || i < 0 {
		return "Waiting for a blank disk; once it is in, run corvid disks --rescan", err
	}
	node := nodes[i].Name
	pods, err := r.Kube.Pods.ListLive(ctx, r.Namespace, map[string]string{kube.LabelApp: osdjob.App})
	switch {
	case err != nil:
	case slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return pod.Spec.NodeName == node && !kube.PodEnded(pod) }):
		r.nextRescan = time.Now().Add(rescanEvery) // a rescan would start this inspection over
	case !time.Now().Before(r.nextRescan):
		r.nextRescan = time.Now().Add(rescanEvery)
		err = askRescan(ctx, r.Session, node)
	}
	if err != nil {
		return "", err
	}
	unselected, err := blankUnselected(ctx, r.Session, r.host)
	state := "Waiting for a blank disk on " + node + " that the spec selects"
	if len(unselected) > 0 {
		state += ". It does not select " + strings.Join(unselected, "; ")
	}
	return state + ". `corvid disks --node " + node + "` says why a disk is not used", err
}

// acknowledge takes the mark off the new OSD, once the user has been told.
func (r *replacement) acknowledge(ctx context.Context) error {
	d, found, err := r.Kube.Deployments.Live(ctx, r.Namespace, osdremoval.DeploymentName(r.id))
	if found {
		_, err = session.Annotate(ctx, r.Kube.Deployments, d, osdremoval.ReplacedAnnotation, "")
	}
	return err
}

// annotateOSD carries the UID in its patch, so it cannot reach another OSD that has taken the id meanwhile.
func annotateOSD(ctx context.Context, s *session.Session, deployment *appsv1.Deployment, annotations map[string]string) error {
	unnamed := deployment.DeepCopy()
	unnamed.UID = ""
	_, err := s.Kube.Deployments.PatchAnyVersion(ctx, unnamed, func(d *appsv1.Deployment) {
		d.UID = deployment.UID
		for key, value := range annotations {
			metav1.SetMetaDataAnnotation(&d.ObjectMeta, key, value)
		}
	})
	return err
}
