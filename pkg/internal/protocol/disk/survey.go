package disk

// SurveyCommand is the agent's command that `corvid init` runs. It takes a node's Volumes, and prints its Survey.
const SurveyCommand = "survey-disks"

// Survey is all of a node's devices at one moment. Its version is SightingVersion.
type Survey struct {
	Version int    `json:"version"`
	Disks   []Disk `json:"disks"`
}
