// Package gitops holds the tests of how Flux and Argo CD read the status of each kind.
package gitops
