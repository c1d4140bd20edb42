package e2e

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	vault "github.com/hashicorp/vault/api"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// vaultTestOSDs counts the OSDs of TestVaultAndReplacement: a plain one on n1, and on the guest a claim and two disks.
const vaultTestOSDs = 4

// TestVaultAndReplacement has an encrypted claim with its key in Vault, and two encrypted disks that share a database device.
// They share a test because the guest is slow to start.
func TestVaultAndReplacement(t *testing.T) {
	t.Setenv("CORVID_LAB_GUEST_COMMAND", "yes")
	lab := harness.New(t, harness.Options{Guest: true, Budget: 35 * time.Minute})
	c := lab.Cluster(harness.Size{Mons: 1, Mgrs: 1, OSDs: 1})
	c.AllowGuestOSDs()
	c.Spec.CephConfig["global"]["osd_pool_default_size"] = "2"
	v, shared := draftVaultedOSD(lab, c), draftSharedDB(lab, c)
	c.Create()
	allClean(c, vaultTestOSDs)
	c.WriteData()
	passphrases := []string{v.passphrase()}

	lab.Step("the passphrase is rotated", func() {
		pod, first := v.pod(), passphrases[0]
		second := v.rotate()
		if second == first || v.opens(first) || !v.opens(second) || v.pod().UID != pod.UID {
			lab.T.Error("the rotation kept the passphrase, left the old one on the disk, lost the new one, or restarted the OSD")
		}
		passphrases = append(passphrases, second)
	})
	lab.Step("a sealed Vault holds a restart", v.sealAndAskForARestart)
	lab.Step("the OSD restarts while the operator is down", func() {
		lab.StopOperator()
		defer lab.StartOperator()
		v.restart()
		allClean(c, vaultTestOSDs)
		c.CheckData()
	})
	lab.Step("a pulled disk is replaced", func() { passphrases = append(passphrases, shared.replace()) })
	lab.Step("no passphrase is seen", func() { noneIsSeen(lab, c, passphrases) })
	lab.Step("the claim is decrypted", func() { v.migrate(false) })
	lab.Step("the claim is encrypted", func() { v.migrate(true) })
	lab.Step("the passphrase goes with the erased claim", func() {
		c.Edit(func(spec *cephv1.ClusterSpec) { spec.CleanupPolicy.Confirmation = cephv1.DestroyDataConfirmation })
		lab.Kubectl("delete", "cephcluster", c.Name, "--timeout=6m")
		if left := v.store.entries(); len(left) > 0 || v.isLUKS() {
			lab.T.Errorf("the disk is not erased, or Vault still has %v", slices.Collect(maps.Keys(left)))
		}
	})
}

func draftVaultedOSD(lab *harness.Lab, c *harness.Cluster) vaultedOSD {
	v := vaultedOSD{lab: lab, c: c, store: startLabVault(lab), disk: lab.Guest().Plug(harness.NVMe, "vaulted")}
	v.disk.AddVolume()
	c.Spec.Security.KMS.ConnectionDetails = map[string]string{
		"KMS_PROVIDER": "vault", "VAULT_ADDR": v.store.Address(), "VAULT_BACKEND_PATH": "ceph",
		"VAULT_AUTH_METHOD": "kubernetes", "VAULT_AUTH_KUBERNETES_ROLE": "osds",
	}
	c.Spec.Storage.StorageClassDeviceSets = []cephv1.StorageClassDeviceSet{{
		Name: "secret", Count: 1, Encrypted: true,
		VolumeClaimTemplates: []cephv1.VolumeClaimTemplate{{Spec: corev1.PersistentVolumeClaimSpec{
			StorageClassName: new(lab.StorageClass()),
			Resources:        corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{"storage": resource.MustParse("10Gi")}},
		}}},
	}}
	return v
}

func allClean(c *harness.Cluster, osds int) {
	c.WaitForCeph(fmt.Sprintf("%d OSDs are up, and all PGs clean", osds), 10*time.Minute, func(s harness.CephStatus) bool {
		return s.OSDMap.Up == osds && s.OSDMap.In == osds && s.Clean()
	})
}

type vaultedOSD struct {
	lab   *harness.Lab
	c     *harness.Cluster
	store labVault
	disk  *harness.GuestDisk
}

const vaultedPods = "app=rook-ceph-osd,ceph.rook.io/DeviceSet=secret"

func (v vaultedOSD) pod() corev1.Pod { return v.c.Pods(vaultedPods)[0] }

