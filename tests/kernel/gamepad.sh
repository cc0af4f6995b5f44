# vpadctl run: the uinput gamepad, as SDL and a plain reader see it.
# shellcheck shell=bash source=tests/programs/common.sh
. "${top_srcdir:?}/tests/programs/common.sh"

read_node=$top_builddir/tests/kernel/evdev-read
gamepad_node() {
	local phys
	phys=$(grep -lx vpadd/gamepad /sys/class/input/event*/device/phys) &&
		phys=${phys%/device/*} && echo "/dev/input/${phys##*/}"
}
export -f gamepad_node
# inspect PAD COMMAND...: runs it on the gamepad's node.
inspect() {
	# shellcheck disable=SC2016 # the game expands it
	vpadctl run "$1" -- bash -c '"$@" "$(gamepad_node)"' - "${@:2}"
}
has_gamepad() { gamepad_node >/dev/null; }
no_gamepad() { ! has_gamepad; }
# play [OPTION] PAD: a game that reads the gamepad's node.
play() {
	# shellcheck disable=SC2016 # the game expands it
	spawn game vpadctl run "$@" -- bash -c 'exec "$0" "$(gamepad_node)"' "$read_node"
	await game ready
}
seen() { grep -E '^[0-9]' "$tmp/game.out" | paste -sd ,; }
xbox() {
	describe 'Test Gamepad' '1209 0009' '304 305 307 308 310 311 314 315' '' \
		'0 -100 100' '1 -100 100' '2 0 255' '5 0 255' '16 -1 1' '17 -1 1'
}

plug keys keyboard
plug pad xbox
start_vpadd

echo "the gamepad is there for the command alone, whose status is passed on"
inspect beat udevadm info >"$tmp/udev.out"
has udev 'ID_INPUT_JOYSTICK=1' || fail "not a joystick"
refute udev 'ID_INPUT_(KEY|MOUSE)'
no_gamepad || fail "the gamepad outlived its command"
fails 42 . vpadctl run beat -- sh -c 'echo x; exit 42'
fails 137 . vpadctl run beat -- sh -c 'echo x; kill -KILL $$'
fails 127 'cannot run no-such-game' vpadctl run beat -- no-such-game
no_gamepad || fail "the gamepad outlived a failure"

echo "SDL sees one controller, and each press once"
if [ -x "$top_builddir/tests/kernel/sdl-read" ]; then
	spawn game vpadctl run gamepad -- "$top_builddir/tests/kernel/sdl-read"
	await game ready
	same "$(grep found "$tmp/game.out")" 'found controller: vpad gamepad'
	for code in 304 305 307 308 315; do tap pad "$code"; done
	axis pad 17 -1
	axis pad 1 -50
	axis pad 1 -100
	axis pad 5 128
	axis pad 5 255
	await game '^righttrigger 32767'
	await game '^lefty -3276[78]'
	same "$(grep -E '^[a-z]+ 1$' "$tmp/game.out" | xargs)" \
		'a 1 b 1 y 1 x 1 start 1 dpup 1'
	same "$(count game 'joystick button')" 5
	stop game
	send pad 3 17 0 3 1 0 3 5 0
fi
unplug pad

echo "the joystick is grabbed, the keyboard is not, and vpadd reads no echo"
plug deck turntable
spawn desktop "$read_node" "${node[keys]}"
spawn other "$read_node" "${node[deck]}"
await desktop ready
await other ready
play beat
tap keys "$KEY_Z"
tap deck "$BUTTON1"
for value in 100 103 106 109; do packet 3 0 "$value"; done >"$tmp/deck"
await game '^1 318 0'
press deck "$BUTTON2"
await game '^1 305 1'
vpadctl list >"$tmp/list.out"
refute list 'vpad beat'
await desktop "^1 $KEY_Z 0"
refute other '^[0-9]'
unplug deck
await game '^1 305 0'
same "$(seen)" '1 304 1,1 304 0,1 318 1,1 318 0,1 305 1,1 305 0'

echo "the gamepad goes even if vpadctl is killed"
stop game KILL
eventually no_gamepad

echo "--keyboard feeds it until Escape, and two edges of one packet survive"
mkdir -p "$XDG_CONFIG_HOME/vpad"
printf '[pad beat]\nscratch.cw = KEY_A, KEY_S\nkey2 =\n' >"$XDG_CONFIG_HOME/vpad/beat.conf"
play --keyboard beat
press keys "$KEY_A"
press keys "$KEY_S"
await game '^1 318 1' 2
tap keys "$KEY_ESC"
await game '^1 318 0' 2
send keys 1 "$KEY_A" 0 1 "$KEY_S" 0
tap keys "$KEY_X"
await desktop "^1 $KEY_X 0"
refute desktop "^1 $KEY_A 1"
same "$(seen)" '1 318 1,1 318 0,1 318 1,1 318 0'
stop game
no_gamepad || fail "the gamepad outlived a signal"

echo "it comes back with the daemon"
spawn game vpadctl run fight -- sleep infinity
eventually has_gamepad
stop vpadd KILL
eventually no_gamepad
start_vpadd
eventually has_gamepad
stop game

echo "no name of a control makes a key, and too many are refused"
{
	echo '[pad many]'
	printf '%s = KEY_A\n' key_a btn_left rel_x c{1..45}
} >"$XDG_CONFIG_HOME/vpad/many.conf"
inspect many evemu-describe >"$tmp/codes.out"
same "$(count codes 'Event code .*\(BTN_')" 51
refute codes '\((KEY_|REL_|BTN_LEFT)'
echo 'extra = KEY_A' >>"$XDG_CONFIG_HOME/vpad/many.conf"
fails 1 "nothing left for 'extra'" vpadctl run many -- true
