/* What vpadd takes from and tells a service manager, if it has one. */
#pragma once

#include <stdbool.h>

/* The listening socket that was passed in, or -1. */
int service_socket(void);

/* Whether this is the machine's daemon, and not one user's private one. */
bool service_is_system(void);

void service_ready(void);
void service_reloading(void);
void service_stopping(void);

/*
 * Arms the watchdog, and feeds it from the loop, while a device is grabbed.
 * Main thread only; repeating a value costs nothing.
 */
void service_guard(bool grabbing);
