# shellcheck shell=bash
# What .ci/run installs and starts. All that it starts ends with it.

scratch=$(mktemp -d /tmp/organizer-ci.XXXXXX)
chmod 755 "$scratch"
cluster=$scratch/postgres
server=

clean_up() {
    [[ -z $server ]] || kill "$server" || true
    [[ ! -f $cluster/postmaster.pid ]] || as_postgres "$(command -v pg_ctl)" -D "$cluster" -m immediate stop
    rm -rf "$scratch"
}
trap clean_up EXIT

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

# Takes NAME=VERSION. With micromamba they come ready built, which saves many minutes.
install_cargo_tools() {
    if command -v micromamba >/dev/null; then
        micromamba create --quiet --yes --prefix "$scratch/tools" --channel conda-forge "$@"
    else
        cargo install --locked --root "$scratch/tools" "${@/=/@}"
    fi
    PATH=$PATH:$scratch/tools/bin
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

# Sets POSTGRES_URL. The server offers TLS, with a certificate that it signed itself.
start_postgres() {
    local debian port
    for debian in /usr/lib/postgresql/*/bin; do PATH=$debian:$PATH; done
    mkdir "$cluster"
    ((EUID != 0)) || chown postgres "$cluster"
    port=$(free_port)
    as_postgres "$(command -v initdb)" -D "$cluster" -U postgres -A trust -E UTF8 --no-locale >/dev/null
    as_postgres openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost \
        -keyout "$cluster/server.key" -out "$cluster/server.crt" 2>/dev/null
    as_postgres "$(command -v pg_ctl)" -D "$cluster" -l "$cluster/log" -w start \
        -o "-p $port -k $cluster -c listen_addresses=127.0.0.1 -c max_connections=500 -c ssl=on"
    export POSTGRES_URL=postgres://postgres@127.0.0.1:$port/postgres
}

# Sets ORGANIZER to the address of the debug binary, serving from that PostgreSQL.
start_organizer() {
    local address binary=${CARGO_TARGET_DIR:-target}/debug/organizer
    address=127.0.0.1:$(free_port)
    env -i ORGANIZER_LISTEN="$address" ORGANIZER_DATA_DIR="$scratch/data" DATABASE_URL="$POSTGRES_URL" \
        "$binary" --config /dev/null serve 2>"$scratch/organizer.log" &
    server=$!
    export ORGANIZER=http://$address
    curl --silent --fail --retry 30 --retry-all-errors --retry-delay 1 "$ORGANIZER/readyz"
}
