# shellcheck shell=bash
# One bridge in the hub's namespace joins the nodes. Nothing leads out of it.
#
#            IPv4          IPv6
#   hub      10.77.0.1     fd77::1
#   node N   10.77.0.1N    fd77::1N      and 10.80.0.1N, a second network
#   Services 10.78.0.0/16  fd78::/112
#   pods     10.79.N.0/24  fd79:0:0:N::/64
#   guest    10.77.0.21, its pods 10.79.21.0/24

HUB=corvid-hub
GUEST_ADDRESS=10.77.0.21 GUEST_PODS=10.79.21.0/24

in_net() { nsenter --net="/run/netns/$1" "${@:2}"; }

# add_namespace NAME FORWARDING
add_namespace() {
  ip netns add "$1"
  in_net "$1" sh -ec "cd /proc/sys/net; echo $2 >ipv4/ip_forward; echo $2 >ipv6/conf/all/forwarding
    echo 0 >ipv6/conf/default/accept_dad; echo 0 >ipv6/conf/all/accept_dad; ip link set lo up"
}

make_network() {
  local node
  add_namespace "$HUB" 0
  ip -n "$HUB" -batch - <<E
link add br0 address 02:00:00:77:00:01 type bridge mcast_snooping 0
link set br0 up
address add 10.77.0.1/24 dev br0
address add 10.80.0.1/24 dev br0
address add fd77::1/64 dev br0
route add 10.78.0.0/16 via 10.77.0.1${HOME_NODE#n}
route add $GUEST_PODS via $GUEST_ADDRESS
route add fd78::/112 via fd77::1${HOME_NODE#n}
E
  for node in "${NODES[@]}"; do connect_node "$node"; done
}

pod_routes() { printf 'route add 10.79.%d.0/24 via 10.77.0.1%d\nroute add fd79:0:0:%d::/64 via fd77::1%d\n' "$1" "$1" "$1" "$1"; }

connect_node() {
  local i=${1#n} other
  add_namespace "corvid-$1" 1
  ip -n "$HUB" -batch - <<E
link add $1 type veth peer name eth0 netns corvid-$1
link set $1 master br0 up
$(pod_routes "$i")
E
  ip -n "corvid-$1" -batch - <<E
link set eth0 up
address add 10.77.0.1$i/24 dev eth0
address add 10.80.0.1$i/24 dev eth0
address add fd77::1$i/64 dev eth0
route add default via 10.77.0.1
route add ::/0 via fd77::1
route add $GUEST_PODS via $GUEST_ADDRESS
$(for other in "${NODES[@]}"; do [ "$other" = "$1" ] || pod_routes "${other#n}"; done)
E
}

set_link() {
  check_node "$1"
  ip -n "$HUB" link set "$1" "$2"
}

remove_network() {
  local name
  for name in "$HUB" "${NODES[@]/#/corvid-}"; do
    if [ -e "/run/netns/$name" ]; then ip netns delete "$name"; fi
  done
}
