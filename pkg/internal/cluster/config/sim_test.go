package config_test

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/cluster/config"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

type section = map[string]string

func small(s *cephv1.ClusterSpec) { s.Mon.Count = 1 }

func osdOptions(options section) func(*cephv1.ClusterSpec) {
	return func(s *cephv1.ClusterSpec) { s.CephConfig = map[string]section{"osd": options} }
}

func settle(c sim.Cluster) sim.Cluster {
	c.T.Helper()
	c.WaitReady()
	c.Sleep(15 * time.Second)
	return c
}

func stored(c sim.Cluster, who string) (options section) {
	c.Ceph().With(func(s *cephtest.State) { options = maps.Clone(s.Config[who]) })
	return options
}

func expect(c sim.Cluster, who string, want section) {
	c.T.Helper()
	if got := stored(c, who); !maps.Equal(got, want) {
		c.T.Fatalf("section %s (-want +got):\n%s", who, cmp.Diff(want, got))
	}
}

func setByHand(c sim.Cluster, who, name, value string) {
	c.Ceph().With(func(s *cephtest.State) {
		if s.Config[who] == nil {
			s.Config[who] = section{}
		}
		s.Config[who][name] = value
	})
}

func TestC1OnlyItsOwnOptionsAreUnset(t *testing.T) {
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := settle(w.Create(small))
		arm()
		c.Edit(osdOptions(section{"osd max backfills": "2", "osd-max-scrubs": "3"}))
		setByHand(settle(c), "osd", "by_hand", "4")
		w.Operator.Stop()
		c.Edit(osdOptions(section{"osd-max-scrubs": "3"}))
		w.Operator.Start()
		expect(settle(c), "osd", section{"osd_max_scrubs": "3", "by_hand": "4"})

		setByHand(c, "osd", "osd_max_backfills", "5")
		c.Edit(osdOptions(nil))
		expect(settle(c), "osd", section{"osd_max_backfills": "5", "by_hand": "4"})
	})
}

func TestC1OptionWithdrawnAfterAKill(t *testing.T) {
	for writes := 1; writes <= 4; writes++ {
		sim.Run(t, func(w *sim.World) {
			c := settle(w.Create(small))
			w.Operator.KillAfter(writes)
			c.Edit(osdOptions(section{"one": "1", "two": "2"}))
			w.Until("the operator is killed", func() bool { return w.Operator.Kills() > 0 })
			c.Edit(osdOptions(nil))
			expect(settle(c), "osd", nil)
		})
	}
}

func TestC1NothingIsUnsetWithoutARecord(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(small, osdOptions(section{"kept": "1", "dropped": "2"})))
		w.Operator.Stop()
		if err := w.Kube.ConfigMaps.DeleteNamed(w.Ctx, c.Namespace, "corvid-ceph-config"); err != nil {
			w.T.Fatal(err)
		}
		c.Edit(osdOptions(section{"kept": "1"}))
		w.Operator.Start()
		expect(settle(c), "osd", section{"kept": "1", "dropped": "2"})
		c.Edit(osdOptions(nil))
		expect(settle(c), "osd", section{"dropped": "2"})
	})
}

func TestC4RejectedValue(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(small))
		setByHand(c, "osd", "count", "7")
		c.Ceph().With(func(s *cephtest.State) { s.RejectConfig["count"] = "error parsing value: not a number" })
		c.Edit(osdOptions(section{"count": "many", "good": "1"}))
		message := c.WaitReason(config.ReasonRejected)
		for _, part := range []string{`osd/count = "many"`, "not a number", "correct or remove"} {
			if !strings.Contains(message, part) {
				w.T.Errorf("%q lacks %q", message, part)
			}
		}
		expect(settle(c), "osd", section{"count": "7", "good": "1"})
		w.Operator.Start()
		for range 20 {
			w.Sleep(time.Second)
			if again, _ := c.Reason(config.ReasonRejected); again != message {
				w.T.Fatalf("after a restart status says %q", again)
			}
		}
		c.Edit(osdOptions(section{"good": "1"}))
		if _, still := settle(c).Reason(config.ReasonRejected); still {
			w.T.Error("the message was not cleared")
		}
		expect(c, "osd", section{"count": "7", "good": "1"})
	})
}

