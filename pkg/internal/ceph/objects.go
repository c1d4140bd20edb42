package ceph

import (
	"context"
	"errors"
	"path"
)

// Objects is the part of RADOS, beyond commands, that preparing and deleting storage needs. A Conn may offer it.
type Objects interface {
	Omaps
	WholeObjects
	MirroredFiles
	// FindObjects returns up to limit objects of a pool that match, from all its namespaces.
	FindObjects(ctx context.Context, pool string, limit int, match func(Object) bool) ([]Object, error)
	// SurveyFiles asks a filesystem's MDSs what it holds, and names up to limit files. It leaves out the paths
	// that are not wanted, and all below them.
	SurveyFiles(ctx context.Context, filesystem string, limit int, wanted func(path string) bool) (Files, error)
	// InitRBD does what `rbd pool init` does, and writes nothing if that has been done.
	InitRBD(ctx context.Context, pool string) error
}

// Object names a RADOS object.
type Object struct{ Pool, Namespace, Name string }

// listLimit bounds a listing whose purpose is to tell some from none.
const listLimit = 1000

func (c *Client) objects() (Objects, error) {
	objects, ok := c.conn.(Objects)
	if !ok {
		return nil, errors.New("this connection to Ceph cannot reach objects")
	}
	return objects, nil
}

// InitRBD prepares a replicated pool for images. It blocks until the pool's PGs are active.
func (c *Client) InitRBD(ctx context.Context, pool string) error {
	objects, err := c.objects()
	if err != nil {
		return err
	}
	return objects.InitRBD(ctx, pool)
}

// RBDImages lists the images of a replicated pool, in all its RBD namespaces and their trash.
func (c *Client) RBDImages(ctx context.Context, pool string) (images []string, err error) {
	namespaces, err := c.RBDNamespaces(ctx, pool)
	if err != nil {
		return nil, err
	}
	for _, namespace := range append([]string{""}, namespaces...) {
		names, trashed, err := c.ImagesIn(ctx, pool, namespace)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			images = append(images, path.Join(namespace, name))
		}
		for _, id := range trashed {
			images = append(images, path.Join(namespace, id)+" (in the trash)")
		}
	}
	return images, nil
}

// SomeObjects returns the first objects of a pool, from all its namespaces.
func (c *Client) SomeObjects(ctx context.Context, pool string) ([]Object, error) {
	return c.FindObjects(ctx, pool, func(Object) bool { return true })
}

// FindObjects returns the first objects of a pool that match. None means that the whole pool has been read.
func (c *Client) FindObjects(ctx context.Context, pool string, match func(Object) bool) ([]Object, error) {
	objects, err := c.objects()
	if err != nil {
		return nil, err
	}
	return objects.FindObjects(ctx, pool, listLimit, match)
}
