package ceph

import (
	"context"
	"errors"
	"strings"
	"syscall"
)

// CrushRule is one rule of the CRUSH map.
type CrushRule struct {
	ID    int         `json:"rule_id"`
	Name  string      `json:"rule_name"`
	Type  int         `json:"type"`
	Steps []CrushStep `json:"steps"`
}

// CrushStep is one step of a rule, as `osd crush rule dump` shows it.
type CrushStep struct {
	Op string `json:"op"`
	// Item is the bucket of a take step: "default", or "default~ssd" for one device class.
	Item string `json:"item_name,omitempty"`
	Num  int    `json:"num"`
	Type string `json:"type,omitempty"`
}

// TakeStep starts from a bucket, keeping to one device class if any is given.
func TakeStep(bucket, class string) CrushStep {
	if class != "" {
		bucket += "~" + class
	}
	return CrushStep{Op: "take", Item: bucket}
}

// ChooseStep picks n buckets of a type. Zero means as many as the pool has copies.
func ChooseStep(n int, bucketType string) CrushStep {
	return CrushStep{Op: "choose_firstn", Num: n, Type: bucketType}
}

// ChooseLeafStep picks n buckets of a type, and one OSD in each.
func ChooseLeafStep(n int, bucketType string) CrushStep {
	if bucketType == "osd" {
		return ChooseStep(n, bucketType)
	}
	return CrushStep{Op: "chooseleaf_firstn", Num: n, Type: bucketType}
}

// EmitStep gives out what has been chosen.
func EmitStep() CrushStep { return CrushStep{Op: "emit"} }

// Placement returns the root and the device class of the rule's first take, and the type of its first choice.
func (r CrushRule) Placement() (root, class, failureDomain string) {
	for _, step := range r.Steps {
		if step.Op == "take" && root == "" {
			root, class, _ = strings.Cut(step.Item, "~")
		}
		if strings.HasPrefix(step.Op, "choose") && failureDomain == "" {
			failureDomain = step.Type
		}
	}
	return root, class, failureDomain
}

// CrushRules returns every rule.
func (c *Client) CrushRules(ctx context.Context) ([]CrushRule, error) {
	return query[[]CrushRule](ctx, c, "osd crush rule dump", nil)
}

// CreateReplicatedRule makes a rule with one copy in each failure domain. One that exists is left as it is.
func (c *Client) CreateReplicatedRule(ctx context.Context, name, root, failureDomain, class string) error {
	a := args{"name": name, "root": root, "type": failureDomain}
	if class != "" {
		a["class"] = class
	}
	return c.do(ctx, "osd crush rule create-replicated", a)
}

// CreateErasureRule makes the rule that a profile describes. One that exists is left as it is.
func (c *Client) CreateErasureRule(ctx context.Context, name, profile string) error {
	return c.do(ctx, "osd crush rule create-erasure", args{"name": name, "profile": profile})
}

// RemoveCrushRule removes a rule. While a pool uses it, the error satisfies IsBusy.
func (c *Client) RemoveCrushRule(ctx context.Context, name string) error {
	return c.do(ctx, "osd crush rule rm", args{"name": name})
}

// AddCrushRule adds a replicated rule of any shape, which no single command can do. One that exists is left
// as it is. If the CRUSH map changes meanwhile, the error satisfies IsBusy.
func (c *Client) AddCrushRule(ctx context.Context, name string, steps []CrushStep) error {
	// The version is read first, so that it is never newer than the map.
	version, err := query[struct {
		Crush int `json:"crush_version"`
	}](ctx, c, "osd dump", nil)
	if err != nil {
		return err
	}
	encoded, err := c.send(ctx, "osd getcrushmap", nil, nil)
	if err != nil {
		return err
	}
	crush, err := ParseCrushMap(encoded)
	if err != nil {
		return err
	}
	if added, err := crush.AddRule(name, steps); err != nil || !added {
		return err
	}
	_, err = c.send(ctx, "osd setcrushmap", args{"prior_version": version.Crush}, crush.Encode())
	if refusal, ok := errors.AsType[*Error](err); ok && strings.Contains(refusal.Message, "prior_version") {
		return NewError(refusal.Command, syscall.EAGAIN, "the CRUSH map changed meanwhile")
	}
	return err
}
