package operator

import (
	"fmt"

	"github.com/go-logr/logr"
	"github.com/sirupsen/logrus"
	"k8s.io/klog/v2"
)

// Above this verbosity client-go logs requests, and at last their bodies, which hold keys.
const loudestLibraryLevel = 2

func sendLibraryLogsToLogrus() {
	logrus.SetFormatter(&logrus.TextFormatter{FullTimestamp: true, TimestampFormat: "2006-01-02T15:04:05.000Z07:00"})
	klog.SetLoggerWithOptions(logr.New(logrusSink{logrus.WithField("library", "client-go")}), klog.ContextualLogger(true))
}

// logrusSink is a logr.LogSink.
type logrusSink struct{ entry *logrus.Entry }

func (logrusSink) Init(logr.RuntimeInfo) {}

func (logrusSink) Enabled(level int) bool {
	return level == 0 || level <= loudestLibraryLevel && logrus.IsLevelEnabled(logrus.DebugLevel)
}

func (s logrusSink) Info(level int, message string, pairs ...any) {
	if level == 0 {
		s.with(pairs).Info(message)
	} else {
		s.with(pairs).Debug(message)
	}
}

func (s logrusSink) Error(err error, message string, pairs ...any) {
	s.with(pairs).WithError(err).Error(message)
}

func (s logrusSink) WithValues(pairs ...any) logr.LogSink { return logrusSink{s.with(pairs)} }

func (s logrusSink) WithName(name string) logr.LogSink {
	return logrusSink{s.entry.WithField("logger", name)}
}

func (s logrusSink) with(pairs []any) *logrus.Entry {
	entry := s.entry
	for i := 0; i+1 < len(pairs); i += 2 {
		entry = entry.WithField(fmt.Sprint(pairs[i]), fmt.Sprint(pairs[i+1]))
	}
	return entry
}
