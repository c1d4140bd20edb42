package ceph

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

var (
	// ErrNoMgr is returned in place of sending a command that only an active mgr can answer.
	ErrNoMgr = errors.New("no mgr is active")
	// ErrClosed is returned by a connection after Close.
	ErrClosed = errors.New("the connection to Ceph is closed")
	// ErrWrongCluster is returned by a Dialer when the mons have another fsid than the target's.
	ErrWrongCluster = errors.New("the mons belong to another cluster")
)

// Error is a refusal by Ceph, or a call that it did not answer in time.
type Error struct {
	Command string // the prefix alone, since arguments may be secret
	Errno   syscall.Errno
	Message string
}

var keyText = regexp.MustCompile(`A[Qg][A-Za-z0-9+/]{36,}={0,2}`)

// NewError builds an Error, leaving out of the message whatever looks like a key.
func NewError(command string, errno syscall.Errno, message string) *Error {
	return &Error{Command: command, Errno: errno, Message: keyText.ReplaceAllString(strings.TrimSpace(message), "<key>")}
}

func (e *Error) Error() string {
	if e.Message == "" {
		return fmt.Sprintf("ceph %s: %v", e.Command, e.Errno)
	}
	return fmt.Sprintf("ceph %s: %s (%v)", e.Command, e.Message, e.Errno)
}

// Unwrap lets errors.Is match the errno.
func (e *Error) Unwrap() error { return e.Errno }

// IsNotFound reports whether Ceph said that the thing does not exist.
func IsNotFound(err error) bool { return hasErrno(err, syscall.ENOENT) }

// IsBusy reports whether Ceph refused for now.
func IsBusy(err error) bool { return hasErrno(err, syscall.EBUSY, syscall.EAGAIN) }

// IsInvalid reports whether Ceph rejected the command or its arguments.
func IsInvalid(err error) bool { return hasErrno(err, syscall.EINVAL, syscall.ERANGE) }

// IsDenied reports whether Ceph refused the key, the user's caps, or an unconfirmed dangerous command.
func IsDenied(err error) bool { return hasErrno(err, syscall.EACCES, syscall.EPERM) }

// IsFull reports whether a write found a full OSD, or a pool at its quota.
func IsFull(err error) bool { return hasErrno(err, syscall.ENOSPC, syscall.EDQUOT) }

// IsTimeout reports whether the call got no answer in time. It may still happen.
func IsTimeout(err error) bool {
	return hasErrno(err, syscall.ETIMEDOUT) || errors.Is(err, context.DeadlineExceeded)
}

// IsRefusal reports whether Ceph understood a command and said no, so that repeating it soon is of no use.
func IsRefusal(err error) bool {
	return IsInvalid(err) || IsNotFound(err) || hasErrno(err, syscall.EPERM)
}

func hasErrno(err error, errnos ...syscall.Errno) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(errnos, refusal.Errno)
}
