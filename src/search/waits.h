/* The lengths of update that are worth trying: those that end at an instant, or just beside it. */
#ifndef AG_SEARCH_WAITS_H
#define AG_SEARCH_WAITS_H

#include "search/game.h"

enum { AG_MOST_WAITS = 96 };

typedef struct ag_wait_list {
    float seconds[AG_MOST_WAITS]; /* rising, and all above 0 */
    uint32_t count;
} ag_wait_list;

typedef enum ag_wait_detail {
    AG_WAIT_TO_INSTANTS,     /* to each time at which a transition may be freed, and past the longest cycle */
    AG_WAIT_AROUND_INSTANTS, /* also for one frame, and to just before and just after each of those times */
    AG_WAIT_FOR_SAMPLES      /* for one frame, into each fade, to each frame of a sprite, and past the longest cycle */
} ag_wait_detail;

/* `is_searched` has a flag for each layer id. Of too many waits, the shortest are kept. */
void ag_list_waits(ag_game *game, const bool *is_searched, ag_wait_detail detail, ag_wait_list *list);

#endif
