package objectstore

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const opsLogSocket = opsLogDir + "/socket"

// gatewayOptions returns what the gateway reads from the mons, so that a change needs no restart.
func gatewayOptions(ctx context.Context, c *pass.Cluster, obj *cephv1.CephObjectStore) (options.Wanted, pass.Report, error) {
	gateway := obj.Spec.Gateway
	wanted, report, err := keystoneOptions(ctx, c, obj)
	if err != nil || !report.IsDone() {
		return nil, report, err
	}
	at, report, err := siteOfStore(ctx, c.Kube, obj)
	if err != nil || !report.IsDone() {
		return nil, report, err
	}
	if isMember(obj) && signsAmiss(c.Image.Version) {
		wanted[options.NewKey(entity(obj), "rgw_s3_client_max_sig_ver")] = options.Value{Text: "2"}
	}
	for name, v := range map[string]options.Value{
		"rgw_zone": {Text: at.zone, Essential: true}, "rgw_zonegroup": {Text: at.zonegroup, Essential: true},
		"rgw_enable_usage_log": {Text: "true"}, "rgw_log_nonexistent_bucket": {Text: "true"}, "rgw_log_object_name_utc": {Text: "true"},
		"rgw_run_sync_thread": {Text: strconv.FormatBool(!gateway.DisableMultisiteSyncTraffic),
			Explicit: gateway.DisableMultisiteSyncTraffic},
	} {
		wanted[options.NewKey(entity(obj), name)] = v
	}
	for _, name := range slices.Sorted(maps.Keys(gateway.RGWConfig)) {
		wanted[options.NewKey(entity(obj), name)] = options.Value{Text: gateway.RGWConfig[name], Explicit: true}
	}
	for _, name := range slices.Sorted(maps.Keys(gateway.RGWConfigFromSecret)) {
		ref := gateway.RGWConfigFromSecret[name]
		value, report, err := secretValue(ctx, c.Kube, c.Namespace, "spec.gateway.rgwConfigFromSecret."+name, ref.Name, ref.Key)
		switch {
		case err == nil && report.IsDone():
			wanted[options.NewKey(entity(obj), name)] = options.Value{Text: value, Secret: ref.Name, Explicit: true}
		case err != nil || ref.Optional == nil || !*ref.Optional:
			return nil, report, err
		}
	}
	return wanted, pass.Done(""), nil
}

// warnOfHidden names the options of rgwConfig that a flag beats.
func warnOfHidden(report pass.Report, gateway cephv1.GatewaySpec, flags []string) pass.Report {
	names := slices.Concat(slices.Collect(maps.Keys(gateway.RGWConfig)), slices.Collect(maps.Keys(gateway.RGWConfigFromSecret)))
	for _, name := range sliceutil.Union(names) {
		flag := "--" + strings.ReplaceAll(ceph.OptionName(name), "_", "-")
		differs := func(f string) bool { return strings.HasPrefix(f, flag+"=") && f != flag+"="+gateway.RGWConfig[name] }
		if slices.ContainsFunc(flags, differs) {
			report = report.Warn(pass.ReasonOptionHidden, "spec.gateway.rgwConfig.%s has no effect, since the gateway has the flag %s; "+
				"move it to rgwCommandFlags, or use the field that gives that flag", name, flag)
		}
	}
	return report
}

// secretValue reads one key of a Secret that a field names.
func secretValue(ctx context.Context, client *kube.Client, namespace, field, name, key string) (string, pass.Report, error) {
	secret, found, err := client.Secrets.Get(ctx, namespace, name)
	if !found || len(secret.Data[key]) == 0 {
		return "", pass.Blocked(ReasonSecretMissing,
			"%s: there is no Secret %s with the key %s; create it, or correct the field", field, name, key), err
	}
	return string(secret.Data[key]), pass.Done(""), nil
}

