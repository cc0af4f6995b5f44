# "make bench" builds EXTRA_PROGRAMS and runs each of BENCHMARKS in turn.
# For a single one: make bench BENCHMARKS=tests/bench/NAME.sh
.PHONY: bench
bench: all $(check_PROGRAMS) $(EXTRA_PROGRAMS) $(BENCHMARKS)
	@export $(TEST_ENVIRONMENT); status=0; \
	for bench in $(BENCHMARKS); do \
		echo "== $$bench"; \
		case $$bench in \
		*.sh) bash "$$top_srcdir/$$bench" ;; \
		*) if test -f $$bench; then ./$$bench; \
		   else "$$top_srcdir/$$bench"; fi ;; \
		esac; \
		case $$? in 0|77) ;; *) echo "FAIL: $$bench"; status=1 ;; esac; \
	done; \
	exit $$status

EXTRA_PROGRAMS += tests/bench/commands
BENCHMARKS += tests/bench/commands
tests_bench_commands_SOURCES = tests/bench/commands.c $(BOUT_FILES)
tests_bench_commands_LDADD = $(LIBVPAD) -lm

EXTRA_PROGRAMS += tests/bench/mapper
BENCHMARKS += tests/bench/mapper tests/bench/scratch-score
EXTRA_DIST += tests/bench/scratch-score
tests_bench_mapper_CPPFLAGS = $(DAEMON_CPPFLAGS)
tests_bench_mapper_LDADD = $(MAP_LIBS)

BENCHMARKS += tests/bench/instructions.sh
EXTRA_DIST += tests/bench/instructions.sh tests/bench/samples.h
EXTRA_PROGRAMS += tests/bench/press tests/bench/idle
tests_bench_press_CPPFLAGS = $(DAEMON_CPPFLAGS)
tests_bench_press_LDADD = tests/kernel/libuinput.a $(RIG_LIBS)
tests_bench_idle_CPPFLAGS = $(DAEMON_CPPFLAGS) $(SDL2_CFLAGS)
tests_bench_idle_LDADD = tests/kernel/libuinput.a $(RIG_LIBS) $(SDL2_LIBS)

EXTRA_PROGRAMS += tests/bench/beat-audio tests/bench/beat-draw \
	tests/bench/beat-library tests/bench/beat-parse
BENCHMARKS += tests/bench/beat-parse.sh tests/bench/beat-audio \
	tests/bench/beat-library tests/bench/beat-draw
EXTRA_DIST += tests/bench/beat-parse.sh
tests_bench_beat_audio_CPPFLAGS = $(BEAT_CPPFLAGS)
tests_bench_beat_audio_LDADD = $(BEAT_LIBS)
tests_bench_beat_draw_SOURCES = tests/bench/beat-draw.c $(SCRATCH_FOLDER_FILES)
tests_bench_beat_library_SOURCES = tests/bench/beat-library.c \
	$(SCRATCH_FOLDER_FILES)
tests_bench_beat_library_CPPFLAGS = $(BEAT_CPPFLAGS)
tests_bench_beat_library_LDADD = $(BEAT_LIBS)
tests_bench_beat_parse_LDADD = $(BEAT_LIBS)

BENCHMARKS += tests/bench/latency tests/bench/load.sh tests/bench/offline.sh
EXTRA_DIST += tests/bench/load.sh tests/bench/offline.sh
EXTRA_PROGRAMS += tests/bench/latency
tests_bench_latency_LDADD = $(RIG_LIBS)

BENCHMARKS += tests/bench/ctl.sh
EXTRA_DIST += tests/bench/ctl.sh
EXTRA_PROGRAMS += tests/bench/ctl
tests_bench_ctl_CPPFLAGS = $(DAEMON_CPPFLAGS)
tests_bench_ctl_LDADD = tests/kernel/libuinput.a $(RIG_LIBS)
