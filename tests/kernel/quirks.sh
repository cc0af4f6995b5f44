# Hardware and circumstances that have tripped up other input software.
# shellcheck shell=bash source=tests/programs/common.sh
. "${top_srcdir:?}/tests/programs/common.sh"
# shellcheck source=tests/kernel/desktop.bash
. "$top_srcdir/tests/kernel/desktop.bash"

is_open() { [ -n "$(find "/proc/${pid[vpadd]}/fd" -lname "${node[$1]}")" ]; }
switches() { cat "/proc/${pid[vpadd]}"/task/*/status | grep ctxt_switches; }
is_asleep() {
	local before
	before=$(switches)
	sleep 2
	[ "$(switches)" = "$before" ]
}
smoothed_deck() {
	describe 'Smoothed Deck' '1209 0007' "$BUTTON1" '' '0 0 65535' |
		sed 's/^A: 00 0 65535 0 0/A: 00 0 65535 255 4095/'
}

config=$tmp/test.conf
cat >"$config" <<'CONF'
[device deck]
id = 1209:0007
[pad test]
fire = KEY_Z, KEY_0x2fe
disc.spin = deck:ABS_X
CONF
plug keys describe Keyboard '1209 0001' "$(echo {1..111}) 766" ''
plug stuck keyboard 'Stuck Keyboard'
plug rodent describe 'Mouse With Keys' '1209 0006' "$(echo {1..28}) $BTN_LEFT" '0 1'
plug ignored joystick
plug deck smoothed_deck
press stuck "$KEY_A"
start_vpadd
spawn out vpadctl watch test
await out ' claim$'

echo "a mouse with keys that the pad does not bind stays with the desktop"
is_free rodent || fail "the mouse was grabbed"

echo "a joystick that the pad does not bind is not even opened"
is_open deck || fail "the deck is not open"
if is_open ignored; then fail "opened in vain"; fi

echo "waiting for a stuck key costs nothing"
is_free stuck || fail "grabbed with a key down"
eventually is_asleep

echo "a code with no name can be bound"
tap keys 766
await out 'fire release'

echo "a key held into a suspend is released, and works afterwards"
press keys "$KEY_Z"
await out 'fire press' 2
# The kernel lets go of an inhibited device's keys as it does at a suspend.
inhibited=/sys/class/input/${node[keys]##*/}/device/inhibited
echo 1 >"$inhibited"
await out 'fire release' 2
echo 0 >"$inhibited"
release keys "$KEY_Z"
tap keys "$KEY_Z"
await out 'fire release' 3

echo "no stroke is lost to the kernel's smoothing of a wide axis"
for tick in {100..115} {114..100} {101..115} {114..100}; do
	axis deck 0 $((tick * 256))
	read -r -t 0.004 <> <(:) || true
done
strokes() { [ "$(awk '/disc press/ { print $4 }' "$tmp/out.out" | uniq | xargs)" = '1 -1 1 -1' ]; }
eventually strokes
