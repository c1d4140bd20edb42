package chaos

import (
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

const (
	poolName  = "blocks"
	storeName = "objects"
	userName  = "writer"
)

const storage = `
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {name: ` + poolName + `}
spec: {replicated: {size: 3}}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata: {name: ` + storeName + `}
spec:
  metadataPool: {replicated: {size: 3}}
  dataPool: {replicated: {size: 3}}
  gateway: {port: 80, rgwConfig: {rgw_thread_pool_size: "32"}}
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStoreUser
metadata: {name: ` + userName + `}
spec: {store: ` + storeName + `}
`

func (s *storm) editPool() {
	s.edits++
	mode := pick(s, []string{"none", "passive", "aggressive"})
	s.note("edit the pool's quota, and set its compression to %s", mode)
	s.lab.Kubectl("patch", "cephblockpool", poolName, "--type=merge", "--patch",
		fmt.Sprintf(`{"spec":{"compressionMode":%q,"quotas":{"maxSize":"%dGi"}}}`, mode, 1+s.edits))
}

func (s *storm) editStore() {
	s.edits++
	s.note("edit the store to restart its gateway")
	s.lab.Kubectl("patch", "cephobjectstore", storeName, "--type=merge", "--patch",
		fmt.Sprintf(`{"spec":{"gateway":{"annotations":{"example.com/edit":"%d"}}}}`, s.edits))
}

func (s *storm) storageFlaw() error {
	api, namespace, get := s.lab.Corvid.CephV1(), s.cluster.Namespace, metav1.GetOptions{}
	pool, poolErr := api.CephBlockPools(namespace).Get(s.lab.Ctx, poolName, get)
	store, storeErr := api.CephObjectStores(namespace).Get(s.lab.Ctx, storeName, get)
	user, userErr := api.CephObjectStoreUsers(namespace).Get(s.lab.Ctx, userName, get)
	if err := errors.Join(poolErr, storeErr, userErr); err != nil {
		return err
	}
	return errors.Join(unready(pool, pool.Status.Conditions), unready(store, store.Status.Conditions),
		unready(user, user.Status.Conditions))
}

func unready(object metav1.Object, conditions []cephv1.Condition) error {
	ready := cephv1.FindCondition(conditions, cephv1.ConditionReady)
	if ready == nil || ready.ObservedGeneration != object.GetGeneration() {
		return fmt.Errorf("%s has no status for generation %d", object.GetName(), object.GetGeneration())
	}
	if ready.Status != "True" {
		return fmt.Errorf("%s: %s", object.GetName(), ready.Message)
	}
	return nil
}
