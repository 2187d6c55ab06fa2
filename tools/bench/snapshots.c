/* Copying, saving and restoring every instance of a crowd that is in the middle of its game. */
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct snapshot_set {
    const bench_crowd *crowd;
    size_t instance_size, largest_state;
    char *snapshots, *states;
    size_t *state_sizes;
} snapshot_set;

static void *snapshot(const snapshot_set *self, size_t i) { return self->snapshots + i * self->instance_size; }
static void *state(const snapshot_set *self, size_t i) { return self->states + i * self->largest_state; }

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

static snapshot_set snapshot_set_create(const bench_crowd *crowd) {
    snapshot_set self = {.crowd = crowd, .instance_size = ag_instance_size(crowd->graph)};
    self.snapshots = allocate(crowd->count, self.instance_size);
    self.state_sizes = allocate(crowd->count, sizeof(size_t));
    for (size_t i = 0; i < crowd->count; i++) {
        ag_instance_save(crowd->instances[i], NULL, 0, &self.state_sizes[i]);
        if (self.state_sizes[i] > self.largest_state) self.largest_state = self.state_sizes[i];
    }
    self.states = allocate(crowd->count, self.largest_state);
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
        {.name = "ag_instance_save", .run = run_save, .context = &self, .items = crowd->count},
        {.name = "ag_instance_restore", .run = run_restore, .context = &self, .items = crowd->count},
    };
    printf("  %s: %zu instances of %zu bytes; a saved state takes up to %zu\n", game->path, crowd->count,
           self.instance_size, self.largest_state);
    measure_and_print(settings, contenders, COUNT(contenders), "memcpy");
    free(self.snapshots);
    free(self.states);
    free(self.state_sizes);
    crowd_destroy(crowd);
    ag_graph_destroy(graph);
}

void bench_snapshots(const bench_settings *settings) {
    measure_game(settings, &locomotion_game);
    measure_game(settings, &hero_game);
}