func (v vaultedOSD) passphrase() (passphrase string) {
	v.lab.Eventually("Vault has one entry", 5*time.Minute, func() error {
		entries := v.store.entries()
		if len(entries) != 1 {
			return fmt.Errorf("it has %v", slices.Collect(maps.Keys(entries)))
		}
		passphrase = slices.Collect(maps.Values(entries))[0]
		return nil
	})
	return passphrase
}

func (v vaultedOSD) opens(passphrase string) bool {
	_, err := v.lab.Guest().Feed(passphrase, "cryptsetup", "open", "--test-passphrase", "--key-file", "-", v.disk.ByID())
	return err == nil
}

func (v vaultedOSD) isLUKS() bool {
	_, err := v.lab.Guest().Try("cryptsetup", "isLuks", v.disk.ByID())
	return err == nil
}

// rotate has one rotation begin, and returns the new passphrase once it has ended.
func (v vaultedOSD) rotate() string {
	v.c.Edit(func(spec *cephv1.ClusterSpec) {
		spec.Security.KeyRotation = cephv1.KeyRotationSpec{Enabled: true, Schedule: "* * * * *"}
	})
	v.c.WaitForReason("RotatingPassphrases", 3*time.Minute)
	v.c.Edit(func(spec *cephv1.ClusterSpec) { spec.Security.KeyRotation.Enabled = false })
	return v.passphrase()
}

func (v vaultedOSD) sealAndAskForARestart() {
	v.lab.Must(v.store.Sys().Seal())
	defer v.store.unseal()
	pod := v.pod()
	deployment := "deployment/rook-ceph-osd-" + pod.Labels["ceph-osd-id"]
	v.lab.Kubectl("annotate", deployment, "corvid/restart=1")
	defer v.lab.Kubectl("annotate", deployment, "corvid/restart-")
	for _, kind := range []cephv1.ConditionType{"Rollout", "Encryption"} {
		v.c.WaitFor(string(kind)+" names the sealed Vault", 2*time.Minute, func(s cephv1.ClusterStatus) bool {
			condition := cephv1.FindCondition(s.Conditions, kind)
			return condition != nil && strings.Contains(condition.Message, "sealed")
		})
	}
	if now := v.pod(); now.UID != pod.UID || !harness.PodReady(now) {
		v.lab.T.Error("the OSD was stopped while Vault was sealed")
	}
}

func (v vaultedOSD) restart() {
	old := v.pod().UID
	v.lab.DeletePod(v.pod())
	v.lab.Eventually("the OSD has a new pod that is ready", 6*time.Minute, func() error {
		if !slices.ContainsFunc(v.c.Pods(vaultedPods), func(pod corev1.Pod) bool { return pod.UID != old && harness.PodReady(pod) }) {
			return errors.New("it has none")
		}
		return nil
	})
}

func (v vaultedOSD) migrate(encrypted bool) {
	id := v.pod().Labels["ceph-osd-id"]
	v.c.Edit(func(spec *cephv1.ClusterSpec) {
		spec.Storage.StorageClassDeviceSets[0].Encrypted, spec.Storage.Migration.Confirmation = encrypted, "yes-really-migrate-osds"
	})
	for _, pending := range []int{1, 0} {
		v.c.WaitFor(fmt.Sprint(pending, " migrations are pending"), 7*time.Minute, func(s cephv1.ClusterStatus) bool {
			return s.Storage.OSD.MigrationStatus.Pending == pending
		})
	}
	allClean(v.c, vaultTestOSDs)
	v.c.CheckData()
	if v.isLUKS() != encrypted || v.pod().Labels["ceph-osd-id"] != id || encrypted && !v.opens(v.passphrase()) {
		v.lab.T.Errorf("osd.%s did not keep its id, or its disk is not as encrypted=%t asks", id, encrypted)
	}
}

// noneIsSeen looks for passphrases wherever an admin, or whoever is sent a report, could.
func noneIsSeen(lab *harness.Lab, c *harness.Cluster, passphrases []string) {
	kinds := "cephclusters,configmaps,deployments,events,jobs,pods,pvc"
	report := filepath.Join(lab.T.TempDir(), "report.tar.gz")
	lab.CLI("report", "--file", report)
	seen := map[string]string{
		"the objects": lab.Kubectl("get", kinds, "-o", "json"), "the operator's log": lab.OperatorLog(), "status": lab.CLI("status"),
		"the report":            lab.Output(exec.CommandContext(lab.Ctx, "tar", "-xzOf", report)),
		"the guest's processes": lab.Guest().Run("sh", "-c", "cat /proc/[0-9]*/cmdline /proc/[0-9]*/environ 2>/dev/null | tr '\\0' ' '"),
	}
	for _, pod := range c.Pods("") {
		log, _ := lab.KubectlCommand("logs", "--all-containers", pod.Name).CombinedOutput() // the pod may have just gone
		seen["the log of "+pod.Name] = string(log)
	}
	secrets, err := lab.Kube.CoreV1().Secrets(lab.Namespace).List(lab.Ctx, metav1.ListOptions{})
	lab.Must(err)
	for _, secret := range secrets.Items {
		seen["Secret "+secret.Name] = fmt.Sprintf("%s", secret.Data)
	}
	if !strings.Contains(seen["the guest's processes"], "ceph-osd") || !strings.Contains(seen["the report"], "rook-ceph-osd") {
		lab.T.Error("the search does not see the OSDs")
	}
	for where, text := range seen {
		if slices.ContainsFunc(passphrases, func(passphrase string) bool { return strings.Contains(text, passphrase) }) {
			lab.T.Errorf("a passphrase is in %s", where)
		}
	}
}

