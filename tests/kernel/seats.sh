# Who may read: the active user, switches, logouts, seats and cabinets.
# timeout: 600
# shellcheck shell=bash source=tests/kernel/logins.sh
. "${top_srcdir:?}/tests/kernel/logins.sh"

# The memory that a client keeps. A wake-up would show in its doorbell.
what_it_can_see() {
	find "/proc/${pid[$1]}/map_files" -lname '/memfd:vpad*' -exec md5sum {} +
}

set_up_service

echo "the active user and root are served; other users are told why not"
spawn game as-alice vpadctl watch beat
plays_keys game
vpadctl list | grep 'Test Keyboard'
refused bob
fails 1 'not the active user' as-bob vpadctl watch beat
log_in remote -E XDG_SESSION_TYPE=tty
refused remote

echo "a switch forces releases"
press keys "$KEY_D"
press stick "$BUTTON1"
axis stick 1 -128
await game 'scratch press'
await game 'key4 press'
switch_to bob
await game '(key1|key4|scratch) release 0 forced' 3
await game ' unclaim$'
await game ' disconnect Test' 2
release keys "$KEY_D"
release stick "$BUTTON1"
axis stick 1 0
eventually is_closed keys
eventually is_closed stick
refused alice

echo "and then nothing, while the next user types and plays"
kill -STOP "${pid[game]}"
eventually grep -q "^State:.T" "/proc/${pid[game]}/status"
before=$(what_it_can_see game)
same "$(grep -c map_files <<<"$before")" 2
desktop_types
spawn next as-bob vpadctl watch beat
plays_keys next
plays_stick next
plug late joystick 'Late Pad'
await next ' connect Late Pad'
unplug late
tap keys "$KEY_ESC"
await next ' escape$'
desktop_types
same "$(what_it_can_see game)" "$before"
kill -CONT "${pid[game]}"

echo "on switching back the game resumes, claim included"
switch_to alice
plays_keys game
plays_stick game
before=$(count next .)
plays_stick game
same "$(count next .)" "$before"
stop next

echo "also if the daemon was restarted meanwhile"
switch_to bob
await game ' unclaim$' 2
systemctl restart vpadd.service
keys_bypass game
switch_to alice
plays_keys game

echo "many quick switches end in the right state"
for _ in {1..15}; do
	busybox chvt 3
	busybox chvt 2
done
plays_keys game
switch_to bob
keys_bypass game

echo "an empty terminal belongs to nobody"
switch_to_nobody
keys_bypass game
refused alice

echo "what a logout leaves running cannot read the next login's password"
log_in carol -p TTYPath=/dev/tty8 -p StandardInput=tty -E XDG_SEAT=seat0 -E XDG_VTNR=8
switch_to carol
spawn leftover as-carol vpadctl watch beat
echo "${pid[leftover]}" >"/sys/fs/cgroup$(unit ControlGroup "session-${session[carol]}.scope")/cgroup.procs"
plays_keys leftover
kill "$(unit MainPID login-carol)"
await leftover ' unclaim$'
same "$(active_session)" "${session[carol]}"
keys_bypass leftover
refused carol
stop leftover

echo "root's claim ends at a switch too, and comes back"
switch_to bob
spawn admin vpadctl watch beat
plays_keys admin
switch_to_nobody
keys_bypass admin
switch_to bob
plays_keys admin
stop admin

echo "a cabinet's user is served while nobody else is active"
add_user arcade
switch_to_nobody
refused arcade
printf '[daemon]\nallow = arcade\n' >/etc/vpad/cabinet.conf
systemctl reload vpadd.service
spawn cabinet as-arcade vpadctl watch beat
plays_keys cabinet
plays_stick cabinet
switch_to bob
await cabinet ' disconnect Test' 2
keys_bypass cabinet
refused arcade
switch_to_nobody
plays_keys cabinet
rm /etc/vpad/cabinet.conf
systemctl reload vpadd.service
await cabinet ' disconnect Test' 4
keys_bypass cabinet
stop cabinet

echo "a device on another seat is served to that seat's user alone"
switch_to alice
mkdir -p /run/udev/rules.d
cat >/run/udev/rules.d/72-seat1.rules <<'RULES'
SUBSYSTEM=="input", ATTRS{name}=="Far *", ENV{ID_SEAT}="seat1", TAG+="seat", TAG+="master-of-seat"
RULES
udevadm control --reload
plug far-keys keyboard 'Far Keyboard'
plug far joystick 'Far Pad'
eventually loginctl show-seat seat1 &>/dev/null
log_in dave -E XDG_SEAT=seat1 -E XDG_SESSION_TYPE=wayland
spawn other as-dave vpadctl watch --no-keyboard beat
spawn far-desktop "$top_builddir/tests/kernel/evdev-read" "${node[far-keys]}"
plays_keys game
before=$(count game ' key3 ')
eventually taps_to other 'key3 release' far "$BUTTON3"
eventually taps_to far-desktop "^1 $KEY_X 0" far-keys "$KEY_X"
plays_stick game
same "$(count game ' key3 ')" "$before"
refute game Far
refute other 'Test|key[12]'
same "$(as-alice vpadctl list | grep -c Far)" 0

echo "a device that is moved to another seat goes with it"
sed -i 's/Far \*/Test Joystick/' /run/udev/rules.d/72-seat1.rules
udevadm control --reload
before=$(count game ' disconnect Test Joystick')
udevadm trigger --settle --parent-match "$(realpath "/sys/class/input/${node[stick]##*/}/device")"
await game ' disconnect Test Joystick' $((before + 1))
plays_stick other
rm /run/udev/rules.d/72-seat1.rules
udevadm control --reload
loginctl terminate-user dave
