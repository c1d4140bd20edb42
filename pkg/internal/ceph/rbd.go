package ceph

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"path"
	"strings"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Omaps is the part of Objects that listing images needs.
type Omaps interface {
	// OmapKeys returns the first keys of an object's omap that have the prefix. An absent object has none.
	OmapKeys(ctx context.Context, object Object, prefix string, limit int) ([]string, error)
}

// RBDIndex reaches the few objects in which RBD lists its namespaces and images. A Conn may offer it.
type RBDIndex interface {
	// CallRBD has the OSD run a method of its class rbd that changes the object.
	CallRBD(ctx context.Context, object Object, method string, input []byte) error
	// ReadStart returns an object's first bytes.
	ReadStart(ctx context.Context, object Object, length int) ([]byte, error)
	// RemoveObject deletes an object. One that is absent is no error.
	RemoveObject(ctx context.Context, object Object) error
}

// ImageSpec names an RBD image.
type ImageSpec struct{ Pool, Namespace, Name string }

func (i ImageSpec) String() string { return path.Join(i.Pool, i.Namespace, i.Name) }

const (
	namespaceList, imageList, trashList = "rbd_namespace", "rbd_directory", "rbd_trash"
	// The states of a namespace's list of images.
	takesImages, takesNoImages = 0, 1
)

func (c *Client) rbdIndex() (RBDIndex, error) {
	index, ok := c.conn.(RBDIndex)
	if !ok {
		return nil, errors.New("this connection to Ceph cannot reach RBD's objects")
	}
	return index, nil
}

// namesIn returns all of an omap's keys that have the prefix, without it.
func (c *Client) namesIn(ctx context.Context, object Object, prefix string) ([]string, error) {
	omaps, ok := c.conn.(Omaps)
	if !ok {
		return nil, errors.New("this connection to Ceph cannot reach objects")
	}
	keys, err := omaps.OmapKeys(ctx, object, prefix, math.MaxInt32)
	return sliceutil.Map(keys, func(key string) string { return strings.TrimPrefix(key, prefix) }), err
}

// RBDNamespaces lists the named RBD namespaces of a replicated pool.
func (c *Client) RBDNamespaces(ctx context.Context, pool string) ([]string, error) {
	return c.namesIn(ctx, Object{Pool: pool, Name: namespaceList}, "name_")
}

// ImagesIn names the images of one namespace, and gives the ids of those in its trash.
func (c *Client) ImagesIn(ctx context.Context, pool, namespace string) (names, trashed []string, err error) {
	if names, err = c.namesIn(ctx, Object{pool, namespace, imageList}, "name_"); err == nil {
		trashed, err = c.namesIn(ctx, Object{pool, namespace, trashList}, "id_")
	}
	return names, trashed, err
}

func encodeString(text string) []byte {
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(text))), text...)
}

func (c *Client) imageID(ctx context.Context, image ImageSpec) (string, error) {
	index, err := c.rbdIndex()
	if err != nil {
		return "", err
	}
	const lengthBytes, longest = 4, 128
	encoded, err := index.ReadStart(ctx, Object{image.Pool, image.Namespace, "rbd_id." + image.Name}, longest)
	return string(encoded[min(lengthBytes, len(encoded)):]), err
}

// CreateRBDNamespace does what `rbd namespace create` does. One that exists is no error.
func (c *Client) CreateRBDNamespace(ctx context.Context, pool, namespace string) error {
	index, err := c.rbdIndex()
	if err != nil {
		return err
	}
	if err := index.CallRBD(ctx, Object{pool, namespace, imageList}, "dir_state_set", []byte{takesImages}); err != nil {
		return err
	}
	err = index.CallRBD(ctx, Object{Pool: pool, Name: namespaceList}, "namespace_add", encodeString(namespace))
	if hasErrno(err, syscall.EEXIST) {
		return nil
	}
	return err
}

// RemoveRBDNamespace does what `rbd namespace remove` does. It first closes the namespace to new images, and with any
// image there or in the trash the error satisfies IsBusy. One that is absent is no error.
func (c *Client) RemoveRBDNamespace(ctx context.Context, pool, namespace string) error {
	index, err := c.rbdIndex()
	if err != nil {
		return err
	}
	images := Object{pool, namespace, imageList}
	if err := index.CallRBD(ctx, images, "dir_state_set", []byte{takesNoImages}); err != nil && !IsNotFound(err) {
		return err
	}
	trashed, err := c.namesIn(ctx, Object{pool, namespace, trashList}, "id_")
	if len(trashed) > 0 {
		err = NewError("rbd namespace remove", syscall.EBUSY, "its trash holds images")
	}
	if err != nil {
		return errors.Join(err, index.CallRBD(ctx, images, "dir_state_set", []byte{takesImages}))
	}
	// A later namespace of the name would otherwise start out mirrored.
	if err := index.RemoveObject(ctx, Object{pool, namespace, mirroringObject}); err != nil {
		return err
	}
	err = index.CallRBD(ctx, Object{Pool: pool, Name: namespaceList}, "namespace_remove", encodeString(namespace))
	if err != nil && !IsNotFound(err) {
		return err
	}
	return index.RemoveObject(ctx, images)
}

// DestroyImage removes an image's snapshots, and has a mgr remove the image in its own time. While it has a clone, the error
// satisfies IsBusy.
func (c *Client) DestroyImage(ctx context.Context, image ImageSpec) error {
	remove := func() error { return c.orderMgr(ctx, "rbd task add remove", args{"image_spec": image.String()}) }
	if err := remove(); !IsBusy(err) {
		return err
	}
	snapshots, err := queryTool[[]struct{ Name, Protected string }](ctx, c, "rbd snap ls", nil, image.String())
	for _, snapshot := range snapshots {
		if err == nil && snapshot.Protected == "true" {
			err = c.rbd(ctx, "snap unprotect", nil, image.String()+"@"+snapshot.Name)
		}
	}
	if err == nil && len(snapshots) > 0 {
		err = c.rbd(ctx, "snap purge", []string{"--no-progress"}, image.String())
	}
	if err != nil {
		return err
	}
	return remove()
}

// DestroyTrashedImage is DestroyImage for one in the trash, whose name is its id.
func (c *Client) DestroyTrashedImage(ctx context.Context, image ImageSpec) error {
	return c.orderMgr(ctx, "rbd task add trash remove", args{"image_id_spec": image.String()})
}

// ForgetCSIObject removes what ceph-csi's journal says of a volume or a snapshot. The driver then takes it as deleted.
func (c *Client) ForgetCSIObject(ctx context.Context, pool, namespace, uuid string) error {
	index, err := c.rbdIndex()
	if err != nil {
		return err
	}
	return errors.Join(
		index.RemoveObject(ctx, Object{pool, namespace, "csi.volume." + uuid}),
		index.RemoveObject(ctx, Object{pool, namespace, "csi.snap." + uuid}),
	)
}
