package e2e

import (
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

func TestUpgradeUnderAWriter(t *testing.T) {
	lab := harness.New(t, harness.Options{Budget: 12 * time.Minute})
	c := lab.Cluster(harness.Size{Mons: 3, Mgrs: 1, OSDs: 3})
	c.Spec.CephVersion.Image = lab.CephImage("18")
	c.Create()
	c.WaitReady()
	c.WriteData()
	setImage := func(image string) time.Time {
		c.Edit(func(s *cephv1.ClusterSpec) { s.CephVersion.Image = image })
		return time.Now()
	}
	daemons := func() map[string]string {
		uids := map[string]string{}
		for _, pod := range c.Pods("ceph_daemon_type") {
			uids[pod.Name] = string(pod.UID)
		}
		return uids
	}

	before, mistyped := daemons(), lab.CephImage("20")+"-typo"
	began := setImage(mistyped)
	if said := c.WaitForReason("ImagePullFailed", 2*time.Minute).Message; !strings.Contains(said, mistyped) {
		t.Errorf("status does not name the image: %s", said)
	}
	lab.Logf("a mistyped image was named after %s", time.Since(began).Round(time.Second))
	began = setImage(lab.CephImage("18"))
	c.WaitReady()
	lab.Logf("Ready %s after its correction", time.Since(began).Round(time.Second))
	if !maps.Equal(before, daemons()) {
		t.Errorf("a mistyped image restarted a daemon: %v became %v", before, daemons())
	}

	writer := c.StartWriter()
	began = setImage(lab.CephImage("20"))
	c.WaitFor("the upgrade has finished", 8*time.Minute, func(s cephv1.ClusterStatus) bool { return s.Phase == cephv1.PhaseReady })
	lab.Logf("upgraded in %s; writes: %+v", time.Since(began).Round(time.Second), writer.StopAndCheck())
	c.CheckData()

	var osdMap struct {
		Release string `json:"require_osd_release"`
	}
	var versions struct{ Overall map[string]int }
	lab.Must(c.Query(&osdMap, "osd dump"))
	lab.Must(c.Query(&versions, "versions"))
	for banner, count := range versions.Overall {
		if !strings.Contains(banner, "version 20.2.4") || count != len(before) {
			t.Errorf("%d daemons run %s", count, banner)
		}
	}
	if osdMap.Release != "tentacle" || len(versions.Overall) != 1 {
		t.Errorf("require-osd-release is %s, and the versions are %v", osdMap.Release, versions.Overall)
	}

	setImage(lab.CephImage("18"))
	c.WaitForReason("ImageRefused", 2*time.Minute)
	c.CheckData()
}
