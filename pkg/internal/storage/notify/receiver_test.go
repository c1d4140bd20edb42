package notify

import "testing"

// No address here is dialled.
func TestWhichAddressesAreTried(t *testing.T) {
	for address, tried := range map[string]bool{
		"10.0.0.1:80": true, "[fd00::1]:80": true,
		"127.0.0.1:80": false, "[::1]:80": false, "[::ffff:127.0.0.1]:80": false, "169.254.1.1:80": false, "0.0.0.0:80": false,
	} {
		if err := refuseLocal("tcp", address, nil); (err == nil) != tried {
			t.Errorf("%s: %v", address, err)
		}
	}
}
