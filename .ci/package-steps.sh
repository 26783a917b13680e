# shellcheck shell=bash
# What .ci/package does inside the new system. No systemd runs there, so this starts the server.
set -euo pipefail
trap 'echo "The package failed at line $LINENO: $BASH_COMMAND" >&2' ERR
apt_get() { DEBIAN_FRONTEND=noninteractive apt-get -y -qq "$@" >/dev/null; }

apt_get install /tmp/1.deb
[[ $(stat -c '%U:%G %a' /etc/organizer.toml) == "root:organizer 640" ]]
[[ $(stat -c '%U %a' /var/lib/organizer) == "organizer 700" ]]
[[ -L /etc/systemd/system/multi-user.target.wants/organizer.service ]]

# Each example in the settings file is a valid setting.
sed -E 's/^#([a-z])/\1/' /etc/organizer.toml >/tmp/every-example.toml
organizer --config /tmp/every-example.toml config >/tmp/settings
grep -q '^erase_after = "400d"' /tmp/settings

echo "ORGANIZER_LISTEN='127.0.0.1:0'" >>/etc/default/organizer
key=$(organizerctl key create --role agent)
exec 3< <(exec organizerctl serve 2>/tmp/log)
server=$!
trap 'kill "$server" 2>/dev/null || true' EXIT
read -r _ address <&3
curl --silent --fail --output /dev/null --header "Authorization: Bearer $key" "$address/v1/sessions" \
    --data '{"student": {"id": "kept-student"}}'
kill "$server"
wait "$server" || true
has_the_session() { [[ $(organizerctl session list --json) == *kept-student* ]]; }

sed -i 's/^#locale/locale/' /etc/organizer.toml
apt_get install /tmp/2.deb
grep -q '^locale' /etc/organizer.toml
has_the_session

apt_get remove organizer
[[ ! -e /usr/bin/organizer && -s /etc/organizer.toml ]]
apt_get purge organizer
[[ ! -e /etc/organizer.toml ]]
apt_get install /tmp/2.deb
has_the_session

cd /tmp
ORGANIZER_LISTEN=127.0.0.1:0 runuser --user nobody -- organizer demo >/tmp/demo.out
compgen -G 'organizer-demo/run-1/exports/*.html' >/dev/null
