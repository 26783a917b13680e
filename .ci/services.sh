# shellcheck shell=bash
# What .ci/run installs and starts.

install_packages() {
    command -v dpkg >/dev/null || return 0
    local package missing=() root=()
    for package in "$@"; do
        dpkg-query --show --showformat '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || root=(sudo)
    "${root[@]}" apt-get update -qq
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# PostgreSQL refuses to run as root.
as_postgres() {
    if ((EUID == 0)); then (cd / && runuser -u postgres -- "$@"); else "$@"; fi
}

free_port() {
    local port
    for port in {25432..25531}; do
        (: <"/dev/tcp/127.0.0.1/$port") 2>/dev/null || { echo "$port" && return; }
    done
    return 1
}

# Starts a server of its own on loopback, which ends with the script, and sets POSTGRES_URL.
start_postgres() {
    local debian port
    for debian in /usr/lib/postgresql/*/bin; do PATH=$debian:$PATH; done
    cluster=$(mktemp -d /tmp/organizer-ci.XXXXXX)
    ((EUID != 0)) || chown postgres "$cluster"
    trap 'as_postgres "$(command -v pg_ctl)" -D "$cluster" -m immediate stop; rm -rf "$cluster"' EXIT
    port=$(free_port)
    as_postgres "$(command -v initdb)" -D "$cluster" -U postgres -A trust -E UTF8 --no-locale >/dev/null
    as_postgres "$(command -v pg_ctl)" -D "$cluster" -l "$cluster/log" -w start \
        -o "-p $port -k $cluster -c listen_addresses=127.0.0.1 -c max_connections=500"
    export POSTGRES_URL=postgres://postgres@127.0.0.1:$port/postgres
}
