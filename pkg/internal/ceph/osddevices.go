package ceph

import (
	"cmp"
	"context"
)

// OSDMetadataDevices returns where an OSD had its separate database and log when it last booted. A path is
// empty if there was no such device, and "unknown" if Ceph did not record it.
func (c *Client) OSDMetadataDevices(ctx context.Context, id int) (db, wal string, err error) {
	reply, err := query[struct {
		HasDB  string `json:"bluefs_dedicated_db"`
		HasWAL string `json:"bluefs_dedicated_wal"`
		DB     string `json:"bluefs_db_partition_path"`
		WAL    string `json:"bluefs_wal_partition_path"`
	}](ctx, c, "osd metadata", args{"id": id})
	if IsNotFound(err) {
		return "", "", nil
	}
	if reply.HasDB == "1" {
		db = cmp.Or(reply.DB, "unknown")
	}
	if reply.HasWAL == "1" {
		wal = cmp.Or(reply.WAL, "unknown")
	}
	return db, wal, err
}
