#!/bin/bash
# Turntable decoding meets its target on simulated play, on any kind of axis.
# Delay is in the recording's own time, and grows as an encoder gets coarser.
set -euo pipefail

score() {
	"${top_srcdir:?}/tests/bench/scratch-score" --seed 7 --check "$@"
}

score 17
score 25 --loose
score 35 --controller 64,4,8,0,256 --controller 144,1.78,0.5,-128,256
score 17 --controller 256,256,1,-32768,65536 --controller 4096,1,4,0,4096 \
	--controller 256,1,1,0,65536 --controller 1600,1,8,0,0
