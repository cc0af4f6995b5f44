#!/bin/bash
# What vpad-beat does with no terminal and no daemon.
# shellcheck source=tests/programs/common.sh
. "${top_srcdir:?run this through make}/tests/programs/common.sh"
cd "$tmp"

printf '#TITLE \x95\x5c\e[2J\n#BPM 120\n#WAV01 gone.wav\n#00119:01\n#00151:0101\n' >a.bme
same "$(vpad-beat --notes a.bme)" $'2000.000\t11\t3000.000\n2000.000\t19\t'
LC_ALL=C vpad-beat --info a.bme >info.out
for line in 'title: 表\?\[2J' 'artist: ' 'mode: 7K' 'notes: 2' \
	"sha256: $(sha256sum <a.bme | cut -d' ' -f1)"; do
	has info "^$line\$" || fail "no $line"
done
cp a.bme a.PMS
vpad-beat --info a.PMS | grep -x 'mode: 9K'

fails 0 'gone.wav is missing' vpad-beat --render a.wav a.bme
has fails '^FULL COMBO, AAA, EX 4/4'
same "$(head -c 4 a.wav)" RIFF

echo 'Not a chart.' >letter.bms
truncate -s 65M huge.bms
fails 1 'letter.bms: this is not a BMS chart' vpad-beat --info letter.bms
fails 1 'larger than 64 MiB' vpad-beat --notes huge.bms
fails 1 'Is a directory' vpad-beat --notes .
fails 1 'no\?.bms: No such file' vpad-beat --notes $'no\e.bms'
fails 1 'no such replay' vpad-beat --replay --render b.wav a.bme
fails 1 'nowhere/b.wav' vpad-beat --render nowhere/b.wav a.bme
fails 1 'cannot write' sh -c 'vpad-beat --notes a.bme >/dev/full'
fails 1 'must be a terminal' vpad-beat --autoplay
fails 1 'not on the song list' vpad-beat --forget .

fails 2 'ends in .wav' vpad-beat --render a.bme
fails 2 'a chart is needed' vpad-beat --notes
fails 2 'one chart or folders' vpad-beat a.bme a.PMS
fails 2 'did you mean gauge' vpad-beat --set guage=hard
fails 2 'easy, normal, hard' vpad-beat --set gauge=soft
fails 2 'from 100 to 2000' vpad-beat --set green=5
fails 2 'unrecognized option' vpad-beat --loud
