package osd

import (
	"cmp"
	"context"
	"fmt"

	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Plan says what Sync would do under c's spec, judging by the disks as they were last inspected. It writes nothing.
func (o *Orchestrator) Plan(ctx context.Context, c *pass.Cluster) ([]pass.Change, error) {
	s, err := takeSnapshot(ctx, c, &o.cache)
	if err != nil {
		return nil, err
	}
	var changes []pass.Change
	for _, t := range s.targets {
		if t.broken != nil || !t.reachable() || !t.wanted() {
			continue
		}
		if t.decisions, err = s.decide(t.survey()); err != nil {
			return nil, err
		}
		changes = append(changes, t.plan()...)
	}
	groups, err := listGroups(ctx, c)
	for _, set := range c.Spec.Storage.StorageClassDeviceSets {
		if lacking := lackingGroups(&set, groups[set.Name]); len(lacking) > 0 && setRefusal(c.Spec, &set) == "" {
			changes = append(changes, pass.Change{
				Action: "add", Object: "device set " + set.Name, Detail: fmt.Sprintf("%d OSDs on new claims", len(lacking)),
			})
		}
	}
	return changes, err
}

func (t *target) plan() (changes []pass.Change) {
	if t.Inspected != t.inputs() {
		changes = append(changes, pass.Change{
			Action: "inspect", Object: t.String(), Detail: "each selected disk that is blank then becomes an OSD",
		})
	}
	for _, v := range t.decisions {
		if v.action == erase {
			object := cmp.Or(t.claim, t.host+":"+v.disk.Path())
			changes = append(changes, pass.Change{Action: "erase", Object: object, Detail: "it " + v.Message})
		}
		if v.action != format {
			continue
		}
		change := pass.Change{
			Action: "format", Object: t.host + ":" + v.disk.Path(), Detail: "a new OSD of class " + v.config.classOf(v.disk),
		}
		if t.claim != "" {
			change.Object = t.String()
		}
		if v.config.encrypted() {
			change.Detail += ", encrypted"
		}
		if v.volumes != nil && v.config.osds() > 1 {
			change.Detail += fmt.Sprintf(", on a logical volume of %d GiB", v.volumes.DataSize>>30)
		}
		if v.db != "" {
			change.Detail += ", with its database on " + devicePath(v.db)
		}
		changes = append(changes, change)
	}
	return changes
}
