// Package settings reads the operator's settings, which have Rook's keys.
package settings

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sirupsen/logrus"
	corev1 "k8s.io/api/core/v1"
)

// Settings is one reading of the ConfigMap and the environment. It is never changed.
type Settings struct {
	LogLevel             logrus.Level
	CurrentNamespaceOnly bool
	MetricsAddress       string
	ConcurrentClusters   int
	CommandTimeout       time.Duration

	Discovery      Discovery
	DisableHotplug bool
	AllowLoop      bool

	EnforceHostNetwork   bool
	HostnameLabel        string
	RevisionHistoryLimit *int32
	UnreachableSeconds   int64
	PrivilegedHostPath   bool

	DeleteUnusedCrushRules bool

	// These three beat the spec's healthCheck when they are set.
	MonOutTimeout       *time.Duration
	MonCheckInterval    *time.Duration
	StatusCheckInterval *time.Duration

	// CSINamespace is where new CSI objects go; empty means the cluster's namespace.
	CSINamespace string
	CSI          CSI

	// WatchNodeFailure blocklists the clients of a node that has the out-of-service taint.
	WatchNodeFailure bool

	// BucketsByNamespace puts the cluster's namespace in the bucket provisioner's name.
	BucketsByNamespace bool
	BucketPrefix       string
	BucketConfigFields []string

	// Warnings name each key that is unknown, has no effect or has a bad value.
	Warnings []string
}

// Discovery configures the rook-discover DaemonSet.
type Discovery struct {
	Enabled       bool
	Interval      time.Duration
	UdevBlacklist []string
	Tolerations   []corev1.Toleration
	NodeAffinity  *corev1.NodeAffinity
	PodLabels     map[string]string
	PriorityClass string
	Resources     corev1.ResourceRequirements
}

// Default returns the settings of an operator that was given none.
func Default() Settings {
	return Settings{
		LogLevel:           logrus.InfoLevel,
		MetricsAddress:     ":8080",
		ConcurrentClusters: 8,
		CommandTimeout:     15 * time.Second,
		Discovery: Discovery{
			Interval:      time.Hour,
			UdevBlacklist: []string{"(?i)dm-[0-9]+", "(?i)rbd[0-9]+", "(?i)nbd[0-9]+"},
		},
		HostnameLabel:          corev1.LabelHostname,
		UnreachableSeconds:     5,
		DeleteUnusedCrushRules: true,
		WatchNodeFailure:       true,
		BucketsByNamespace:     true,
		BucketConfigFields:     []string{"maxObjects", "maxSize"},
	}
}

// Read takes each key from the ConfigMap's data, else from the environment. A
// bad value gives a warning, and the next source is used.
func Read(data map[string]string, getenv func(string) string) Settings {
	s := Default()
	keys := s.keys()
	for _, key := range keys {
		for _, value := range []string{data[key.name], getenv(key.name)} {
			if value = strings.TrimSpace(value); value == "" {
				continue
			}
			err := key.set(value)
			if err == nil {
				break
			}
			s.Warnings = append(s.Warnings, fmt.Sprintf("%s=%q is ignored: %v", key.name, value, err))
		}
	}
	var unknown []string
	for _, name := range slices.Sorted(maps.Keys(data)) {
		if !slices.ContainsFunc(keys, func(k key) bool { return k.name == name }) {
			unknown = append(unknown, name)
		}
	}
	if len(unknown) > 0 {
		s.Warnings = append(s.Warnings, "corvid has no such settings, so remove or correct them: "+strings.Join(unknown, ", "))
	}
	return s
}