// gatewayFlags returns what the gateway reads only when it starts. They are hashed, so a new corvid must give the same.
func gatewayFlags(c *pass.Cluster, obj *cephv1.CephObjectStore, at site, cert certificate, secure security, hostNetwork bool) []string {
	spec := &obj.Spec
	flags := map[string]string{
		"rgw_frontends": frontends(obj, cert, hostNetwork), "rgw_mime_types_file": mimeDir + "/mime.types",
		"rgw_realm": at.realm, "rgw_zonegroup": at.zonegroup, "rgw_zone": at.zone,
	}
	if names := hostNames(obj); len(names) > 1 {
		flags["rgw_dns_name"] = strings.Join(at.withHosts(names), ",")
	}
	if affinity := spec.Gateway.ReadAffinity; affinity != nil && affinity.Type != "" && c.Image.Version.Major >= 20 {
		flags["rados_replica_read_policy"] = affinity.Type
	}
	if spec.Gateway.OpsLogSidecar != nil {
		flags["rgw_enable_ops_log"], flags["rgw_ops_log_socket_path"], flags["rgw_ops_log_file_path"] = "true", opsLogSocket, "/dev/null"
	}
	maps.Copy(flags, protocolFlags(spec.Protocols))
	maps.Copy(flags, secure.flags(obj, c.Image.Version))
	for _, name := range slices.Sorted(maps.Keys(spec.Gateway.RGWCommandFlags)) {
		flags[ceph.OptionName(name)] = spec.Gateway.RGWCommandFlags[name]
	}
	var list []string
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		list = append(list, "--"+strings.ReplaceAll(name, "_", "-")+"="+flags[name])
	}
	return list
}

// hostNames lists the names under which the gateway is reached, the Service's first.
func hostNames(obj *cephv1.CephObjectStore) []string {
	names := []string{serviceHost(obj)}
	for _, name := range append([]string{Advertised(obj).Host}, obj.Spec.Hosting.DNSNames...) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func protocolFlags(protocols cephv1.ProtocolsSpec) map[string]string {
	flags := map[string]string{}
	if len(protocols.EnableAPIs) > 0 {
		flags["rgw_enable_apis"] = strings.Join(protocols.EnableAPIs, ",")
	} else if s3 := protocols.S3; s3 != nil && s3.Enabled != nil && !*s3.Enabled {
		flags["rgw_enable_apis"] = "swift,swift_auth,admin,sts,iam,notifications"
	}
	if swift := protocols.Swift; swift != nil {
		for name, value := range map[string]*bool{
			"rgw_swift_account_in_url": swift.AccountInURL, "rgw_swift_versioning_enabled": swift.VersioningEnabled,
		} {
			if value != nil {
				flags[name] = strconv.FormatBool(*value)
			}
		}
		if swift.URLPrefix != nil {
			flags["rgw_swift_url_prefix"] = *swift.URLPrefix
		}
	}
	return flags
}

func frontends(obj *cephv1.CephObjectStore, cert certificate, hostNetwork bool) string {
	parts, security := []string{"beast"}, obj.Spec.Security
	if port := httpPort(obj, hostNetwork); port != 0 {
		parts = append(parts, fmt.Sprintf("port=%d", port))
	}
	if port := obj.Spec.Gateway.SecurePort; port != 0 {
		parts = append(parts, fmt.Sprintf("ssl_port=%d", port), "ssl_certificate="+tlsDir+"/"+cert.certFile,
			"ssl_private_key="+tlsDir+"/"+cert.keyFile)
		for _, setting := range []struct {
			name   string
			values []string
		}{
			{"ssl_options", sslOptions(security.SSLOptions)},
			{"ssl_ciphers", security.Ciphers},
			{"ssl_ciphersuites", security.CipherSuites},
		} {
			if len(setting.values) > 0 {
				parts = append(parts, setting.name+"="+strings.Join(setting.values, ":"))
			}
		}
	}
	return strings.Join(parts, " ")
}

// sslOptions replaces the gateway's whole default, so a field that is unset stands for its part of that default.
func sslOptions(o *cephv1.SSLOptionsSpec) (list []string) {
	if o == nil {
		return nil
	}
	for _, option := range []struct {
		name           string
		field          *bool
		fallback, when bool
	}{
		{"default_workarounds", o.DefaultWorkarounds, false, true}, {"no_compression", o.NoCompression, true, true},
		{"no_sslv2", o.SSLv2, false, false}, {"no_sslv3", o.SSLv3, false, false},
		{"no_tlsv1", o.TLSv10, false, false}, {"no_tlsv1_1", o.TLSv11, false, false}, {"no_tlsv1_2", o.TLSv12, true, false},
		{"single_dh_use", o.SingleDiffieHellmanUse, false, true},
	} {
		if option.field == nil && option.fallback == option.when || option.field != nil && *option.field == option.when {
			list = append(list, option.name)
		}
	}
	return list
}
