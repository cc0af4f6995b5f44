dist_pkgdata_DATA = conf/beat.conf conf/dance.conf conf/fight.conf \
	conf/gamepad.conf conf/popn.conf conf/sdvx.conf conf/taiko.conf
EXTRA_DIST += conf/demo.evemu

include conf/service/service.inc
include conf/debian/debian.inc
