# shellcheck shell=bash
# Finds programs: on PATH first, else from conda-forge, else from their makers.

KUBERNETES_VERSION=1.34.3 ETCD_VERSION=3.6.5 LINTER_VERSION=2.12.2 HELM_VERSION=4.2.0 PROMETHEUS_VERSION=2.42.0 VAULT_VERSION=2.0.1

find_tool() {
  local dir packages
  case $1 in
    kube* | etcd) dir=k8s packages=(kubernetes-{server,node,client}="$KUBERNETES_VERSION" etcd) ;;
    golangci-lint) dir=linter packages=("golangci-lint=$LINTER_VERSION") ;;
    helm) dir=helm packages=("kubernetes-helm=$HELM_VERSION") ;;
    prometheus) dir=prometheus packages=(prometheus) ;;
    promtool) dir=promtool packages=() ;; # conda-forge's prometheus lacks it
    vault) dir=vault packages=("vault=$VAULT_VERSION") ;;
    rabbitmq-server) dir=rabbitmq packages=() ;;
    pykmip-server) command -v "$1" >/dev/null || apt_install python3-pykmip; command -v "$1"; return ;;
    keystone-manage) command -v "$1" >/dev/null || apt_install python3-keystone; command -v "$1"; return ;;
    buildah) command -v buildah >/dev/null || apt_install buildah; command -v buildah; return ;;
    *) die "do not know how to install $1" ;;
  esac
  # Debian's own command changes to the system's user and directories.
  if [ "$1" != rabbitmq-server ] && command -v "$1"; then return; fi
  dir=$CACHE/$dir
  [ -x "$dir/bin/$1" ] || locked "$dir.lock" install_tool "$1" "$dir" "${packages[@]}" >&2
  echo "$dir/bin/$1"
}

install_tool() {
  local name=$1 dir=$2
  if [ -x "$dir/bin/$name" ]; then return; fi
  say "installing $name in $dir"
  if (($# > 2)) && command -v micromamba >/dev/null; then
    rm -rf "$dir"
    if micromamba create -q -y -p "$dir" --override-channels -c conda-forge "${@:3}"; then return; fi
  fi
  mkdir -p "$dir/bin"
  download_tool "$name" "$dir/bin/$name.part" || die "could not install $name: put it on PATH, or install micromamba"
  chmod +x "$dir/bin/$name.part"
  mv "$dir/bin/$name.part" "$dir/bin/$name"
}

download_tool() {
  local os arch
  os=$(go env GOHOSTOS) arch=$(go env GOHOSTARCH)
  case $1 in
    kube*) curl -fsSL "https://dl.k8s.io/v$KUBERNETES_VERSION/bin/$os/$arch/$1" ;;
    etcd) untar_one "https://github.com/etcd-io/etcd/releases/download/v$ETCD_VERSION" "etcd-v$ETCD_VERSION-$os-$arch" etcd ;;
    golangci-lint) untar_one "https://github.com/golangci/golangci-lint/releases/download/v$LINTER_VERSION" "golangci-lint-$LINTER_VERSION-$os-$arch" "$1" ;;
    promtool) debian_promtool || untar_one "https://github.com/prometheus/prometheus/releases/download/v$PROMETHEUS_VERSION" "prometheus-$PROMETHEUS_VERSION.$os-$arch" "$1" ;;
    prometheus) untar_one "https://github.com/prometheus/prometheus/releases/download/v$PROMETHEUS_VERSION" "prometheus-$PROMETHEUS_VERSION.$os-$arch" "$1" ;;
    vault) curl -fsSL "https://releases.hashicorp.com/vault/$VAULT_VERSION/vault_${VAULT_VERSION}_${os}_$arch.zip" -o "$2.zip" && unzip -p "$2.zip" vault ;;
    rabbitmq-server) debian_rabbitmq "${2%/bin/*}" ;;
    helm) curl -fsSL "https://get.helm.sh/helm-v$HELM_VERSION-$os-$arch.tar.gz" | tar -xzO "$os-$arch/helm" ;;
  esac >"$2"
}

untar_one() { curl -fsSL "$1/$2.tar.gz" | tar -xzO "$2/$3"; }

# debian_promtool prints the program from Debian's package, because installing that would start a server.
debian_promtool() (
  local work package=prometheus
  command -v apt-get >/dev/null || exit
  if [ "$EUID" = 0 ]; then apt-get update -qq >&2; fi
  if apt-cache show promtool 2>/dev/null | grep -q '^Filename'; then package=promtool; fi
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work" && apt-get download -qq -o APT::Sandbox::User=root "$package" >&2 && dpkg-deb -x ./*.deb . && cat usr/bin/promtool
)

# debian_rabbitmq DIR unpacks Debian's packages there, because installing them would start servers, and prints a script that runs it.
debian_rabbitmq() (
  local packages
  command -v apt-get >/dev/null || exit
  if [ "$EUID" = 0 ]; then apt-get update -qq >&2; fi
  mapfile -t packages < <(apt-cache depends rabbitmq-server | awk '$1 ~ /Depends:/ && $2 ~ /^erlang-[a-z0-9-]+$/ && $2 !~ /hipe/ { print $2 }')
  cd "$1" && apt-get download -qq -o APT::Sandbox::User=root rabbitmq-server erlang-{asn1,ftp,snmp,tftp} "${packages[@]}" >&2 || exit
  for package in ./*.deb; do dpkg-deb -x "$package" . && rm "$package" || exit; done
  sed -i "s|=/usr/lib/erlang|='$1/usr/lib/erlang'|" usr/lib/erlang/bin/erl
  # Erlang would start an epmd that outlives the server's process group.
  printf '#!/bin/bash\nPATH=%q:$PATH\nepmd &\nexec %q "$@"\n' "$1/usr/lib/erlang/bin" "$1/usr/lib/rabbitmq/bin/rabbitmq-server"
)

link_tools() {
  local name path
  mkdir -p "$BIN"
  for name; do
    path=$(find_tool "$name")
    [ "$path" -ef "$BIN/$name" ] || ln -sf "$path" "$BIN/$name"
  done
}

apt_install() {
  local sudo=()
  command -v apt-get >/dev/null || die "install these and try again (the names are Debian's): $*"
  if [ "$EUID" != 0 ]; then
    sudo -n true 2>/dev/null || die "run this and try again: sudo apt-get install $*"
    sudo=(sudo)
  fi
  say "installing $*"
  # apt fails at once beside another, as under make -j.
  locked "$CACHE/apt.lock" "${sudo[@]}" apt-get update -qq >&2
  locked "$CACHE/apt.lock" "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

librados() {
  gcc -E -include rados/librados.h -xc /dev/null >/dev/null 2>&1 || apt_install gcc libc6-dev librados-dev
}

cni_dir() {
  local dir
  for dir in /usr/lib/cni /usr/libexec/cni /opt/cni/bin; do
    if [ -x "$dir/bridge" ]; then echo "$dir"; return; fi
  done
  return 1
}

lab_packages() {
  local need missing=()
  for need in containerd runc mmdebstrap ip:iproute2 iptables conntrack jq openssl gcc losetup:mount; do
    command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
  done
  cni_dir >/dev/null || missing+=(containernetworking-plugins)
  [ -e /usr/share/keyrings/debian-archive-keyring.gpg ] || missing+=(debian-archive-keyring)
  if ((${#missing[@]})); then apt_install "${missing[@]}"; fi
}
