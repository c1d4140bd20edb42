# shellcheck shell=bash
# The real Multus, from the program $CORVID_LAB_MULTUS, for the pods of one test.
#
# A node has one CNI configuration, which all tests share. So that stays as it is, and a switch is mounted over the plugin that it
# names. The switch hands the owner's pods to Multus, whose default network is the lab's, and any other pod to the plugin itself.

multus() {
  local node plugin
  plugin=$(cni_dir)/bridge
  case ${1:-} in
    on)
      check_name "${2:-}"
      [ -x "${CORVID_LAB_MULTUS:-}" ] || die "CORVID_LAB_MULTUS must name the program multus"
      multus off
      rm -rf "$LAB/multus/leases"
      mkdir -p "$LAB/multus/bin"
      install "$(cni_dir)"/* "$CORVID_LAB_MULTUS" "$LAB/multus/bin/"
      for node in "${NODES[@]}"; do
        jq --arg kubeconfig "$LAB/admin.conf" --arg bin "$LAB/multus/bin" '{cniVersion, name: "multus", type: "multus",
          kubeconfig: $kubeconfig, binDir: $bin, cniDir: "/run/multus", delegates: [.]}' "$LAB/$node/cni/10-lab.conflist" >"$LAB/multus/$node.json"
        multus_switch "$2" "$node" | install /dev/stdin "$LAB/multus/$node"
        (enter_node "$node" mount --bind "$LAB/multus/$node" "$plugin")
      done
      echo "$LAB/multus/leases"
      ;;
    off)
      for node in "${NODES[@]}"; do (enter_node "$node" sh -c "! mountpoint -q $plugin || umount -l $plugin"); done
      ;;
    *) die "usage: lab multus on OWNER | off" ;;
  esac
}

# multus_switch OWNER NODE
multus_switch() {
  cat <<W
#!/bin/sh
export CNI_PATH=$LAB/multus/bin
case "\$CNI_ARGS" in
  *K8S_POD_NAMESPACE=$1*) exec "\$CNI_PATH/${CORVID_LAB_MULTUS##*/}" <"$LAB/multus/$2.json" ;;
  *) exec "\$CNI_PATH/bridge" ;;
esac
W
}
