package disk

import "slices"

// Part is one of an OSD's devices.
type Part struct {
	Role Role
	// Link is its name in the OSD's directory, and Name its name under /dev.
	Link, Name string
}

// PartsOf lists the devices that an OSD has, the data first.
func PartsOf(data, db, wal string) []Part {
	all := []Part{{RoleData, "block", data}, {RoleDB, "block.db", db}, {RoleWAL, "block.wal", wal}}
	return slices.DeleteFunc(all, func(p Part) bool { return p.Name == "" })
}
