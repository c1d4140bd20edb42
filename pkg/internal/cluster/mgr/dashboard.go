package mgr

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/mgrrole"
)

const (
	dashboardService = "rook-ceph-mgr-dashboard"
	certificateKey   = "mgr/dashboard/crt"
	privateKeyKey    = "mgr/dashboard/key"
	sslOption        = "mgr/dashboard/ssl"
	plainPortName    = "http-dashboard"
	firstUserPort    = 1024
)

// SyncDashboard turns the dashboard on or off, with its Service and its login.
func SyncDashboard(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	if !c.Spec.Dashboard.Enabled {
		return stopDashboard(ctx, c)
	}
	password, err := ensurePassword(ctx, c)
	if err != nil {
		return pass.Report{}, err
	}
	spec := c.Spec.Dashboard
	if spec.LeavesSSLOut() {
		if c.Ceph == nil {
			return waitingForMgr("the dashboard starts"), nil
		}
		stored, err := readOptions(ctx, c)
		if err != nil {
			return pass.Report{}, err
		}
		spec = decideSSL(spec, stored)
	}
	if _, err := c.Kube.Services.Apply(ctx, dashboardServiceFor(c, spec)); err != nil {
		return pass.Report{}, err
	}
	report, err := serveDashboard(ctx, c, password)
	if spec.LeavesSSLOut() {
		report = report.Warn(ReasonDashboardWithoutTLS, "the dashboard takes its password over plain HTTP, as it has so far; "+
			"set spec.dashboard.ssl to true, or to false if that is meant")
	}
	return report, err
}

// decideSSL turns TLS on for a spec that leaves it out, unless the dashboard has been set up without.
// Ceph's own option says so, since a Service may be lost or put back.
func decideSSL(spec cephv1.DashboardSpec, stored map[string]string) cephv1.DashboardSpec {
	if spec.LeavesSSLOut() {
		spec.SSL = stored[sslOption] != "false"
	}
	return spec
}

// containerPort is the port that a new pod declares. It must be known without Ceph, and only informs.
func containerPort(ctx context.Context, c *pass.Cluster) (int32, error) {
	spec := c.Spec.Dashboard
	if !spec.Enabled || !spec.LeavesSSLOut() {
		return listenPort(spec), nil
	}
	service, found, err := c.Kube.Services.Get(ctx, c.Namespace, dashboardService)
	spec.SSL = !found || !slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool { return port.Name == plainPortName })
	return listenPort(spec), err
}

func serveDashboard(ctx context.Context, c *pass.Cluster, password *corev1.Secret) (pass.Report, error) {
	if c.Ceph == nil || !c.View.Mgr.Available {
		return waitingForMgr("the dashboard starts"), nil
	}
	restarted, err := configureDashboard(ctx, c, false)
	switch {
	case ceph.IsRefusal(err):
		return pass.Blocked(ReasonModuleRefused,
			"the dashboard is refused: %v; correct spec.dashboard, or use an image that has the module", err), nil
	case err != nil:
		return pass.Report{}, err
	case restarted || c.View.Mgr.Services[dashboardModule] == "":
		return dashboardStarting(), nil
	}
	return syncLogin(ctx, c, password)
}

func dashboardStarting() pass.Report {
	return pass.Waiting(ReasonDashboardStarting,
		"waiting for the dashboard to serve; if it does not, see `ceph health detail` and the active mgr's log").
		RetryIn(2 * recheck)
}

func stopDashboard(ctx context.Context, c *pass.Cluster) (pass.Report, error) {
	err := c.Kube.Services.DeleteNamed(ctx, c.Namespace, dashboardService)
	if c.Ceph != nil && slices.Contains(c.View.Mgr.Modules, dashboardModule) {
		err = errors.Join(err, c.Ceph.DisableModule(ctx, dashboardModule))
	}
	return pass.Done("the dashboard is off"), err
}

// listenPort is the port in the pod. The mgr is not root, so a low port exists only on the Service.
func listenPort(spec cephv1.DashboardSpec) int32 {
	if spec.WantedPort() < firstUserPort {
		spec.Port = 0
	}
	return spec.WantedPort()
}

