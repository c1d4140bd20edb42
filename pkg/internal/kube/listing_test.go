package kube_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

var evenShelves = &kube.Filter[*corev1.Secret]{Picks: func(s *corev1.Secret) bool { return s.Labels["shelf"][0]%2 == 0 }}

func shelfOf(s *corev1.Secret) string { return s.Labels["shelf"] }

func described(secrets []*corev1.Secret) []string {
	return sliceutil.Map(secrets, func(s *corev1.Secret) string { return fmt.Sprint(s.Name, s.Labels, s.Data) })
}

// scramble makes, changes or deletes one of 150 Secrets.
func scramble(r *rig, client *kube.Client, random *rand.Rand) {
	secret := &corev1.Secret{ObjectMeta: named(fmt.Sprint("s", random.IntN(150))), Data: map[string][]byte{"n": {byte(random.Int())}}}
	secret.Labels = map[string]string{"shelf": fmt.Sprint(random.IntN(50)), kube.LabelApp: fmt.Sprint(min(random.IntN(8), 1))}
	have, found, err := r.Kube.Secrets.Live(r.Ctx, ns, secret.Name)
	switch {
	case err != nil:
	case !found:
		_, err = client.Secrets.Create(r.Ctx, secret)
	case random.IntN(4) == 0:
		err = client.Secrets.Delete(r.Ctx, have)
	default:
		_, err = client.Secrets.Update(r.Ctx, secret)
	}
	if err != nil {
		r.T.Fatal(err)
	}
}

func TestKeptListsAndGroupsFollowOwnWritesAtOnceAndOthersInTime(t *testing.T) {
	withRig(t, func(r *rig) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 300 {
			scramble(r, r.Kube, random)
		}
		r.Sleep(3 * lag)
		var shelves kube.Groups[string, *corev1.Secret]
		var lent []*corev1.Secret
		var lentWas []string
		check := func(match labels.Set, filter *kube.Filter[*corev1.Secret]) []*corev1.Secret {
			got := sim.Must(r.client.Secrets.Select(r.Ctx, ns, match, filter))
			if diff := cmp.Diff(described(sim.Must(r.Kube.Secrets.Select(r.Ctx, ns, match, filter))), described(got)); diff != "" {
				r.T.Fatalf("%v, filtered %t:\n%s", match, filter != nil, diff)
			}
			return got
		}
		for round := range 150 {
			if round%10 == 0 {
				scramble(r, r.Kube, random)
				r.Sleep(3 * lag)
			} else {
				scramble(r, r.client, random)
				r.Sleep(time.Duration(random.IntN(30)) * time.Second)
			}
			if !slices.Equal(described(lent), lentWas) {
				r.T.Fatal("a list changed in its reader's hands")
			}
			check(labels.Set{kube.LabelApp: "1"}, nil)
			check(nil, evenShelves)
			check(labels.Set{"shelf": fmt.Sprint(random.IntN(50))}, nil) // more questions than are kept
			lent = check(nil, nil)
			lentWas = described(lent)

			before, want := map[string][]string{}, map[string][]*corev1.Secret{}
			for shelf := range shelves.Keys() {
				before[shelf] = described(shelves.Of(shelf))
			}
			changed := shelves.Update(lent, shelfOf)
			for _, secret := range lent {
				want[shelfOf(secret)] = append(want[shelfOf(secret)], secret)
			}
			for _, shelf := range slices.Concat(slices.Collect(maps.Keys(want)), slices.Collect(maps.Keys(before))) {
				differs := !slices.Equal(before[shelf], described(want[shelf]))
				if !slices.Equal(shelves.Of(shelf), want[shelf]) || differs && !slices.Contains(changed, shelf) {
					r.T.Fatalf("shelf %s has %v, not %v; changed were %v",
						shelf, described(shelves.Of(shelf)), described(want[shelf]), changed)
				}
			}
			if round > 0 && len(changed) > 10 {
				r.T.Fatalf("one write changed %v", changed)
			}
		}
		if again := check(nil, nil); &again[0] != &lent[0] {
			r.T.Error("a list was made anew with nothing changed")
		}
	})
}
