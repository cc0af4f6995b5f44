# shellcheck shell=bash
# Helpers for tests of whole programs, with or without the VM:
#
#   fifo pad; start_vpadd --input "$tmp/pad"   # in the VM: leave out both
#   plug pad joystick                          # ... and this makes a uinput one
#   spawn out vpadctl watch beat; await out ' connect '
#   tap pad 0x120; await out 'key1 release'
set -euo pipefail

: "${top_srcdir:?run this through make}" "${top_builddir:?}"
tmp=$(mktemp -d)
export VPAD_SOCKET=$tmp/socket XDG_CONFIG_HOME=$tmp/config
export XDG_DATA_HOME=$tmp/data XDG_CACHE_HOME=$tmp/cache
unset SDL_GAMECONTROLLERCONFIG SDL_GAMECONTROLLERCONFIG_FILE
declare -A pid=() node=()
patience=60

# shellcheck disable=SC2034 # for the tests
readonly KEY_ESC=1 KEY_ENTER=28 KEY_A=30 KEY_S=31 KEY_D=32 KEY_LEFTSHIFT=42 \
	KEY_Z=44 KEY_X=45 KEY_C=46 KEY_SPACE=57 BTN_LEFT=272 BUTTON1=288 \
	BUTTON2=289 BUTTON3=290

finish() {
	local status=$? file
	trap - EXIT
	kill -KILL "${pid[@]}" 2>/dev/null || true
	wait "${pid[@]}" 2>/dev/null || true
	if grep -sqE 'Sanitizer|runtime error' "$tmp"/*.out; then status=1; fi
	if ((status && status != 77)); then
		for file in "$tmp"/*.out; do
			[ -f "$file" ] && tail -v -n 40 "$file"
		done
	fi
	rm -rf "$tmp"
	exit "$status"
}
trap finish EXIT

fail() {
	echo "FAIL: ${BASH_SOURCE[-1]##*/}:${BASH_LINENO[-2]}: $*" >&2
	exit 1
}

# eventually COMMAND...: waits until it succeeds.
eventually() {
	local deadline=$((SECONDS + patience))
	until "$@"; do
		((SECONDS < deadline)) || fail "never true: $*"
		sleep 0.02
	done
}

# spawn NAME COMMAND...: runs it in the background, into $tmp/NAME.out.
spawn() {
	local name=$1
	shift
	: >"$tmp/$name.out"
	"$@" >>"$tmp/$name.out" 2>&1 &
	pid[$name]=$!
}

# stop NAME [SIGNAL]
stop() {
	kill "-${2:-TERM}" "${pid[$1]}" 2>/dev/null || true
	wait "${pid[$1]}" 2>/dev/null || true
	unset "pid[$1]"
}

# count NAME REGEX: how many lines of its output match.
count() { grep -cE -- "$2" "$tmp/$1.out" || true; }
has() { (($(count "$1" "$2") >= ${3:-1})); }
# await NAME REGEX [COUNT]
await() { eventually has "$@"; }
refute() { ! has "$@" || fail "$1 printed: $2"; }
same() { [ "$1" = "$2" ] || fail "got '$1', expected '$2'"; }

# fails STATUS REGEX COMMAND...: it exits so, and says that.
fails() {
	local expected=$1 pattern=$2 status=0
	shift 2
	"$@" >"$tmp/fails.out" 2>&1 || status=$?
	same "$status" "$expected"
	has fails "$pattern" || fail "$* did not say: $pattern"
}

# start_vpadd [OPTION...]: with the stock pads unless $config names others.
# Outside the VM it leaves the machine's own devices alone.
start_vpadd() {
	[ -d /run/vm ] || set -- --no-devices "$@"
	spawn vpadd vpadd -c "${config:-$top_srcdir/conf}" "$@"
	await vpadd 'listening on'
}

mask_line() {
	local type=$1 code i
	local -a bytes=()
	shift
	for ((i = 0; i < (type == 1 ? 96 : 8); i++)); do bytes[i]=0; done
	for code; do ((bytes[code / 8] |= 1 << code % 8)); done
	printf "B: 0$type %02x %02x %02x %02x %02x %02x %02x %02x\n" "${bytes[@]}"
}

# describe NAME 'VENDOR PRODUCT' 'KEY...' 'REL...' ['AXIS MIN MAX']...
describe() {
	local keys rels axis axes=() code low high
	printf 'N: %s\nI: 0003 %s 0110\n' "$1" "$2"
	read -ra keys <<<"$3"
	read -ra rels <<<"$4"
	shift 4
	for axis; do axes+=("${axis%% *}"); done
	mask_line 1 "${keys[@]}"
	mask_line 2 "${rels[@]}"
	mask_line 3 "${axes[@]}"
	for axis; do
		read -r code low high <<<"$axis"
		printf 'A: %02x %d %d 0 0 0\n' "$code" "$low" "$high"
	done
}

# Each takes a name, and a port for the device's phys.
port() { [ -z "${1:-}" ] || echo "# phys: $1"; }
keyboard() {
	describe "${1:-Test Keyboard}" '1209 0001' "$(echo {1..111})" ''
	port "${2:-}"
}
mouse() {
	describe "${1:-Test Mouse}" '1209 0002' '272 273 274' '0 1 8'
	port "${2:-}"
}
joystick() {
	describe "${1:-Test Joystick}" '1209 0003' "$(echo {288..299})" '' \
		'0 -128 127' '1 -128 127' '16 -1 1' '17 -1 1'
	port "${2:-}"
}
turntable() {
	describe "${1:-Test Turntable}" '1ccf 8048' "$(echo {288..299})" '' \
		'0 0 255'
	port "${2:-}"
}

fifo() { mkfifo "$tmp/$1"; }

# plug NAME COMMAND...: the command describes the device. If `fifo NAME` made
# one for vpadd --input, that gets it; else it is a uinput one, ${node[NAME]}.
plug() {
	local name=$1 text hold
	shift
	text=$("$@")
	if [ ! -p "$tmp/$name" ] || [ -n "${node[$name]:-}" ]; then
		rm -f "$tmp/$name"
		mkfifo "$tmp/$name"
		spawn "$name" "$top_builddir/tests/kernel/uinput-play" "$tmp/$name"
		node[$name]=coming
	fi
	# The FIFO ends, and the device goes, with the process that holds it.
	exec {hold}>"$tmp/$name"
	printf '%s\nE: 0.0 0 0 0\n' "$text" >&"$hold"
	sleep infinity >&"$hold" &
	pid[$name-cable]=$!
	exec {hold}>&-
	if [ -n "${node[$name]:-}" ]; then
		await "$name" '^/dev/input/'
		node[$name]=$(<"$tmp/$name.out")
		udevadm settle
	fi
}

unplug() {
	stop "$1-cable"
	if [ -n "${node[$1]:-}" ]; then
		wait "${pid[$1]}"
		unset "pid[$1]"
	fi
}

# How many writes have been made by the program whose pid is in $tmp/game-pid.
writes() { sed -n 's/^syscw: //p' "/proc/$(<"$tmp/game-pid")/io"; }

# packet TYPE CODE VALUE...: prints one packet as evemu lines.
packet() { printf 'E: 0.0 %04x %04x %d\n' "$@" 0 0 0; }
# send NAME TYPE CODE VALUE...
send() { packet "${@:2}" >"$tmp/$1"; }
press() { send "$1" 1 "$2" 1; }
release() { send "$1" 1 "$2" 0; }
axis() { send "$1" 3 "$2" "$3"; }
# The pauses outlast the default debounce.
tap() {
	press "$@"
	sleep 0.02
	release "$@"
	sleep 0.02
}
