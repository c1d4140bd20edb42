// Package guard is the one place for what cannot be undone: every act that destroys or overwrites something that
// holds data or a key. An act states its own proof and takes it fresh, from the API server and from Ceph, never from
// a cache or a stored plan. The proof says that the target is this cluster's, and that nothing uses it.
//
// To add an act, write a function here that calls prove and then acts, and list the raw call in calls_test.go, which
// fails when anything else makes it. Acts on a node's disks and directories are in guard/onhost.
package guard

import (
	"errors"
	"fmt"

	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// ReasonUnsafe means that a step that cannot be undone was not taken, because its proof does not hold.
const ReasonUnsafe pass.Reason = "UnsafeStepRefused"

// Refusal is the error of an act whose proof does not hold. Nothing was changed.
type Refusal struct {
	// Act is what was not done, such as "delete claim rook-ceph-mon-a".
	Act string
	// Objection names the cause and the way on.
	Objection string
}

func (r *Refusal) Error() string { return fmt.Sprintf("refusing to %s: %s", r.Act, r.Objection) }

// Report is the refusal as status shows it.
func (r *Refusal) Report() pass.Report { return pass.Blocked(ReasonUnsafe, "%v", r) }

// Refused returns the refusal in err, if there is one.
func Refused(err error) (*Refusal, bool) { return errors.AsType[*Refusal](err) }

// A check is one part of a proof. It returns "" if it holds. A failed read is an error, and never a proof.
type check func() (objection string, err error)

// prove runs the checks in order, and the first to object refuses the act.
func prove(act string, checks ...check) error {
	for _, holds := range checks {
		switch objection, err := holds(); {
		case err != nil:
			return fmt.Errorf("check whether it is safe to %s: %w", act, err)
		case objection != "":
			return &Refusal{Act: act, Objection: objection}
		}
	}
	return nil
}
