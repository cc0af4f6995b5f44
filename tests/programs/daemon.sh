# vpadd's command line, its socket, its recordings and SIGHUP.
# shellcheck shell=bash source=tests/programs/common.sh
. "${top_srcdir:?}/tests/programs/common.sh"

stock=$top_srcdir/conf
recording() {
	"$@"
	printf 'E: %s 0001 %04x %d\nE: %s 0000 0000 0\n' \
		0.50 "$code" 1 0.50 0.75 "$code" 0 0.75
}

echo "bad usage"
fails 2 'Try' vpadd --nonsense
fails 2 'needs an --input' vpadd --trace beat
fails 2 'after -c' vpadd beat.conf
fails 0 '^vpadd [0-9]' vpadd --version
fails 1 'missing: No such file' vpadd -c "$tmp/missing" --check

echo "a broken recording stops the daemon before it listens"
code=$BUTTON1 recording joystick >"$tmp/pad.evemu"
code=$KEY_X recording keyboard >"$tmp/keys.evemu"
{ cat "$tmp/pad.evemu" && echo 'E: 1.0 0001'; } >"$tmp/broken.evemu"
fails 1 "broken.evemu:$(wc -l <"$tmp/broken.evemu"): expected E:" \
	vpadd -c "$stock" --input "$tmp/broken.evemu"
[ ! -e "$VPAD_SOCKET" ] || fail "left a socket"

echo "a file plays from the first game on, with its own intervals"
start_vpadd --input "$tmp/pad.evemu" --input "$tmp/keys.evemu"
vpadctl list >/dev/null
sleep 1
spawn out vpadctl watch beat
await out ' disconnect ' 2
for key in key1 key3; do
	same "$(awk -v key=$key '$2 == key { t[n++] = $1 }
		END { printf "%.3f", t[1] - t[0] }' "$tmp/out.out")" 0.250
done
stop out

echo "a socket in use is left alone; a stale one is taken over"
fails 1 'another vpadd' vpadd -c "$stock" --no-devices
stop vpadd KILL
[ -S "$VPAD_SOCKET" ] || fail "no stale socket to test with"
fails 1 'not running' vpadctl list
touch "$tmp/file"
fails 1 'cannot listen' vpadd -c "$stock" --socket "$tmp/file"
[ -f "$tmp/file" ] || fail "removed a file"
fails 1 'too long' vpadd -c "$stock" --socket "$tmp/$(printf %0120d 0)"

echo "a FIFO is a new device for each writer, and outlives a bad line"
config=$tmp/test.conf
printf '[pad test]\nfire = joystick:button1\n' >"$config"
fifo pad
start_vpadd --input "$tmp/pad"
spawn out vpadctl watch --no-keyboard test
plug pad joystick $'First \e[31m'
await out ' connect First \?\[31m$'
press pad "$BUTTON1"
unplug pad
await out 'fire release 0 forced'
await out ' disconnect First'
plug pad joystick Second
await out ' connect Second'
echo nonsense >"$tmp/pad"
await vpadd 'pad:[0-9]+: not a line'
await out ' gap'
press pad "$BUTTON1"
await out 'fire press' 2

echo "SIGHUP applies a good config and keeps the old one over a broken one"
printf '[pad test]\nfire = joystick:button2\n' >"$config"
kill -HUP "${pid[vpadd]}"
await out 'fire release 0 forced' 2
printf '[pad test]\nfire = joystick:buton2\n' >"$config"
kill -HUP "${pid[vpadd]}"
await vpadd 'test.conf:2: .*did you mean button2'
fails 1 'test.conf:2: ' vpadctl reload
tap pad "$BUTTON2"
await out 'fire release 0$'

echo "a description that pauses is complete"
unplug pad
await out ' disconnect Second'
exec 3>"$tmp/pad"
joystick Third >&3
await out ' connect Third'

echo "SIGTERM removes the socket"
kill "${pid[vpadd]}"
wait "${pid[vpadd]}"
[ ! -e "$VPAD_SOCKET" ] || fail "left its socket"
