package ceph

// LockboxEntity is the user that may read the passphrase of one encrypted OSD. The mons remove both with the OSD.
func LockboxEntity(uuid string) string { return "client.osd-lockbox." + uuid }

// LockboxCaps are those that `osd new` gives that user.
func LockboxCaps(configKey string) Caps {
	return Caps{"mon": `allow command "config-key get" with key="` + configKey + `"`}
}
