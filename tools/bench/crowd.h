/* Many characters of one graph, driven by a simulated game. They are either instances or the members of an ag_crowd.
 * This header has the ways of updating them that the benchmark times. */
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "harness.h"

#include <animgraph/crowd.h>
#include <animgraph/debug.h>

enum { MAX_VARIABLES = 12 };

/* The values of one variable for all members. Only the array of its type is used. */
typedef struct input_column {
    ag_type type;
    float *floats;
    int32_t *ints;
    bool *bools; /* also for a trigger */
} input_column;

typedef struct bench_crowd {
    const struct bench_game *game;
    const ag_graph *graph;
    ag_instance **instances; /* NULL if it has `members` */
    ag_crowd *members;
    void *players; /* one for each instance: the inputs of this frame, and what the game remembers */
    size_t count;
    uint64_t random;
    ag_variable variables[MAX_VARIABLES]; /* the ids of the game's `variables` */
    /* A game that uses an ag_crowd keeps its inputs as arrays. */
    input_column columns[MAX_VARIABLES];
    bool *acts; /* which members need more than their variables in this frame */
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
    /* For an ag_crowd. The first writes a player's inputs to `columns` and `acts`, and is not timed. The second makes
     * the further calls for a member that acts, and is timed. */
    void (*write_columns)(bench_crowd *crowd, size_t index);
    unsigned (*act)(const bench_crowd *crowd, size_t index);
} bench_game;

extern const bench_game locomotion_game, platformer_game, hero_game, sprite_game;

void think_each(bench_crowd *crowd, uint32_t frame);

/* The first has instances, and the second an ag_crowd. They have already played the game's warm-up frames. */
bench_crowd *crowd_create(const bench_game *game, const ag_graph *graph, size_t count);
bench_crowd *crowd_create_with_members(const bench_game *game, const ag_graph *graph, size_t count);
void crowd_destroy(bench_crowd *crowd);

/* The first works out a frame's inputs. The second sets and updates a chunk, and returns its number of characters. */
void crowd_think(bench_crowd *crowd, uint32_t frame);
size_t crowd_run_chunk(const bench_crowd *crowd, size_t first, ag_output *output);

/* Each calls the setters, and then what its name says. For members, "many" is ag_crowd_update. Contenders may share a
 * crowd. */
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
