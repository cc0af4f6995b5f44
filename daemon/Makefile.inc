DAEMON_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/daemon $(EVDEV_CFLAGS) \
	$(UDEV_CFLAGS) $(SYSTEMD_CFLAGS)

# Text in, records out: all that --check and --trace need.
noinst_LIBRARIES += daemon/libmap.a
daemon_libmap_a_CPPFLAGS = $(DAEMON_CPPFLAGS)
daemon_libmap_a_SOURCES = \
	daemon/config/database.c daemon/config/database.h \
	daemon/config/gamepads.c daemon/config/gamepads.h \
	daemon/config/label.c daemon/config/label.h \
	daemon/config/layers.c daemon/config/layers.h \
	daemon/config/options.c daemon/config/options.h \
	daemon/config/pad.c daemon/config/pad.h \
	daemon/config/printable.c daemon/config/printable.h \
	daemon/config/report.c daemon/config/report.h \
	daemon/config/selector.c daemon/config/selector.h \
	daemon/config/source.c daemon/config/source.h \
	daemon/config/system.c daemon/config/system.h \
	daemon/config/text.c daemon/config/text.h \
	daemon/config/words.c daemon/config/words.h \
	daemon/map/binding.c daemon/map/binding.h \
	daemon/map/control.c daemon/map/control.h \
	daemon/map/feed.c \
	daemon/map/hardware.c daemon/map/hardware.h \
	daemon/map/layout.c daemon/map/layout.h \
	daemon/map/level.h \
	daemon/map/mapper.c daemon/map/mapper.h \
	daemon/map/match.c daemon/map/match.h \
	daemon/map/packet.h \
	daemon/map/spin.c daemon/map/spin.h \
	daemon/map/stick.c daemon/map/stick.h \
	daemon/map/wiring.c daemon/map/wiring.h \
	daemon/source/evemu.c daemon/source/evemu.h \
	daemon/source/players.c daemon/source/players.h \
	daemon/trace.c daemon/trace.h
MAP_LIBS = daemon/libmap.a client/libvpad/libprotocol.la \
	client/common/libtext.la $(EVDEV_LIBS) -lm

noinst_LIBRARIES += daemon/libdaemon.a
daemon_libdaemon_a_CPPFLAGS = $(DAEMON_CPPFLAGS)
daemon_libdaemon_a_SOURCES = \
	daemon/log.c daemon/log.h \
	daemon/loop.c daemon/loop.h \
	daemon/serve/access.c daemon/serve/access.h \
	daemon/serve/claim.c daemon/serve/claim.h \
	daemon/serve/client.c daemon/serve/client.h \
	daemon/serve/connection.c daemon/serve/connection.h \
	daemon/serve/gamepad.c daemon/serve/gamepad.h \
	daemon/serve/gamepad-layout.c daemon/serve/gamepad-layout.h \
	daemon/serve/hurry.c daemon/serve/hurry.h \
	daemon/serve/link.c daemon/serve/link.h \
	daemon/serve/listener.c daemon/serve/listener.h \
	daemon/serve/listing.c daemon/serve/listing.h \
	daemon/serve/logind.h \
	daemon/serve/overlap.c daemon/serve/overlap.h \
	daemon/serve/publisher.c daemon/serve/publisher.h \
	daemon/serve/quota.c daemon/serve/quota.h \
	daemon/serve/request.c daemon/serve/request.h \
	daemon/serve/route.c daemon/serve/route.h \
	daemon/serve/server.c daemon/serve/server.h \
	daemon/service.c daemon/service.h \
	daemon/source/device.c daemon/source/device.h \
	daemon/source/discovery.c daemon/source/discovery.h \
	daemon/source/evdev.c daemon/source/evdev.h \
	daemon/source/reader.c daemon/source/reader.h \
	daemon/source/recording.c daemon/source/recording.h
if HAVE_SYSTEMD
daemon_libdaemon_a_SOURCES += daemon/serve/logind.c
else
daemon_libdaemon_a_SOURCES += daemon/serve/no-logind.c
endif
DAEMON_LIBS = daemon/libdaemon.a $(MAP_LIBS) $(UDEV_LIBS) $(SYSTEMD_LIBS)

bin_PROGRAMS += daemon/vpadd
daemon_vpadd_CPPFLAGS = $(DAEMON_CPPFLAGS)
daemon_vpadd_SOURCES = daemon/main.c
daemon_vpadd_LDADD = $(DAEMON_LIBS)
