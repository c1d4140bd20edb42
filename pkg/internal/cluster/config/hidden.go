package config

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/daemon"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/options"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// warnOfHidden names the user's options that a daemon's pod overrides: to Ceph, flags and variables beat what the mons store.
func warnOfHidden(ctx context.Context, c *pass.Cluster, report pass.Report) (pass.Report, error) {
	stated := options.Statements(c.Spec)
	if len(stated) == 0 {
		return report, nil
	}
	deployments, err := c.Kube.Deployments.List(ctx, c.Namespace, nil)
	for _, s := range stated {
		var names []string
		cause := ""
		for _, deployment := range deployments {
			if by := hiddenBy(s, deployment); by != "" {
				names, cause = append(names, deployment.Name), min(by, cmp.Or(cause, by))
			}
		}
		if slices.Sort(names); len(names) > 0 {
			report = report.Warn(pass.ReasonOptionHidden, "cephConfig's %s has no effect on %s, where %s", s.Key, pass.Some(names), cause)
		}
	}
	return report, err
}

// hiddenBy says what overrides the statement in a Deployment, and the way out, or returns "".
func hiddenBy(s options.Statement, deployment *appsv1.Deployment) string {
	containers := deployment.Spec.Template.Spec.Containers
	kind, isDaemon := kinds.DaemonOfApp(deployment.Labels[kube.LabelApp])
	if !isDaemon || kind.OnEachNode || len(containers) == 0 {
		return ""
	}
	main := &containers[0]
	flag, value := findFlag(main.Args, s.Name)
	sized := s.Name == "osd_memory_target" && kind.Type == kinds.OSD && sizedByRequest(main)
	if !sized && (flag == "" || value == s.Text) {
		return ""
	}
	_, id := findFlag(main.Args, "id")
	entity := string(kind.Type) + "." + cmp.Or(id, deployment.Labels[daemon.LabelID])
	if strings.HasPrefix(kind.Entity, "client.") {
		entity = "client." + id
	}
	switch {
	case !s.Reaches(entity):
		return ""
	case sized:
		return "an older pod takes it from the memory request; it applies from their next restart, or after corvid restart"
	}
	return fmt.Sprintf("the flag %s beats it; change the field that gives that flag, or if the pod is an older one, run corvid restart",
		flag)
}

// findFlag returns the last --name=value of an option, which is the one that counts.
func findFlag(args []string, option string) (flag, value string) {
	for _, arg := range slices.Backward(args) {
		if name, value, _ := strings.Cut(arg, "="); len(name) == len(option)+2 && ceph.OptionName(name) == "__"+option {
			return name, value
		}
	}
	return "", ""
}

func sizedByRequest(main *corev1.Container) bool {
	return (!main.Resources.Requests.Memory().IsZero() || !main.Resources.Limits.Memory().IsZero()) &&
		slices.ContainsFunc(main.Env, func(v corev1.EnvVar) bool { return v.Name == "POD_MEMORY_REQUEST" })
}
