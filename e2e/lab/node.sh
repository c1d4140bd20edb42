# shellcheck shell=bash
# A node is containerd, a kubelet and kube-proxy in namespaces of their own.
# Its /var/lib and /var/log are in $LAB/NODE. Its /dev, /run and containerd's root are in memory,
# because unmounting an overlay flushes the whole file system beneath it.

make_node() {
  local i=${1#n} dir=$LAB/$1 ram=$RAM/$1
  mkdir -p "$dir"/{cni,bin,log,lib/containerd} "$ram"/{containerd,run/udev/data,dev/{pts,shm,disk/by-id}}
  clone_seed "$ram/containerd"
  make_devices "$ram"
  cp "$HERE/losetup" "$dir/bin/"
  cat >"$dir/cni/10-lab.conflist" <<E
{"cniVersion": "0.4.0", "name": "lab", "plugins": [{"type": "bridge", "bridge": "cni0", "isDefaultGateway": true, "hairpinMode": true,
  "ipam": {"type": "host-local", "dataDir": "/run/cni", "ranges": [[{"subnet": "10.79.$i.0/24"}], [{"subnet": "fd79:0:0:$i::/64"}]]}}]}
E
  cat >"$dir/containerd.toml" <<E
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "lab.invalid/pause:1"
restrict_oom_score_adj = true
disable_apparmor = true
disable_hugetlb_controller = true
stats_collect_period = 600
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "$(cni_dir)"
conf_dir = "$dir/cni"
E
  cat >"$dir/kubelet.yaml" <<E
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
cgroupDriver: cgroupfs
failSwapOn: false
oomScoreAdj: 0
resolvConf: ""
featureGates: {KubeletInUserNamespace: true}
imageGCHighThresholdPercent: 100
localStorageCapacityIsolation: false
evictionHard: {memory.available: 1Mi, nodefs.available: 1Mi, imagefs.available: 1Mi}
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
E
}

start_node() {
  check_node "$1"
  if alive "$1"; then return; fi
  # As after a reboot, nothing in /run survives but what udev writes again.
  find "$RAM/$1/run" -mindepth 1 -maxdepth 1 ! -name udev -exec rm -rf {} +
  spawn "$1" nsenter --net="/run/netns/corvid-$1" unshare --mount --uts --ipc --pid --fork --kill-child "$HERE/lab" _enter-cgroups "$1"
  retry 120 "containerd on $1 (log: $LAB/log/$1.log)" test -S "$(socket_of "$1")"
}

stop_node() {
  check_node "$1"
  halt "$1"
  remove_cgroups "corvid-$1"
}

enter_node() {
  check_node "${1:-}"
  alive "$1" || die "$1 is not running"
  local pid init
  pid=$(pid_of "$1")
  init=$(<"/proc/$pid/task/$pid/children")
  exec nsenter --target "${init% }" --mount --net --uts --ipc --pid "${@:2}"
}

cgroup_v2() { [ -e /sys/fs/cgroup/cgroup.controllers ]; }

# v1_hierarchies prints "CONTROLLERS PATH" for each cgroup v1 hierarchy that this process is in.
v1_hierarchies() { sed -nE 's/^[1-9][0-9]*:([^:]+):(.*)/\1 \2/p' /proc/self/cgroup; }

delegate_controllers() { sed -E 's/[^ ]+/+&/g' "$1/cgroup.controllers" >"$1/cgroup.subtree_control"; }

# enter_cgroups gives the node a subtree of its own, and makes that its root.
enter_cgroups() {
  local controllers path dir
  mount -t proc proc /proc
  if cgroup_v2; then
    delegate_controllers /sys/fs/cgroup || die "cannot delegate cgroup controllers: the root cgroup must hold no process of its own"
    mkdir -p "/sys/fs/cgroup/corvid-$1"
    echo $$ >"/sys/fs/cgroup/corvid-$1/cgroup.procs"
  else
    while read -r controllers path; do
      dir=/sys/fs/cgroup/${controllers#name=}$path/corvid-$1
      mkdir -p "$dir"
      if [ "$controllers" = cpuset ]; then cp "$dir"/../cpuset.{cpus,mems} "$dir/"; fi
      echo $$ >"$dir/cgroup.procs"
    done <<<"$(v1_hierarchies)"
  fi
  exec unshare --cgroup "$HERE/lab" _boot "$1"
}

mount_cgroups() {
  local controllers dir name
  if [ "$1" = v2 ]; then
    mount -t cgroup2 cgroup2 /sys/fs/cgroup
    mkdir -p /sys/fs/cgroup/init # a cgroup that delegates may hold no process
    echo $$ >/sys/fs/cgroup/init/cgroup.procs
    delegate_controllers /sys/fs/cgroup
    return
  fi
  mount -t tmpfs tmpfs /sys/fs/cgroup
  while read -r controllers _; do
    dir=/sys/fs/cgroup/${controllers#name=}
    mkdir "$dir"
    mount -t cgroup -o "${controllers/#name=/none,name=}" cgroup "$dir"
    if [[ $controllers = *,* ]]; then
      for name in ${controllers//,/ }; do ln -s "$controllers" "/sys/fs/cgroup/$name"; done
    fi
  done <<<"$(v1_hierarchies)"
}

# remove_cgroups PATTERN also waits for the processes in them to end.
remove_cgroups() {
  retry 120 "the cgroups $1 to empty" find /sys/fs/cgroup -depth -type d \( -name "$1" -o -path "*/$1/*" \) -exec rmdir {} +
}

# shield_sysctls keeps the kubelet from retuning the machine: it finds the values it wants in plain files.
shield_sysctls() {
  local setting file
  for setting in kernel/panic=10 kernel/panic_on_oops=1 vm/overcommit_memory=1 vm/panic_on_oom=0 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    file=$1/sysctl-$(basename "${setting%=*}")
    echo "${setting#*=}" >"$file"
    mount --bind "$file" "/proc/sys/${setting%=*}"
  done
}

boot_node() {
  local i=${1#n} dir=$LAB/$1 ram=$RAM/$1 cgroups=v1
  if cgroup_v2; then cgroups=v2; fi
  echo "$1" >/proc/sys/kernel/hostname
  umount -l /sys
  mount -t sysfs sysfs /sys
  mount_cgroups "$cgroups"
  shield_sysctls "$ram"
  umount -l /dev
  mount --bind "$ram/dev" /dev
  mount -t devpts -o newinstance,ptmxmode=666 devpts /dev/pts
  mount --bind "$dir/lib" /var/lib
  mount --bind "$ram/containerd" /var/lib/containerd
  mount --bind "$dir/log" /var/log
  mount --bind "$ram/run" /run
  mount --make-rshared /
  cd /
  containerd -c "$dir/containerd.toml" >>/var/log/containerd.log 2>&1 &
  retry 120 containerd test -S /run/containerd/containerd.sock
  "$BIN/kube-proxy" --kubeconfig "$LAB/admin.conf" --cluster-cidr 10.79.0.0/16,fd79::/48 --conntrack-max-per-core 0 \
    --conntrack-tcp-timeout-established 0 --conntrack-tcp-timeout-close-wait 0 --oom-score-adj 0 >>/var/log/kube-proxy.log 2>&1 &
  DISKS_LOCK=$LAB/disks.lock PATH=$dir/bin:$PATH "$BIN/kubelet" --config "$dir/kubelet.yaml" --kubeconfig "$LAB/admin.conf" \
    --node-ip "10.77.0.1$i,fd77::1$i" --housekeeping-interval 60s >>/var/log/kubelet.log 2>&1 &
  wait
}
