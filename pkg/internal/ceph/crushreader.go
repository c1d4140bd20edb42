package ceph

import "encoding/binary"

// Bucket algorithms, as a binary CRUSH map numbers them.
const (
	bucketAbsent = iota
	bucketUniform
	bucketList
	bucketTree
	bucketStraw
	bucketStraw2
)

// crushReader walks a binary CRUSH map. After a failure it returns zeros.
type crushReader struct {
	rest   []byte
	failed bool
}

func (r *crushReader) take(n int) []byte {
	if r.failed = r.failed || n < 0 || n > len(r.rest); r.failed {
		return make([]byte, 4)
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *crushReader) int() int32 { return int32(binary.LittleEndian.Uint32(r.take(4))) }

func (r *crushReader) times(n int32, read func()) {
	for ; n > 0 && !r.failed; n-- {
		read()
	}
}

// span returns the bytes that read consumes.
func (r *crushReader) span(read func()) []byte {
	start := r.rest
	read()
	n := len(start) - len(r.rest)
	return start[:n:n]
}

func (r *crushReader) skipBucket() {
	algorithm := r.int()
	if algorithm == bucketAbsent {
		return
	}
	r.take(4 + 2 + 1 + 1 + 4) // id, type, algorithm, hash, weight
	items := int(r.int())
	r.take(4 * items)
	switch algorithm {
	case bucketUniform:
		r.take(4)
	case bucketList, bucketStraw:
		r.take(8 * items)
	case bucketTree:
		r.take(4 * int(r.take(1)[0]))
	case bucketStraw2:
		r.take(4 * items)
	default:
		r.failed = true
	}
}

func (r *crushReader) names() crushNames {
	names := crushNames{}
	r.times(r.int(), func() {
		id := r.int()
		names[id] = string(r.take(int(r.int())))
	})
	return names
}