func dashboardServiceFor(c *pass.Cluster, spec cephv1.DashboardSpec) *corev1.Service {
	in := daemon.InputsFor(c, dashboardModule)
	port := corev1.ServicePort{Name: plainPortName, Port: spec.WantedPort(), TargetPort: intstr.FromInt32(listenPort(spec))}
	if spec.SSL {
		port.Name = "https-dashboard"
	}
	service := &corev1.Service{ObjectMeta: c.OwnedMeta(dashboardService), Spec: corev1.ServiceSpec{
		Selector: kube.Merged(peers(c.Namespace), map[string]string{mgrrole.Label: mgrrole.Active}),
		Ports:    []corev1.ServicePort{port},
	}}
	service.Labels, service.Annotations = kube.Merged(in.Labels, peers(c.Namespace)), in.Annotations
	return service
}

// staleOptions returns the wanted values that Ceph lacks, of the options that the dashboard reads only when it starts.
func staleOptions(spec *cephv1.ClusterSpec, stored map[string]string) map[string]string {
	dashboard := decideSSL(spec.Dashboard, stored)
	portOption, defaultPort := "server_port", "8080"
	if dashboard.SSL {
		portOption, defaultPort = "ssl_server_port", "8443"
	}
	stale := map[string]string{}
	for _, option := range []struct{ name, want, cephDefault string }{
		{"ssl", strconv.FormatBool(dashboard.SSL), "true"},
		{portOption, strconv.Itoa(int(listenPort(dashboard))), defaultPort},
		{"url_prefix", dashboard.URLPrefix, ""},
	} {
		name := "mgr/dashboard/" + option.name
		if cmp.Or(stored[name], option.cephDefault) != option.want && !configured(spec, name) {
			stale[name] = option.want
		}
	}
	return stale
}

// configureDashboard reports whether it has (re)started the module. It turns the module off before it
// changes an option, so that a restart which is due shows in Ceph itself and survives the operator.
func configureDashboard(ctx context.Context, c *pass.Cluster, beforeMgrs bool) (bool, error) {
	stored, err := readOptions(ctx, c)
	if err != nil {
		return false, err
	}
	stale := staleOptions(c.Spec, stored)
	uncertified, err := lacksCertificate(ctx, c, stored)
	if err != nil || len(stale) == 0 && !uncertified && slices.Contains(c.View.Mgr.Modules, dashboardModule) {
		return false, err
	}
	mgrs, err := c.Ceph.MgrMap(ctx)
	if err != nil {
		return false, err
	}
	if slices.Contains(mgrs.Modules, dashboardModule) {
		if len(stale) == 0 && !uncertified {
			return true, nil
		}
		if err := c.Ceph.DisableModule(ctx, dashboardModule); err != nil {
			return false, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(stale)) {
		if err := c.Ceph.ConfigSetUnchecked(ctx, optionSection, name, stale[name]); err != nil {
			return false, err
		}
	}
	if uncertified {
		if err := storeCertificate(ctx, c); err != nil {
			return false, err
		}
	}
	return true, c.Ceph.EnableModule(ctx, dashboardModule, beforeMgrs)
}

func lacksCertificate(ctx context.Context, c *pass.Cluster, stored map[string]string) (bool, error) {
	// A stored certificate would hide an admin's file.
	if !decideSSL(c.Spec.Dashboard, stored).SSL || stored["mgr/dashboard/crt_file"] != "" {
		return false, nil
	}
	_, err := c.Ceph.ConfigKeyGet(ctx, certificateKey)
	if ceph.IsNotFound(err) {
		return true, nil
	}
	return false, err
}

// storeCertificate writes the key first: a certificate in Ceph means that the pair is whole.
func storeCertificate(ctx context.Context, c *pass.Cluster) error {
	certificate, key, err := selfSigned(c.Namespace, time.Now())
	if err != nil {
		return err
	}
	if err := c.Ceph.ConfigKeySet(ctx, privateKeyKey, key); err != nil {
		return err
	}
	return c.Ceph.ConfigKeySet(ctx, certificateKey, certificate)
}
