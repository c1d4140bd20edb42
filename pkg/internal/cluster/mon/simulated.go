package mon

import "github.com/corvid-operator/corvid/pkg/internal/monpod"

// The simulation has these from monpod by way of this package.
type (
	Seed   = monpod.Seed
	Survey = monpod.Survey
)

// Likewise.
const (
	SeedsName = monpod.SeedsName
	SurveyDir = monpod.SurveyDir
)

// Likewise.
var (
	ErrNoStore = monpod.ErrNoStore
	DataDir    = monpod.DataDir
)
