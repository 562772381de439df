# shellcheck shell=bash
set -Eeuo pipefail
started=()
trap 'echo "This command of the page failed: $BASH_COMMAND" >&2' ERR
trap 'jobs -p | xargs -r kill' EXIT

expect_status() {
    local status=0
    "${@:2}" || status=$?
    ((status == $1)) || { echo "Exited with $status, not $1: ${*:2}" >&2 && exit 1; }
}

# Returns once a server is ready, or another program has printed something.
start() {
    local log=.started-${#started[@]} sign=.
    [[ $1 != letod ]] || sign='"ready"'
    "$@" &>"$log" &
    started+=($!)
    until grep -qs "$sign" "$log"; do
        kill -0 $! || { cat "$log" && exit 1; }
        sleep 0.05
    done
}

stop_started() {
    for process in "${started[@]}"; do
        { kill "$process" && wait "$process"; } || { cat .started-* && exit 1; }
    done
}
