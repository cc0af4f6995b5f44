#include "config.h"

#include "players.h"

#include <stdlib.h>
#include <string.h>

/* A controller that a slot remembers. */
struct tenant {
	bool known;
	struct hardware *present; /* NULL while it is away */
	struct input_id id;
	char name[HARDWARE_TEXT_SIZE];
	char phys[HARDWARE_TEXT_SIZE];
	char uniq[HARDWARE_TEXT_SIZE];
};

/* At most one of the two is present. */
struct slot {
	struct tenant owner, borrower;
	bool reserved; /* the owner may still displace whoever comes */
};

struct players {
	struct slot slots[PLAYER_SLOTS];
};

struct players *players_create(void)
{
	return calloc(1, sizeof(struct players));
}

void players_destroy(struct players *players)
{
	free(players);
}

/*
 * 0 for another controller; more for a surer match. Twins may share a serial
 * number, and all Bluetooth pads share a port, so neither settles it alone.
 */
static int likeness(const struct tenant *tenant,
		    const struct hardware *hardware)
{
	if (!tenant->known || tenant->present ||
	    tenant->id.vendor != hardware->id.vendor ||
	    tenant->id.product != hardware->id.product)
		return 0;

	bool serial = *tenant->uniq && *hardware->uniq;
	bool port = *tenant->phys && !strcmp(tenant->phys, hardware->phys);

	/* A pad may have one name on its cable and another over the air. */
	if (serial ? strcasecmp(tenant->uniq, hardware->uniq) != 0
		   : strcmp(tenant->name, hardware->name) != 0)
		return 0;
	return 1 + port + 2 * serial;
}

static void note_who_is_ahead(const struct players *players,
			      const struct slot *own, struct hardware *hardware)
{
	hardware->ahead_count = 0;
	for (const struct slot *slot = players->slots; slot < own; slot++) {
		if (slot->borrower.present)
			hardware->ahead[hardware->ahead_count++] =
				slot->borrower.id;
		else if (slot->reserved)
			hardware->ahead[hardware->ahead_count++] =
				slot->owner.id;
	}
}

static void seat(struct players *players, struct slot *slot, bool owns,
		 struct hardware *hardware)
{
	struct tenant *tenant = owns ? &slot->owner : &slot->borrower;

	if (owns) {
		slot->borrower = (struct tenant){ 0 };
		slot->reserved = true;
	}
	tenant->known = true;
	tenant->present = hardware;
	tenant->id = hardware->id;
	memcpy(tenant->name, hardware->name, sizeof(tenant->name));
	memcpy(tenant->phys, hardware->phys, sizeof(tenant->phys));
	memcpy(tenant->uniq, hardware->uniq, sizeof(tenant->uniq));
	hardware->player = slot - players->slots + 1;
	note_who_is_ahead(players, slot, hardware);
}

static void seat_in_first_free(struct players *players,
			       struct hardware *hardware)
{
	hardware->player = 0;
	for (int i = 0; i < PLAYER_SLOTS && !hardware->player; i++) {
		struct slot *slot = &players->slots[i];

		if (!slot->owner.present && !slot->borrower.present)
			seat(players, slot, !slot->reserved, hardware);
	}
}

struct hardware *players_join(struct players *players,
			      struct hardware *hardware)
{
	struct slot *former = NULL;
	bool owns = false;
	int best = 0;

	for (int i = 0; i < PLAYER_SLOTS; i++) {
		struct slot *slot = &players->slots[i];
		int as_owner = likeness(&slot->owner, hardware);
		int as_borrower = likeness(&slot->borrower, hardware);

		if (as_owner > best || as_borrower > best) {
			former = slot;
			owns = as_owner >= as_borrower;
			best = owns ? as_owner : as_borrower;
		}
	}
	if (!former) {
		seat_in_first_free(players, hardware);
		return NULL;
	}

	struct hardware *displaced = former->borrower.present;

	seat(players, former, owns || !former->reserved, hardware);
	if (displaced)
		seat_in_first_free(players, displaced);
	return displaced;
}

void players_leave(struct players *players, struct hardware *hardware)
{
	if (!hardware->player)
		return;

	struct slot *slot = &players->slots[hardware->player - 1];

	slot->owner.present = slot->borrower.present = NULL;
	hardware->player = 0;
}

void players_end_loans(struct players *players)
{
	for (int i = 0; i < PLAYER_SLOTS; i++) {
		struct slot *slot = &players->slots[i];

		if (slot->borrower.present)
			seat(players, slot, true, slot->borrower.present);
		slot->reserved = slot->owner.present;
	}
}
