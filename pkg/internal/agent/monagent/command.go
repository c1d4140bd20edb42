// Package monagent is the part of the agent that runs in the pods of mons and of their canaries.
package monagent

import (
	"fmt"
	"net/netip"
	"os"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

// NewCommand returns `corvid agent mon`.
func NewCommand() *cobra.Command {
	command := &cobra.Command{Use: "mon", Short: "Work in a mon's pod"}
	command.AddCommand(runCommand(), surveyCommand(), isolateCommand(), electionWatchCommand())
	return command
}

func runCommand() *cobra.Command {
	var id, fsid, address string
	var podIPs []string
	command := &cobra.Command{
		Use: "run --id ID --fsid FSID --address IP:PORT -- [CEPH-MON FLAG...]", Short: "Check or make a mon's store, then become ceph-mon",
		RunE: func(cmd *cobra.Command, flags []string) error {
			bind, err := bindFlags(address, podIPs)
			if err != nil {
				return err
			}
			s := store{
				dir: monpod.DataDir(id), fsid: fsid, keyring: cephpod.KeyringPath, flags: flags, run: runTool, own: launch.OwnDaemonDirs,
			}
			seed := os.Getenv(monpod.SeedVariable)
			if err := s.prepare(cmd.Context(), seed); err != nil {
				return err
			}
			if seed != "" {
				flags = append(flags, quickProbes)
			}
			startElectionWatch(id, seed)
			return launch.Exec("ceph-mon", append(append(flags, "--mon-data="+s.dir), bind...)...)
		},
	}
	command.Flags().StringVar(&id, "id", "", "the mon's name")
	command.Flags().StringVar(&fsid, "fsid", "", "the cluster that the store must belong to")
	command.Flags().StringVar(&address, "address", "", "the mon's address in the monmap")
	command.Flags().StringSliceVar(&podIPs, "pod-ips", nil, "the pod's addresses, if a Service stands in front of it")
	return command
}

func isolateCommand() *cobra.Command {
	var id, fsid, backup string
	command := &cobra.Command{
		Use:   "isolate --id ID --fsid FSID --backup NAME",
		Short: "Copy a stopped mon's store, then drop the other mons from its monmap", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return store{dir: monpod.DataDir(id), fsid: fsid, run: runTool}.isolate(cmd.Context(), id, backup)
		},
	}
	command.Flags().StringVar(&id, "id", "", "the mon that stays")
	command.Flags().StringVar(&fsid, "fsid", "", "the cluster that the store must belong to")
	command.Flags().StringVar(&backup, "backup", "", "the directory, beside the database, that gets the copy")
	return command
}

func surveyCommand() *cobra.Command {
	var ranges []string
	command := &cobra.Command{
		Use: "survey [--range CIDR]", Short: "Report the mon stores and the addresses that a node has", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			found, err := survey(os.DirFS(monpod.SurveyDir), ranges)
			if err != nil {
				return err
			}
			return launch.Report(found)
		},
	}
	command.Flags().StringArrayVar(&ranges, "range", nil, "report the node's addresses in this range")
	return command
}

// bindFlags has a mon behind a Service listen on the pod's address of the Service's family.
func bindFlags(address string, podIPs []string) ([]string, error) {
	public, err := netip.ParseAddrPort(address)
	if err != nil {
		return nil, fmt.Errorf("the mon's address: %w", err)
	}
	if len(podIPs) == 0 {
		return nil, nil
	}
	for _, text := range podIPs {
		if ip, err := netip.ParseAddr(text); err == nil && ip.Is6() == public.Addr().Is6() {
			return []string{"--public-bind-addr=" + monpod.CephAddress(ip.String(), public.Port() == ceph.Msgr2Port)}, nil
		}
	}
	return nil, fmt.Errorf("none of the pod's addresses %v is of the family of the mon's address %s", podIPs, address)
}
