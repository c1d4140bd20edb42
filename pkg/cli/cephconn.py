# Sends one JSON command to the mons, for a corvid that has no librados of its own.
# The ceph program needs python3 and this module, so every Ceph image has both.
import base64, json, os, sys

import rados

request = json.load(sys.stdin)
try:
    cluster = rados.Rados(name=os.environ["CEPH_USER"], conffile=None)
    cluster.conf_parse_env()
    for option in ("client_mount_timeout", "rados_mon_op_timeout"):
        cluster.conf_set(option, str(request["timeoutSeconds"]))
    cluster.connect()
    code, output, message = cluster.mon_command(request["command"], base64.b64decode(request.get("input", "")))
except rados.Error as error:
    code, output, message = error.errno or 5, b"", str(error)
json.dump({"errno": abs(code), "output": base64.b64encode(output).decode(), "message": message}, sys.stdout)
