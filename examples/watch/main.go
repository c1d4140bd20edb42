// Watch prints a line whenever a CephCluster's phase or health changes. It shows how another
// module uses corvid's generated client.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/client/clientset/versioned"
	"github.com/corvid-operator/corvid/pkg/client/informers/externalversions"
)

func main() {
	if err := watch(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func watch() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, nil).ClientConfig()
	if err != nil {
		return err
	}
	client, err := versioned.NewForConfig(config)
	if err != nil {
		return err
	}
	// An informer would retry for ever, so find a wrong kubeconfig or a missing CRD first.
	if _, err := client.CephV1().CephClusters("").List(ctx, metav1.ListOptions{Limit: 1}); err != nil {
		return err
	}

	informer := externalversions.NewSharedInformerFactory(client, 0).Ceph().V1().CephClusters().Informer()
	_, err = informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: func(object any) { fmt.Println(summary(object)) },
		UpdateFunc: func(old, object any) {
			if summary(old) != summary(object) {
				fmt.Println(summary(object))
			}
		},
	})
	if err != nil {
		return err
	}
	informer.RunWithContext(ctx)
	return nil
}

func summary(object any) string {
	cluster := object.(*cephv1.CephCluster)
	return fmt.Sprintf("%s/%s %s %s", cluster.Namespace, cluster.Name, cluster.Status.Phase, cluster.Status.Ceph.Health)
}
