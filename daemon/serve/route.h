/* The path of a press: from a reader, through each mapper, to each client. */
#pragma once

#include "source/device.h"

/* These are the device_sink's. */
int64_t route_packet(struct device *device, const struct packet *packet);
int64_t route_expiry(struct device *device, int64_t now);
void route_gap(struct device *device, int64_t time);
