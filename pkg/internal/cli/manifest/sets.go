package manifest

import (
	"cmp"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
)

// Check adds to each document what the operator's validation finds, in it alone and beside those that are applied with it.
func Check(documents []*Document) {
	for _, set := range appliedTogether(documents) {
		checkTogether(set)
	}
}

// appliedTogether takes all for one set, as kubectl would, unless files that were found in a directory define one object twice.
// Nobody applies both of those, so each folder then stands alone, and each file of a folder that has such a pair.
func appliedTogether(documents []*Document) [][]*Document {
	if rival, _ := firstRivals(documents); rival == nil {
		return [][]*Document{documents}
	}
	var sets [][]*Document
	for _, folder := range groupBy(documents, (*Document).folder) {
		rival, first := firstRivals(folder)
		if rival == nil {
			sets = append(sets, folder)
			continue
		}
		rival.Findings = append(rival.Findings, validation.Finding{
			Severity: validation.Warning, Path: "metadata.name",
			Cause: first.File + " defines it too, so this folder is taken for alternatives, and each file is checked alone",
			Fix:   "to check files together, name each with -f",
		})
		sets = append(sets, groupBy(folder, func(d *Document) string { return d.File })...)
	}
	return sets
}

// folder is "" for a document that the user has named.
func (d *Document) folder() string {
	if !d.found {
		return ""
	}
	return filepath.Dir(d.File)
}

func firstRivals(documents []*Document) (rival, first *Document) {
	seen := map[[3]string]*Document{}
	for _, d := range documents {
		if !d.found || d.Object == nil {
			continue
		}
		id := [3]string{d.Kind, d.Namespace, d.Name}
		if earlier := seen[id]; earlier != nil && earlier.File != d.File {
			return d, earlier
		}
		seen[id] = d
		// A namespace holds one cluster. Two in one folder are a mistake, and in two folders they are for two sites.
		if id[2] = "*"; d.Kind == kinds.Clusters.Kind {
			if seen[id] = cmp.Or(seen[id], d); seen[id].folder() != d.folder() {
				return d, seen[id]
			}
		}
	}
	return nil, nil
}

func groupBy(documents []*Document, key func(*Document) string) (groups [][]*Document) {
	places := map[string]int{}
	for _, d := range documents {
		at, known := places[key(d)]
		if !known {
			at, places[key(d)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], d)
	}
	return groups
}

// pointToKustomize stands for a kustomization that -f has met, and that kubectl would refuse there. It is nil for any other file.
func pointToKustomize(file string) []*Document {
	if !slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(file)) {
		return nil
	}
	return []*Document{{File: file, Kind: "Kustomization", Findings: validation.Findings{{
		Severity: validation.Warning, Path: "kind", Cause: "-f does not build a kustomization, so the files beside it " +
			"are checked as they are",
		Fix: "check what it gives with -k " + filepath.Dir(file),
	}}}}
}
