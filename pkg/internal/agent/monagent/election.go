package monagent

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/asok"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/monpod"
)

const (
	electionPoll = 100 * time.Millisecond
	// steadyPolls is far longer than an election takes when every mon answers.
	steadyPolls   = 4
	mostCalls     = 6
	foundingLimit = time.Minute
)

// quickProbes is for a new mon, which learns that it is in the monmap, or that its peers have started, only when it probes again.
const quickProbes = "--default-mon-probe-timeout=0.3"

// advanceElectionEpoch spares the cluster five seconds without a quorum. A joining mon misses the election that its entry into the
// monmap causes, and the others would ignore its own proposal, as an old one, until they had timed out waiting for its vote.
func (s store) advanceElectionEpoch(ctx context.Context, database string, epoch int) {
	if epoch == 0 {
		return
	}
	_, err := s.run(ctx, "ceph-kvstore-tool", "--setuser=ceph", "--setgroup=ceph",
		"rocksdb", database, "set", "monitor", "election_epoch", "ver", strconv.Itoa(epoch))
	if err != nil {
		logrus.WithError(err).Warn("The election at which this mon joins may take five seconds longer")
	}
}

// startElectionWatch leaves a process beside a mon that is founding a cluster with others. Without it the founding is only slower.
func startElectionWatch(id, seed string) {
	var parsed monpod.Seed
	if json.Unmarshal([]byte(seed), &parsed) != nil || parsed.Mons[id] == "" || len(parsed.Mons) == 1 {
		return
	}
	self, err := os.Executable()
	if err == nil {
		watcher := exec.Command(self, "agent", "mon", "usher", id)
		watcher.Stderr = os.Stderr
		err = watcher.Start()
	}
	if err != nil {
		logrus.WithError(err).Warn("The first election may take five seconds longer")
	}
}

func electionWatchCommand() *cobra.Command {
	return &cobra.Command{
		Use: "usher ID", Short: "Restart a new cluster's election if it stalls", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, cancel := context.WithTimeout(cmd.Context(), foundingLimit)
			defer cancel()
			return watchFirstElection(ctx, func(command string) ([]byte, error) {
				return asok.Ask(ctx, cephpod.AdminSocket("mon."+args[0]), command)
			})
		},
	}
}

// watchFirstElection spares a new cluster an election's timeout. A mon that is still probing misses the leader's proposal, be it
// because it has just started, or because storing the first monmap sends all back to that. So the leader-to-be proposes again.
// Each call puts off the timeout by which a majority goes ahead without a mon that is late, so there are few.
func watchFirstElection(ctx context.Context, ask func(command string) ([]byte, error)) error {
	for last, polls, calls := "", 0, 0; calls < mostCalls; {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(electionPoll):
		}
		var status struct {
			Rank  int
			State string
		}
		// The socket is not there until ceph-mon has opened its store.
		if reply, err := ask("mon_status"); err != nil || json.Unmarshal(reply, &status) != nil || status.State == "probing" {
			continue
		}
		if status.State != last {
			last, polls = status.State, 0
		}
		switch polls++; {
		case status.Rank != 0 || status.State == "leader" && polls >= steadyPolls:
			return nil
		case status.State == "electing" && polls >= steadyPolls:
			logrus.Info("The election has stalled; calling another")
			if _, err := ask("quorum enter"); err != nil {
				return err
			}
			polls, calls = 0, calls+1
		}
	}
	return nil
}
