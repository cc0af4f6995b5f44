dist_pkgdata_DATA = conf/beat.conf
EXTRA_DIST += conf/demo.evemu

include conf/service/service.inc
include conf/debian/debian.inc