func TestValuesFromSecrets(t *testing.T) {
	const private = "hunter2"
	sim.Run(t, func(w *sim.World) {
		ref := corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: "mine"}, Key: "k"}
		c := w.Create(small, osdOptions(section{"both": "plain"}), func(s *cephv1.ClusterSpec) {
			s.CephConfigFromSecret = map[string]map[string]corev1.SecretKeySelector{"osd": {"token": ref, "both": ref, "bad": ref}}
		})
		c.WaitReason(config.ReasonSecretMissing)
		c.Ceph().With(func(s *cephtest.State) { s.RejectConfig["bad"] = "cannot parse '" + private + "'" })
		secret := sim.Must(w.Kube.Secrets.Create(w.Ctx, &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: "mine"}, Data: map[string][]byte{"k": []byte(private + "\n")},
		}))
		if message := c.WaitReason(config.ReasonRejected); !strings.Contains(message, "osd/bad, from Secret mine") {
			w.T.Errorf("status says %q", message)
		}
		public := sim.Must(json.Marshal([]any{
			c.Object(), sim.Must(w.Kube.ConfigMaps.List(w.Ctx, c.Namespace, nil)),
			sim.Must(w.Kube.Core.CoreV1().Events(c.Namespace).List(w.Ctx, metav1.ListOptions{})),
		}))
		if strings.Contains(string(public), private) {
			w.T.Error("the Secret's value is in status, a ConfigMap or an Event")
		}
		if err := w.Kube.Secrets.Delete(w.Ctx, secret); err != nil {
			w.T.Fatal(err)
		}
		c.WaitReason(config.ReasonSecretMissing)
		expect(c, "osd", section{"token": private, "both": "plain"})
	})
}

func TestDefaultsAndNetworkOptions(t *testing.T) {
	defaults := section{"mon_allow_pool_size_one": "true", "mon_cluster_log_file": "", "log_to_file": "false"}
	with := func(more section) section {
		all := maps.Clone(defaults)
		maps.Copy(all, more)
		return all
	}
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(small))
		expect(c, "global", defaults)
		expect(c, "mon", section{"auth_allow_insecure_global_id_reclaim": "false", "paxos_propose_interval": "0.1"})
		record, _, err := w.Kube.ConfigMaps.Live(w.Ctx, c.Namespace, "corvid-ceph-config")
		if owned := sim.Must(record, err).Data["record"]; owned != `{"options":[{"who":"mon","name":"paxos_propose_interval"}]}` {
			w.T.Errorf("defaults that are wanted for ever are on record: %s", owned)
		}

		setByHand(c, "mon", "auth_allow_insecure_global_id_reclaim", "true")
		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Network.Connections = cephv1.ConnectionsSpec{
				Encryption: cephv1.Toggle{Enabled: true}, Compression: cephv1.Toggle{Enabled: true},
			}
			s.CephConfig = map[string]section{"global": {"mon_allow_pool_delete": "false"}}
		})
		expect(settle(c), "global", with(section{
			"ms_cluster_mode": "secure", "ms_service_mode": "secure", "ms_client_mode": "secure",
			"rbd_default_map_options": "ms_mode=secure",
			"ms_osd_compress_mode":    "force", "mon_allow_pool_delete": "false",
		}))
		expect(c, "mon", section{"auth_allow_insecure_global_id_reclaim": "true", "paxos_propose_interval": "0.1"})

		setByHand(c, "global", "log_file", "/elsewhere")
		c.Edit(func(s *cephv1.ClusterSpec) {
			s.Network.Connections, s.CephConfig, s.LogCollector.Enabled = cephv1.ConnectionsSpec{RequireMsgr2: true}, nil, true
		})
		expect(settle(c), "global", with(section{"rbd_default_map_options": "ms_mode=prefer-crc", "log_to_file": "true"}))
	})
}

func TestOldClientsThatWereLetInUnderGlobalStayIn(t *testing.T) {
	const reclaim = "auth_allow_insecure_global_id_reclaim"
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(small))
		w.Operator.Stop()
		c.Ceph().With(func(s *cephtest.State) { delete(s.Config["mon"], reclaim) })
		setByHand(c, "global", reclaim, "true")
		w.Operator.Start()
		expect(settle(c), "mon", section{"paxos_propose_interval": "0.1"})

		c.Edit(func(s *cephv1.ClusterSpec) { s.CephConfig = map[string]section{"global": {reclaim: "true"}} })
		settle(c).Edit(func(s *cephv1.ClusterSpec) { s.CephConfig = nil })
		expect(settle(c), "mon", section{reclaim: "false", "paxos_propose_interval": "0.1"})
	})
}

