#!/bin/bash
# The runner must fail on a scenario that is wrong, malformed or empty.
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
start=('=== title' '| a = KEY_A')

run() {
	printf '%s\n' "$@" >"$folder/x"
	"${top_srcdir:?}/tests/scenarios/run" "$folder/x"
}

fails() {
	if run "$@"; then
		echo "passed: $*"
		exit 1
	fi
}

run "${start[@]}" 'taps keyboard KEY_A:a'
fails "${start[@]}" 'taps keyboard KEY_A:a KEY_B:a'
fails "${start[@]}" 'taps keyboard KEY_A:a KEY_A:'
fails "${start[@]}" 'taps keyboard KEY_A:a KEY_TYPO:'
fails "${start[@]}" 'taps keyboard KEY_A:a BTN_LEFT:'
fails "${start[@]}" 'taps keyboard KEY_A:a' 'soon keyboard KEY_B=1'
fails "${start[@]}" 'taps keyboard KEY_A:a' 'stray'
fails "${start[@]}" 'taps nothing KEY_A:a'
fails "${start[@]}" '! test.conf:2: ...'
fails "${start[@]}"
fails '| a = KEY_A'
fails ''
