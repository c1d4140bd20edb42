package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/inspect"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/osd"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/storage/all"
)

// facts are all that the checks look at.
type facts struct {
	inspect.Overview
	now     time.Time
	cluster *cephv1.CephCluster
	// nodes are by name, and nil if they could not be read. hosts has them by the label that pods are pinned by.
	nodes, hosts  map[string]*corev1.Node
	hostnameLabel string
	inventories   []osd.Inventory
	resources     []resource
	// owners are by the pool's name in Ceph.
	owners map[string]poolOwner
	claims []pendingClaim

	// health is the operator's last reading if Ceph could not be asked.
	health ceph.Health
	// view is nil, and so is all below it, if Ceph could not be asked. With no mgr, pgs and osdUse are.
	view        *ceph.View
	cephFailure error
	details     map[string][]string
	tree        ceph.CrushTree
	poolUse     map[string]ceph.Usage
	filesystems ceph.FSMap
	activity    ceph.Activity
	osdUse      map[int]ceph.OSDUsage
	// pgs are read only if some are not clean. stuck are those that serve no client, and not just for a moment.
	pgs, stuck []ceph.PG

	// absent are the daemons that do not serve, and that no finding has accounted for yet.
	absent []absentDaemon
	// explained has the health codes and the reasons that a finding has accounted for, and blamed the pools.
	explained map[string]bool
	blamed    map[string]bool
}

// resource is an object of any storage kind.
type resource struct {
	kind *kinds.Entry
	kube.AnyObject
}

func (r resource) String() string { return r.kind.Kind + " " + r.GetName() }

// poolOwner is the resource that asks for a pool, and the pool's field in it.
type poolOwner struct {
	resource
	path string
}

// observe goes on after a failure, since a doctor is needed most when parts do not answer.
func observe(ctx context.Context, s *session.Session) *facts {
	f := &facts{
		Overview: inspect.ReadOverview(ctx, s), now: time.Now(), cluster: s.Cluster, hostnameLabel: corev1.LabelHostname,
		owners: map[string]poolOwner{}, explained: map[string]bool{}, blamed: map[string]bool{},
	}
	if operator, err := s.AsOperator(ctx); err == nil {
		f.hostnameLabel = operator.Settings.HostnameLabel
	}
	for _, read := range []func(context.Context, *session.Session) error{
		f.readNodes, f.readInventories, f.readResources, f.readClaims, f.readCeph,
	} {
		if err := read(ctx, s); err != nil {
			f.Unread = append(f.Unread, session.Explain(err))
		}
	}
	f.absent = f.absentDaemons()
	return f
}

func (f *facts) readNodes(ctx context.Context, s *session.Session) error {
	nodes, err := s.Kube.Nodes.ListLive(ctx, "", nil)
	if err != nil {
		return err
	}
	f.nodes, f.hosts = map[string]*corev1.Node{}, map[string]*corev1.Node{}
	for _, node := range nodes {
		f.nodes[node.Name], f.hosts[node.Labels[f.hostnameLabel]] = node, node
	}
	delete(f.hosts, "")
	return nil
}

// readInventories passes over a damaged record, which the cluster's status reports.
func (f *facts) readInventories(ctx context.Context, s *session.Session) error {
	records, err := s.Kube.ConfigMaps.ListLive(ctx, s.Namespace, labels.Set{kube.LabelApp: osd.RecordApp})
	for _, record := range records {
		if inventory, err := osd.ReadInventory(record); err == nil {
			f.inventories = append(f.inventories, inventory)
		}
	}
	return err
}

func (f *facts) readResources(ctx context.Context, s *session.Session) error {
	for _, kind := range kinds.Storage() {
		objects, err := kind.In(s.Kube).ListLive(ctx, s.Namespace, nil)
		if err != nil && !apierrors.IsNotFound(err) {
			continue // the overview has said so
		}
		for _, object := range objects {
			r := resource{kind, object}
			f.resources = append(f.resources, r)
			for _, want := range all.PoolsOf(object) {
				if !want.Shared {
					f.owners[want.Name] = poolOwner{r, want.Path}
				}
			}
		}
	}
	return nil
}

func (f *facts) readCeph(ctx context.Context, s *session.Session) error {
	f.health = ceph.Health{Status: f.Ceph.Health, Checks: map[string]ceph.HealthCheck{}}
	for code, check := range f.Ceph.Details {
		if code == operatorCutOff {
			f.health.Status = "" // it is the operator's word, and not Ceph's
		} else {
			f.health.Checks[code] = ceph.HealthCheck{Severity: check.Severity, Message: check.Message}
		}
	}
	if f.Ceph.FSID == "" {
		return nil // there is no Ceph yet
	}
	client, err := s.ConnectThroughMon(ctx)
	if f.cephFailure = err; err != nil {
		return nil
	}
	defer client.Close()
	view, err := client.Observe(ctx, nil)
	if err == nil {
		f.tree, err = client.CrushTree(ctx)
	}
	if f.cephFailure = err; err != nil {
		return nil
	}
	f.view, f.health = view, view.Health
	if err := f.readFigures(ctx, client); err != nil && !errors.Is(err, ceph.ErrNoMgr) {
		return fmt.Errorf("some of Ceph's figures: %w", err)
	}
	return nil
}

// operatorCutOff is the key in status.ceph.details that says that the operator cannot reach Ceph.
const operatorCutOff = "error"

// readFigures stops at the first failure, since each further one could take as long. Those that need a mgr are last.
func (f *facts) readFigures(ctx context.Context, client *ceph.Client) (err error) {
	if f.details, err = client.HealthDetails(ctx); err != nil {
		return err
	}
	if f.poolUse, err = client.PoolUsages(ctx); err != nil {
		return err
	}
	if f.filesystems, err = client.FSMap(ctx); err != nil {
		return err
	}
	if f.activity, err = client.Activity(ctx); err != nil {
		return err
	}
	if f.osdUse, err = client.OSDUsages(ctx); err != nil || f.view.PGs.Clean() {
		return err
	}
	if f.pgs, err = client.ListPGs(ctx); err != nil {
		return err
	}
	f.stuck = slices.DeleteFunc(slices.Clone(f.pgs), ceph.PG.Serves)
	if !f.raised("PG_AVAILABILITY") || !slices.ContainsFunc(f.stuck, passing) {
		return nil
	}
	// Ceph calls a group stuck as soon as it peers after a long rest, as each does when the autoscaler splits it.
	select {
	case <-ctx.Done():
	case <-time.After(secondLook):
	}
	later, err := client.ListPGs(ctx)
	states := map[string]string{}
	for _, pg := range later {
		states[pg.ID] = pg.State
	}
	f.stuck = slices.DeleteFunc(f.stuck, func(pg ceph.PG) bool { return err == nil && passing(pg) && states[pg.ID] != pg.State })
	return err
}

// secondLook is two of the periods in which OSDs report to the mgr.
const secondLook = 10 * time.Second

// raised reports whether Ceph has raised a health check that is not muted.
func (f *facts) raised(code string) bool {
	check, found := f.health.Checks[code]
	return found && !check.Muted
}

// unexplained reports whether a health check is raised, and no finding has accounted for it.
func (f *facts) unexplained(code string) bool { return f.raised(code) && !f.explained[code] }

// osdMap is empty if Ceph could not be asked.
func (f *facts) osdMap() ceph.OSDMap {
	if f.view == nil {
		return ceph.OSDMap{}
	}
	return f.view.OSDs
}
