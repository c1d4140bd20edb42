// Package nfspod is what the operator and the agent agree on about the pod of an NFS server.
package nfspod

// Paths inside the pod. All but KeytabDir are Rook's, since users' files refer to them.
const (
	ConfigDir  = "/etc/ganesha"
	ConfigFile = "ganesha.conf"
	BusDir     = "/run/dbus"

	KerberosConfigDir = "/etc/krb5.conf.rook"
	// KeytabDir is mounted whole, so that new keys reach a running server. KeytabPath links into it.
	KeytabDir  = "/etc/corvid/keytab"
	KeytabFile = "krb5.keytab"
	KeytabPath = "/etc/" + KeytabFile

	SSSDConfigFile = "sssd.conf"
	SSSDConfigPath = "/etc/sssd/" + SSSDConfigFile
	SSSDExtraDir   = "/etc/sssd/rook-additional"
	SSSDPipesDir   = "/var/lib/sss/pipes"
	SSSDCacheDir   = "/var/lib/sss/mc"
)
