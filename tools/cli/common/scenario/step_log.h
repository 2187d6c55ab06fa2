/* What happened during all the updates of a step: its events, and a checksum for each layer.
 *
 * For a checksum, each weight, time and event is multiplied by a factor that follows from its name and its update,
 * and the products are added. Unlike a hash, such a sum moves only a little when rounding changes, so it can be
 * compared with a tolerance. Users' recordings hold these sums, so neither their inputs nor the factors may ever
 * change. */
#ifndef CLI_STEP_LOG_H
#define CLI_STEP_LOG_H

#include "player.h"

enum { EVENT_KIND_COUNT = AG_EVENT_CLOSE + 1 };
enum { MOST_STEP_EVENTS = 1000000 };
/* A checksum has two sums, so that an edit is very unlikely to cancel out in both. Each wraps at CHECKSUM_RANGE. */
enum { CHECKSUM_PARTS = 2, CHECKSUM_RANGE = 1000 };

/* Scenarios and outputs spell an event as its kind, a space and its name, as in "enter move". */
extern const char *const event_kind_names[EVENT_KIND_COUNT];
/* Whether an event of this kind has a clip's own name, and not a node's path. */
static inline bool is_clip_event(ag_event_kind kind) {
    return kind == AG_EVENT_CLIP || kind == AG_EVENT_OPEN || kind == AG_EVENT_CLOSE;
}
/* Returns the name in `text` if that spells an event of this kind, or else NULL. */
const char *event_name_in(const char *text, ag_event_kind kind);

typedef struct logged_event {
    const char *name; /* points into the graph, so it outlives the update */
    double time;      /* seconds on the scenario's clock */
    ag_event_kind kind;
    ag_layer layer;
} logged_event;

typedef struct checksum {
    double parts[CHECKSUM_PARTS];
} checksum;

/* A zeroed log is empty. */
typedef struct step_log {
    ag_array events;    /* of logged_event */
    ag_array checksums; /* of checksum, by layer */
    bool is_incomplete; /* some events did not fit */
} step_log;

/* Both add the player's last update to the log. */
void log_events(step_log *log, const scenario_player *player);
void log_checksums(step_log *log, scenario_player *player);
/* Leaves the log empty, so that it can be used again. */
void step_log_free(step_log *log);

/* Returns the layer's next event from `*index` on, or NULL, and moves the index past it. */
const logged_event *next_event(const step_log *log, ag_layer layer, uint32_t *index);
/* Each part is at least 0 and below CHECKSUM_RANGE. All are 0 if there was no update. */
checksum checksum_of_layer(const step_log *log, ag_layer layer);
/* Returns the distance between two parts, allowing for the wrap. */
double checksum_distance(double a, double b);

#endif
