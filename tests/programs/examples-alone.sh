#!/bin/bash
# Builds each example by the command at its top, against the installed library.
# shellcheck source=tests/programs/common.sh
. "${top_srcdir:?}/tests/programs/common.sh"

unset MAKEFLAGS
make -s -C "$top_builddir" DESTDIR="$tmp/root" install-libLTLIBRARIES \
	install-includeHEADERS install-pkgconfigDATA >"$tmp/install.out" 2>&1

# Only vpad's own paths move into the staging folder.
pc=$(find "$tmp/root" -name vpad.pc)
sed -i "s|^\([a-z_]*\)=/|\1=$tmp/root/|" "$pc"
export PKG_CONFIG_PATH=${pc%/*}${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
LD_LIBRARY_PATH=$(pkg-config --variable=libdir vpad)
export LD_LIBRARY_PATH

cd "$tmp"
for example in dojo shooter walk; do
	cp "$top_srcdir/client/examples/$example.c" .
	arguments=$(sed -n 's/^ \*   cc //p' "$example.c")
	eval "${CC:?} -Wall -Wextra -Werror ${SANITIZER_CFLAGS:-} $arguments"
	fails 1 "^$example: .*vpadd" "./$example"
done
