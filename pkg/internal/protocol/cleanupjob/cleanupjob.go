// Package cleanupjob is what the operator asks of a Job that erases a deleted cluster, and what the Job answers.
package cleanupjob

import "fmt"

// Name is the agent's subcommand.
const Name = "cleanup"

// Order says what to erase.
type Order struct {
	FSID      string
	Namespace string
	// MonKeyID recognises a mon's directory by the hash of the key in it.
	MonKeyID string
	// DataDir is where the node's dataDirHostPath is mounted, if it is.
	DataDir string
	// HostDisks searches all the node's disks. Devices are the paths of attached claims.
	HostDisks bool
	Devices   []string
	Sanitize  Sanitize
}

// Result is what a cleanup did.
type Result struct {
	Directories int `json:"directories"`
	Disks       int `json:"disks"`
	// Unreadable counts disks of which nobody can say whose they are. They are left alone.
	Unreadable int `json:"unreadable,omitempty"`
}

// Args returns the agent's arguments for the order.
func (o Order) Args() []string {
	args := []string{
		Name, "--fsid=" + o.FSID, "--namespace=" + o.Namespace, "--mon-key-id=" + o.MonKeyID, "--data-dir=" + o.DataDir,
		fmt.Sprint("--host-disks=", o.HostDisks), fmt.Sprint("--passes=", o.Sanitize.Passes), fmt.Sprint("--random=", o.Sanitize.Random),
		fmt.Sprint("--complete=", o.Sanitize.Complete),
	}
	for _, device := range o.Devices {
		args = append(args, "--device="+device)
	}
	return args
}

// Sanitize says how thoroughly a disk is erased.
type Sanitize struct {
	Complete bool
	Random   bool
	Passes   int
}
