package pass

import "time"

// paceInterval is how long an edit to an object that no informer watches may go unnoticed.
const paceInterval = time.Minute

// Pace spares the API server for work on objects that are not cached.
type Pace struct {
	inputs string
	due    time.Time
	report Report
}

// Do runs work if its inputs have changed, it failed last time, or a minute has passed.
// Otherwise it repeats the last report.
func (p *Pace) Do(inputs string, work func() (Report, error)) (Report, error) {
	if inputs != p.inputs || !time.Now().Before(p.due) {
		report, err := work()
		if err != nil {
			p.due = time.Time{}
			return report, err
		}
		*p = Pace{inputs: inputs, due: time.Now().Add(paceInterval), report: report}
	}
	return p.report.RetryIn(time.Until(p.due)), nil
}
