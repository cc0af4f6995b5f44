# Who can hear the gamepad of vpadctl run, under the installed service.
# timeout: 600
# shellcheck shell=bash source=tests/kernel/logins.sh
. "${top_srcdir:?}/tests/kernel/logins.sh"

set_up_service
install "$top_builddir/tests/kernel/evdev-read" "$tmp/read"
fails 0 'Nothing is wrong' as-alice vpadctl doctor
fails 1 'problem +you are not the active user' as-bob vpadctl doctor

echo "its user can read it from the command's first moment, and nobody else"
# shellcheck disable=SC2016 # the game expands it
spawn game as-alice vpadctl run beat -- bash -c '
	input=$(dirname "$(grep -lx vpadd/gamepad /sys/class/input/input*/phys)")
	cd "$input" && echo event* js* && exec "$0" "/dev/input/$(echo event*)"' "$tmp/read"
await game ready
read -r event js <"$tmp/game.out"
udevadm settle
fails 1 denied as-bob head -c 1 "/dev/input/$event"
fails 1 denied as-bob head -c 1 "/dev/input/$js"

echo "a switch lets go, and the next user's presses never reach it"
press stick "$BUTTON1"
await game '^1 304 1'
switch_to bob
await game '^1 304 0'
release stick "$BUTTON1"
spawn next as-bob vpadctl watch --no-keyboard beat
plays_stick next
same "$(count game '^1 ')" 2

echo "it plays again on switching back"
switch_to alice
eventually taps_to game '^1 305 0' stick "$BUTTON2"
