package harness

import (
	"errors"
	"fmt"
	"sync"
	"time"
)

// medium is one way to store numbered pieces of data.
type medium interface {
	write(n int) error
	// check reads these pieces back.
	check(written []int) error
	close()
}

// Writer writes numbered pieces of data in the background.
type Writer struct {
	lab    *Lab
	name   string
	medium medium
	stop   func()

	mutex   sync.Mutex
	result  Writes
	acked   []int
	failure error
}

// Writes is what a Writer saw.
type Writes struct {
	Acknowledged, Failed int
	LongestStall         time.Duration // between two acknowledgements
	StallBegan           string        // the time of day, as the daemons log it
}

// StartWriter writes five RADOS objects a second.
func (c *Cluster) StartWriter() *Writer { return c.StartWriterEvery(200 * time.Millisecond) }

// StartWriterEvery writes RADOS objects with this pause between them, which is the least stall that it can report.
func (c *Cluster) StartWriterEvery(pause time.Duration) *Writer {
	c.lab.T.Helper()
	c.ensurePool()
	objects := radosObjects{client: &client{cluster: c}, prefix: fmt.Sprint("writer-", time.Now().UnixNano(), "-")}
	return c.lab.startWriter("RADOS", objects, pause)
}

func (l *Lab) startWriter(name string, to medium, pause time.Duration) *Writer {
	stop, done := make(chan struct{}), make(chan struct{})
	w := &Writer{lab: l, name: name, medium: to, stop: sync.OnceFunc(func() { close(stop); <-done })}
	go func() {
		defer close(done)
		w.run(stop, pause)
	}()
	return w
}

func (w *Writer) run(stop <-chan struct{}, pause time.Duration) {
	defer w.medium.close()
	for n, last := 0, time.Now(); ; n++ {
		err := w.medium.write(n)
		w.mutex.Lock()
		if stall := time.Since(last); stall > w.result.LongestStall {
			w.result.LongestStall, w.result.StallBegan = stall, last.UTC().Format("15:04:05.000")
		}
		if w.failure = err; err != nil {
			w.result.Failed++
		} else {
			w.acked, last = append(w.acked, n), time.Now()
			w.result.Acknowledged++
		}
		w.mutex.Unlock()
		select {
		case <-stop:
			return
		case <-w.lab.Ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

// WaitForWrite waits until one more write is acknowledged.
func (w *Writer) WaitForWrite() {
	w.lab.T.Helper()
	progress := func() (int, error) {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		return len(w.acked), w.failure
	}
	before, _ := progress()
	w.lab.Eventually("a write through "+w.name+" is acknowledged", 2*time.Minute, func() error {
		if now, failure := progress(); now == before {
			return errors.Join(errors.New("there is none"), failure)
		}
		return nil
	})
}

// ForgetStalls starts the search for the longest stall anew.
func (w *Writer) ForgetStalls() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.result.LongestStall = 0
}

// StopAndCheck stops writing, and fails the test unless every acknowledged write reads back.
func (w *Writer) StopAndCheck() Writes {
	w.lab.T.Helper()
	w.stop()
	if len(w.acked) == 0 {
		w.lab.T.Fatalf("no write through %s was acknowledged: %v", w.name, w.failure)
	}
	w.lab.Must(w.medium.check(w.acked))
	w.lab.Logf("writes through %s, all read back equal: %+v", w.name, w.result)
	return w.result
}

type radosObjects struct {
	*client
	prefix string
}

func (r radosObjects) write(n int) error { return r.client.write(fmt.Sprint(r.prefix, n)) }

func (r radosObjects) check(written []int) error {
	var objects []string
	for _, n := range written {
		objects = append(objects, fmt.Sprint(r.prefix, n))
	}
	return r.cluster.readBack(objects)
}
