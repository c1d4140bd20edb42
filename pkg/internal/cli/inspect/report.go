package inspect

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/version"
)

const reportFormat = 1

// ReportIndex is the archive's index.yaml.
type ReportIndex struct {
	Format    int       `json:"format"`
	Corvid    string    `json:"corvid"`
	Namespace string    `json:"namespace"`
	Made      time.Time `json:"made"`
	// Missing names what could not be collected, and why.
	Missing []string `json:"missing,omitempty"`
}

// bugReport gathers one archive. Nothing reaches the archive except through the redactor.
type bugReport struct {
	*session.Session
	redactor *redactor
	index    ReportIndex
	// values are decoded objects and replies by file name, held until every secret is known.
	values  map[string]any
	archive *tar.Writer
}

func ReportCommand(a *session.App) *cobra.Command {
	var file string
	var logs logLimits
	cmd := &cobra.Command{
		Use:   "report --file FILE",
		Short: "Write a .tar.gz to attach to a bug report",
		Long: "Write a .tar.gz with the cluster's objects, Events, logs and Ceph's status, and those of the operator.\n" +
			"Keys and passwords are struck out: the values of the cluster's Secrets in any encoding, whatever looks like a key,\n" +
			"and options whose names say that they are secret. Names of nodes, addresses and images stay in.\n" +
			"What cannot be collected, as while Ceph is down, is listed in the archive's index.yaml.",
		Example: "  corvid report --file report.tar.gz",
		Args:    cobra.NoArgs,
		RunE: a.InNamespace(func(ctx context.Context, s *session.Session, _ []string) error {
			if s.Cluster == nil && *a.KubeFlags.Namespace == "" {
				return fmt.Errorf("%w; name the namespace to report on with -n", session.ErrNoCluster)
			}
			return writeReport(ctx, s, file, logs)
		}),
	}
	cmd.Flags().StringVar(&file, "file", "", "The archive to write")
	cmd.Flags().Int64Var(&logs.lines, "log-lines", 5000, "Lines to take from the end of each log")
	cmd.Flags().IntVar(&logs.pods, "log-pods", 10, "Most pods of each kind to take logs from, those in trouble first")
	cobra.CheckErr(cmd.MarkFlagRequired("file"))
	return cmd
}

func writeReport(ctx context.Context, s *session.Session, name string, logs logLimits) error {
	r := &bugReport{
		Session: s, redactor: newRedactor(), values: map[string]any{},
		index: ReportIndex{
			Format: reportFormat, Corvid: version.String(), Namespace: s.Namespace, Made: time.Now().UTC().Truncate(time.Second),
		},
	}
	if err := r.learnSecrets(ctx); err != nil {
		return fmt.Errorf("cannot tell which values to strike out: %w", err)
	}
	if err := session.WritePrivately(name, func(to io.Writer) error { return r.collect(ctx, to, logs) }); err != nil {
		return fmt.Errorf("write %s: %w", name, err)
	}
	for _, missing := range r.index.Missing {
		s.Note("Left out %s", missing)
	}
	s.Say("Wrote %s, with no key or password in it.", name)
	return nil
}

func (r *bugReport) collect(ctx context.Context, to io.Writer, logs logLimits) error {
	r.Note("Collecting objects")
	operatorNamespace := r.collectObjects(ctx)
	if r.Cluster != nil {
		r.Note("Asking Ceph")
		r.collectCeph(ctx)
		if err := r.keep("status.yaml", ReadOverview(ctx, r.Session)); err != nil {
			return err
		}
	}
	compressed := gzip.NewWriter(to)
	r.archive = tar.NewWriter(compressed)
	for _, name := range slices.Sorted(maps.Keys(r.values)) {
		if err := r.addYAML(name, r.redactor.cleanValue(r.values[name])); err != nil {
			return err
		}
	}
	r.Note("Collecting logs")
	if err := r.collectLogs(ctx, operatorNamespace, logs); err != nil {
		return err
	}
	for i, missing := range r.index.Missing {
		r.index.Missing[i] = r.redactor.clean(missing)
	}
	return errors.Join(ctx.Err(), r.addYAML("index.yaml", r.index), r.archive.Close(), compressed.Close())
}

func (r *bugReport) miss(what string, err error) {
	r.index.Missing = append(r.index.Missing, what+": "+strings.TrimSpace(session.Explain(err)))
}

func (r *bugReport) addYAML(name string, cleaned any) error {
	text, err := yaml.Marshal(cleaned)
	if err != nil {
		return err
	}
	return r.add(name, string(text))
}

func (r *bugReport) add(name, cleaned string) error {
	err := r.archive.WriteHeader(&tar.Header{
		Name: path.Join("corvid-report", name), Mode: 0o600, Size: int64(len(cleaned)), ModTime: r.index.Made,
	})
	if err == nil {
		_, err = io.WriteString(r.archive, cleaned)
	}
	return err
}
