# A libFuzzer target is tests/fuzz/NAME.c, with inputs in tests/fuzz/seeds/NAME/
# and perhaps a dictionary, tests/fuzz/NAME.dict. It is declared so:
#   FUZZERS += NAME
#   fuzz_NAME_sources = the files under test
#   fuzz_NAME_flags = further flags and libraries
#
# "make fuzz" runs each for FUZZ_SECONDS and keeps what it learns;
# "make check-fuzz" is short and repeatable. FUZZERS=NAME picks one.
FUZZERS =
FUZZ_CC = clang
FUZZ_SECONDS = 600
FUZZ_RUNS = 20000
FUZZ_BINARIES = $(FUZZERS:%=tests/fuzz/%.fuzzer)
EXTRA_DIST += tests/fuzz/run $(FUZZERS:%=tests/fuzz/%.c) \
	$(FUZZERS:%=tests/fuzz/seeds/%) \
	$(subst $(srcdir)/tests/,tests/,$(wildcard $(srcdir)/tests/fuzz/*.dict))
CLEANFILES += $(FUZZ_BINARIES) $(FUZZERS:%=tests/fuzz/%.log) \
	$(FUZZERS:%=tests/fuzz/%.trs)

# Automake knows one compiler, so these are built whole each time.
.PHONY: fuzz check-fuzz fuzz-afresh
tests/fuzz/%.fuzzer: tests/fuzz/%.c config.h fuzz-afresh
	$(AM_V_CCLD)$(MKDIR_P) $(@D) && $(FUZZ_CC) -std=c11 -pthread -g -O1 \
		-fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
		$(DEFS) -I. -I$(srcdir)/daemon $(AM_CPPFLAGS) -o $@ $< \
		$(addprefix $(srcdir)/,$(filter %.c,$(fuzz_$*_sources))) \
		$(fuzz_$*_flags) -lm

fuzz: $(FUZZ_BINARIES)
	@$(srcdir)/tests/fuzz/run --seconds $(FUZZ_SECONDS) $(FUZZERS)

check-fuzz: $(FUZZ_BINARIES)
	@$(srcdir)/tests/fuzz/run --runs $(FUZZ_RUNS) $(FUZZERS)

FUZZERS += commands
fuzz_commands_sources = $(COMMAND_SOURCES) $(BOUT_FILES) \
	client/libvpad/failure.c client/common/nearest.c

FUZZERS += config database recording
EXTRA_DIST += tests/fuzz/traced.c tests/fuzz/traced.h
TRACED_FILES = tests/fuzz/traced.c $(daemon_libmap_a_SOURCES) \
	$(client_libvpad_libprotocol_la_SOURCES) client/common/nearest.c
fuzz_config_sources = $(TRACED_FILES)
fuzz_config_flags = $(EVDEV_CFLAGS) $(EVDEV_LIBS)
fuzz_database_sources = $(TRACED_FILES)
fuzz_database_flags = $(fuzz_config_flags)
fuzz_recording_sources = $(TRACED_FILES)
fuzz_recording_flags = $(fuzz_config_flags)

FUZZERS += chart
fuzz_chart_sources = $(BEAT_CHART_SOURCES) client/beat/judge/judge.c \
	client/beat/judge/replay.c client/beat/judge/rules.c

FUZZERS += protocol
fuzz_protocol_sources = $(daemon_libdaemon_a_SOURCES) \
	$(daemon_libmap_a_SOURCES) $(client_libvpad_libprotocol_la_SOURCES) \
	$(client_common_libtext_la_SOURCES)
fuzz_protocol_flags = -DTOP_SRCDIR='"$(abs_top_srcdir)"' \
	$(EVDEV_CFLAGS) $(EVDEV_LIBS) $(UDEV_LIBS) $(SYSTEMD_LIBS)
