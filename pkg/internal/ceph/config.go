package ceph

import (
	"context"
	"errors"
	"strings"
)

// ConfigOption is one entry of the mons' configuration store.
type ConfigOption struct {
	Section string `json:"section"`
	Mask    string `json:"mask"`
	Name    string `json:"name"`
	Value   string `json:"value"`
}

// Who is the section with its mask, as ConfigSet takes it: "global", "osd.1" or "osd/class:ssd".
func (o ConfigOption) Who() string {
	if o.Mask == "" {
		return o.Section
	}
	return o.Section + "/" + o.Mask
}

// ConfigDump returns every stored option. Ceph normalises values: "1G" reads back as "1073741824".
func (c *Client) ConfigDump(ctx context.Context) ([]ConfigOption, error) {
	return query[[]ConfigOption](ctx, c, "config dump", nil)
}

// ConfigGet returns the value that a daemon would take from the store, or else the option's default.
func (c *Client) ConfigGet(ctx context.Context, who, name string) (string, error) {
	output, err := c.send(ctx, "config get", args{"who": who, "key": name, "format": "plain"}, nil)
	return strings.TrimSuffix(string(output), "\n"), err
}

// ConfigSet stores an option.
func (c *Client) ConfigSet(ctx context.Context, who, name, value string) error {
	return c.do(ctx, "config set", args{"who": who, "name": name, "value": value})
}

// ConfigSetSecret is ConfigSet for a value that must not appear in an error.
func (c *Client) ConfigSetSecret(ctx context.Context, who, name, value string) error {
	err := c.ConfigSet(ctx, who, name, value)
	refusal, refused := errors.AsType[*Error](err)
	if !refused || IsTimeout(err) || strings.HasPrefix(refusal.Message, "unrecognized config ") {
		return err
	}
	// Ceph may quote any part of the value, so none of its words are kept.
	return NewError(refusal.Command, refusal.Errno, "the value of "+name+" was refused")
}

// ConfigRemove removes an option. One that is not set is no error.
func (c *Client) ConfigRemove(ctx context.Context, who, name string) error {
	return c.do(ctx, "config rm", args{"who": who, "name": name})
}

// ConfigKeyGet reads from the mons' key-value store. If the key is absent, the error satisfies IsNotFound.
func (c *Client) ConfigKeyGet(ctx context.Context, key string) ([]byte, error) {
	return c.send(ctx, "config-key get", args{"key": key}, nil)
}

// ConfigKeySet writes to the mons' key-value store.
func (c *Client) ConfigKeySet(ctx context.Context, key string, value []byte) error {
	_, err := c.send(ctx, "config-key set", args{"key": key}, value)
	return err
}

// ConfigKeyRemove removes a key. One that is absent is no error.
func (c *Client) ConfigKeyRemove(ctx context.Context, key string) error {
	return c.do(ctx, "config-key rm", args{"key": key})
}

// ModuleOptionPrefix starts the name of a mgr module's option.
const ModuleOptionPrefix = "mgr/"

// OptionName spells an option as Ceph stores it. As in ceph.conf, spaces and dashes stand for underscores.
func OptionName(name string) string {
	name = strings.Join(strings.Fields(name), "_")
	if strings.HasPrefix(name, ModuleOptionPrefix) {
		return name
	}
	return strings.ReplaceAll(name, "-", "_")
}
