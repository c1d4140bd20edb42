package blocktest

import (
	"maps"
	"slices"
	"strconv"
)

// changeSlots plays luksAddKey with both passphrases on the standard input, and luksRemoveKey, which frees one slot.
func changeSlots(path string, c call, slots map[int]string, stdin string) error {
	size, err := strconv.Atoi(c.flag("--keyfile-size"))
	if err != nil {
		size = len(stdin)
	}
	numbers := slices.Sorted(maps.Keys(slots))
	i := slices.IndexFunc(numbers, func(number int) bool { return slots[number] == stdin[:size] })
	if i < 0 {
		return ErrWrongPassphrase
	}
	if c.command == "luksRemoveKey" {
		delete(slots, numbers[i])
		return SetSlots(path, slots)
	}
	free := 0
	for slots[free] != "" {
		free++
	}
	slots[free] = stdin[size:]
	return SetSlots(path, slots)
}
