/*
 * The thread of an open device. It blocks in read(), the cheapest way to wait;
 * a signal, from the main thread or from its own timer, makes the descriptor
 * non-blocking, so it cannot be missed just before the call.
 */
#pragma once

#include "device.h"

void readers_init(void);

/* Runs device->run() in a new thread. Returns 0 or a negative errno. */
int reader_start(struct device *device);
void reader_interrupt(pthread_t thread);

/* The rest is for that thread itself. */

/* Reads and delivers once. Returns 0 or a negative errno. */
typedef int reader_step(void *data);

/*
 * Repeats `step` until interrupted, then drains the descriptor and runs the
 * timers that are due. Returns 0, or the error of a step.
 */
int reader_pump(struct device *device, int fd, reader_step *step, void *data);

/* Repeats `step` on a non-blocking descriptor while it has data. */
int reader_drain(reader_step *step, void *data);

/* Ends reader_pump() after this step, or by that time. */
void reader_yield(void);
void reader_wake_by(int64_t deadline);

/* Hands a packet to the sink. Hold the lock. */
void reader_deliver(struct device *device, const struct packet *packet);

/* Waits for the device's last timers and runs them. */
void reader_run_out(struct device *device);
