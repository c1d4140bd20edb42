// Package chaos injects seeded faults into a real cluster while a client writes to it. Run it with "make chaos".
package chaos
