# shellcheck shell=bash
# Turns on the lab, first come, first served. A ticket is a file TIME.PID.MODE.OWNER, good while PID lives.

SHARED_TURNS=${CORVID_LAB_TURNS:-2}

# live_tickets fills TICKETS, oldest first. It starts no process, since every waiter runs it each second.
live_tickets() {
  local path pid
  TICKETS=()
  for path in "$LAB"/queue/*; do
    IFS=. read -r _ pid _ <<<"${path##*/}"
    if [ -d "/proc/$pid" ]; then TICKETS+=("${path##*/}"); else rm -f "$path"; fi
  done
}

# my_turn TICKET sets AHEAD.
my_turn() {
  local ticket alone=
  AHEAD=0
  live_tickets
  for ticket in "${TICKETS[@]}"; do
    if [[ $ticket = *.alone.* ]]; then alone=yes; fi
    if [ "$ticket" = "$1" ]; then break; fi
    AHEAD=$((AHEAD + 1))
  done
  if [ "$alone" ]; then ((AHEAD == 0)); else ((AHEAD < SHARED_TURNS)); fi
}

draw_ticket() {
  TICKET=${EPOCHREALTIME//[.,]/}.$$.$1.$2
  : >"$LAB/queue/$TICKET"
}

take_turn() {
  local told=0 result
  [[ ${1:-} =~ ^(shared|alone)$ ]] || die "usage: lab turn shared|alone OWNER"
  check_name "${2:-}"
  locked "$LAB/queue.lock" draw_ticket "$1" "$2"
  trap 'rm -f "$LAB/queue/$TICKET"' EXIT
  until my_turn "$TICKET"; do
    if ((AHEAD != told)); then say "$2 waits for the lab, behind $AHEAD"; fi
    told=$AHEAD result=0
    read -rt 1 || result=$?
    ((result != 1)) || return 0 # the caller has gone
  done
  echo go
  while read -r; do :; done
}

show_queue() {
  local ticket time mode owner state
  live_tickets
  for ticket in "${TICKETS[@]}"; do
    IFS=. read -r time _ mode owner <<<"$ticket"
    if my_turn "$ticket"; then state=runs; else state=waits; fi
    printf '%-5s %-6s %s (came %d s ago)\n' "$state" "$mode" "$owner" $((EPOCHSECONDS - time / 1000000))
  done
}
