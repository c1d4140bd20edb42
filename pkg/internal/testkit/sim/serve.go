package sim

import (
	"context"
	"encoding/pem"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/runtime/serializer/streaming"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	restwatch "k8s.io/client-go/rest/watch"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// Serve runs a world with no nodes and no operator in real time, until the test ends. Its API is on loopback, in the
// encodings of the real one, for an operator in another process. That costs a small part of what a real control plane does.
func Serve(t testing.TB) (w *World, kubeconfig string) {
	quiet()
	ctx, cancel := context.WithCancel(context.Background())
	w = &World{
		tb: t, Ctx: ctx, ctx: ctx, store: newStore(), poke: make(chan struct{}, 1),
		workers: map[types.UID]*worker{}, templates: map[generationOf]string{}, cephs: map[string]*cephtest.Cluster{},
	}
	w.Kube = kube.NewClient(w.NewClientsets(Hooks{}))
	w.running.Go(w.runKubernetes)

	front := &httpAPI{api: &apiClient{store: w.store}, codecs: serializer.NewCodecFactory(scheme), kinds: map[resourceID]string{}}
	for kind := range scheme.AllKnownTypes() {
		resource, _ := meta.UnsafeGuessKindToResource(kind)
		front.kinds[resource.GroupResource()] = kind.Kind
	}
	server := httptest.NewUnstartedServer(front)
	server.EnableHTTP2 = true
	server.StartTLS()
	kubeconfig = filepath.Join(t.TempDir(), "kubeconfig")
	t.Cleanup(func() {
		cancel()
		server.CloseClientConnections()
		server.Close()
		w.running.Wait()
	})
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	if err := clientcmd.WriteToFile(clientcmdapi.Config{
		CurrentContext: "sim", Contexts: map[string]*clientcmdapi.Context{"sim": {Cluster: "sim"}},
		Clusters: map[string]*clientcmdapi.Cluster{"sim": {Server: server.URL, CertificateAuthorityData: authority}},
	}, kubeconfig); err != nil {
		t.Fatal(err)
	}
	return w, kubeconfig
}

type httpAPI struct {
	api    *apiClient
	codecs serializer.CodecFactory
	kinds  map[resourceID]string
}

// apiRequest is what a request's path, query and headers ask for.
type apiRequest struct {
	resource                     schema.GroupVersionResource
	kind                         schema.GroupVersionKind
	namespace, name, subresource string
	options                      metav1.ListOptions
	format                       runtime.SerializerInfo
	metadataOnly                 bool
}

func (h *httpAPI) ServeHTTP(out http.ResponseWriter, in *http.Request) {
	var reply runtime.Object
	r, err := h.parse(in)
	out.Header().Set("Content-Type", r.format.MediaType)
	if err == nil && r.options.Watch {
		if err = h.stream(in.Context(), out, r); err == nil {
			return
		}
	} else if err == nil {
		reply, err = h.perform(in, r)
	}
	if reply = r.shape(reply); reply == nil {
		status := metav1.Status{Status: metav1.StatusSuccess, Code: http.StatusOK}
		if refusal, ok := errors.AsType[*apierrors.StatusError](err); ok {
			status = refusal.ErrStatus
		} else if err != nil {
			status = apierrors.NewInternalError(err).ErrStatus
		}
		status.TypeMeta, reply = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, &status
		out.WriteHeader(int(status.Code))
	}
	_ = r.format.Serializer.Encode(reply, out) // the client has gone
}

func (h *httpAPI) parse(in *http.Request) (r apiRequest, err error) {
	accepted := in.Header.Get("Accept")
	mediaType := runtime.ContentTypeJSON
	if strings.HasPrefix(accepted, runtime.ContentTypeProtobuf) {
		mediaType = runtime.ContentTypeProtobuf
	}
	r.format, _ = runtime.SerializerInfoForMediaType(h.codecs.SupportedMediaTypes(), mediaType)
	r.metadataOnly = strings.Contains(accepted, "as=PartialObjectMetadata")

	// The core group, which has no name, is at /api.
	path := strings.TrimPrefix(strings.Replace(in.URL.Path, "/api/", "/apis//", 1), "/apis/")
	parts := append(strings.Split(path, "/"), make([]string, 6)...)
	version, parts := schema.GroupVersion{Group: parts[0], Version: parts[1]}, parts[2:]
	if parts[0] == "namespaces" && parts[2] != "" {
		r.namespace, parts = parts[1], parts[2:]
	}
	r.resource, r.name, r.subresource = version.WithResource(parts[0]), parts[1], parts[2]
	if r.kind = version.WithKind(h.kinds[r.resource.GroupResource()]); r.kind.Kind == "" {
		return r, apierrors.NewNotFound(r.resource.GroupResource(), r.name)
	}
	query := in.URL.Query()
	if err := metav1.Convert_url_Values_To_v1_ListOptions(&query, &r.options, nil); err != nil || r.options.SendInitialEvents != nil {
		return r, apierrors.NewBadRequest("the simulation streams no lists") // so the client lists, and then watches
	}
	return r, nil
}

func (h *httpAPI) perform(in *http.Request, r apiRequest) (runtime.Object, error) {
	body, err := io.ReadAll(in.Body)
	var sent runtime.Object
	if err == nil && in.Method != http.MethodGet && in.Method != http.MethodPatch {
		sent, err = runtime.Decode(h.codecs.UniversalDeserializer(), body)
	}
	if err != nil {
		return nil, err
	}
	var action clienttesting.Action
	switch {
	case in.Method == http.MethodPost:
		options := metav1.CreateOptions{DryRun: in.URL.Query()["dryRun"]}
		action = clienttesting.NewCreateActionWithOptions(r.resource, r.namespace, sent, options)
	case in.Method == http.MethodPut:
		action = clienttesting.NewUpdateSubresourceAction(r.resource, r.subresource, r.namespace, sent)
	case in.Method == http.MethodPatch:
		format := types.PatchType(in.Header.Get("Content-Type"))
		action = clienttesting.NewPatchSubresourceAction(r.resource, r.namespace, r.name, format, body, r.subresource)
	case in.Method == http.MethodDelete:
		action = clienttesting.NewDeleteActionWithOptions(r.resource, r.namespace, r.name, *sent.(*metav1.DeleteOptions))
	case r.name == "":
		action = clienttesting.NewListActionWithOptions(r.resource, r.kind, r.namespace, r.options)
	default:
		action = clienttesting.NewGetAction(r.resource, r.namespace, r.name)
	}
	_, reply, err := h.api.react(action)
	return reply, err
}

// stream fails only before it has sent anything.
func (h *httpAPI) stream(ctx context.Context, out http.ResponseWriter, r apiRequest) error {
	_, watcher, err := h.api.reactToWatch(clienttesting.NewWatchActionWithOptions(r.resource, r.namespace, r.options))
	if err != nil {
		return err
	}
	defer watcher.Stop()
	defer context.AfterFunc(ctx, watcher.Stop)()
	frames := streaming.NewEncoder(r.format.StreamSerializer.NewFrameWriter(out), r.format.StreamSerializer.Serializer)
	encoder, flusher := restwatch.NewEncoder(frames, r.format.Serializer), out.(http.Flusher)
	flusher.Flush()
	for event := range watcher.ResultChan() {
		_ = encoder.Encode(&watch.Event{Type: event.Type, Object: r.shape(event.Object)}) // ctx ends when the client has gone
		flusher.Flush()
	}
	return nil
}

// shape gives a reply, which nobody else holds, its kind and the form that was asked for.
func (r apiRequest) shape(reply runtime.Object) runtime.Object {
	if reply == nil {
		return nil
	}
	kind, suffix := r.kind, ""
	if list, isList := reply.(metav1.ListInterface); isList {
		if suffix = "List"; r.metadataOnly {
			partial := &metav1.PartialObjectMetadataList{ListMeta: metav1.ListMeta{ResourceVersion: list.GetResourceVersion()}}
			for _, item := range Must(meta.ExtractList(reply)) {
				partial.Items = append(partial.Items, *meta.AsPartialObjectMetadata(item.(object)))
			}
			reply = partial
		}
	} else if r.metadataOnly {
		reply = meta.AsPartialObjectMetadata(reply.(object))
	}
	if r.metadataOnly {
		kind = metav1.SchemeGroupVersion.WithKind("PartialObjectMetadata")
	}
	kind.Kind += suffix
	reply.GetObjectKind().SetGroupVersionKind(kind)
	return reply
}
