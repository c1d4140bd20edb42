# shellcheck shell=bash disable=SC2034
# Paths, messages and the lab's processes.

CACHE=${CORVID_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/corvid}
BIN=$CACHE/bin IMAGES=$CACHE/images SEED=$CACHE/seed LAB=$CACHE/lab
RAM=$LAB/ram
NODES=(n1 n2 n3 n4)
HOME_NODE=n4 # clients and operators run here, so tests leave it connected
PATH=$PATH:/usr/sbin:/sbin

say() { echo "lab: $*" >&2; }
die() { say "$@"; exit 1; }

check_node() { [[ $1 =~ ^n[1-4]$ ]] || die "no node '$1': the nodes are ${NODES[*]}"; }
check_name() { [[ $1 =~ ^[a-z0-9][a-z0-9-]*$ ]] || die "bad name '$1': use lower-case letters, digits and dashes"; }

# locked FILE COMMAND...
locked() {
  mkdir -p "$(dirname "$1")"
  { flock 9; "${@:2}"; } 9>"$1"
}

# retry SECONDS WHAT COMMAND...
retry() {
  local deadline=$((SECONDS + $1))
  until "${@:3}" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || die "gave up after $1 s waiting for $2"
    sleep 0.3
  done
}

# identity PID prints what tells a live process from a later one with the same number.
identity() {
  local stat boot fields
  read -r stat 2>/dev/null <"/proc/$1/stat" || return
  read -r boot </proc/sys/kernel/random/boot_id
  read -ra fields <<<"${stat##*) }"
  [ "${fields[0]}" != Z ] && echo "$1 $boot ${fields[19]}"
}

# spawn NAME COMMAND... starts a process that outlives this script.
spawn() {
  setsid "${@:2}" >>"$LAB/log/$1.log" 2>&1 </dev/null 9>&- &
  identity $! >"$LAB/pid/$1"
  disown
}

pid_of() { cut -d' ' -f1 "$LAB/pid/$1"; }
alive() { [ -s "$LAB/pid/$1" ] && [ "$(identity "$(pid_of "$1")")" = "$(<"$LAB/pid/$1")" ]; }
gone() { ! alive "$1"; }

halt() {
  if alive "$1"; then kill -9 "$(pid_of "$1")"; fi
  retry 60 "$1 to end" gone "$1"
  rm -f "$LAB/pid/$1"
}
