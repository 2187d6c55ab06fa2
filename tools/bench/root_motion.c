/* Times updates with root motion: one at a time, in batches and in a crowd, and in the middle of a fade. */
#include "sections.h"
#include "walkers.h"

#include <animgraph/crowd.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CLIPS = 3, KEYS = 31 };

/* The fade never ends while it is timed. */
static const char graph_text[] =
    "{ root: { joint: 'hips' }, variables: { x: 0, leave: false },"
    "  nodes: { move: { motion: { argument: 'x', motions: ['a', 'b', 'c'], thresholds: [0, 1, 2] } },"
    "           other: { motion: 'c' } },"
    "  transitions: [{ from: 'move', to: 'other', when: 'leave', duration: 1e5 }] }";

/* Hips that bob and tilt along a bend, which is tighter in each clip. */
static void fill_keys(size_t clip, const float times[KEYS], float positions[KEYS][3], float rotations[KEYS][4]) {
    const float turn = 0.5F * (float)(clip + 1), radius = 2;
    for (size_t key = 0; key < KEYS; key++) {
        const float angle = turn * times[key], sway = sinf(6.2831853F * times[key]);
        memcpy(positions[key], (float[]){radius * (1 - cosf(angle)), 1 + 0.05F * sway, radius * sinf(angle)},
               sizeof *positions);
        memcpy(rotations[key], (float[]){0.05F * sway, sinf(angle / 2), 0, cosf(angle / 2)}, sizeof *rotations);
    }
}

static ag_model *make_model(void) {
    static const char *const names[CLIPS] = {"a", "b", "c"};
    float times[KEYS], positions[CLIPS][KEYS][3], rotations[CLIPS][KEYS][4];
    ag_track_source tracks[CLIPS][2];
    ag_animation_source clips[CLIPS];
    for (size_t key = 0; key < KEYS; key++) times[key] = (float)key / (KEYS - 1);
    for (size_t clip = 0; clip < CLIPS; clip++) {
        fill_keys(clip, times, positions[clip], rotations[clip]);
        tracks[clip][0] = (ag_track_source){.times = times, .values = positions[clip][0], .key_count = KEYS};
        tracks[clip][1] = (ag_track_source){
            .times = times, .values = rotations[clip][0], .key_count = KEYS, .kind = AG_TRACK_ROTATION};
        clips[clip] = (ag_animation_source){.name = names[clip], .tracks = tracks[clip], .track_count = 2};
    }
    const ag_joint_source hips = {"hips", AG_NONE, {{0, 1, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
    const ag_model_source source = {.joints = &hips, .animations = clips, .joint_count = 1, .animation_count = CLIPS};
    return ag_model_create(&source, NULL, NULL);
}

typedef struct movers {
    const ag_rig *rig;
    size_t count;
    float dt;
    ag_instance **instances;
    ag_crowd *crowd; /* starts as a copy of the instances */
    ag_output *output;
    ag_root_motion *motions;
} movers;

static void move_each_alone(void *context) {
    const movers *all = context;
    unsigned failures = 0;
    for (size_t i = 0; i < all->count; i++)
        failures |= ag_update_with_root_motion(all->instances[i], all->dt, all->output, all->rig, &all->motions[i]);
    require(!failures, "a call failed");
}

static void move_batches(void *context) {
    const movers *all = context;
    for (size_t first = 0; first < all->count; first += CHUNK)
        require(!ag_update_many_with_root_motion(all->instances + first, chunk_end(first, all->count) - first, all->dt,
                                                 all->output, all->rig, all->motions + first),
                "a call failed");
}

static void move_crowd(void *context) {
    const movers *all = context;
    for (size_t first = 0; first < all->count; first += CHUNK)
        require(!ag_crowd_update_with_root_motion(all->crowd, first, chunk_end(first, all->count) - first, all->dt,
                                                  all->output, all->rig, all->motions + first),
                "a call failed");
}

static void movers_destroy(void *context) {
    movers *all = context;
    for (size_t i = 0; i < all->count; i++) ag_instance_destroy(all->instances[i]);
    ag_crowd_destroy(all->crowd);
    ag_output_destroy(all->output);
    free((void *)all->instances);
    free(all->motions);
    free(all);
}

typedef struct mover_row {
    const char *name;
    void (*run)(void *context);
    float dt;
    bool fades;
} mover_row;

/* Each character has a blend and a phase of its own. */
static void start_mover(movers *all, size_t index, bool fades, uint64_t *random) {
    ag_instance *own = all->instances[index] = ag_instance_create(ag_rig_graph(all->rig));
    require(!ag_set_float(own, 0, random_between(random, 0, 2)), "a call failed");
    require(!ag_update(own, random_between(random, 0, 1), all->output), "a call failed");
    require(!ag_set_bool(own, 1, fades), "a call failed");
    require(!ag_update(own, random_between(random, 1000, 1001), all->output), "a call failed");
    require(!ag_crowd_add(all->crowd, own, NULL), "a call failed");
}

static contender mover_contender(const ag_rig *rig, size_t count, const mover_row *row) {
    movers *all = allocate(1, sizeof *all);
    *all = (movers){.rig = rig,
                    .count = count,
                    .dt = row->dt,
                    .instances = (ag_instance **)allocate(count, sizeof(ag_instance *)),
                    .crowd = ag_crowd_create(ag_rig_graph(rig), 0),
                    .output = ag_output_create(ag_rig_graph(rig), CHUNK),
                    .motions = allocate(count, sizeof(ag_root_motion))};
    uint64_t random = 0;
    for (size_t i = 0; i < count; i++) start_mover(all, i, row->fades, &random);
    const contender entry = {.run = row->run, .destroy = movers_destroy, .context = all, .items = count};
    return named(entry, "%s", row->name);
}

void bench_root_motion(const bench_settings *settings) {
    static const mover_row rows[] = {{"one at a time", move_each_alone, DT, false},
                                     {"in batches", move_batches, DT, false},
                                     {"a crowd", move_crowd, DT, false},
                                     {"one at a time, at 30 Hz", move_each_alone, 1.0F / 30, false},
                                     {"one at a time, fading into a third clip", move_each_alone, DT, true}};
    ag_model *model = make_model();
    ag_rig *rig = ag_rig_load_memory(graph_text, strlen(graph_text), &(ag_rig_options){.model = model}, NULL);
    require(rig, "cannot make the rig");
    const size_t count = crowd_size(settings, CROWD);
    contender contenders[1 + COUNT(rows)] = {hand_written(count)};
    for (size_t i = 0; i < COUNT(rows); i++) contenders[1 + i] = mover_contender(rig, count, &rows[i]);
    measure_and_print(settings, contenders, COUNT(contenders), "baseline");
    ag_rig_destroy(rig);
    ag_model_destroy(model);
}
