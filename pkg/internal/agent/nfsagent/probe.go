package nfsagent

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/spf13/cobra"
)

// probeTimeout is only a backstop: the kubelet has the probe's own.
const probeTimeout = time.Minute

func probeCommand() *cobra.Command {
	return &cobra.Command{
		Use: "probe PORT", Short: "Fail unless the server answers an NFSv4 call", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return ping(net.JoinHostPort("127.0.0.1", args[0])) },
	}
}

// nullCall is RFC 5531's call of a procedure with no arguments and no credentials, in one TCP record.
type nullCall struct {
	Record, ID, Type, RPCVersion uint32
	Program, Version, Procedure  uint32
	Credential, Verifier         [2]uint32
}

// nullReply is all zeros after Type if the call was accepted and carried out.
type nullReply struct {
	Record, ID, Type, Denied uint32
	Verifier                 [2]uint32
	Failure                  uint32
}

// ping goes through one of the server's worker threads, which a mere connection does not.
func ping(address string) error {
	conn, err := net.DialTimeout("tcp", address, probeTimeout)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	const lastFragment, nfsProgram, typeReply = 1 << 31, 100003, 1
	call, reply := nullCall{ID: 1, RPCVersion: 2, Program: nfsProgram, Version: 4}, nullReply{}
	call.Record = lastFragment | uint32(binary.Size(call)-binary.Size(call.Record))
	if err := errors.Join(conn.SetDeadline(time.Now().Add(probeTimeout)), binary.Write(conn, binary.BigEndian, call)); err != nil {
		return err
	}
	if err := binary.Read(conn, binary.BigEndian, &reply); err != nil {
		return fmt.Errorf("read the answer of %s: %w", address, err)
	}
	if reply != (nullReply{Record: reply.Record, ID: call.ID, Type: typeReply}) {
		return fmt.Errorf("%s does not serve NFSv4", address)
	}
	return nil
}
