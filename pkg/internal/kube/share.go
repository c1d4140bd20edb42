package kube

import (
	"reflect"
	"sync"
)

// siblings holds the last object cached for each app. Thousands of OSDs' objects differ in a few strings,
// so each borrows the rest from the one before. That is safe because nobody changes a cached object.
// At 5,000 OSDs their Deployments and pods take 70 MiB of live heap, in place of 112.
type siblings[T Object] struct {
	mu   sync.Mutex
	last map[string]T
}

// compact changes obj, which nobody else may hold yet, into an equal one that takes less memory.
func (s *siblings[T]) compact(obj T) {
	app := obj.GetLabels()[LabelApp]
	s.mu.Lock()
	defer s.mu.Unlock()
	sibling, found := s.last[app]
	if found {
		borrow(reflect.ValueOf(obj).Elem(), reflect.ValueOf(sibling).Elem())
	}
	if s.last == nil || !found && len(s.last) == mostApps {
		s.last = map[string]T{}
	}
	s.last[app] = obj
}

// mostApps bounds what is held on to where users' objects, with any labels, are cached too.
const mostApps = 32

// borrow reports whether two values are equal, and points every part of own that equals other's at other's.
func borrow(own, other reflect.Value) (equal bool) {
	switch own.Kind() {
	case reflect.Struct:
		equal = true
		for i := range own.NumField() {
			if !own.Field(i).CanSet() { // a time or a quantity
				return reflect.DeepEqual(own.Interface(), other.Interface())
			}
			equal = borrow(own.Field(i), other.Field(i)) && equal
		}
		return equal
	case reflect.Pointer:
		if own.IsNil() || other.IsNil() {
			return own.IsNil() == other.IsNil()
		}
		equal = borrow(own.Elem(), other.Elem())
	case reflect.Slice:
		equal = own.Len() == other.Len() && own.IsNil() == other.IsNil()
		for i := range min(own.Len(), other.Len()) {
			equal = borrow(own.Index(i), other.Index(i)) && equal
		}
	case reflect.Map:
		if texts, ok := reflect.TypeAssert[map[string]string](own); ok {
			others, _ := reflect.TypeAssert[map[string]string](other)
			equal = borrowTexts(texts, others)
		} else {
			equal = reflect.DeepEqual(own.Interface(), other.Interface())
		}
	case reflect.String:
		equal = own.String() == other.String()
	default:
		return reflect.DeepEqual(own.Interface(), other.Interface())
	}
	if equal {
		own.Set(other)
	}
	return equal
}

func borrowTexts(own, other map[string]string) (equal bool) {
	same := 0
	for key, theirs := range other {
		if value, has := own[key]; has {
			if value == theirs {
				value = theirs
				same++
			}
			own[key] = value // an assignment replaces the key too
		}
	}
	return same == len(own) && same == len(other) && (own == nil) == (other == nil)
}
