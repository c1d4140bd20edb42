package identity

import (
	"regexp"
	"strconv"
)

// maxIndex is that of "zzzz".
const maxIndex = 26 + 26*26 + 26*26*26 + 26*26*26*26 - 1

var (
	letterID = regexp.MustCompile(`^[a-z]{1,4}$`)
	legacyID = regexp.MustCompile(`mon([0-9]{1,5})$`)
)

// MonID returns the name of the mon with an index: a for 0, z for 25, aa for 26.
func MonID(index int) string {
	var id string
	for n := index + 1; n > 0; n = (n - 1) / 26 {
		id = string(rune('a'+(n-1)%26)) + id
	}
	return id
}

// MonIndex undoes MonID, and reads legacy ids such as mon0. It is -1 for a name that no operator gave.
func MonIndex(id string) int {
	if match := legacyID.FindStringSubmatch(id); match != nil {
		index, _ := strconv.Atoi(match[1]) // five digits at most
		return index
	}
	if !letterID.MatchString(id) {
		return -1
	}
	n := 0
	for _, letter := range id {
		n = n*26 + int(letter-'a') + 1
	}
	return n - 1
}
