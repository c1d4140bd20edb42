# Sends JSON commands to the mons, or lists omaps, one to a line, for a corvid that has no librados of its own.
# The ceph program needs python3 and this module, so every Ceph image has both.
import base64, json, os, sys

import rados


def omap_keys(cluster, wanted):
    keys = []
    with cluster.open_ioctx(wanted["Pool"]) as pool:
        pool.set_namespace(wanted["Namespace"])
        while len(keys) < wanted["limit"]:
            with rados.ReadOpCtx() as op:
                page, _ = pool.get_omap_vals(op, keys[-1] if keys else "", wanted["prefix"], min(1000, wanted["limit"] - len(keys)))
                try:
                    pool.operate_read_op(op, wanted["Name"])
                except rados.ObjectNotFound:
                    break
                page = [key for key, _ in page]
            if not page:
                break
            keys += page
    return keys


cluster = None
for line in sys.stdin:
    request = json.loads(line)
    try:
        if cluster is None:
            fresh = rados.Rados(name=os.environ["CEPH_USER"], conffile=None)
            fresh.conf_parse_env()
            for option in ("client_mount_timeout", "rados_mon_op_timeout", "rados_osd_op_timeout"):
                fresh.conf_set(option, str(request["timeoutSeconds"]))
            fresh.connect()
            cluster = fresh
        if "omap" in request:
            code, output, message = 0, json.dumps(omap_keys(cluster, request["omap"])).encode(), ""
        else:
            code, output, message = cluster.mon_command(request["command"], base64.b64decode(request.get("input", "")))
    except rados.Error as error:
        code, output, message = error.errno or 5, b"", str(error)
    print(json.dumps({"errno": abs(code), "output": base64.b64encode(output).decode(), "message": message}), flush=True)
