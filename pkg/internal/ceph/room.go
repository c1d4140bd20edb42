package ceph

import "slices"

// Holds returns the most bytes that each of a pool's copies or chunks can come to under a rule, given the room on
// each OSD. It takes the data to be balanced as well as the rule allows.
func (m CrushTree) Holds(steps []CrushStep, size int, room func(osd int) float64) float64 {
	var limits []float64
	left := size
	for _, part := range m.parts(steps) {
		if part.size = size; len(part.choices) == 0 || left == 0 {
			continue
		}
		perDomain := 1
		for _, choice := range part.choices[1:] {
			perDomain *= max(part.count(choice), 1)
		}
		copies := min(part.count(part.choices[0])*perDomain, left)
		if copies == 0 {
			continue
		}
		left -= copies
		domains := (copies + perDomain - 1) / perDomain
		limits = append(limits, evenShare(part.roomByDomain(room), domains)*float64(domains)/float64(copies))
	}
	if left > 0 || len(limits) == 0 {
		return 0
	}
	return slices.Min(limits)
}

func (p rulePart) roomByDomain(room func(osd int) float64) (rooms []float64) {
	for _, domain := range p.below(p.root, p.choices[0].Type) {
		osds, sum := []int{domain}, 0.0
		if domain < 0 {
			osds = p.below(domain, "osd")
		}
		for _, id := range osds {
			sum += max(room(id), 0)
		}
		rooms = append(rooms, sum)
	}
	return rooms
}

// evenShare is the largest size of n shares that fit the rooms, where no room takes a byte of two shares.
// A room that is larger than a share holds one whole, and the rest of it is of no use.
func evenShare(rooms []float64, n int) float64 {
	if len(rooms) < n {
		return 0
	}
	slices.Sort(rooms)
	sum := 0.0
	for _, room := range rooms {
		sum += room
	}
	for last := len(rooms) - 1; n > 1 && rooms[last]*float64(n) > sum; last-- {
		sum, n = sum-rooms[last], n-1
	}
	return sum / float64(n)
}
