package ceph

import (
	"bytes"
	"context"
	"maps"
	"slices"
)

// WholeObjects reads and writes small objects that other programs change too.
type WholeObjects interface {
	// ReadObject returns the zero Content for an absent object.
	ReadObject(ctx context.Context, object Object) (Content, error)
	// SwapObject stores next and tells the object's watchers, if notify is set. It fails with EAGAIN unless the object
	// is still as old says. It cannot empty an object.
	SwapObject(ctx context.Context, object Object, old, next Content, notify bool) error
	// RemoveObject takes an absent object for removed.
	RemoveObject(ctx context.Context, object Object) error
}

// Content is all of a small object.
type Content struct {
	// Version is 0 for an object that does not exist.
	Version uint64
	Data    []byte
	Omap    map[string][]byte
}

func (c *Client) readObject(ctx context.Context, object Object) (Content, error) {
	objects, err := c.objects()
	if err != nil {
		return Content{}, err
	}
	return objects.ReadObject(ctx, object)
}

// editObject makes the object if need be, and writes nothing if edit changes nothing. It loses no other writer's change.
func (c *Client) editObject(ctx context.Context, object Object, notify bool, edit func(*Content) error) error {
	objects, err := c.objects()
	if err != nil {
		return err
	}
	const attempts = 5
	for range attempts {
		var old Content
		if old, err = objects.ReadObject(ctx, object); err != nil {
			return err
		}
		next := Content{Version: old.Version, Data: slices.Clone(old.Data), Omap: map[string][]byte{}}
		maps.Copy(next.Omap, old.Omap)
		if err := edit(&next); err != nil {
			return err
		}
		if old.Version != 0 && bytes.Equal(old.Data, next.Data) && maps.EqualFunc(old.Omap, next.Omap, bytes.Equal) {
			return nil
		}
		if err = objects.SwapObject(ctx, object, old, next, notify); !IsBusy(err) {
			break
		}
	}
	return err
}

func (c *Client) removeObject(ctx context.Context, object Object) error {
	objects, err := c.objects()
	if err != nil {
		return err
	}
	return objects.RemoveObject(ctx, object)
}
