/* Takes one instance through a scenario's steps, and keeps the scenario's clock. */
#ifndef CLI_PLAYER_H
#define CLI_PLAYER_H

#include "scenario.h"

#include <animgraph/character.h>
#include <animgraph/sprite.h>

/* The room that the output has for one update. */
enum { MOST_EVENTS = 65536, MOST_TRACE_STEPS = 65536 };
/* The work that one scenario may take, so that many large updates cannot hang a build. A sample costs 1. */
enum { MOST_COST = 200000000, EVENT_COST = 10 };
#define COST_IN_WORDS "samples in a scenario, with an event counted as 10"

typedef struct scenario_player {
    const ag_graph *graph;
    ag_character *character; /* or NULL. If there is one, the next two are its parts */
    ag_instance *instance;
    const ag_output *output;
    ag_output *own_output; /* NULL if there is a character */
    ag_frame frame;        /* the character's. It has no pose until someone asks for that */
    const scenario_step *step;
    uint32_t updates_done;                 /* in the current step */
    double step_start, update_start, time; /* seconds since the instance was made */
    double dt;                             /* the seconds of the last update */
    uint64_t cost;                         /* the work so far, in the units of MOST_COST */
    bool explains;                         /* the output has a trace */
} scenario_player;

/* Returns false if memory runs out. Free the player either way. */
bool player_start(scenario_player *player, const ag_graph *graph, uint32_t seed, bool explains);
/* Plays a character of the rig in place of the instance, which must be new. Returns false if memory runs out. */
bool player_use_rig(scenario_player *player, const ag_rig *rig, bool wants_pose);
void player_free(scenario_player *player);

/* Sets the step's variables, switches to its variant, and asks for its node. */
void player_begin_step(scenario_player *player, const scenario_step *next);
/* Rewinds to the start of another player's step. `start` is a copy of its instance at that time. */
void player_resume_step(scenario_player *player, const scenario_player *other, const ag_instance *start);
/* Does the step's next update, or returns false if it has none left. */
bool player_update(scenario_player *player);
uint64_t cost_of_output(const ag_output *output);
/* Commands that print nothing until they end stop once this is true. */
static inline bool player_is_over_budget(const scenario_player *player) { return player->cost > MOST_COST; }

/* Widens a float to the double with the same shortest digits, so that 0.1F becomes 0.1 and not 0.10000000149. */
double as_decimal(float number);
/* Converts an instant within the last update to the scenario's clock. */
double player_time_of(const scenario_player *player, float seconds_into_update);
ag_layer_state player_layer(const scenario_player *player, ag_layer layer);
/* Returns the last update's samples of one layer. */
const ag_sample *player_samples(const scenario_player *player, ag_layer layer, size_t *count);

/* Returns the name of the layer's next open window from `*index` on, or NULL, and moves the index past it. A name that
 * several playbacks have open comes once. */
const char *next_open_window(const scenario_player *player, ag_layer layer, uint32_t *index);

/* The samples that one clip has in a layer. */
typedef struct clip_summary {
    const ag_sample *first, *heaviest; /* NULL if the clip has no sample */
    double weight;                     /* the sum */
} clip_summary;

void add_to_summary(clip_summary *summary, const ag_sample *sample);
clip_summary player_clip(const scenario_player *player, ag_layer layer, ag_clip clip);
/* Calls ag_explain, and notes a failure in the console's memory. */
ag_explanation *explain_layer(const ag_instance *instance, ag_layer layer);

/* A player with a second one, the probe, which can play a part of the first one's last update again. */
typedef struct probed_player {
    scenario_player player, probe;
    ag_instance *before; /* a copy of the player's instance from before that update */
} probed_player;

/* Returns false if memory runs out. Free it either way. */
bool probed_start(probed_player *probed, const ag_graph *graph, uint32_t seed, bool explains);
void probed_free(probed_player *probed);
/* Use this in place of player_update. */
bool probed_update(probed_player *probed);
/* Takes the probe to the start of the last update, and returns its instance. */
ag_instance *rewind_probe(probed_player *probed);

typedef struct overflow_kind {
    ag_overflow_flag flag;
    const char *name, *message;
} overflow_kind;

enum { OVERFLOW_KIND_COUNT = 3 };
extern const overflow_kind overflow_kinds[OVERFLOW_KIND_COUNT];

#endif
