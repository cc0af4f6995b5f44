# Helpers for tests of the installed service, with real logind logins. The
# tests share a boot, so these take the system as the last test left it.
# shellcheck shell=bash source=tests/programs/common.sh
. "${top_srcdir:?}/tests/programs/common.sh"

[ -d /run/vm ] || fail "this changes the system, so it runs only in the VM"
unset VPAD_SOCKET
PATH=$tmp/bin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
mkdir "$tmp/bin"
declare -A session=()
trap 'status=$?; journalctl -u vpadd -n 40 -o cat >"$tmp/journal.out"; (exit $status) && finish || finish' EXIT

unit() { systemctl show -P "$1" "${2:-vpadd.service}"; }
is() { [ "$("${@:2}")" = "$1" ]; }

# dpkg would spend minutes of emulation on other packages' files and triggers.
export DPKG_ADMINDIR=/run/dpkg
if [ ! -d $DPKG_ADMINDIR ]; then
	mkdir -p $DPKG_ADMINDIR/{info,updates}
	cp /var/lib/dpkg/status $DPKG_ADMINDIR
	cp /var/lib/dpkg/info/{format,*vpad*} $DPKG_ADMINDIR/info 2>/dev/null || true
	dpkg-query -W -f "$DPKG_ADMINDIR/info/\${binary:Package}.list\n" | xargs touch
fi

install_packages() {
	[ -e /lib/systemd/system/vpadd.socket ] || dpkg -i "$top_builddir"/*.deb
	install "$top_builddir/tests/kernel/.libs/nuisance" "$tmp/nuisance"
	chmod 755 "$tmp"
	rm -f /etc/vpad/*
	systemctl stop vpadd.service 2>/dev/null
	systemctl restart vpadd.socket
}

purge_packages() { dpkg --purge vpad-beat vpad libvpad-dev libvpad0 2>/dev/null; }

# add_user NAME: from then on, `as-NAME COMMAND...` runs as that user.
add_user() {
	id "$1" &>/dev/null || useradd --create-home "$1"
	printf '#!/bin/sh\nexec %s %s "$@"\n' \
		"setpriv --reuid $1 --regid $1 --init-groups" \
		"env -i -C / HOME=/home/$1 PATH=${PATH#*:}" >"$tmp/bin/as-$1"
	chmod +x "$tmp/bin/as-$1"
}

find_session() {
	session[$1]=$(loginctl show-user -P Sessions "$1" 2>/dev/null) &&
		loginctl show-session -P State "${session[$1]}" | grep -qE 'online|active'
}

# log_in NAME OPTION...: through PAM, with systemd-run's options.
log_in() {
	add_user "$1"
	systemctl -q is-active "login-$1" ||
		systemd-run -q --collect --unit "login-$1" --uid "$1" \
			-p PAMName=login "${@:2}" sleep infinity
	eventually find_session "$1"
}

# log_in_at NAME TERMINAL
log_in_at() {
	log_in "$1" -p "TTYPath=/dev/tty$2" -p StandardInput=tty \
		-E XDG_SEAT=seat0 -E "XDG_VTNR=$2"
}

active_session() { loginctl show-seat -P ActiveSession seat0; }

switch_to() {
	loginctl activate "${session[$1]}"
	eventually is "${session[$1]}" active_session
}

switch_to_nobody() {
	busybox chvt 9
	eventually is '' active_session
}

session_path() {
	busctl call org.freedesktop.login1 /org/freedesktop/login1 \
		org.freedesktop.login1.Manager GetSession s "${session[$1]}" | cut -d '"' -f 2
}

# set_locked NAME true|false, as a screen locker does.
set_locked() {
	busctl call org.freedesktop.login1 "$(session_path "$1")" \
		org.freedesktop.login1.Session SetLockedHint b "$2"
}

# Plugs in "keys" and "stick", and has "desktop" read the keyboard.
set_up_desk() {
	plug keys keyboard
	plug stick joystick
	spawn desktop "$top_builddir/tests/kernel/evdev-read" "${node[keys]}"
	await desktop ready
}

# Alice is active and unlocked, with Bob behind her.
set_up_service() {
	install_packages
	log_in_at alice 2
	log_in_at bob 3
	set_locked alice false
	switch_to alice
	set_up_desk
}

taps_to() {
	local before

	before=$(count "$1" "$2")
	tap "$3" "$4"
	sleep 0.1
	has "$1" "$2" $((before + 1))
}

# These tap until the output shows it, since a grab changes hands in its own time.
plays_keys() { eventually taps_to "$1" 'key1 release' keys "$KEY_Z"; }
plays_stick() { eventually taps_to "$1" 'key2 release' stick "$BUTTON2"; }
desktop_types() { eventually taps_to desktop "^1 $KEY_A 0" keys "$KEY_A"; }

# Checks that a bound key goes to the desktop, and not to that client.
keys_bypass() {
	local before

	desktop_types
	before=$(count "$1" ' key3 ')
	taps_to desktop "^1 $KEY_X 0" keys "$KEY_X" || await desktop "^1 $KEY_X 0"
	desktop_types
	same "$(count "$1" ' key3 ')" "$before"
}

refused() { fails 1 'not the active user' "as-$1" "${@:2}" vpadctl list; }

# The system daemon has the node open.
is_open() { [ -n "$(find "/proc/$(unit MainPID)/fd" -lname "${node[$1]}")" ]; }
is_closed() { ! is_open "$1"; }
