// Package e2e holds black-box tests on real Kubernetes and real Ceph. Run them with e2e/run;
// under a plain go test they skip.
package e2e
