package config

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const (
	global          = "global"
	insecureReclaim = "auth_allow_insecure_global_id_reclaim"
)

// settings are the wanted options.
type settings options.Wanted

func (s settings) field(who, name, value string) {
	if value != "" {
		// A module's options are unknown to the mons until a mgr has run.
		s[options.NewKey(who, name)] = options.Value{Text: value, Unchecked: strings.HasPrefix(name, ceph.ModuleOptionPrefix)}
	}
}

// wantedSettings layers the defaults, the spec's fields, cephConfigFromSecret and cephConfig; the later wins.
// It also returns what is wrong with the Secrets.
func wantedSettings(ctx context.Context, c *pass.Cluster, stored map[options.Key]string) (wanted settings, problems []string, err error) {
	wanted = builtIn(c.Spec)
	wanted.addCounters(c)
	if err := wanted.addPace(ctx, c, stored); err != nil {
		return nil, nil, err
	}
	for _, n := range undetected(c) {
		wanted[n.option()] = options.Value{Unreadable: true}
	}
	for _, section := range slices.Sorted(maps.Keys(c.Spec.CephConfigFromSecret)) {
		refs := c.Spec.CephConfigFromSecret[section]
		for _, name := range slices.Sorted(maps.Keys(refs)) {
			k, ref := options.NewKey(section, name), refs[name]
			if wanted[k], err = readSecret(ctx, c, ref); err != nil {
				return nil, nil, err
			}
			if wanted[k].Unreadable && (ref.Optional == nil || !*ref.Optional) {
				problems = append(problems, fmt.Sprintf("%s needs the key %q of Secret %s, which is missing", k, ref.Key, ref.Name))
			}
		}
	}
	for _, section := range slices.Sorted(maps.Keys(c.Spec.CephConfig)) {
		values := c.Spec.CephConfig[section]
		for _, name := range slices.Sorted(maps.Keys(values)) {
			wanted[options.NewKey(section, name)] = options.Value{Text: values[name]}
		}
	}
	return wanted, problems, nil
}

// giveWayToGlobal drops each value of ours that would hide, from a narrower section, what the user has set for all daemons.
func (s settings) giveWayToGlobal(spec *cephv1.ClusterSpec, stored map[options.Key]string, owned []options.Key) {
	maps.DeleteFunc(s, func(k options.Key, v options.Value) bool {
		forAll := options.NewKey(global, k.Name)
		_, present := stored[forAll]
		byHand := present && !slices.Contains(owned, forAll)
		return k.Who != global && !options.InSpec(spec, k) && (options.Overruled(spec, k) || v.Yields && byHand)
	})
}

// inTheWay returns the options on no record that the spec needs unset, each with the reason.
func (s settings) inTheWay(stored map[options.Key]string) map[options.Key]string {
	reasons := map[options.Key]string{}
	if s[options.NewKey(global, "log_to_file")] == (options.Value{Default: true, Text: "true"}) {
		reasons[options.NewKey(global, "log_file")] = "the log collector looks for each daemon's file under its default name"
	}
	forMons := options.NewKey("mon", insecureReclaim)
	if allowed, _ := strconv.ParseBool(s[options.NewKey(global, insecureReclaim)].Text); allowed && stored[forMons] == "false" {
		reasons[forMons] = "it shuts out the old clients that the spec lets in under global"
	}
	maps.DeleteFunc(reasons, func(k options.Key, _ string) bool {
		_, present := stored[k]
		_, wanted := s[k]
		return !present || wanted
	})
	return reasons
}

func readSecret(ctx context.Context, c *pass.Cluster, ref corev1.SecretKeySelector) (options.Value, error) {
	s := options.Value{Secret: ref.Name, Unreadable: true}
	secret, found, err := c.Kube.Secrets.Get(ctx, c.Namespace, ref.Name)
	if found {
		value, present := secret.Data[ref.Key]
		// `kubectl create secret --from-file` keeps the file's last line break.
		s.Text, s.Unreadable = strings.TrimRight(string(value), "\r\n"), !present
	}
	return s, err
}

func builtIn(spec *cephv1.ClusterSpec) settings {
	s := settings{
		{Who: global, Name: "mon_cluster_log_file"}: {Default: true, Text: ""},
		{Who: global, Name: "log_to_file"}:          {Default: true, Text: strconv.FormatBool(spec.LogCollector.Enabled)},
		// An admin may have forbidden pools of one copy, or have had to let old clients in.
		{Who: global, Name: "mon_allow_pool_size_one"}: {Default: true, Text: "true", Yields: true},
		{Who: "mon", Name: insecureReclaim}:            {Default: true, Text: "false", Yields: true},
	}
	s.addNetwork(spec.Network)
	s.addModules(spec)
	return s
}

func (s settings) addNetwork(network cephv1.NetworkSpec) {
	s.field(global, "public_network", strings.Join(network.AddressRanges.Public, ","))
	s.field(global, "cluster_network", strings.Join(network.AddressRanges.Cluster, ","))
	if network.RequiresMsgr2() {
		s.field(global, "rbd_default_map_options", "ms_mode=prefer-crc")
	}
	if network.Connections.Encryption.Enabled {
		for _, name := range []string{"ms_cluster_mode", "ms_service_mode", "ms_client_mode"} {
			s.field(global, name, "secure")
		}
		s.field(global, "rbd_default_map_options", "ms_mode=secure")
	}
	if network.Connections.Compression.Enabled {
		s.field(global, "ms_osd_compress_mode", "force")
	}
}

// addCounters has the mgr stand in for a missing ceph-exporter. The alert for an OSD that fills up reads those counters.
func (s settings) addCounters(c *pass.Cluster) {
	if c.Counters() == pass.CountersFromMgr {
		s[options.NewKey("mgr", "mgr/prometheus/exclude_perf_counters")] = options.Value{Text: "false", Yields: true, Unchecked: true}
	}
}

// addModules sets the options that running modules take up by themselves.
func (s settings) addModules(spec *cephv1.ClusterSpec) {
	if port := spec.Monitoring.Port; port != 0 {
		s.field("mgr", "mgr/prometheus/server_port", strconv.Itoa(int(port)))
	}
	if interval := spec.Monitoring.Interval.Or(0); interval > 0 {
		s.field("mgr", "mgr/prometheus/scrape_interval", fmt.Sprintf("%f", interval.Seconds()))
	}
	if d := spec.Dashboard; d.Enabled && d.PrometheusEndpoint != "" {
		s.field("mgr", "mgr/dashboard/PROMETHEUS_API_HOST", d.PrometheusEndpoint)
		s.field("mgr", "mgr/dashboard/PROMETHEUS_API_SSL_VERIFY", strconv.FormatBool(d.PrometheusEndpointSSLVerify))
	}
	for _, module := range spec.Mgr.Modules {
		if module.Name == "balancer" {
			s.field("mgr", "mgr/balancer/active", strconv.FormatBool(module.Enabled))
		}
	}
}
