#!/bin/bash
# vpad-beat over SSH: a private daemon, fed with the terminal's keys.
# shellcheck source=tests/programs/beat-common.sh
. "${top_srcdir:?run this through make}/tests/programs/beat-common.sh"
mkdir "$tmp/runtime" "$tmp/songs"
remote="env -u VPAD_SOCKET SSH_TTY=/dev/tty XDG_RUNTIME_DIR=$tmp/runtime"
prefix=$remote
daemon_is_gone() { [ -z "$(ls "$tmp/runtime")" ]; }

echo '# The first start says what is missing, and reaches the built-in song.'
game
see "timing is the terminal's"
see 'long notes hold themselves'
see 'playing silently'
keys Enter
see 'Rising Edge \[ANOTHER\]'
keys Enter
see 'Space +Z +S +X +D +C +F +V'
keys Up Right
see 'GREEN +490'
see 'COVER +5%'
keys Escape
see 'SELECT'
keys Escape
see 'CALIBRATE'
keys Escape
ended 0
daemon_is_gone

echo '# Keys are judged; the score is assisted, kept, and the same in a replay.'
stream "$tmp/songs/stream.bms" 60
game songs/stream.bms
see 'POOR +[1-9]'
eventually scores_after keys z
keys Escape
see 'EX \(ASSISTED\)'
keys Enter
ended 0
result=$(vpad-beat --scores "$tmp/songs/stream.bms" | cut -f3)
[[ $result == FAILED*assisted ]] || fail "stored: $result"
same "$(vpad-beat --replay --render "$tmp/a.wav" "$tmp/songs/stream.bms")" "$result"
game --replay songs/stream.bms
ended 0
terminal capture-pane -t game -pJ | grep -F "$result"

echo '# With the kitty protocol, Shift scratches and nothing is assisted.'
stream "$tmp/scratch.bms" 60 16
printf '#WAV01 gone.wav\n' >>"$tmp/scratch.bms"
game scratch.bms
see 'gone.wav is missing'
codes '\e[?11u'
see 'Shift +Z'
eventually scores_after codes '\e[57441;2u\e[57441;1:3u'
codes '\e[27u'
see 'EX SCORE +[0-9]+ / 960'
codes '\e[99;5u'
ended 130

echo '# The list: wide titles, bad files, search, lamps, and a resize.'
printf '#TITLE %s\n#ARTIST \e]0;x\a\n#PLAYLEVEL 12\n#00111:01\n' \
	"$(printf '漢%.0s' {1..40})" >"$tmp/songs/wide.bms"
echo junk >"$tmp/songs/junk.bms"
game songs
see '^ F .* Stream'
see " 12  (漢){18}…"
keys / j u n k Enter
see 'this is not a BMS chart'
shows Stream && fail 'the search let another chart through'
keys Escape
see Stream
terminal resize-window -t game -x 20 -y 5
terminal resize-window -t game -x 160 -y 50
see ' 12  (漢){36}…'
keys / 漢
see '\?\]0;x\?'
signal_game TERM
ended 143
eventually daemon_is_gone

echo '# Every way out restores the terminal and ends the daemon.'
for signal in HUP:129 INT:130 QUIT:131 ABRT:134; do
	game songs/stream.bms
	see 'EX SCORE'
	signal_game "${signal%:*}"
	ended "${signal#*:}"
	eventually daemon_is_gone
done
game
see PLAY
signal_game KILL
eventually daemon_is_gone

echo '# With no colours and no UTF-8, all is plain ASCII.'
prefix="$remote NO_COLOR=1 LC_ALL=C" game songs
see '12  \?{20}'
keys Home a
see 'PGREAT +[1-9]'
terminal capture-pane -t game -pe >"$tmp/plain.out"
refute plain '[^ -~'$'\e'']|\[[34][0-8]'

echo '# A frame goes out whole, not in a write for each cursor move.'
if [ -r /proc/self/io ]; then
	prefix="env XDG_DATA_HOME=$tmp/slow"
	$prefix vpad-beat --set fps=10
	game --autoplay songs/stream.bms
	see 'PGREAT +[1-9]'
	start=$SECONDS before=$(writes)
	sleep 2
	made=$(($(writes) - before)) frames=$((10 * (SECONDS - start + 1)))
	((made <= 2 * frames)) || fail "$made writes for at most $frames frames"
fi

echo '# Autoplay needs no daemon and no input, at any size.'
stream "$tmp/short.bms" 1 28
columns=30 rows=8 prefix='env VPADD=/nonexistent </dev/null' game --autoplay short.bms
ended 0
same "$(figure PGREAT)" 8

prefix="$remote VPADD=/nonexistent" game
ended 1
has game-errors 'cannot run /nonexistent'