func TestTheSpecLetsOldClientsIntoARunningCluster(t *testing.T) {
	const reclaim = "auth_allow_insecure_global_id_reclaim"
	shut := section{reclaim: "false", "paxos_propose_interval": "0.1"}
	sim.KillAfterEachWrite(t, func(w *sim.World, arm func()) {
		c := settle(w.Create(small))
		c.Edit(func(s *cephv1.ClusterSpec) { s.CephConfig = map[string]section{"global": {reclaim: "false"}} })
		expect(settle(c), "mon", shut)
		arm()
		c.Edit(func(s *cephv1.ClusterSpec) { s.CephConfig = map[string]section{"global": {reclaim: "true"}} })
		expect(settle(c), "mon", section{"paxos_propose_interval": "0.1"})
		c.Edit(func(s *cephv1.ClusterSpec) { s.CephConfig = nil })
		expect(settle(c), "mon", shut)
	})
}

func TestTheMgrExportsCountersOnlyInPlaceOfAnExporter(t *testing.T) {
	const exclude = "mgr/prometheus/exclude_perf_counters"
	for name, edit := range map[string]func(*cephv1.ClusterSpec){
		"an exporter":     func(s *cephv1.ClusterSpec) { s.CephVersion.Image = sim.Image("20.2.4") },
		"no metrics":      func(s *cephv1.ClusterSpec) { s.Monitoring.MetricsDisabled = true },
		"the user's word": func(s *cephv1.ClusterSpec) { s.CephConfig = map[string]section{"global": {exclude: "true"}} },
	} {
		sim.Run(t, func(w *sim.World) {
			c := settle(w.Create(small, func(s *cephv1.ClusterSpec) {
				s.CephVersion.Image, s.Monitoring.MetricsDisabled = sim.ImageWithoutExporter, false
			}))
			if got := stored(c, "mgr")[exclude]; got != "false" {
				w.T.Fatalf("with no exporter, %s is %q, want false", exclude, got)
			}
			c.Edit(edit)
			if got, set := stored(settle(c), "mgr")[exclude]; set {
				w.T.Errorf("with %s, %s is still %q", name, exclude, got)
			}
		})
	}
}

func TestMutesRatiosAndOverride(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		c := settle(w.Create(small))
		c.Ceph().With(func(s *cephtest.State) { s.Mutes["LOUD"], s.Mutes["BY_HAND"] = true, true })
		c.Edit(func(s *cephv1.ClusterSpec) {
			s.HealthCheck.MuteHealthWarning = map[string]cephv1.MuteSpec{"QUIET": {Policy: "mute"}, "LOUD": {Policy: "unmute"}}
			s.Storage.FullRatio, s.Storage.NearFullRatio = new(0.87), new(0.7)
		})
		settle(c).Ceph().With(func(s *cephtest.State) {
			if m := s.OSDMap; !maps.Equal(s.Mutes, map[string]bool{"QUIET": true, "BY_HAND": true}) ||
				float32(m.FullRatio) != 0.87 || float32(m.BackfillFullRatio) != 0.9 || float32(m.NearFullRatio) != 0.7 {
				w.T.Errorf("Ceph has the mutes %v and the ratios %g, %g, %g", s.Mutes, m.NearFullRatio, m.BackfillFullRatio, m.FullRatio)
			}
		})
		message := c.WaitReason(config.ReasonRatiosOutOfOrder)
		if !strings.Contains(message, "backfillFullRatio (0.9) is above fullRatio (0.87)") {
			w.T.Errorf("status says %q", message)
		}
		sim.Must(w.Kube.ConfigMaps.Apply(w.Ctx, &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: "rook-config-override"}, Data: section{"config": "[global]"},
		}))
		c.WaitReason(config.ReasonOverrideUnended)
		w.Operator.Writes()
		if w.Sleep(6 * time.Minute); len(w.Operator.Writes()) > 0 {
			w.T.Error("a settled cluster was written to")
		}
	})
}
