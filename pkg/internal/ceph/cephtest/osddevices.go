package cephtest

import (
	"strconv"
	"syscall"
)

// osdDevices is the part of one OSD's metadata that tells of its devices.
func osdDevices(s *State, r request) (any, error) {
	osd := s.OSDMap.OSDs[r.number("id")]
	if osd == nil || osd.UpFrom == 0 {
		return nil, r.fail(syscall.ENOENT, "")
	}
	reply := object{}
	for role, path := range map[string]string{"db": osd.DB, "wal": osd.WAL} {
		if reply["bluefs_dedicated_"+role] = strconv.Itoa(bit(path != "")); path != "" {
			reply["bluefs_"+role+"_partition_path"] = path
		}
	}
	return reply, nil
}
