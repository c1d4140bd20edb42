// Package bench measures corvid on the lab. Run it with "make bench"; docs/benchmarks.md gives the method.
package bench
