package e2e

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
)

// The lab has no DNS, so the realm is found by address and names are taken as they are.
const (
	kerberosConfig = `[libdefaults]
default_realm = LAB.INVALID
dns_lookup_kdc = false
dns_lookup_realm = false
dns_canonicalize_hostname = false
qualify_shortname = ""
rdns = false
udp_preference_limit = 1
[realms]
LAB.INVALID = {
kdc = %s
}
`
	kdcManifest = `
apiVersion: v1
kind: Pod
metadata: {name: kdc}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: user, image: %q, command: [sleep, infinity]}]
`
	kdcScript = `cat >/etc/krb5.conf <<'END'
%sEND
mkdir -p /var/lib/krb5kdc /etc/krb5kdc
printf '[kdcdefaults]\nkdc_listen = 88\nkdc_tcp_listen = 88\n' >/etc/krb5kdc/kdc.conf
kdb5_util create -s -P lab-only >/dev/null
for principal in nfs/%s:server host/g1:client daemon:client; do
  kadmin.local addprinc -randkey "${principal%%:*}"; kadmin.local ktadd -k "/tmp/${principal#*:}" "${principal%%:*}"
done
krb5kdc </dev/null >/tmp/log 2>&1`
	kerberosManifest = `
apiVersion: v1
kind: Secret
metadata: {name: keytab}
data: {krb5.keytab: %s}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: realm}
data: {lab.conf: %q}
`
	// The client's kernel fails the second write unless the new server has given it its lock back.
	lockHolder = `exec 9>/mnt/plain/held; flock 9; echo before >&9; sync /mnt/plain/held; touch /run/holding
until [ -e /run/go-on ]; do sleep 1; done
echo after | dd conv=fsync status=none >&9; touch /run/done`
)

