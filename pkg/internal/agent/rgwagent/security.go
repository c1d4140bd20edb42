package rgwagent

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// opensslConfigs are OpenSSL's own, in upstream's image and in Debian's.
var opensslConfigs = []string{"/etc/pki/tls/openssl.cnf", "/etc/ssl/openssl.cnf"}

// copySecrets copies the files of a Secret's volume, for their owner alone to read.
func copySecrets(from, to string) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "..") { // the kubelet's own
			continue
		}
		secret, err := os.ReadFile(filepath.Join(from, entry.Name()))
		if err == nil {
			err = os.WriteFile(filepath.Join(to, entry.Name()), secret, 0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// limitTLSGroups has OpenSSL do what a gateway of Ceph 20 has no option for. The sections have the names that the image's own file
// gives them, so that the rest of its policy stays.
func limitTLSGroups(groups, file string, imageConfigs []string) error {
	var include string
	for _, config := range imageConfigs {
		if _, err := os.Stat(config); err == nil && include == "" {
			include = ".include " + config + "\n"
		}
	}
	text := fmt.Sprintf("%s[default]\nopenssl_conf = openssl_init\nconfig_diagnostics = 1\n[openssl_init]\nssl_conf = ssl_module\n"+
		"[ssl_module]\nsystem_default = crypto_policy\n[crypto_policy]\nGroups = %s\n", include, groups)
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		return err
	}
	return os.Setenv("OPENSSL_CONF", file)
}
