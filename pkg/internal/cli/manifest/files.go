package manifest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"

	"k8s.io/cli-runtime/pkg/resource"
	k8sjson "sigs.k8s.io/json"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

var errRemote = errors.New("corvid fetches nothing; pipe the objects into -f -")

// ReadAll reads what kubectl's -f, -R and -k name. It opens the files itself, since kubectl keeps no lines and has no limits.
func ReadAll(options resource.FilenameOptions, stdin io.Reader) ([]*Document, error) {
	documents, err := kustomize(options.Kustomize)
	if err != nil {
		return nil, fmt.Errorf("-k %s: %w", options.Kustomize, err)
	}
	for _, name := range options.Filenames {
		found, err := readPath(name, options.Recursive, stdin)
		if err != nil {
			return nil, err
		}
		documents = append(documents, found...)
	}
	if len(documents) == 0 {
		return nil, errors.New("there are no objects in the input; " +
			"a directory's own .yaml, .yml and .json files are read, and all below with -R")
	}
	return documents, nil
}

func readPath(name string, recursive bool, stdin io.Reader) (documents []*Document, err error) {
	switch info, err := os.Stat(name); {
	case name == "-":
		return Read("standard input", stdin)
	case err != nil && strings.Contains(name, "://"):
		return nil, fmt.Errorf("-f names a URL, and %w", errRemote)
	case err != nil:
		return nil, err
	case info.IsDir():
		name += "/" // follows a link
	}
	visitors, err := resource.ExpandPathsToFileVisitors(nil, name, recursive, resource.FileExtensions, nil)
	for _, visitor := range visitors {
		path := visitor.(*resource.FileVisitor).Path
		if pointer := pointToKustomize(path); pointer != nil {
			documents = append(documents, pointer...)
			continue
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		found, err := Read(file.Name(), file)
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		for _, d := range found {
			d.found = path != name
		}
		documents = append(documents, found...)
	}
	return documents, err
}

// kustomize builds a directory from local files alone. The library has no switch for that, so its two ways out are
// closed meanwhile: the default HTTP transport, and git on the PATH.
func kustomize(dir string) (documents []*Document, err error) {
	if dir == "" {
		return nil, nil
	}
	transport, path := http.DefaultTransport, os.Getenv("PATH")
	defer func() { http.DefaultTransport, err = transport, errors.Join(err, os.Setenv("PATH", path)) }()
	http.DefaultTransport = &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return nil, errRemote }}
	if err := os.Setenv("PATH", ""); err != nil {
		return nil, err
	}
	files := &limitedFiles{FileSystem: filesys.MakeFsOnDisk()}
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionLegacy
	built, err := krusty.MakeKustomizer(options).Run(files, dir)
	if err != nil && strings.Contains(err.Error(), "no 'git' program") {
		return nil, fmt.Errorf("it needs something remote, and %w", errRemote)
	} else if err := cmp.Or(files.refusal, err); err != nil {
		return nil, err
	}
	for _, object := range built.Resources() {
		var content map[string]any
		text, err := object.MarshalJSON()
		if err := cmp.Or(err, k8sjson.UnmarshalCaseSensitivePreserveInts(text, &content)); err != nil {
			return nil, err
		}
		documents = append(documents, newDocument(dir, content, place{}))
	}
	return documents, nil
}

// limitedFiles reads a kustomization's files as -f would, within the limits.
// It keeps its refusal, which kustomize would bury in other errors.
type limitedFiles struct {
	filesys.FileSystem
	refusal error
}

func (f *limitedFiles) ReadFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	// A file may be a generator's data, which need be neither text nor sound YAML.
	if plain, err := ReadText(bytes.NewReader(text)); err == nil {
		text = plain
	}
	if err = CheckLimits(text); err == nil && bytes.Contains(text, []byte("&")) {
		if _, _, refusal := locate(text); errors.Is(refusal, errExpansion) {
			err = refusal
		}
	}
	if err != nil {
		f.refusal = fmt.Errorf("%s: %w", name, err)
	}
	return text, err
}
