# shellcheck shell=bash
# A stand-in for the desktop, which reads a device beside vpadd.

# The VM's own keyboard has an Escape key, which would keep any claim possible.
remove_built_in_keyboard() {
	local port
	for port in /sys/bus/serio/drivers/atkbd/serio*; do
		[ ! -e "$port" ] || echo "${port##*/}" >"${port%/*}/unbind"
	done
}

# desktop NAME: its output is called NAME-desktop.
desktop() {
	spawn "$1-desktop" "${top_builddir:?}/tests/kernel/evdev-read" "${node[$1]:?}"
	await "$1-desktop" ready
}

# desktop_hears NAME [CODE]: taps a key, and says whether the desktop got it.
desktop_hears() {
	local code=${2:-$KEY_A} before
	before=$(count "$1-desktop" "^1 $code 1")
	tap "$1" "$code"
	has "$1-desktop" "^1 $code 1" $((before + 1))
}

# Grabs it for a moment, which fails while anyone else has.
is_free() {
	"$top_builddir/tests/kernel/evdev-read" "${node[$1]}" --probe 2>/dev/null
}
is_grabbed() { ! is_free "$1"; }

# plays NAME CODE CONTROL: taps a key, and says whether the game got it.
plays() {
	local before
	before=$(count out "$3 press")
	tap "$1" "$2"
	has out "$3 press" $((before + 1))
}
