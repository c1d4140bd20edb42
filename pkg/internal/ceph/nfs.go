package ceph

import (
	"context"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// NFSPool holds what NFS servers share. Each group of them has the RADOS namespace of its name.
const NFSPool = ".nfs"

// The objects of a group. The mgr's nfs module writes the exports and the user's config, and lists them in the index.
const (
	nfsIndexPrefix      = "conf-nfs."
	nfsExportPrefix     = "export-"
	nfsUserConfigPrefix = "userconf-nfs."
	nfsRecoveryPrefix   = "rec-"
	nfsKerberosObject   = "kerberos"
	nfsGraceObject      = "grace"
)

func nfsObject(group, name string) Object { return Object{Pool: NFSPool, Namespace: group, Name: name} }

func nfsURL(group, name string) string { return "rados://" + NFSPool + "/" + group + "/" + name }

// NFSIndexURL is where a group's servers find their exports.
func NFSIndexURL(group string) string { return nfsURL(group, nfsIndexPrefix+group) }

// nfsInclude is spelt as the mgr spells it, since the mgr removes a line by its text.
func nfsInclude(group, name string) string { return `%url "` + nfsURL(group, name) + "\"\n\n" }

func (c *Client) nfsObjects(ctx context.Context, group string, prefixes ...string) ([]Object, error) {
	found, err := c.FindObjects(ctx, NFSPool, func(o Object) bool {
		return o.Namespace == group && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(o.Name, prefix) })
	})
	slices.SortFunc(found, func(a, b Object) int { return strings.Compare(a.Name, b.Name) })
	return found, err
}

// NFSExports names the objects of a group's first exports, such as export-1. It needs no mgr.
func (c *Client) NFSExports(ctx context.Context, group string) (names []string, err error) {
	found, err := c.nfsObjects(ctx, group, nfsExportPrefix)
	for _, object := range found {
		names = append(names, object.Name)
	}
	return names, err
}

// EnsureNFSIndex makes a group's index if it is missing, and returns how many exports it lists. kerberos is the block
// NFS_KRB5 that the index is to include, or "" for none.
func (c *Client) EnsureNFSIndex(ctx context.Context, group, kerberos string) (exports int, err error) {
	block, include, dropped := nfsObject(group, nfsKerberosObject), nfsInclude(group, nfsKerberosObject), false
	// A server does not start if the index names an object that is missing.
	if kerberos != "" {
		err := c.editObject(ctx, block, false, func(content *Content) error { content.Data = []byte(kerberos); return nil })
		if err != nil {
			return 0, err
		}
	}
	err = c.editObject(ctx, nfsObject(group, nfsIndexPrefix+group), false, func(index *Content) error {
		text := string(index.Data)
		if index.Version == 0 {
			// An empty index in place of a lost one would hide the exports that are left.
			left, err := c.nfsObjects(ctx, group, nfsExportPrefix, nfsUserConfigPrefix)
			if err != nil {
				return err
			}
			for _, object := range left {
				text += nfsInclude(group, object.Name)
			}
		}
		switch line := strings.TrimSpace(include); {
		case kerberos != "" && !strings.Contains(text, line):
			text = include + text
		case kerberos == "" && strings.Contains(text, line):
			text, dropped = strings.NewReplacer(include, "", line, "").Replace(text), true
			if text == "" {
				text = "\n"
			}
		}
		index.Data, exports = []byte(text), strings.Count(text, nfsURL(group, nfsExportPrefix))
		return nil
	})
	if err == nil && dropped {
		err = c.removeObject(ctx, block)
	}
	return exports, err
}

// RemoveNFSGroup removes the grace database and the records of clients. The index goes too, unless the group has
// exports or a config of the user's, which always stay.
func (c *Client) RemoveNFSGroup(ctx context.Context, group string) error {
	usersOwn, err := c.nfsObjects(ctx, group, nfsExportPrefix, nfsUserConfigPrefix)
	if err != nil {
		return err
	}
	prefixes := []string{nfsRecoveryPrefix, nfsGraceObject}
	if len(usersOwn) == 0 {
		prefixes = append(prefixes, nfsIndexPrefix, nfsKerberosObject)
	}
	doomed, err := c.nfsObjects(ctx, group, prefixes...)
	for _, object := range doomed {
		if err := c.removeObject(ctx, object); err != nil {
			return err
		}
	}
	return err
}

// The grace database is NFS-Ganesha's: two little-endian epochs, the present one and the one from which clients may
// reclaim, and a byte of flags for each server.
const (
	graceSize      = 16
	graceNeeded    = 1
	graceEnforcing = 2
)

// Grace is how far a group's servers are in letting the clients of a restarted one reclaim their locks.
type Grace struct {
	// Members are the servers' node ids, sorted.
	Members []string
	// InForce is set while no server lets a client open a file or take a lock.
	InForce bool
	// Awaited are the members for which the period goes on: they need it, or have yet to enforce it.
	Awaited []string
}

func parseGrace(group string, content Content) (Grace, error) {
	if content.Version == 0 {
		return Grace{}, nil
	}
	if len(content.Data) != graceSize {
		return Grace{}, fmt.Errorf("the grace database %s is damaged: remove that object, and restart the servers",
			nfsURL(group, nfsGraceObject))
	}
	grace := Grace{Members: slices.Sorted(maps.Keys(content.Omap)), InForce: binary.LittleEndian.Uint64(content.Data[8:]) != 0}
	for _, member := range grace.Members {
		if flags := graceFlags(content.Omap[member]); grace.InForce && (flags&graceNeeded != 0 || flags&graceEnforcing == 0) {
			grace.Awaited = append(grace.Awaited, member)
		}
	}
	return grace, nil
}

func graceFlags(value []byte) byte {
	if len(value) == 0 {
		return 0
	}
	return value[0]
}

// NFSGrace reads a group's grace database.
func (c *Client) NFSGrace(ctx context.Context, group string) (Grace, error) {
	content, err := c.readObject(ctx, nfsObject(group, nfsGraceObject))
	if err != nil {
		return Grace{}, err
	}
	return parseGrace(group, content)
}

func (c *Client) editGrace(ctx context.Context, group string, edit func(*Content)) error {
	return c.editObject(ctx, nfsObject(group, nfsGraceObject), true, func(content *Content) error {
		if _, err := parseGrace(group, *content); err != nil {
			return err
		}
		if content.Version == 0 {
			content.Data = make([]byte, graceSize)
			binary.LittleEndian.PutUint64(content.Data, 1)
		}
		edit(content)
		return nil
	})
}

// JoinNFSGrace makes servers members, without which they do not start.
func (c *Client) JoinNFSGrace(ctx context.Context, group string, members []string) error {
	return c.editGrace(ctx, group, func(content *Content) {
		for _, member := range members {
			if _, known := content.Omap[member]; !known {
				// One that has never run grants nothing, so nobody has to wait for it.
				content.Omap[member] = []byte{graceEnforcing}
			}
		}
	})
}

// LeaveNFSGrace removes a member, and ends a grace period that no other needs. Its clients can no longer reclaim.
func (c *Client) LeaveNFSGrace(ctx context.Context, group, member string) error {
	return c.editGrace(ctx, group, func(content *Content) {
		delete(content.Omap, member)
		for _, value := range content.Omap {
			if graceFlags(value)&graceNeeded != 0 {
				return
			}
		}
		clear(content.Data[8:])
	})
}
