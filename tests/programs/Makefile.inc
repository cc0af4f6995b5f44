EXTRA_DIST += tests/programs/common.sh
