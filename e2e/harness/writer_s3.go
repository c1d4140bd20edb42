package harness

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	writerBucket = "writer"
	s3Timeout    = 20 * time.Second
)

type s3Bucket struct {
	ctx    context.Context
	client *minio.Client
}

// StartS3Writer makes a bucket as a CephObjectStoreUser of a store on port 80, and writes two objects a second.
func (c *Cluster) StartS3Writer(store, user string) *Writer {
	l := c.lab
	l.T.Helper()
	core, service := l.Kube.CoreV1(), "rook-ceph-rgw-"+store
	secret, err := core.Secrets(c.Namespace).Get(l.Ctx, "rook-ceph-object-user-"+store+"-"+user, metav1.GetOptions{})
	l.Must(err)
	// The lab has no DNS, and a Service that is made again has another address.
	dial := func(ctx context.Context, network, _ string) (net.Conn, error) {
		found, err := core.Services(c.Namespace).Get(ctx, service, metav1.GetOptions{})
		if err != nil {
			return nil, err
		}
		return (&net.Dialer{Timeout: 5 * time.Second}).DialContext(ctx, network, net.JoinHostPort(found.Spec.ClusterIP, "80"))
	}
	client, err := minio.New(service+"."+c.Namespace+".svc", &minio.Options{
		Creds:     credentials.NewStaticV4(string(secret.Data["AccessKey"]), string(secret.Data["SecretKey"]), ""),
		Transport: &http.Transport{DialContext: dial}, MaxRetries: 1,
	})
	l.Must(err)
	l.Must(client.MakeBucket(l.Ctx, writerBucket, minio.MakeBucketOptions{}))
	return l.startWriter("S3", s3Bucket{l.Ctx, client}, 500*time.Millisecond)
}

func (b s3Bucket) write(n int) error {
	ctx, cancel := context.WithTimeout(b.ctx, s3Timeout)
	defer cancel()
	key := fmt.Sprint("object-", n)
	_, err := b.client.PutObject(ctx, writerBucket, key, bytes.NewReader(content(key)), contentSize, minio.PutObjectOptions{})
	return err
}

func (b s3Bucket) check(written []int) error {
	for _, n := range written {
		key := fmt.Sprint("object-", n)
		object, err := b.client.GetObject(b.ctx, writerBucket, key, minio.GetObjectOptions{})
		if err != nil {
			return err
		}
		data, err := io.ReadAll(object)
		if err := errors.Join(err, object.Close()); err != nil {
			return fmt.Errorf("read S3 object %s: %w", key, err)
		}
		if !bytes.Equal(data, content(key)) {
			return fmt.Errorf("S3 object %s came back changed, with %d bytes", key, len(data))
		}
	}
	return nil
}

func (s3Bucket) close() {}
