# Lock screens, a logind that does not answer, and the held Escape.
# timeout: 600
# shellcheck shell=bash source=tests/kernel/logins.sh
. "${top_srcdir:?}/tests/kernel/logins.sh"

set_up_service
spawn game as-alice vpadctl watch beat
plays_keys game

echo "a lock ends the claim, and the password reaches the desktop alone"
press keys "$KEY_D"
await game 'key4 press'
set_locked alice true
await game 'key4 release 0 forced'
await game ' unclaim$'
release keys "$KEY_D"
keys_bypass game
plays_stick game

echo "it bars new claims"
spawn thief as-alice "$tmp/nuisance" reclaim
await thief locked
keys_bypass game

echo "a forged unlock changes nothing"
daemon=$(busctl list --unique --no-legend | awk '$3 == "vpadd" { print $1 }')
for to in "--destination=${daemon:?}" --system; do
	as-bob busctl emit "$to" "$(session_path alice)" org.freedesktop.DBus.Properties \
		PropertiesChanged 'sa{sv}as' org.freedesktop.login1.Session 1 LockedHint b false 0
done
keys_bypass game

echo "nor does a switch away and back, or a restart of the daemon"
switch_to bob
switch_to alice
plays_stick game
keys_bypass game
systemctl restart vpadd.service
plays_stick game
keys_bypass game
refute thief '^claimed'
same "$(count game ' claim$')" 1
stop thief

echo "an unlock restores the claim, and another user's lock does not end it"
set_locked alice false
plays_keys game
set_locked bob true
plays_keys game
same "$(count game ' claim$')" 2
set_locked bob false
stop game

echo "while logind is silent the daemon answers, but allows no claim"
eventually is_closed stick
systemctl kill --signal STOP systemd-logind
spawn game as-alice vpadctl watch beat
plays_stick game
as-alice vpadctl list >/dev/null
keys_bypass game
systemctl kill --signal CONT systemd-logind
plays_keys game

echo "a lock is still seen after logind has restarted"
systemctl restart systemd-logind
plays_keys game
set_locked alice true
keys_bypass game
set_locked alice false
plays_keys game
stop game

echo "holding Escape beats a client that claims in a loop"
spawn thief as-alice "$tmp/nuisance" reclaim
await thief '^claimed'
press keys "$KEY_ESC"
await thief 'bars keyboard claims'
release keys "$KEY_ESC"
before=$(count desktop "^1 $KEY_X 0")
for _ in {1..10}; do tap keys "$KEY_X"; done
await desktop "^1 $KEY_X 0" $((before + 10))

echo "and one that starts again"
stop thief
spawn thief as-alice "$tmp/nuisance" reclaim
await thief 'bars keyboard claims'
desktop_types
