package cluster

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

type largeCluster struct{}

func (largeCluster) Aim(ceph.Target) {}

func (largeCluster) Reading() Reading {
	return Reading{View: &ceph.View{OSDs: ceph.OSDMap{OSDs: make([]ceph.OSD, 3000)}}}
}

func TestALargeClustersLanesPauseForWhatTheyLookAtUnlessTheyAreUrgent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &Runner{Watcher: largeCluster{}}
		r.surveyed.Store(1500)
		for lane, want := range map[Lane]time.Duration{
			LaneMons: 0, LaneMgrs: 0, LaneDrains: 0, LaneOSDs: 0, LaneLifecycle: 2 * time.Second, LaneRollout: time.Second / 2,
		} {
			if _, err := r.Run(t.Context(), lane); err != nil {
				t.Errorf("%s, after a quiet spell: %v", lane, err)
			}
			time.Sleep(time.Second)
			if left, err := r.Run(t.Context(), lane); left != want || errors.Is(err, ErrTooSoon) != (want > 0) {
				t.Errorf("%s, a second later: %v, %v; want %v", lane, left, err, want)
			}
		}
	})
}

type smallCluster struct{ reading *Reading }

func (smallCluster) Aim(ceph.Target) {}

func (s smallCluster) Reading() Reading { return *s.reading }

func TestARoutineLaneRestsUnlessTheSpecOrTheConnectionIsNew(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		watcher, object := smallCluster{&Reading{}}, &cephv1.CephCluster{}
		r := &Runner{Watcher: watcher, current: &pass.Cluster{Object: object}}
		for _, next := range []struct {
			what   string
			change func()
			want   time.Duration
		}{
			{"nothing", func() {}, routinePause},
			{"the spec", func() { object.Generation++ }, 0},
			{"the connection", func() { watcher.reading.Client = &ceph.Client{} }, 0},
		} {
			r.lastRun.Set(LaneConfig, laneRun{time.Now(), r.circumstances(), true})
			if next.change(); r.pauseLeft(LaneConfig) != next.want {
				t.Errorf("after a change of %s: %v, want %v", next.what, r.pauseLeft(LaneConfig), next.want)
			}
		}
	})
}
