package disk

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// sectorSize is the unit of sizes in sysfs, whatever the device's own.
const sectorSize = 512

// describe fills in what sysfs and udev know. Which attributes exist depends on the driver.
func (h Host) describe(name, dir string) Disk {
	d := Disk{Name: name, Type: typeOf(dir), ReadOnly: attribute(dir, "ro") == "1", Holders: names(dir, "holders")}
	if sectors, err := strconv.ParseUint(attribute(dir, "size"), 10, 64); err == nil {
		d.Size = sectors * sectorSize
	}
	if kernel := strings.ReplaceAll(filepath.Base(dir), "!", "/"); kernel != name {
		d.KernelName = kernel
	}
	whole := dir
	if d.Type == TypePartition {
		whole = filepath.Dir(dir)
		d.Parent = strings.ReplaceAll(filepath.Base(whole), "!", "/")
	}
	for _, child := range names(dir, ".") {
		if attribute(dir, child+"/partition") != "" {
			d.Partitions = append(d.Partitions, child)
		}
	}
	udev, links := h.udevRecord(attribute(dir, "dev"))
	d.Links = links
	d.Rotational = attribute(whole, "queue/rotational") == "1"
	d.Sequence = attribute(whole, "diskseq")
	d.USB = udev["ID_BUS"] == "usb" || strings.Contains(strings.TrimPrefix(dir, h.Sys), "/usb")
	d.Vendor = cmp.Or(udev["ID_VENDOR"], attribute(whole, "device/vendor"))
	d.Model = cmp.Or(udev["ID_MODEL"], attribute(whole, "device/model"))
	d.Serial = cmp.Or(udev["ID_SERIAL"], attribute(whole, "device/serial"), attribute(whole, "serial"))
	d.PrintedSerial = udev["ID_SCSI_SERIAL"]
	// ID_WWN is the first 64 bits alone, which all the LUNs of one array may share.
	d.WWN = cmp.Or(udev["ID_WWN_WITH_EXTENSION"], udev["ID_WWN"], attribute(whole, "wwid"), attribute(whole, "device/wwid"))
	return d
}

func typeOf(dir string) Type {
	mapper, _, _ := strings.Cut(attribute(dir, "dm/uuid"), "-")
	switch {
	case attribute(dir, "partition") != "":
		return TypePartition
	case strings.HasPrefix(filepath.Base(dir), "loop"):
		return TypeLoop
	case mapper == "LVM":
		return TypeLVM
	case mapper == "CRYPT":
		return TypeCrypt
	case mapper == "mpath":
		return TypeMultipath
	case attribute(dir, "dm/name") != "", attribute(dir, "md/level") == "linear":
		return TypeLinear
	case attribute(dir, "md/level") != "":
		return TypeRAID
	}
	return TypeDisk
}

// udevRecord returns the properties and links that udev has stored for a device number.
func (h Host) udevRecord(number string) (properties map[string]string, links []string) {
	properties = map[string]string{}
	for line := range strings.SplitSeq(attribute(h.Udev, "data/b"+number), "\n") {
		if link, ok := strings.CutPrefix(line, "S:"); ok {
			links = append(links, "/dev/"+link)
		} else if property, ok := strings.CutPrefix(line, "E:"); ok {
			key, value, _ := strings.Cut(property, "=")
			properties[key] = value
		}
	}
	return properties, links
}

// attribute returns a file's text, or nothing if it cannot be read.
func attribute(dir, name string) string {
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(text))
}

func names(dir, name string) []string {
	entries, err := os.ReadDir(filepath.Join(dir, name))
	if err != nil {
		return nil
	}
	var found []string
	for _, entry := range entries {
		found = append(found, entry.Name())
	}
	return found
}
