/* A crowd is many instances of one graph, driven by a simulated game. This header has the ways of updating it
 * that the benchmark times. */
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "harness.h"

enum { MAX_VARIABLES = 12 };

typedef struct bench_crowd {
    const struct bench_game *game;
    const ag_graph *graph;
    ag_instance **instances;
    void *players; /* one for each instance: the inputs of this frame, and what the game remembers */
    size_t count;
    uint64_t random;
    ag_variable variables[MAX_VARIABLES]; /* the ids of the game's `variables` */
} bench_crowd;

typedef struct bench_game {
    const char *path; /* of its graph */
    const char *variables[MAX_VARIABLES];
    size_t player_size;
    uint32_t warm_up_frames; /* after these, a new crowd is as varied as it will get */
    /* Works out the frame's inputs. This is never timed. */
    void (*think)(bench_crowd *crowd, uint32_t frame);
    void (*play)(void *player, uint64_t *random); /* one player's share of that, if `think` is think_each */
    /* Calls the setters of the instances from `first` up to `end`, and ors their statuses. This is timed. */
    unsigned (*set)(const bench_crowd *crowd, size_t first, size_t end);
} bench_game;

extern const bench_game locomotion_game, platformer_game, hero_game, sprite_game;

void think_each(bench_crowd *crowd, uint32_t frame);

/* The new crowd has already played the game's warm-up frames. */
bench_crowd *crowd_create(const bench_game *game, const ag_graph *graph, size_t count);
void crowd_destroy(bench_crowd *crowd);

/* Each calls the setters, and then what its name says. Contenders may share a crowd. */
contender update_many(bench_crowd *crowd, ag_isa isa);
contender update_many_and_read(bench_crowd *crowd);
contender update_singly(bench_crowd *crowd, ag_isa isa);
contender set_only(bench_crowd *crowd);

/* Each is a mean per instance and update. */
typedef struct crowd_stats {
    double fading, samples, events;
} crowd_stats;

enum { ONE_SECOND = 60 };
crowd_stats play_and_count(bench_crowd *crowd, uint32_t frames);

#endif
