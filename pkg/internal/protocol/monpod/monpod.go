// Package monpod is what the operator and the agent in a mon's pod, or in its canary, both have to know.
package monpod

import (
	"errors"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

const (
	// SeedsName is the ConfigMap with a Seed for each mon that has not been in quorum yet.
	SeedsName = "corvid-mon-seeds"
	// SeedVariable holds a mon's Seed, if it has one, when its container starts.
	SeedVariable = "CORVID_MON_SEED"
	// SeedFormat is the version of a Seed.
	SeedFormat = 1
	// Database is the directory, in DataDir, whose presence makes a store.
	Database = "store.db"
	// FSIDFile says whose store this is without opening the database. Ceph gives an OSD a file of this name.
	FSIDFile = "ceph_fsid"
)

// ErrNoStore is how a mon with neither a store nor a Seed fails. The operator looks for its text.
var ErrNoStore = errors.New("the mon's store is gone")

// Seed is a mon's leave to make an empty store. It is not in the pod template, so that it can be withdrawn:
// a majority of mons that had lost their stores would otherwise found an empty cluster under the old fsid.
type Seed struct {
	Format int    `json:"format"`
	FSID   string `json:"fsid"`
	// Mons is the store's first monmap. A mon that is not in it cannot found a cluster, only join one.
	Mons map[string]string `json:"mons"`
	// The ciphers are empty for a Ceph that has only one.
	AllowedCiphers []ceph.KeyType `json:"allowedCiphers,omitempty"`
	Cipher         ceph.KeyType   `json:"cipher,omitempty"`
	// ElectionEpoch is ahead of that of the cluster that the mon joins, or 0.
	ElectionEpoch int `json:"electionEpoch,omitempty"`
}

// SurveyDir is where a canary sees dataDirHostPath, or the mon's claim.
const SurveyDir = "/survey"

// Survey is what a canary finds where it has been placed.
type Survey struct {
	Format int `json:"format"`
	// Stores are the directories that hold a mon's store, relative to SurveyDir.
	Stores []string `json:"stores,omitempty"`
	// Addresses are the node's own within the ranges asked for.
	Addresses []string `json:"addresses,omitempty"`
}

// DataDir is where a mon's pod has its store.
func DataDir(id string) string { return "/var/lib/ceph/mon/ceph-" + id }

// CephAddress writes an IP as ceph-mon's address options take it. With no port it means both protocols.
func CephAddress(ip string, msgr2Only bool) string {
	if strings.Contains(ip, ":") {
		ip = "[" + ip + "]"
	}
	if msgr2Only {
		return "v2:" + ip + ":3300"
	}
	return ip
}
