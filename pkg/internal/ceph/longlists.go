package ceph

import (
	"bytes"
	"hash/maphash"
	"slices"
)

// Ceph's maps have an entry for each OSD or host, a kilobyte in the OSD map, and from one epoch to the next hardly any changes.
// So only those are decoded whose text is new. Any reply that is not compact and sound, as Ceph's are, is left to the plain decoder.

// longList is a list in the last reply, as decoded. Nobody may change one.
type longList[T any] struct {
	entries []T
	// prints stand for the text of each entry.
	prints []textPrint
}

type textPrint struct {
	length int
	hash   uint64
}

var printSeed = maphash.MakeSeed()

func printOf(text []byte) textPrint { return textPrint{len(text), maphash.Bytes(printSeed, text)} }

// listReader reads a list from after its opening bracket, and returns what follows the closing one.
type listReader func(text []byte) (after []byte, ok bool)

// into makes the reader that fills next.
func (l longList[T]) into(next *longList[T]) listReader {
	return func(text []byte) ([]byte, bool) {
		*next = longList[T]{make([]T, 0, len(l.entries)+1), make([]textPrint, 0, len(l.entries)+1)}
		for more, expected := !bytes.HasPrefix(text, []byte("]")), 0; more; text, more = bytes.CutPrefix(text, []byte(",")) {
			var own textPrint
			if expected < len(l.prints) {
				own = printOf(text[:min(len(text), l.prints[expected].length)])
			}
			if expected == len(l.prints) || own != l.prints[expected] {
				own = printOf(text[:itemLength(text)])
			}
			var entry T
			var err error
			if ahead := slices.Index(l.prints[expected:], own); ahead >= 0 {
				entry, expected = l.entries[expected+ahead], expected+ahead+1
			} else if entry, err = decode[T]("", text[:own.length]); err != nil {
				return nil, false
			}
			next.entries, next.prints, text = append(next.entries, entry), append(next.prints, own), text[own.length:]
		}
		next.entries = slices.Clip(next.entries)
		return bytes.CutPrefix(text, []byte("]"))
	}
}

// withoutLongLists returns a reply in which the named lists are empty. Each goes to its reader, and with none is passed over.
func withoutLongLists(text []byte, readers map[string]listReader) (rest []byte, ok bool) {
	if text, ok = bytes.CutPrefix(bytes.TrimSpace(text), []byte("{")); !ok {
		return nil, false
	}
	var members [][]byte
	for more := true; more; text, more = bytes.CutPrefix(text, []byte(",")) {
		key, value, _ := bytes.Cut(text, []byte(":"))
		read, named := readers[string(bytes.Trim(key, `"`))]
		if entries, isList := bytes.CutPrefix(value, []byte("[")); !named || !isList {
			length := itemLength(text)
			members, text = append(members, text[:length]), text[length:]
			continue
		} else if read == nil {
			text = value[itemLength(value):]
		} else if text, ok = read(entries); !ok {
			return nil, false
		}
		members = append(members, slices.Concat(key, []byte(":[]")))
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), text), string(text) == "}"
}

// itemLength finds the comma or the bracket that ends an item of a JSON object or list.
func itemLength(text []byte) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth < 0 {
				return i
			}
		case ',':
			if depth == 0 {
				return i
			}
		}
	}
	return len(text)
}
