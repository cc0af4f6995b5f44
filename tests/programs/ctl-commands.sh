#!/bin/bash
# vpadctl's commands that print, and its completions.
# shellcheck source=tests/programs/common.sh
. "${top_srcdir:?run this through make}/tests/programs/common.sh"

says() {
	local pattern=$1
	shift
	fails 0 "$pattern" "$@"
}
plays_alike() { same "$(grep -v ' - ' "$1" | cut -d ' ' -f 2-)" "$(grep -v ' - ' "$2" | cut -d ' ' -f 2-)"; }

echo "usage"
says '^vpadctl [0-9]' vpadctl --version
for name in $(vpadctl --help | sed -n 's/^  \([a-z]\+\) .*/\1/p'); do
	says "^Usage: vpadctl $name" vpadctl "$name" --help
	fails 2 'unknown option' vpadctl "$name" --frobnicate
	grep -q "^.SS \"$name" "$top_srcdir/man/vpadctl.1.in" || fail "$name has no manual"
done
fails 2 'no command' vpadctl
fails 2 'did you mean monitor' vpadctl moniter
fails 2 'did you mean --json' vpadctl list --jsno
fails 2 'needs more' vpadctl watch
fails 2 'needs more' vpadctl run beat --
fails 2 "unexpected argument 'a\\?b'" vpadctl list $'a\eb'
fails 1 'not running' vpadctl list

echo "doctor with no daemon"
config=$tmp/conf
cp -r "$top_srcdir/conf" "$config"
chmod -R u+w "$config"
export VPAD_CONFIG=$config
fails 1 'no daemon.*no socket' vpadctl doctor
refute fails 'config error'
printf '[pad beat]\nkey1 = KEY_SPCE\n' >"$config/z.conf"
fails 1 'z.conf:2: .*KEY_SPACE' vpadctl doctor
rm "$config/z.conf"
VPAD_SOCKET=$config/beat.conf fails 1 'is not a socket' vpadctl doctor
VPAD_SOCKET=$tmp/$'\xff' fails 1 '^\{"ok": false.*"no-daemon"' vpadctl doctor --json
start_vpadd
stop vpadd KILL
fails 1 'stale socket' vpadctl doctor

fifo deck
fifo board
start_vpadd --input "$tmp/deck" --input "$tmp/board"
plug deck turntable $'A "quoted\\" \e[31m\xff deck' usb-7
plug board keyboard
listed() { vpadctl list >"$tmp/list.out" && has list 'deck$|Test Keyboard' 2; }
eventually listed

echo "list and show"
has list '^  beat$' || fail "no pad"
refute list $'\e|\xff'
says '"name": "A \\"quoted\\\\\\" .*"id": "1ccf:8048"' vpadctl list --json
fails 1 'did you mean beat' vpadctl show baet
fails 1 'cannot write' sh -c 'vpadctl list >/dev/full'
mkdir -p "$XDG_CONFIG_HOME/vpad"
user=$XDG_CONFIG_HOME/vpad/beat.conf
printf '[pad beat]\n\nkey2 = KEY_A, KEY_B\n' >"$user"
says "^key2 += KEY_A, KEY_B +; $user:3$" vpadctl show beat
has fails "^key1 += KEY_Z.*; $config/beat.conf:[0-9]+$" || fail "no stock line"
says '"key": "key2", "value": "KEY_B", "label": "B", .*"line": 3' vpadctl show --json beat

echo "doctor, and reload, with broken files"
says 'Nothing is wrong' vpadctl doctor
echo 'key3 = KEY_ESC' >>"$user"
fails 1 "config error: $user:4" vpadctl doctor
rm "$user"
echo '[pad' >"$config/z.conf"
fails 1 'config error: .*z.conf:1' vpadctl doctor
fails 1 'z.conf:1' vpadctl reload
printf '[pad keys]\nfire = KEY_A\n' >"$config/z.conf"
says 'Nothing is wrong' vpadctl doctor
fails 1 'unknown pad' vpadctl show keys
vpadctl reload
fails 1 'nothing in keys binds A "quoted' vpadctl doctor keys

echo "watch, as text and as JSON"
spawn text vpadctl watch beat
await text ' claim$'
spawn json vpadctl watch beat --json
await json 'watching joysticks only: another program'
await json '"control": null, "event": "connect".*"name": "A \\"quoted'
tap deck "$BUTTON2"
await json '^\{"time_ns": [0-9]+, "control": "key2", "event": "press", "forced": false, "device": [0-9]+, "value": 1\}$'
stop json
stop text

echo "a closed pipe ends it quietly, with no further event"
(
	trap '' PIPE
	vpadctl watch --no-keyboard beat 2>"$tmp/pipe.out" | head -n 1 >/dev/null || true
)
same "$(<"$tmp/pipe.out")" ''

echo "a recording replays to the same events, and keys need the claim"
fails 1 'did you mean Test Keyboard' vpadctl record 'Test Keybaord'
fails 2 'name a folder' vpadctl record joystick keyboard
spawn live vpadctl watch --no-keyboard beat
spawn record vpadctl record -o "$tmp/deck.evemu"
await live ' connect '
await record 'only under the claim'
tap deck "$BUTTON1"
tap board "$KEY_Z"
for value in {200..255..5} {4..40..5}; do packet 3 0 "$value"; done >"$tmp/deck"
await live 'scratch release'
stop record
stop live
grep -qx '# phys: usb-7' "$tmp/deck.evemu"
grep -qm1 '^E: 0.0[01]' "$tmp/deck.evemu"
vpadd -c "$config" --trace beat --input "$tmp/deck.evemu" >"$tmp/replay.out"
plays_alike "$tmp/replay.out" "$tmp/live.out"
fails 1 'File exists' vpadctl record -o "$tmp/deck.evemu"

spawn record vpadctl record -o "$tmp/both" keyboard joystick1
await record 'holding the keyboard claim'
tap board "$KEY_X"
tap deck "$BUTTON2"
tap board "$KEY_ESC"
wait "${pid[record]}"
vpadd -c "$config" --trace beat --input "$tmp"/both/* >"$tmp/replay.out"
same "$(grep -o 'key. press' "$tmp/replay.out" | xargs)" 'key3 press key2 press'
same "$(stat -c %a "$tmp/both/1.evemu")" 600

echo "bash completes commands, options, pads and controls"
# shellcheck source=client/vpadctl/completion/vpadctl.bash
. "$top_srcdir/client/vpadctl/completion/vpadctl.bash"
offers() {
	COMP_WORDS=(vpadctl "$@") COMP_CWORD=$#
	_vpadctl
	echo "${COMPREPLY[*]}"
}
same "$(offers re)" 'record reload'
same "$(offers watch --n)" --no-keyboard
same "$(offers watch --json be)" beat
same "$(offers watch beat '')" ''
same "$(offers bind beat key1 scr)" 'scratch scratch2'
same "$(offers run beat -- vpadc | xargs -n 1 | sort -u)" vpadctl
