# shellcheck shell=bash
# Uses what "make stage" has installed into $root, in place of the build tree.

root=${top_builddir:?}/tests/stage

use_installed() {
	PKG_CONFIG_PATH=$(dirname "$(find "$root" -name vpad.pc)")
	LD_LIBRARY_PATH=$(dirname "$(find "$root" -name libvpad.so)")
	PATH=$(dirname "$(find "$root" -type f -name vpadd -executable)"):$PATH
	export PKG_CONFIG_PATH LD_LIBRARY_PATH PKG_CONFIG_SYSROOT_DIR=$root
	export PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1
	# shellcheck disable=SC2034 # for start_vpadd
	config=$(dirname "$(find "$root" -name beat.conf)")
}

# shellcheck disable=SC2046,SC2086 # these are lists of words
build_readme_client() {
	sed -n '/^    #include <stdio.h>/,/^    }/s/^    //p' "${top_srcdir:?}/README" \
		>"${tmp:?}/game.c"
	$CC -std=c11 -Wall -Wextra -Wpedantic -Werror $SANITIZER_CFLAGS \
		-o "$tmp/game" "$tmp/game.c" $(pkg-config --cflags --libs vpad)
}
