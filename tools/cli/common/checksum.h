/* Two numbers that sum up all that a layer played in a step's updates, for the expectation `checksum`.
 *
 * Each weight, time and event is multiplied by a factor that follows from its name and its update, and the products are
 * added. Unlike a hash, such a sum moves only a little when rounding changes, so it is compared with a tolerance.
 * Recordings hold these sums: what goes into them, and the factors, must never change. */
#ifndef CLI_CHECKSUM_H
#define CLI_CHECKSUM_H

#include "player.h"

/* The sums wrap round at CHECKSUM_RANGE. With two, an edit's changes are very unlikely to cancel out in both. */
enum { CHECKSUM_PARTS = 2, CHECKSUM_RANGE = 1000 };

typedef struct checksum {
    double parts[CHECKSUM_PARTS];
} checksum;

/* Adds the player's last update to `sums`, which starts empty and gets a checksum for each layer. */
void add_to_checksums(ag_array *sums, player *it);
/* Each part is from 0 up to the range. All are 0 if there was no update. */
checksum checksum_of_layer(const ag_array *sums, ag_layer layer);
/* The short way round. */
double checksum_distance(double a, double b);

#endif
