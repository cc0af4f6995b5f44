# Hotplug, unplug, overflow and player slots on the real kernel.
# shellcheck shell=bash source=tests/programs/common.sh
. "${top_srcdir:?}/tests/programs/common.sh"

open_nodes() { find "/proc/${pid[vpadd]}/fd" -lname '/dev/input/*' | wc -l; }
no_open_nodes() { [ "$(open_nodes)" = 0 ]; }
switches() { cat "/proc/${pid[vpadd]}"/task/*/status | grep ctxt_switches; }
one_thread() { grep -qx $'Threads:\t1' "/proc/${pid[vpadd]}/status"; }

plug keys keyboard
plug early joystick 'Early Pad'
press early "$BUTTON1"
start_vpadd
same "$(open_nodes)" 0

echo "a button held at the start makes no press and no release"
spawn out vpadctl watch beat
await out ' claim$'
release early "$BUTTON1"
tap early "$BUTTON2"
await out 'key2 release'
refute out key1

echo "a hot-plugged joystick and the keyboard play together"
plug late joystick 'Late Pad'
await out ' connect Late Pad'
press late "$BUTTON1"
press late "$BUTTON3"
axis late 1 -128
await out 'scratch press 1'
press keys "$KEY_X"
press keys "$KEY_D"
await out 'key4 press'
same "$(count out 'key3 press')" 1

echo "an unplug releases what that device held, and nothing else"
unplug late
await out ' disconnect Late Pad'
has out 'key1 release' || fail "key1 is stuck"
has out 'scratch release 0 forced' || fail "the axis is stuck"
refute out 'key[34] release'
release keys "$KEY_X"
release keys "$KEY_D"
await out 'key[34] release 0$' 2

echo "events carry the kernel's time, not the time of reading"
kill -STOP "${pid[vpadd]}"
press early "$BUTTON1"
sleep 1
release early "$BUTTON1"
sleep 0.2
kill -CONT "${pid[vpadd]}"
await out 'key1 release' 2
awk '/key1 press/ { down = $1 } /key1 release/ { up = $1 }
	END { exit up - down < 0.5 }' "$tmp/out.out" || fail "stamped on reading"

echo "a frame has two devices' events in the order of their times"
kill -STOP "${pid[out]}" "${pid[vpadd]}"
for _ in 1 2; do
	tap keys "$KEY_C"
	tap early $((BUTTON1 + 5))
done
kill -CONT "${pid[vpadd]}"
sleep 2
kill -CONT "${pid[out]}"
await out 'key[56] release' 4
same "$(awk '/key[56] press/ { printf "%s ", $2 }' "$tmp/out.out")" \
	'key5 key6 key5 key6 '

echo "an overflow gives a gap and then the true state"
press early "$BUTTON2"
await out 'key2 press' 2
kill -STOP "${pid[vpadd]}"
spawn witness "$top_builddir/tests/kernel/evdev-read" "${node[early]}"
await witness ready
{
	packet 1 "$BUTTON2" 0
	packet 1 "$BUTTON3" 1
	packet 3 1 127
	for i in {1..400}; do packet 3 0 $((i % 100)); done
	packet 3 0 101
} >"$tmp/early"
await witness '^3 0 101'
kill -CONT "${pid[vpadd]}"
await out 'scratch press -1'
same "$(tail -n 4 "$tmp/out.out" | cut -d ' ' -f 2- | xargs)" \
	'- gap key2 release 0 key3 press 1 scratch press -1'
stop witness
unplug early
await out ' disconnect Early Pad'

echo "a turntable scratches, reverses and comes to rest"
plug deck turntable
await out ' connect Test Turntable'
: >"$tmp/out.out"
for value in {240..255} {0..20} {19..0}; do packet 3 0 "$value"; done >"$tmp/deck.text"
while mapfile -t -n 2 lines && ((${#lines[@]})); do
	printf '%s\n' "${lines[@]}" >"$tmp/deck"
	read -r -t 0.002 <> <(:) || true
done <"$tmp/deck.text"
await out 'scratch press -1'
turntable_rests() { tail -n 1 "$tmp/out.out" | grep -q 'scratch release 0$'; }
eventually turntable_rests
same "$(head -n 1 "$tmp/out.out" | cut -d ' ' -f 2-)" 'scratch press 1'
unplug deck
stop out

echo "twins keep their slots through a replug in the other order"
plug left joystick Twin usb-1/input0
plug right joystick Twin usb-2/input0
spawn out vpadctl watch --no-keyboard fight
await out ' connect Twin' 2
unplug left
unplug right
await out ' disconnect Twin' 2
plug right joystick Twin usb-2/input0
plug left joystick Twin usb-1/input0
await out ' connect Twin' 4
axis right 16 1
await out ' move2 move 1.000 0.000 6'
axis left 16 -1
await out ' move move -1.000 0.000 4'
same "$(count out ' move ')" 2

echo "a binding says which joysticks it reads"
fails 0 '"value": "beat-1p:button1", "label": "Joystick Button 1", "option": false, "connected": true' \
	vpadctl show --json beat
fails 0 '"label": "Ps2-1p Button 4", "option": false, "connected": false' \
	vpadctl show --json beat

echo "a client without the claim opens no keyboard"
same "$(open_nodes)" 2

echo "with no client, nothing is open and nothing wakes the daemon"
stop out
eventually no_open_nodes
eventually one_thread
sleep 0.5
before=$(switches)
tap keys "$KEY_Z"
tap left "$BUTTON1"
plug another joystick
sleep 2
same "$(switches)" "$before"
