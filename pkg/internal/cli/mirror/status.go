package mirror

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kinds/csivolume"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/storage/rbdmirror"
)

// Status is the result of corvid mirror status.
type Status struct {
	Pools []PoolStatus `json:"pools"`
}

// PoolStatus is one mirrored pool.
type PoolStatus struct {
	Name     string         `json:"name"`
	Mode     string         `json:"mode"`
	Peers    []string       `json:"peers"`
	Warnings []string       `json:"warnings,omitempty"`
	Volumes  []VolumeStatus `json:"volumes"`
}

// VolumeStatus is one mirrored image.
type VolumeStatus struct {
	Image   string `json:"image"`
	Claim   string `json:"claim,omitempty"`
	Primary bool   `json:"primary"`
	// State and Description are those of the site that has the copy.
	State       string `json:"state"`
	Description string `json:"description,omitempty"`
	// LagSeconds is the age of the copy, and absent while no whole copy is known.
	LagSeconds *int64 `json:"lagSeconds,omitempty"`
	// Scheduled is false for an image of which nothing takes snapshots here.
	Scheduled bool `json:"scheduled"`
}

func statusCommand(a *session.App) *cobra.Command {
	var format session.OutputFormat
	command := &cobra.Command{
		Use:   "status [POOL]",
		Short: "Show how far the copy of each mirrored image is behind",
		Long: "Show each mirrored image of a pool, or of all pools, with its claim, its role at this site and its lag.\n" +
			"The lag is the age of the copy: the span of writes that a failover would lose now.",
		Args: cobra.MaximumNArgs(1),
		RunE: a.OnCluster(func(ctx context.Context, s *session.Session, args []string) error {
			status, err := readStatus(ctx, s, args)
			if err != nil {
				return err
			}
			return session.Show(s.Console, format, status, func() { printStatus(s.Console, status) })
		}),
	}
	format.AddTo(command)
	return command
}

func readStatus(ctx context.Context, s *session.Session, named []string) (Status, error) {
	status := Status{Pools: []PoolStatus{}}
	client, err := s.ConnectCeph(ctx)
	if err != nil {
		return status, err
	}
	defer client.Close()
	names := named
	if len(named) == 0 {
		pools, err := client.PoolDetails(ctx)
		if err != nil {
			return status, err
		}
		maps.DeleteFunc(pools, func(_ string, p ceph.PoolDetail) bool {
			return p.Erasure() || !slices.Contains(p.Applications(), "rbd")
		})
		names = slices.Sorted(maps.Keys(pools))
	}
	claims := claimsByImage(ctx, s)
	for _, name := range names {
		here, err := openSite(ctx, s, client, name)
		if len(named) == 0 && errors.Is(err, errNotMirrored) {
			continue
		} else if err != nil {
			return status, err
		}
		pool, err := here.status(ctx, claims)
		if err != nil {
			return status, err
		}
		status.Pools = append(status.Pools, pool)
	}
	return status, nil
}

func (s *site) status(ctx context.Context, claims map[ceph.ImageSpec]string) (PoolStatus, error) {
	pool := PoolStatus{Name: s.pool, Mode: s.info.Mode, Peers: []string{}, Volumes: []VolumeStatus{}}
	for _, peer := range s.info.Peers {
		pool.Peers = append(pool.Peers, peer.Site+" ("+peer.Direction+")")
	}
	resource, found, err := kinds.BlockPools.In(s.Kube).Live(ctx, s.Namespace, s.pool)
	if err != nil {
		return pool, err
	} else if found {
		for _, warning := range resource.Status.Warnings {
			pool.Warnings = append(pool.Warnings, warning.Message)
		}
	}
	schedules, err := s.ceph.MirrorSchedules(ctx, s.pool)
	if err != nil {
		return pool, err
	}
	volumes, err := s.volumes(ctx, nil)
	for _, v := range volumes {
		report := v.reports.SiteReport
		if v.role.Primary {
			report, _ = sliceutil.Find(v.reports.Peers, func(ceph.SiteReport) bool { return true })
		}
		shown := VolumeStatus{
			Image: v.name(), Claim: claims[v.image], Primary: v.role.Primary, State: cmp.Or(report.State, "down+unknown"),
			Scheduled: v.role.Mode == "journal" || len(schedules.Of(v.image)) > 0,
		}
		shown.Description, _ = report.Replay()
		if copied := rbdmirror.CopyOf(v.reports, schedules.Of(v.image), time.Now()); copied.Known {
			shown.LagSeconds = new(max(int64(copied.Age.Seconds()), 0))
		}
		pool.Volumes = append(pool.Volumes, shown)
	}
	return pool, err
}

// claimsByImage only adds names to a message, so a user who may not list volumes goes without.
func claimsByImage(ctx context.Context, s *session.Session) map[ceph.ImageSpec]string {
	claims := map[ceph.ImageSpec]string{}
	volumes, _ := csivolume.ListLive(ctx, s.Kube, s.Namespace)
	for _, volume := range volumes {
		claims[volume.Image] = volume.Claim()
	}
	return claims
}

func printStatus(c *session.Console, status Status) {
	if len(status.Pools) == 0 {
		c.Say("No pool is mirrored. corvid mirror peer sets that up.")
	}
	for i, pool := range status.Pools {
		if i > 0 {
			c.Say("")
		}
		peers := "no peer"
		if len(pool.Peers) > 0 {
			peers = "peer " + strings.Join(pool.Peers, ", ")
		}
		c.Say("%s", session.OneLine("Pool "+pool.Name+": mode "+pool.Mode+", "+peers))
		rows := [][]string{{"IMAGE", "CLAIM", "HERE", "LAG", "STATE OF THE COPY"}}
		for _, v := range pool.Volumes {
			rows = append(rows, v.row())
		}
		if len(pool.Volumes) > 0 {
			c.Table(rows)
		} else {
			c.Say("No image is mirrored. To add one, run: corvid rbd mirror image enable %s/IMAGE snapshot", session.OneLine(pool.Name))
		}
		c.PrintSection("Warnings", true, pool.Warnings)
	}
}

func (v VolumeStatus) row() []string {
	role, lag, state := "copy", "unknown", v.State
	if v.Primary {
		role = "primary"
	}
	if v.LagSeconds != nil {
		lag = (time.Duration(*v.LagSeconds) * time.Second).String()
	}
	if v.Description != "" && !strings.HasSuffix(state, v.Description) {
		state += ": " + v.Description
	}
	if v.Primary && !v.Scheduled {
		state += " (no snapshot schedule)"
	}
	return []string{v.Image, cmp.Or(v.Claim, "-"), role, lag, state}
}
