# The wizard, record and doctor on the real kernel.
# timeout: 600
# shellcheck shell=bash source=tests/programs/ctl-common.sh
. "${top_srcdir:?}/tests/programs/ctl-common.sh"

position=100
# spin AXIS STEP COUNT: slowly enough for the kernel's queue.
spin() {
	local i
	for ((i = 0; i < $3; i++)); do
		turn deck "$1" "$position" "$2" 4
		position=$(((position + 4 * $2) & 255))
		sleep 0.01
	done
}
events() { grep -E 'key|scratch' "$1" | cut -d ' ' -f 2-; }

plug board keyboard
plug deck stranger
start_vpadd
fails 0 'Nothing is wrong' vpadctl doctor

echo "the wizard binds an unknown controller, which then plays vpad-beat"
ctl bind beat key1 key2 scratch
answer key1 deck 299
answer key2 deck 298
see '^ scratch.cw: '
spin 3 -5 16
see 'live test'
keys Enter
ended 0
vpadd -c "$XDG_CONFIG_HOME/vpad/beat.conf" --check
vpad-beat --set fps=10
stream "$tmp/keys.bms" 90
game keys.bms
eventually scores_after tap deck 299
stream "$tmp/disc.bms" 90 16
game disc.bms
to_and_fro() { spin 3 4 2 && spin 3 -4 2; }
see 'MAX COMBO +0'
eventually scores_after to_and_fro
terminal kill-session -t game

echo "a recording replays to the same events, at the same intervals"
spawn live vpadctl watch --no-keyboard beat
spawn record vpadctl record -o "$tmp/deck.evemu" "${node[deck]}"
await live ' connect Acme'
await record 'Ctrl-C ends'
tap deck 299
spin 3 3 10
tap deck 298
spin 3 -3 10
sleep 1
tap deck 299
await live 'key1 release' 2
stop record
stop live
mkdir "$tmp/both"
cp "$top_srcdir/conf/beat.conf" "$tmp/both/1.conf"
cp "$XDG_CONFIG_HOME/vpad/beat.conf" "$tmp/both/2.conf"
vpadd -c "$tmp/both" --trace beat --input "$tmp/deck.evemu" >"$tmp/replay.out"
has live 'scratch press -1' || fail "the disc did not turn"
same "$(events "$tmp/replay.out")" "$(events "$tmp/live.out")"
intervals() { awk '/press/ { if (last) printf "%.6f\n", $1 - last; last = $1 }' "$1"; }
same "$(intervals "$tmp/replay.out")" "$(intervals "$tmp/live.out")"

echo "evemu's own tools make the same device of it, and play it"
spawn evemu stdbuf -oL evemu-device "$tmp/deck.evemu"
await evemu /dev/input/event
copy=$(grep -o '/dev/input/event.*' "$tmp/evemu.out")
same "$(evemu-describe "$copy" | grep '^[NIPBA]:')" \
	"$(evemu-describe "${node[deck]}" | grep '^[NIPBA]:')"
spawn copy "$top_builddir/tests/kernel/evdev-read" "$copy"
await copy ready
evemu-play "$copy" <"$tmp/deck.evemu"
await copy '^1 299 0' 2
stop evemu
stop copy

echo "doctor: an axis that wraps but is bound as a stick"
unplug deck
plug deck describe 'Odd Deck' '1209 7778' "$(echo {288..295})" '' '0 0 255' '1 0 255'
axis deck 0 40
fails 0 'ABS_X of Odd Deck .* rests off centre' vpadctl doctor
spawn doctor vpadctl doctor --listen 5 beat
await doctor listening
spin 1 6 30
await doctor 'problem +ABS_Y of Odd Deck wraps'
await doctor '^1 problem'

echo "doctor: a device that another program has grabbed"
spawn thief "$top_builddir/tests/kernel/evdev-read" "${node[deck]}" --grab
await thief ready
fails 1 'problem +Odd Deck .* is grabbed by another program' vpadctl doctor
stop thief

echo "doctor: a controller that no pad binds"
stop vpadd
printf '[pad keys]\nfire = KEY_A\n' >"$tmp/keys.conf"
config=$tmp/keys.conf start_vpadd
fails 1 'problem +no pad binds Odd Deck' vpadctl doctor
stop vpadd

echo "doctor: no permission for the socket, a device or uinput; another user"
chmod 777 "$tmp"
as() { setpriv --reuid "$1" --regid "$1" --clear-groups "${@:2}"; }
spawn vpadd setpriv --reuid 4001 --regid 4001 --clear-groups \
	vpadd -c "$top_srcdir/conf"
await vpadd 'listening on'
fails 1 'problem +vpadd has no permission to read Odd Deck' as 4001 vpadctl doctor
has fails 'problem +no uinput' || fail "uinput was not named"
fails 0 'no permission to read a denied device' as 4001 vpadctl list
fails 1 '/dev/uinput: Permission denied' as 4001 vpadctl run beat -- true
chmod 600 "$VPAD_SOCKET"
fails 1 'problem +no permission to connect' as 4002 vpadctl doctor
chmod 666 "$VPAD_SOCKET"
fails 1 'problem +you are not the active user' as 4002 vpadctl doctor
