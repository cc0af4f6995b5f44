/* vpadd --input: evemu text as a device. */
#pragma once

#include "config/report.h"

/*
 * Adds a FIFO, which is live, or a file, which is checked whole now and played
 * once a game connects. False after reporting.
 */
bool recording_add(const char *path, struct report *report);
