package crashagent

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestPostsFinishedReportsAndSpacesRetries(t *testing.T) {
	posts, now := 0, time.Unix(0, 0)
	c := Collector{Dir: t.TempDir(), Post: func(context.Context) error { posts++; return nil }}
	for _, step := range []struct {
		file  string
		later time.Duration
		posts int
	}{
		{"posted/old/done", 0, 0},
		{"first/meta", 0, 0},
		{"first/done", 0, 1},
		{"", time.Minute, 1},
		{"second/done", 0, 2},
		{"", retryInterval, 3},
	} {
		if path := filepath.Join(c.Dir, step.file); step.file != "" {
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		now = now.Add(step.later)
		if err := c.Check(t.Context(), now); err != nil || posts != step.posts {
			t.Fatalf("%+v: %d posts, %v", step, posts, err)
		}
	}
}
