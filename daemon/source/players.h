/* Player slots: which joystick is joystick1, and so on. */
#pragma once

#include "map/hardware.h"

struct players;

struct players *players_create(void);
void players_destroy(struct players *players);

/*
 * Sets hardware->player: the slot that this controller had before, else the
 * first free one, else 0. A slot taken in its owner's absence is only borrowed:
 * the borrower is moved on and returned. Otherwise returns NULL. The pointer is
 * kept until players_leave().
 */
struct hardware *players_join(struct players *players,
			      struct hardware *hardware);

/* Frees its slot, if it has one, and remembers whose it was. */
void players_leave(struct players *players, struct hardware *hardware);

/* No game is running: from now on, whoever is absent displaces nobody. */
void players_end_loans(struct players *players);
