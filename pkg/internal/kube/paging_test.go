package kube_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

const nodeCount = 250

// nodeServer cannot stream a list, and ignores the limit of a list from any version, as Kubernetes does.
type nodeServer struct {
	// forgetful servers have compacted the list away before its second page.
	forgetful bool
	largest   atomic.Int64
}

func (s *nodeServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	from, _ := strconv.Atoi(query.Get("continue"))
	limit, _ := strconv.Atoi(query.Get("limit"))
	w.Header().Set("Content-Type", "application/json")
	switch {
	case query.Has("sendInitialEvents"):
		w.WriteHeader(http.StatusUnprocessableEntity)
	case query.Has("watch"):
		<-r.Context().Done()
	case from > 0 && s.forgetful:
		w.WriteHeader(http.StatusGone)
		_, _ = fmt.Fprint(w, `{"kind": "Status", "apiVersion": "v1", "status": "Failure", "reason": "Expired", "code": 410}`)
	default:
		page, to := corev1.NodeList{ListMeta: metav1.ListMeta{ResourceVersion: "7"}}, nodeCount
		if limit > 0 && from+limit < nodeCount && query.Get("resourceVersion") != "0" {
			to, page.Continue = from+limit, strconv.Itoa(from+limit)
		}
		for i := from; i < to; i++ {
			page.Items = append(page.Items, corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: strconv.Itoa(i)}})
		}
		s.largest.Store(max(s.largest.Load(), int64(to-from)))
		_ = json.NewEncoder(w).Encode(page)
	}
}

func TestNodesAreCachedPageByPageOrElseWhole(t *testing.T) {
	for forgetful, wantLargest := range map[bool]int64{false: 100, true: nodeCount} {
		nodes := &nodeServer{forgetful: forgetful}
		server := httptest.NewServer(nodes)
		t.Cleanup(server.Close)
		client := kube.NewClient(sim.Must(kube.Connect(&rest.Config{Host: server.URL})))
		cache.WaitFor(t.Context(), "", client.Nodes.Watch(t.Context(), ""))
		if cached := sim.Must(client.Nodes.List(t.Context(), "", nil)); len(cached) != nodeCount || nodes.largest.Load() != wantLargest {
			t.Errorf("forgetful %t: %d Nodes are cached, and came up to %d at a time", forgetful, len(cached), nodes.largest.Load())
		}
	}
}
