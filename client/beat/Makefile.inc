BEAT_CPPFLAGS = $(AM_CPPFLAGS) $(TERMINAL_CPPFLAGS) $(ALSA_CFLAGS) \
	$(SNDFILE_CFLAGS) $(SAMPLERATE_CFLAGS) $(SQLITE_CFLAGS) $(MD_CFLAGS)
BEAT_LIBS = client/beat/libbeat.a $(TERMINAL_LIBS) client/common/libtext.la \
	$(LIBVPAD) $(ALSA_LIBS) $(SNDFILE_LIBS) $(SAMPLERATE_LIBS) \
	$(SQLITE_LIBS) $(MD_LIBS) -lm

bin_PROGRAMS += client/beat/vpad-beat
client_beat_vpad_beat_SOURCES = \
	client/beat/main.c client/beat/report.c client/beat/report.h
client_beat_vpad_beat_CPPFLAGS = $(BEAT_CPPFLAGS)
client_beat_vpad_beat_LDADD = $(BEAT_LIBS)

BEAT_CHART_SOURCES = \
	client/beat/chart/branches.c \
	client/beat/chart/branches.h \
	client/beat/chart/chart.c \
	client/beat/chart/chart.h \
	client/beat/chart/encoding.c \
	client/beat/chart/lines.c \
	client/beat/chart/mode.c \
	client/beat/chart/mode.h \
	client/beat/chart/notes.c \
	client/beat/chart/notes.h \
	client/beat/chart/objects.c \
	client/beat/chart/source.h \
	client/beat/chart/timeline.c \
	client/beat/support.c \
	client/beat/support.h

# All but main(), for the tests and benchmarks too.
noinst_LIBRARIES += client/beat/libbeat.a
client_beat_libbeat_a_CPPFLAGS = $(BEAT_CPPFLAGS)
client_beat_libbeat_a_SOURCES = $(BEAT_CHART_SOURCES) \
	client/beat/audio/bank.c \
	client/beat/audio/bank.h \
	client/beat/audio/clock.c \
	client/beat/audio/clock.h \
	client/beat/audio/finder.c \
	client/beat/audio/finder.h \
	client/beat/audio/mixer.c \
	client/beat/audio/mixer.h \
	client/beat/audio/output.c \
	client/beat/audio/output.h \
	client/beat/audio/sample.c \
	client/beat/audio/sample.h \
	client/beat/audio/soundtrack.c \
	client/beat/audio/soundtrack.h \
	client/beat/builtin/charts.c \
	client/beat/builtin/charts.h \
	client/beat/builtin/music.c \
	client/beat/builtin/music.h \
	client/beat/builtin/synth.c \
	client/beat/builtin/synth.h \
	client/beat/input/commands.c \
	client/beat/input/commands.h \
	client/beat/input/input.c \
	client/beat/input/input.h \
	client/beat/input/keyboard.c \
	client/beat/input/keyboard.h \
	client/beat/judge/judge.c \
	client/beat/judge/judge.h \
	client/beat/judge/replay.c \
	client/beat/judge/replay.h \
	client/beat/judge/rules.c \
	client/beat/judge/rules.h \
	client/beat/library/database.c \
	client/beat/library/database.h \
	client/beat/library/index.c \
	client/beat/library/index.h \
	client/beat/library/library.c \
	client/beat/library/library.h \
	client/beat/library/performance.c \
	client/beat/library/performance.h \
	client/beat/library/scan.c \
	client/beat/library/scan.h \
	client/beat/library/settings.c \
	client/beat/library/settings.h \
	client/beat/library/song.c \
	client/beat/library/song.h \
	client/beat/library/store.c \
	client/beat/library/store.h \
	client/beat/screens/assign.c \
	client/beat/screens/calibrate.c \
	client/beat/screens/draw.c \
	client/beat/screens/draw.h \
	client/beat/screens/field-ink.c \
	client/beat/screens/field-ink.h \
	client/beat/screens/field.c \
	client/beat/screens/field.h \
	client/beat/screens/loading.c \
	client/beat/screens/options.c \
	client/beat/screens/perform.c \
	client/beat/screens/play.c \
	client/beat/screens/result.c \
	client/beat/screens/screens.h \
	client/beat/screens/select.c \
	client/beat/screens/song-list.c \
	client/beat/screens/song-list.h \
	client/beat/screens/stage.c \
	client/beat/screens/stage.h \
	client/beat/screens/title.c
