// Package planted hides irreversible calls in each way that the search for them must see through.
package planted

import (
	"context"
	"os"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

func plain() error { return os.RemoveAll("") }

func asValue(c *kube.Client) { _ = c.Secrets.Apply }

func throughGenerics(ctx context.Context, c *kube.Client) error { return outer(ctx, c.Claims) }

func onlyAJob(ctx context.Context, c *kube.Client) error { return outer(ctx, c.Jobs) }

func outer[T kube.Object](ctx context.Context, r *kube.Resource[T]) error { return inner(ctx, r) }

func inner[T kube.Object](ctx context.Context, r *kube.Resource[T]) error {
	return r.DeleteNamed(ctx, "", "")
}
