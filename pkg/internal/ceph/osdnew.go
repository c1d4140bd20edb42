package ceph

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
)

// OSDEntity is the name of an OSD's user.
func OSDEntity(id int) string { return "osd." + strconv.Itoa(id) }

// NewOSD describes an OSD that is to enter the map.
type NewOSD struct {
	UUID, Key, DeviceClass string
	// Replaces, if set, is the id of a destroyed OSD, which the new one takes.
	Replaces *int
}

// OSDNew gives an OSD its id and its user. For a known UUID it fails unless the key is the same.
func (c *Client) OSDNew(ctx context.Context, osd NewOSD) (int, error) {
	input, err := json.Marshal(struct {
		Key   string `json:"cephx_secret"`
		Class string `json:"crush_device_class,omitempty"`
	}{osd.Key, osd.DeviceClass})
	if err != nil {
		return 0, fmt.Errorf("encode ceph osd new: %w", err)
	}
	a := args{"uuid": osd.UUID}
	if osd.Replaces != nil {
		a["id"] = *osd.Replaces
	}
	output, err := c.send(ctx, "osd new", a, input)
	if err != nil {
		return 0, err
	}
	reply, err := decode[struct {
		ID *int `json:"osdid"`
	}]("osd new", output)
	if err != nil {
		return 0, err
	}
	if reply.ID == nil {
		return 0, fmt.Errorf("the reply to ceph osd new has no id for %s", osd.UUID)
	}
	return *reply.ID, nil
}

// OSDPurgeNew removes an OSD that has never booted. Ceph refuses any other.
func (c *Client) OSDPurgeNew(ctx context.Context, id int) error {
	return c.do(ctx, "osd purge-new", args{"id": id, "yes_i_really_mean_it": true})
}

// OSDLocation returns the CRUSH buckets above an OSD, by type. It is empty until the OSD first boots.
func (c *Client) OSDLocation(ctx context.Context, id int) (map[string]string, error) {
	reply, err := query[struct {
		Location map[string]string `json:"crush_location"`
	}](ctx, c, "osd find", args{"id": id})
	return reply.Location, err
}

// SetPrimaryAffinity sets how likely an OSD is to lead a placement group, from 0 to 1.
func (c *Client) SetPrimaryAffinity(ctx context.Context, id int, affinity float64) error {
	return c.do(ctx, "osd primary-affinity", args{"id": id, "weight": affinity})
}

// SetDeviceClass replaces an OSD's device class. Ceph needs two steps for that, and it has none between them.
func (c *Client) SetDeviceClass(ctx context.Context, id int, class string) error {
	ids := []string{strconv.Itoa(id)}
	if err := c.do(ctx, "osd crush rm-device-class", args{"ids": ids}); err != nil {
		return err
	}
	return c.do(ctx, "osd crush set-device-class", args{"ids": ids, "class": class})
}

// SetCrushWeight sets an OSD's share of the data. By custom it is its size in TiB.
func (c *Client) SetCrushWeight(ctx context.Context, id int, weight float64) error {
	return c.do(ctx, "osd crush reweight", args{"name": OSDEntity(id), "weight": weight})
}
