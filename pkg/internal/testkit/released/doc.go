// Package released holds what each release stored, and tests that today's corvid opens it.
//
// A folder of testdata is named after a release's commit, was recorded by that very code on the simulation, and is never
// edited. All its keys and addresses are made up. NAME.yaml is a sim.Snapshot, and NAME+FLOW.yaml a JSON merge patch of it,
// taken in mid-flow. NAME.identity is the cluster's export, and NAME.undelete the Secret of an interrupted undelete.
//
// To add a release, save those two with its own command, and record the rest at its commit:
//
//	go test ./pkg/internal/testkit/released -run TestRecord -record COMMIT
package released
