/* Copying, saving, restoring, packing and unpacking every instance of a crowd that is in the middle of its game. */
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES_PER_PACKET = 3 }; /* 20 Hz */

typedef struct snapshot_set {
    const bench_crowd *crowd;
    ag_crowd *members, *members_snapshot;
    size_t instance_size, largest_state;
    char *snapshots, *states;
    size_t *state_sizes;
    size_t most_packed;
    char *baselines, *differences; /* each instance as it was FRAMES_PER_PACKET ago, and its difference from that */
    size_t *difference_sizes;
} snapshot_set;

static void *snapshot(const snapshot_set *self, size_t i) { return self->snapshots + i * self->instance_size; }
static void *state(const snapshot_set *self, size_t i) { return self->states + i * self->largest_state; }
static void *baseline(const snapshot_set *self, size_t i) { return self->baselines + i * self->instance_size; }
static void *difference(const snapshot_set *self, size_t i) { return self->differences + i * self->most_packed; }

static void run_memcpy(void *context) {
    const snapshot_set *self = context;
    for (size_t i = 0; i < self->crowd->count; i++)
        memcpy(snapshot(self, i), self->crowd->instances[i], self->instance_size);
}

static void run_copy(void *context) {
    const snapshot_set *self = context;
    for (size_t i = 0; i < self->crowd->count; i++)
        require(ag_instance_copy(snapshot(self, i), self->crowd->instances[i]) == AG_OK, "a copy failed");
}

static void run_crowd_copy(void *context) {
    const snapshot_set *self = context;
    require(ag_crowd_copy(self->members_snapshot, self->members) == AG_OK, "a copy failed");
}

static void run_save(void *context) {
    const snapshot_set *self = context;
    for (size_t i = 0; i < self->crowd->count; i++) {
        const ag_status status =
            ag_instance_save(self->crowd->instances[i], state(self, i), self->largest_state, &self->state_sizes[i]);
        require(status == AG_OK, "a save failed");
    }
}

static void run_restore(void *context) {
    const snapshot_set *self = context;
    for (size_t i = 0; i < self->crowd->count; i++)
        require(ag_instance_restore(snapshot(self, i), state(self, i), self->state_sizes[i], NULL) == AG_OK,
                "a restore failed");
}

static void run_pack(void *context) {
    const snapshot_set *self = context;
    for (size_t i = 0; i < self->crowd->count; i++) {
        const ag_status status = ag_instance_pack(self->crowd->instances[i], baseline(self, i), difference(self, i),
                                                  self->most_packed, &self->difference_sizes[i]);
        require(status == AG_OK, "packing failed");
    }
}

static void run_unpack(void *context) {
    const snapshot_set *self = context;
    for (size_t i = 0; i < self->crowd->count; i++) {
        const ag_status status =
            ag_instance_unpack(snapshot(self, i), baseline(self, i), difference(self, i), self->difference_sizes[i]);
        require(status == AG_OK, "unpacking failed");
    }
}

/* Keeps the baselines, and plays on to the next packet. */
static void prepare_differences(snapshot_set *self, bench_crowd *crowd) {
    self->most_packed = ag_max_packed_size(crowd->graph);
    self->baselines = allocate(crowd->count, self->instance_size);
    self->differences = allocate(crowd->count, self->most_packed);
    self->difference_sizes = allocate(crowd->count, sizeof(size_t));
    for (size_t i = 0; i < crowd->count; i++) memcpy(baseline(self, i), crowd->instances[i], self->instance_size);
    play_and_count(crowd, FRAMES_PER_PACKET);
    run_pack(self);
}

static void print_sizes(const snapshot_set *self) {
    double saved = 0, packed = 0, differences = 0;
    for (size_t i = 0; i < self->crowd->count; i++) {
        size_t size = 0;
        ag_instance_pack(self->crowd->instances[i], NULL, NULL, 0, &size);
        saved += (double)self->state_sizes[i];
        packed += (double)size;
        differences += (double)self->difference_sizes[i];
    }
    const double count = (double)self->crowd->count;
    printf(
        "  mean bytes: %.1f saved, %.1f packed, %.1f as a difference at 20 Hz; a packed state never takes over %zu\n",
        saved / count, packed / count, differences / count, self->most_packed);
}

static snapshot_set snapshot_set_create(bench_crowd *crowd) {
    snapshot_set self = {.crowd = crowd, .instance_size = ag_instance_size(crowd->graph)};
    prepare_differences(&self, crowd);
    self.snapshots = allocate(crowd->count, self.instance_size);
    self.state_sizes = allocate(crowd->count, sizeof(size_t));
    for (size_t i = 0; i < crowd->count; i++) {
        ag_instance_save(crowd->instances[i], NULL, 0, &self.state_sizes[i]);
        if (self.state_sizes[i] > self.largest_state) self.largest_state = self.state_sizes[i];
    }
    self.states = allocate(crowd->count, self.largest_state);
    self.members = ag_crowd_create(crowd->graph, 0);
    self.members_snapshot = ag_crowd_create(crowd->graph, crowd->count);
    for (size_t i = 0; i < crowd->count; i++)
        require(ag_crowd_add(self.members, crowd->instances[i], NULL) == AG_OK, "out of memory");
    run_memcpy(&self);
    run_save(&self);
    return self;
}

static void measure_game(const bench_settings *settings, const bench_game *game) {
    ag_graph *graph = load_file(game->path);
    bench_crowd *crowd = crowd_create(game, graph, crowd_size(settings, CROWD));
    snapshot_set self = snapshot_set_create(crowd);
    contender contenders[] = {
        {.name = "memcpy", .run = run_memcpy, .context = &self, .items = crowd->count},
        {.name = "ag_instance_copy", .run = run_copy, .context = &self, .items = crowd->count},
        {.name = "ag_crowd_copy", .run = run_crowd_copy, .context = &self, .items = crowd->count},
        {.name = "ag_instance_save", .run = run_save, .context = &self, .items = crowd->count},
        {.name = "ag_instance_restore", .run = run_restore, .context = &self, .items = crowd->count},
        {.name = "ag_instance_pack, a difference", .run = run_pack, .context = &self, .items = crowd->count},
        {.name = "ag_instance_unpack, a difference", .run = run_unpack, .context = &self, .items = crowd->count},
    };
    printf("  %s: %zu instances of %zu bytes; a saved state takes up to %zu\n", game->path, crowd->count,
           self.instance_size, self.largest_state);
    print_sizes(&self);
    measure_and_print(settings, contenders, COUNT(contenders), "memcpy");
    ag_crowd_destroy(self.members);
    ag_crowd_destroy(self.members_snapshot);
    free(self.snapshots);
    free(self.states);
    free(self.state_sizes);
    free(self.baselines);
    free(self.differences);
    free(self.difference_sizes);
    crowd_destroy(crowd);
    ag_graph_destroy(graph);
}

void bench_snapshots(const bench_settings *settings) {
    measure_game(settings, &locomotion_game);
    measure_game(settings, &hero_game);
}
