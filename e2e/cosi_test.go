package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/corvid-operator/corvid/e2e/harness"
)

const cosiDriverManifest = `
apiVersion: ceph.rook.io/v1
kind: CephCOSIDriver
metadata: {name: ceph-cosi-driver}
spec: {deploymentStrategy: Auto, image: %q, objectProvisionerImage: %q}`

const cosiStoreManifest = `
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: objects}
spec: {metadataPool: {replicated: {size: 1}}, dataPool: {replicated: {size: 1}}, gateway: {port: 80}}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStoreUser
metadata: {name: cosi}
spec: {store: objects, capabilities: {bucket: "*", user: "*"}}`

const cosiClaimManifest = `
apiVersion: objectstorage.k8s.io/v1alpha1
kind: BucketClass
metadata: {name: ceph}
driverName: rook-ceph.ceph.objectstorage.k8s.io
deletionPolicy: Delete
parameters: {objectStoreUserSecretName: rook-ceph-object-user-objects-cosi, objectStoreUserSecretNamespace: %[1]s}
---
apiVersion: objectstorage.k8s.io/v1alpha1
kind: BucketAccessClass
metadata: {name: ceph}
driverName: rook-ceph.ceph.objectstorage.k8s.io
authenticationType: KEY
parameters: {objectStoreUserSecretName: rook-ceph-object-user-objects-cosi, objectStoreUserSecretNamespace: %[1]s}
---
apiVersion: objectstorage.k8s.io/v1alpha1
kind: BucketClaim
metadata: {name: photos}
spec: {bucketClassName: ceph, protocols: [s3]}
---
apiVersion: objectstorage.k8s.io/v1alpha1
kind: BucketAccess
metadata: {name: photos}
spec: {bucketAccessClassName: ceph, bucketClaimName: photos, protocol: s3, credentialsSecretName: photos}`

func TestCOSIDriverServesABucketClaim(t *testing.T) {
	programs := os.Getenv("CORVID_LAB_COSI")
	if programs == "" {
		t.Skip("CORVID_LAB_COSI names no folder with the COSI driver; see docs/lab.md")
	}
	r := newStorageRig(t, harness.Options{Budget: 15 * time.Minute})
	const driver, user = "cephcosidrivers/ceph-cosi-driver", "rook-ceph-object-user-objects-cosi"
	image := func(program string) string { return r.Run("image-of", r.Namespace, filepath.Join(programs, program)) }
	r.Apply(fmt.Sprintf(cosiDriverManifest, image("ceph-cosi-driver"), image("cosi-sidecar")))
	r.await(driver, "Settled", "no CephObjectStore")
	r.Apply(cosiStoreManifest)
	r.await(driver, "COSINotInstalled", "")
	r.startCOSIController(programs)
	r.await(driver, "Settled", "rook-ceph.ceph.objectstorage.k8s.io runs")
	r.ready("cephobjectstores/objects", "cephobjectstoreusers/cosi")

	// The lab has no DNS, so the driver is told the Service's address.
	address := strings.TrimSpace(r.Kubectl("get", "service", "rook-ceph-rgw-objects", "-o", "jsonpath={.spec.clusterIP}"))
	r.Kubectl("patch", "cephobjectstore", "objects", "--type=merge", "-p",
		fmt.Sprintf(`{"spec": {"hosting": {"advertiseEndpoint": {"dnsName": %q, "port": 80}}}}`, address))
	r.Eventually("the user's Secret has that address", 2*time.Minute, func() error {
		if endpoint := r.secret(user, "Endpoint"); !strings.Contains(endpoint, address) {
			return errors.New(endpoint)
		}
		return nil
	})
	r.ready("cephobjectstores/objects") // the edit restarts the gateway
	r.Apply(fmt.Sprintf(cosiClaimManifest, r.Namespace))
	var info struct {
		Spec struct {
			BucketName string
			SecretS3   struct{ AccessKeyID, AccessSecretKey string }
		}
	}
	r.Eventually("the BucketAccess has its Secret", 4*time.Minute, func() error {
		secret, err := r.Kube.CoreV1().Secrets(r.Namespace).Get(r.Ctx, "photos", metav1.GetOptions{})
		if err != nil {
			return err
		}
		return json.Unmarshal(secret.Data["BucketInfo"], &info)
	})
	gateway := "rook-ceph-rgw-objects." + r.Namespace + ".svc:80"
	client := r.s3(gateway, info.Spec.SecretS3.AccessKeyID, info.Spec.SecretS3.AccessSecretKey, nil)
	r.Eventually("the gateway answers", 2*time.Minute, func() error { _, err := client.ListBuckets(r.Ctx); return err })
	r.put(client, info.Spec.BucketName, "hello")
	r.expect("the object", r.get(client, info.Spec.BucketName), "hello")
	r.Must(client.RemoveObject(r.Ctx, info.Spec.BucketName, "greeting", minio.RemoveObjectOptions{}))

	r.Kubectl("delete", "bucketaccess", "photos", "--timeout=2m")
	r.expect("the object, with a key that is withdrawn", r.get(client, info.Spec.BucketName), "InvalidAccessKeyId")
	owner := r.s3(gateway, r.secret(user, "AccessKey"), r.secret(user, "SecretKey"), nil)
	r.expect("the emptied bucket", r.get(owner, info.Spec.BucketName), "NoSuchKey")
	r.Kubectl("delete", "bucketclaim", "photos", "--timeout=2m")
	r.expect("the bucket of a deleted claim", r.get(owner, info.Spec.BucketName), "NoSuchBucket")
	r.delete(driver)
	r.Kubectl("wait", "--for=delete", "--timeout=2m", "deployment/ceph-cosi-driver")
	r.Eventually("the driver's rights are gone", time.Minute, func() error {
		if bindings := r.Kubectl("get", "clusterrolebindings", "-o", "name"); strings.Contains(bindings, "/corvid-cosi-") {
			return errors.New("its binding is there")
		}
		return nil
	})
}

// startCOSIController also installs COSI's CRDs, until the test ends.
func (r storageRig) startCOSIController(programs string) {
	crds := filepath.Join(programs, "crds")
	r.Kubectl("apply", "--server-side", "-f", crds)
	r.WaitForCRDs()
	controller := exec.Command(filepath.Join(programs, "cosi-controller"), "--kubeconfig", r.Kubeconfig())
	controller.Env = []string{"POD_NAMESPACE=" + r.Namespace}
	r.Must(controller.Start())
	r.T.Cleanup(func() {
		_, _ = controller.Process.Kill(), controller.Wait()
		// With no driver left, nobody would take the finalizers off.
		const release = `{"metadata": {"finalizers": null}}`
		for name := range strings.FieldsSeq(r.Kubectl("get", "buckets,bucketclaims,bucketaccesses", "-o", "name")) {
			r.Kubectl("patch", name, "--type=merge", "-p", release)
		}
		_ = r.KubectlCommand("patch", "secret", "photos", "--type=merge", "-p", release).Run() // it may be gone
		r.Kubectl("delete", "--wait=false", "-f", crds)
	})
}
