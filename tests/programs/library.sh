# The installed library: its header, its exports, and the README's own texts.
# shellcheck shell=bash source=tests/programs/common.sh
. "${top_srcdir:?}/tests/programs/common.sh"
# shellcheck source=tests/programs/installed.bash
. "$top_srcdir/tests/programs/installed.bash"

use_installed
library=$LD_LIBRARY_PATH/libvpad.so
header=$(find "$root" -name vpad.h)

echo "it exports the header's functions and nothing else"
same "$(nm -D --defined-only "$library" | awk '$2 != "A" { sub(/@.*/, ""); print $3 }' | sort)" \
	"$($CC -E -P "$header" | grep -oE '\bvpad_[a-z_]+\(' | tr -d '(' | sort -u)"

echo "each is in the manual, under its own name"
pages=$(find "$root" -name man3)
for function in $(nm -D --defined-only "$library" | grep -o 'vpad_[a-z_]*'); do
	grep -qw "$function" "$pages/$function.3" || fail "$function has no page"
done

echo "it needs only libc and libm, and neither prints nor exits"
same "$(readelf -d "$library" | grep NEEDED | grep -cvE 'lib(c|m|asan|ubsan)\.so|ld-linux')" 0
readelf -d "$library" | grep -q 'SONAME.*libvpad\.so\.0'
if nm -D --undefined-only "$library" | grep -wE 'exit|_exit|abort|stderr|stdout|puts|printf|perror'; then
	fail "the library could print or exit"
fi

echo "the header is C++ too"
printf '#include <vpad.h>\nint main() { vpad_close(nullptr); }\n' >"$tmp/game.cc"
# shellcheck disable=SC2046,SC2086 # these are lists of words
$CXX -std=c++11 -Wall -Wextra -Wpedantic -Werror $SANITIZER_CFLAGS \
	-o "$tmp/cxx" "$tmp/game.cc" $(pkg-config --cflags --libs vpad)

echo "the README's mapping and client work together"
build_readme_client
fails 1 'not running' "$tmp/game"
mkdir -p "$XDG_CONFIG_HOME/vpad"
sed -n '/^    \[device /,/^[^ ]/s/^    //p' "$top_srcdir/README" \
	>"$XDG_CONFIG_HOME/vpad/beat.conf"
fifo keys
start_vpadd --input "$tmp/keys"
plug keys keyboard
ASAN_OPTIONS=verify_asan_link_order=0 spawn game stdbuf -oL "$tmp/game"
heard() { tap keys "$KEY_A" && has game key1; }
eventually heard
tap keys "$KEY_ESC"
wait "${pid[game]}"
