package nfsagent

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/nfspod"
)

// identity is how a container authenticates users and looks them up.
type identity struct {
	kerberos, sssd bool
	domain         string
}

// write sets up the files under root's etc. It leaves alone those that it has no reason to change.
func (id identity) write(root string) error {
	var errs []error
	if id.kerberos {
		errs = append(errs, os.MkdirAll(filepath.Join(root, nfspod.KerberosConfigDir), 0o755), linkKeytab(root),
			replace(root, "/etc/krb5.conf", "[logging]\ndefault = STDERR\n\nincludedir "+nfspod.KerberosConfigDir+"/\n"))
	}
	if id.domain != "" {
		errs = append(errs, replace(root, "/etc/idmapd.conf", "[General]\nDomain = "+id.domain+"\n"))
	}
	if id.sssd {
		errs = append(errs, useSSSD(root))
	}
	return errors.Join(errs...)
}

func replace(root, path, text string) error {
	if err := removeIfThere(filepath.Join(root, path)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(root, path), []byte(text), 0o644)
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// linkKeytab does nothing if no keytab is mounted: the image or an injector then provides it.
func linkKeytab(root string) error {
	mounted, link := filepath.Join(root, nfspod.KeytabDir), filepath.Join(root, nfspod.KeytabPath)
	if _, err := os.Stat(mounted); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := removeIfThere(link); err != nil {
		return err
	}
	return os.Symlink(filepath.Join(mounted, nfspod.KeytabFile), link)
}

var userDatabases = regexp.MustCompile(`(?m)^[ \t]*(passwd|group|initgroups|netgroup)[ \t]*:.*\n?`)

// useSSSD keeps the image's other databases, such as hosts.
func useSSSD(root string) error {
	const path = "/etc/nsswitch.conf"
	others, err := os.ReadFile(filepath.Join(root, path))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return replace(root, path, "passwd: files sss\ngroup: files sss\nnetgroup: sss\n"+userDatabases.ReplaceAllString(string(others), ""))
}