// labVault is a real Vault on the lab's hub, whose role osds takes the tokens of the test's OSDs.
type labVault struct {
	*vault.Client
	lab       *harness.Lab
	unsealKey string
}

func startLabVault(lab *harness.Lab) labVault {
	address := fmt.Sprint(receiverHost, ":", unusedPort(lab, receiverHost))
	config := filepath.Join(lab.T.TempDir(), "vault.hcl")
	lab.Must(os.WriteFile(config, fmt.Appendf(nil, "disable_mlock = true\nstorage \"inmem\" {}\n"+
		"listener \"tcp\" {\naddress = %q\ntls_disable = true\n}\n", address), 0o600))
	server := exec.Command(lab.Run("tool", "vault"), "server", "-config", config)
	server.Env = []string{"HOME=" + filepath.Dir(config)}
	lab.Must(server.Start())
	lab.T.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })

	client, err := vault.NewClient(&vault.Config{Address: "http://" + address})
	lab.Must(err)
	v := labVault{Client: client, lab: lab}
	lab.Eventually("Vault is initialised", 2*time.Minute, func() error {
		keys, err := v.Sys().Init(&vault.InitRequest{SecretShares: 1, SecretThreshold: 1})
		if err == nil {
			v.SetToken(keys.RootToken)
			v.unsealKey = keys.Keys[0]
		}
		return err
	})
	v.unseal()
	lab.Must(v.Sys().Mount("ceph", &vault.MountInput{Type: "kv-v2"}))
	lab.Must(v.Sys().PutPolicy("osds", `path "ceph/*" { capabilities = ["create", "read", "update", "delete"] }`))
	v.trustKubernetes()
	return v
}

func (v labVault) trustKubernetes() {
	lab := v.lab
	lab.Kubectl("create", "serviceaccount", "vault")
	_, err := lab.Kube.RbacV1().ClusterRoleBindings().Create(lab.Ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: lab.Namespace + "-vault", Labels: map[string]string{harness.OwnerLabel: lab.Namespace}},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "system:auth-delegator"},
		Subjects:   []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: lab.Namespace, Name: "vault"}},
	}, metav1.CreateOptions{})
	lab.Must(err)
	lab.Must(v.Sys().EnableAuthWithOptions("kubernetes", &vault.EnableAuthOptions{Type: "kubernetes"}))
	for path, fields := range map[string]map[string]any{
		"config": {
			"kubernetes_host": lab.Config.Host, "disable_local_ca_jwt": true,
			"kubernetes_ca_cert": lab.Kubectl("get", "configmap", "kube-root-ca.crt", "-o", `jsonpath={.data.ca\.crt}`),
			"token_reviewer_jwt": strings.TrimSpace(lab.Kubectl("create", "token", "vault", "--duration=2h")),
		},
		"role/osds": {"bound_service_account_names": "rook-ceph-osd", "bound_service_account_namespaces": lab.Namespace,
			"policies": "osds"},
	} {
		_, err := v.Logical().Write("auth/kubernetes/"+path, fields)
		lab.Must(err)
	}
}

func (v labVault) unseal() {
	_, err := v.Sys().Unseal(v.unsealKey)
	v.lab.Must(err)
}

// entries returns the passphrases by name.
func (v labVault) entries() map[string]string {
	entries := map[string]string{}
	list, err := v.Logical().List("ceph/metadata")
	if v.lab.Must(err); list == nil {
		return entries
	}
	for _, key := range list.Data["keys"].([]any) {
		name := key.(string)
		entries[name] = ""
		if entry, err := v.KVv2("ceph").Get(v.lab.Ctx, name); err == nil { // a spare one may have just gone
			entries[name], _ = entry.Data[name].(string)
		}
	}
	return entries
}
