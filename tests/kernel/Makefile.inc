# "make check-kernel" runs KERNEL_TESTS as root in a VM with udev, and
# SYSTEMD_TESTS in one that boots systemd. For a single test:
#   make check-kernel KERNEL_TESTS=tests/kernel/NAME.sh SYSTEMD_TESTS=
SYSTEMD_TESTS =
EXTRA_DIST += tests/kernel/kernel-vm tests/kernel/run-tests \
	$(KERNEL_TESTS) $(SYSTEMD_TESTS)
CLEANFILES += $(foreach test,$(KERNEL_TESTS:.sh=) $(SYSTEMD_TESTS:.sh=), \
	$(test).log $(test).trs)

RUN_IN_VM = $(srcdir)/tests/kernel/run-tests $(TEST_ENVIRONMENT)

.PHONY: check-kernel
check-kernel: all $(check_PROGRAMS) stage $(SYSTEMD_TESTS:%=deb)
	@status=0; \
	$(RUN_IN_VM) $(KERNEL_TESTS) || status=1; \
	$(RUN_IN_VM) --systemd $(SYSTEMD_TESTS) || status=1; \
	exit $$status

check_LIBRARIES += tests/kernel/libuinput.a
tests_kernel_libuinput_a_SOURCES = tests/kernel/uinput.c tests/kernel/uinput.h
tests_kernel_libuinput_a_CPPFLAGS = $(DAEMON_CPPFLAGS)

check_PROGRAMS += tests/kernel/uinput-play tests/kernel/evdev-read
tests_kernel_uinput_play_CPPFLAGS = $(DAEMON_CPPFLAGS)
tests_kernel_uinput_play_LDADD = tests/kernel/libuinput.a $(MAP_LIBS)
KERNEL_TESTS += tests/kernel/devices.sh

KERNEL_TESTS += tests/kernel/claim.sh tests/kernel/faults.sh \
	tests/kernel/load.sh tests/kernel/quirks.sh tests/kernel/readme.sh \
	tests/kernel/replug.sh
EXTRA_DIST += tests/kernel/desktop.bash
check_PROGRAMS += tests/kernel/claim-race tests/kernel/replug
tests_kernel_claim_race_CPPFLAGS = $(DAEMON_CPPFLAGS)
tests_kernel_claim_race_LDADD = tests/kernel/libuinput.a $(RIG_LIBS)
tests_kernel_replug_CPPFLAGS = $(DAEMON_CPPFLAGS)
tests_kernel_replug_LDADD = tests/kernel/libuinput.a $(RIG_LIBS)

KERNEL_TESTS += tests/kernel/beat-play.sh tests/kernel/beat-sound.sh
check_PROGRAMS += tests/kernel/beat-listen
tests_kernel_beat_listen_CPPFLAGS = $(BEAT_CPPFLAGS)
tests_kernel_beat_listen_LDADD = $(BEAT_LIBS)

# vpadctl.
KERNEL_TESTS += tests/kernel/ctl.sh tests/kernel/gamepad.sh
SYSTEMD_TESTS += tests/kernel/gamepad-seat.sh
if HAVE_SDL2
check_PROGRAMS += tests/kernel/sdl-read
endif
tests_kernel_sdl_read_CPPFLAGS = $(AM_CPPFLAGS) $(SDL2_CFLAGS)
tests_kernel_sdl_read_LDADD = $(SDL2_LIBS)
# The installed service. The first two tests install it themselves.
SYSTEMD_TESTS += tests/kernel/make-install.sh tests/kernel/packages.sh \
	tests/kernel/seats.sh tests/kernel/private.sh tests/kernel/locks.sh \
	tests/kernel/supervision.sh tests/kernel/fair-shares.sh
EXTRA_DIST += tests/kernel/logins.sh
check_PROGRAMS += tests/kernel/nuisance
tests_kernel_nuisance_LDADD = client/libvpad/libprotocol.la $(LIBVPAD)
