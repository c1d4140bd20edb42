# Sends JSON commands to the mons, one to a line, for a corvid that has no librados of its own.
# The ceph program needs python3 and this module, so every Ceph image has both.
import base64, json, os, sys

import rados

cluster = None
for line in sys.stdin:
    request = json.loads(line)
    try:
        if cluster is None:
            fresh = rados.Rados(name=os.environ["CEPH_USER"], conffile=None)
            fresh.conf_parse_env()
            for option in ("client_mount_timeout", "rados_mon_op_timeout"):
                fresh.conf_set(option, str(request["timeoutSeconds"]))
            fresh.connect()
            cluster = fresh
        code, output, message = cluster.mon_command(request["command"], base64.b64decode(request.get("input", "")))
    except rados.Error as error:
        code, output, message = error.errno or 5, b"", str(error)
    print(json.dumps({"errno": abs(code), "output": base64.b64encode(output).decode(), "message": message}), flush=True)
