# The service killed, frozen, restarted and reloaded in mid-play, and at rest.
# timeout: 600
# shellcheck shell=bash source=tests/kernel/logins.sh
. "${top_srcdir:?}/tests/kernel/logins.sh"

switches() { cat "/proc/$(unit MainPID)"/task/*/status | grep ctxt_switches; }
is_asleep() { [ "$(switches)" = "$(sleep 1 && switches)" ]; }

# The command ends the daemon while a key and a button are down.
survives() {
	local daemon forced

	daemon=$(unit MainPID)
	forced=$(count game 'key[34] release 0 forced')
	press keys "$KEY_D"
	press stick "$BUTTON3"
	await game 'key[34] press' $((forced + 2))
	"$@"
	await game 'key[34] release 0 forced' $((forced + 2))
	release keys "$KEY_D"
	release stick "$BUTTON3"
	plays_keys game
	plays_stick game
	same "$(count game 'key[34] press')" $((forced + 2))
	[ "$(unit MainPID)" != "$daemon" ] || fail "the same daemon runs"
}

set_up_service
spawn game as-alice vpadctl watch beat
plays_keys game

echo "killed or restarted, it comes back with nothing stuck"
survives systemctl kill --signal KILL vpadd.service
same "$(unit NRestarts)" 1
survives systemctl restart vpadd.service

echo "frozen, it is killed by the watchdog"
survives systemctl kill --signal STOP vpadd.service
journalctl -u vpadd -o cat | grep 'Watchdog timeout'

echo "which frees the keyboard even if nothing comes back"
kill -STOP "${pid[game]}" "$(unit MainPID)"
desktop_types
kill -CONT "${pid[game]}"
plays_keys game

echo "a healthy daemon outlives the watchdog's timeout"
daemon=$(unit MainPID)
sleep 5
same "$(unit MainPID)" "$daemon"

echo "a reload changes the pad under a held key"
before=$(count game forced)
press keys "$KEY_C"
await game 'key5 press'
printf '[pad beat]\nkey1 = KEY_Z, KEY_ENTER\n' >/etc/vpad/mine.conf
systemctl reload vpadd.service
eventually taps_to game 'key1 release' keys "$KEY_ENTER"
release keys "$KEY_C"
await game 'key5 release 0$'
same "$(count game forced)" "$before"

echo "a broken file fails the reload, says why, and changes nothing"
printf '[pad beat]\nkey1 = KEY_ZZ\n' >/etc/vpad/mine.conf
fails 1 . systemctl reload vpadd.service
logged() { journalctl -u vpadd -o cat | grep -c "$1" >/dev/null; }
eventually logged '^/etc/vpad/mine.conf:2: '
eventually taps_to game 'key1 release' keys "$KEY_ENTER"
same "$(unit MainPID)" "$daemon"

echo "once mended, a daemon that failed to start serves the waiting game"
fails 1 . systemctl restart vpadd.service
desktop_types
rm /etc/vpad/mine.conf
eventually systemctl restart vpadd.service
plays_keys game

echo "with nothing grabbed, there is no watchdog"
tap keys "$KEY_ESC"
desktop_types
daemon=$(unit MainPID)
eventually is_asleep
kill -STOP "$daemon"
sleep 5
kill -CONT "$daemon"
plays_stick game
same "$(unit MainPID)" "$daemon"

echo "with no client, neither keys, switches nor locks wake it"
stop game
eventually is_closed stick
eventually is_asleep
before=$(switches)
desktop_types
switch_to bob
set_locked alice true
set_locked alice false
plug late joystick
same "$(switches)" "$before"

echo "no key is in the log"
same "$(journalctl -u vpadd -o cat | grep -v mine.conf | grep -c KEY_)" 0
