/* Instances of one graph with a game that drives them, and the ways of updating them that we time. */
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "race.h"

enum { MOST_VARIABLES = 12 };

typedef struct bench_crowd {
    const struct bench_game *game;
    const ag_graph *graph;
    ag_instance **instances;
    void *players; /* one for each instance: the inputs of this frame, and what the game remembers */
    size_t count;
    uint64_t random;
    ag_variable variables[MOST_VARIABLES];
} bench_crowd;

typedef struct bench_game {
    const char *variables[MOST_VARIABLES];
    size_t player_size;
    uint32_t settling_frames; /* until a new crowd is as mixed as it will get */
    /* Works out the frame's inputs. Never timed. */
    void (*think)(bench_crowd *crowd, uint32_t frame);
    /* Calls the setters of the instances from `first` up to `end`. Always timed. Returns their statuses, or-ed. */
    unsigned (*set)(const bench_crowd *crowd, size_t first, size_t end);
} bench_game;

extern const bench_game locomotion_game, platformer_game, hero_game;

/* The crowd has already played the game's settling frames. */
bench_crowd *crowd_create(const bench_game *game, const ag_graph *graph, size_t count);
void crowd_destroy(bench_crowd *crowd);

/* Each calls the setters, and then what its name says. Contenders may share a crowd. */
contender update_many(bench_crowd *crowd, ag_isa isa);
contender update_many_and_read(bench_crowd *crowd);
contender update_singly(bench_crowd *crowd, ag_isa isa);
contender set_only(bench_crowd *crowd);

/* Means per instance and update, over a second of play. */
typedef struct census {
    double fading, samples, events;
} census;

census take_census(bench_crowd *crowd);

#endif
