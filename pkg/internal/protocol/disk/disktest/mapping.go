package disktest

import (
	"errors"
	"os"
	"path/filepath"
)

// AddMapping adds a device of device-mapper's on top of another. It shows the contents of a file, which it closes.
func (n *Node) AddMapping(device, below, name, uuid string, contents *os.File, size int64) error {
	dir := filepath.Join(n.Sys, "devices", device)
	for attribute, value := range map[string]string{"dm/name": name, "dm/uuid": uuid, "dev": number(device)} {
		n.writeFile(filepath.Join(dir, attribute), value+"\n")
	}
	n.SetAttribute(below, "holders/"+device, "")
	err := errors.Join(contents.Close(), os.Link(contents.Name(), n.Path(device)),
		os.Symlink(dir, filepath.Join(n.Sys, "class/block", device)))
	if err == nil {
		n.Resize(device, size)
	}
	return err
}

// RemoveMapping is the reverse. The device below may have gone.
func (n *Node) RemoveMapping(device, below string) {
	n.Remove(device)
	_ = os.Remove(filepath.Join(n.Sys, "class/block", below, "holders", device))
}