// TestNFSWithAKernelClient uses the guest, since the lab's own kernel has no NFS client, and libnfs 5 neither NFS 4.1 nor Kerberos.
func TestNFSWithAKernelClient(t *testing.T) {
	r := newStorageRig(t, harness.Options{Guest: true, CSI: true, Budget: 25 * time.Minute, Settings: nfsDriverOnly})
	guest, host := r.Guest(), r.Namespace+"-share"
	inGuest := func(script string) string { return strings.TrimSpace(guest.Run("timeout", "240", "sh", "-ec", script)) }
	r.Apply(nfsManifest + "---" + fmt.Sprintf(kdcManifest, r.CephImage("20")))
	r.patchNFS(`{"security":{"kerberos":{"domainName":"lab.invalid","configFiles":{"volumeSource":{"configMap":{"name":"realm"}}},` +
		`"keytabFile":{"volumeSource":{"secret":{"secretName":"keytab"}}}}}}`)
	r.await(nfsShare, "MountedFileMissing", "ConfigMap realm")
	r.WaitRunning("kdc")
	config := fmt.Sprintf(kerberosConfig, r.Kubectl("get", "pod", "kdc", "-o=jsonpath={.status.podIP}"))
	r.InPod("kdc", fmt.Sprintf(kdcScript, config, host))
	r.Apply(fmt.Sprintf(kerberosManifest, r.InPod("kdc", "base64 -w0 /tmp/server"), config))
	r.Eventually("the server has the keytab", 3*time.Minute, func() error {
		return r.KubectlCommand("exec", "deploy/rook-ceph-nfs-share-a", "-c", "nfs-ganesha", "--", "klist", "-k").Run()
	})
	r.ready("cephfilesystems/files", nfsShare)
	r.inFilesystem("mkdir -m 777 mnt/secret mnt/plain")
	r.exportFiles("/secret", "--path=/secret", "--sectype=krb5p")
	r.exportFiles("/plain", "--path=/plain")
	for file, text := range map[string]string{
		"cat >/etc/krb5.conf": config, "base64 -d >/etc/krb5.keytab": r.InPod("kdc", "base64 /tmp/client"),
		"cat >>/etc/hosts": r.nfsAddress("a") + " " + host + "\n",
	} {
		_, err := guest.Feed(text, "sh", "-c", file)
		r.Must(err)
	}
	inGuest(`modprobe -a nfsv4 rpcsec_gss_krb5; chmod 644 /etc/krb5.keytab; mkdir -p /mnt/secret /mnt/plain /run/rpc_pipefs
		mount -t rpc_pipefs sunrpc /run/rpc_pipefs; setsid rpc.gssd -f -vv -p /run/rpc_pipefs </dev/null >/run/gssd.log 2>&1 &`)
	t.Cleanup(func() {
		if log, _ := guest.Try("sh", "-c", "cat /run/gssd.log /run/holder.log; dmesg | tail -n 20"); t.Failed() {
			t.Log(log)
		}
	})

	const asDaemon = "setpriv --reuid=1 --regid=1 --clear-groups env KRB5CCNAME=FILE:/tmp/krb5cc_1 "
	r.inParts(t, namedPart{"Kerberos", func() {
		plainly := "mount -t nfs4 -o sec=sys " + host + ":/secret /mnt/secret; ls /mnt/secret"
		if _, err := guest.Try("timeout", "120", "sh", "-ec", plainly); err == nil {
			r.T.Fatal("the export is open without Kerberos")
		}
		inGuest("umount /mnt/secret || true; mount -t nfs4 -o sec=krb5p " + host + ":/secret /mnt/secret")
		inGuest(asDaemon + "kinit -k -t /etc/krb5.keytab daemon; echo private | " + asDaemon + "dd of=/mnt/secret/file conv=fsync")
		r.inFilesystem(`test "$(stat -c %u mnt/secret/file) $(cat mnt/secret/file)" = "1 private" || { ls -ln mnt/secret >&2; exit 1; }`)
		if _, err := guest.Try("setpriv", "--reuid=2", "--regid=2", "--clear-groups", "cat", "/mnt/secret/file"); err == nil {
			r.T.Error("a user with no ticket reads the file")
		}
	}}, namedPart{"a lock outlives its server", func() {
		inGuest("mount -t nfs4 -o sec=sys " + host + ":/plain /mnt/plain")
		guest.Run("sh", "-c", `setsid sh -ec "$0" </dev/null >/run/holder.log 2>&1 &`, lockHolder)
		inGuest("until [ -e /run/holding ]; do sleep 1; done")
		pod := r.nfsPod("a", corev1.Pod{})
		r.Signal(pod, syscall.SIGKILL)
		r.DeletePod(pod)
		r.nfsPod("a", pod)
		inGuest("touch /run/go-on; until [ -e /run/done ]; do test ! -s /run/holder.log; sleep 1; done")
		r.expect("the file", inGuest("dd if=/mnt/plain/held iflag=direct status=none"), "before\nafter")
		r.inFilesystem(`test "$(cat mnt/plain/held | xargs)" = "before after"`)
		r.expect("the file under Kerberos", inGuest(asDaemon+"dd if=/mnt/secret/file iflag=direct status=none"), "private")
	}}, namedPart{"a claim", func() {
		r.claimOverNFS()
		r.ClaimPod("writer", "shared", harness.GuestNode)
		r.InPod("writer", "grep -q ' /data nfs4 ' /proc/mounts; echo claimed | dd of=/data/note conv=fsync")
		r.inFilesystem(`test "$(cat mnt/volumes/csi/*/*/note)" = claimed`)
		r.RemovePod("writer")
		r.DeleteClaim("shared")
		r.expect("the exports", strings.Join(strings.Fields(r.c.Ceph("nfs", "export", "ls", "share")), ""), `["/secret","/plain"]`)
	}}, namedPart{"two servers on the host's network", func() {
		inGuest("umount /mnt/plain /mnt/secret")
		before := r.nfsPod("a", corev1.Pod{})
		r.patchNFS(`{"server":{"active":2,"hostNetwork":true,"port":20490}}`)
		r.nfsPod("a", before)
		second := r.nfsPod("b", corev1.Pod{}).Status.HostIP
		r.ready(nfsShare)
		inGuest("mkdir /mnt/second; mount -t nfs4 -o sec=sys,port=20490 " + second + ":/plain /mnt/second; " +
			"mount -t nfs4 -o sec=sys,port=20490 " + host + ":/plain /mnt/plain; echo both | dd of=/mnt/second/both conv=fsync")
		r.expect("what the second server wrote, through the first", inGuest("cat /mnt/plain/both"), "both")
		r.expect("the servers that the kernel talks to", inGuest("grep -c '^v4' /proc/fs/nfsfs/servers"), "2")
	}})
}
