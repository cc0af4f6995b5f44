AC_PREREQ([2.69])
AC_INIT([vpad], [0.1.0])
AC_CONFIG_SRCDIR([client/libvpad/vpad.h])
AC_CONFIG_AUX_DIR([.autotools])
AC_CONFIG_MACRO_DIRS([.autotools])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AC_PROG_CC
AC_PROG_CXX
AC_PROG_SED
: "${AR_FLAGS=cr}" "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
LT_INIT([disable-static])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

PKG_CHECK_MODULES([EVDEV], [libevdev >= 1.9])
PKG_CHECK_MODULES([UDEV], [libudev])
PKG_CHECK_MODULES([NCURSES], [ncursesw])
PKG_CHECK_MODULES([JANSSON], [jansson])
PKG_CHECK_MODULES([ALSA], [alsa])
PKG_CHECK_MODULES([SNDFILE], [sndfile])
PKG_CHECK_MODULES([SAMPLERATE], [samplerate])
PKG_CHECK_MODULES([SQLITE], [sqlite3])
PKG_CHECK_MODULES([MD], [libmd])

PKG_CHECK_MODULES([CHECK], [check >= 0.15], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
# Only tests and benchmarks use SDL, as a peer.
PKG_CHECK_MODULES([SDL2], [sdl2], [have_sdl2=yes], [have_sdl2=no])
AM_CONDITIONAL([HAVE_SDL2], [test "$have_sdl2" = yes])

AC_ARG_WITH([systemd],
	[AS_HELP_STRING([--without-systemd],
		[build vpadd without socket activation and logind])],
	[], [with_systemd=yes])
AS_IF([test "$with_systemd" = yes], [
	PKG_CHECK_MODULES([SYSTEMD], [libsystemd])
	AC_DEFINE([HAVE_SYSTEMD], [1], [Define to use libsystemd])
])
AM_CONDITIONAL([HAVE_SYSTEMD], [test "$with_systemd" = yes])

dnl VPAD_FOLDER(NAME, CONTENTS, DEFAULT-UNDER-PREFIX)
AC_DEFUN([VPAD_FOLDER], [
	AC_ARG_WITH([$1],
		[AS_HELP_STRING([--with-$1=DIR], [$2 @<:@PREFIX/$3@:>@])],
		[], [with_$1='${prefix}/$3'])
	AS_CASE([$with_$1], [yes|no], [AC_MSG_ERROR([--with-$1 needs a folder])])
	AC_SUBST([$1], [$with_$1])
])
VPAD_FOLDER([systemdsystemunitdir], [systemd units], [lib/systemd/system])
VPAD_FOLDER([sysusersdir], [sysusers files], [lib/sysusers.d])
VPAD_FOLDER([udevrulesdir], [udev rules], [lib/udev/rules.d])

AC_ARG_ENABLE([activation],
	[AS_HELP_STRING([--disable-activation],
		[do not start the service when root runs make install])])
AM_CONDITIONAL([ACTIVATION],
	[test "$with_systemd" = yes && test "$enable_activation" != no])

WARNING_CFLAGS="-Wall -Wextra -Wshadow -Wformat=2 -Wvla -Wmissing-prototypes"
WARNING_CFLAGS="$WARNING_CFLAGS -Wstrict-prototypes -Wno-unused-parameter"
AC_ARG_ENABLE([werror],
	[AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

AC_ARG_ENABLE([sanitizers],
	[AS_HELP_STRING([--enable-sanitizers], [build with ASan and UBSan])])
AS_IF([test "$enable_sanitizers" = yes], [
	SANITIZER_CFLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all"
])
AC_SUBST([SANITIZER_CFLAGS])

AC_DEFINE_UNQUOTED([CONFIGURED_FOLDERS],
	["$prefix $exec_prefix $bindir $datarootdir $datadir $sysconfdir"],
	[Unused. The programs have paths built in, so a change must rebuild them.])

AC_CONFIG_FILES([Makefile client/libvpad/vpad.pc])
AC_OUTPUT
