/* Copying, saving and restoring every instance of a crowd that is in the middle of its game. */
#include "crowd.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct store {
    const bench_crowd *crowd;
    size_t instance_size, largest_state;
    char *snapshots, *states;
    size_t *state_sizes;
} store;

static void *snapshot(const store *self, size_t i) { return self->snapshots + i * self->instance_size; }
static void *state(const store *self, size_t i) { return self->states + i * self->largest_state; }

static void run_memcpy(void *context) {
    const store *self = context;
    for (size_t i = 0; i < self->crowd->count; i++)
        memcpy(snapshot(self, i), self->crowd->instances[i], self->instance_size);
}

static void run_copy(void *context) {
    const store *self = context;
    for (size_t i = 0; i < self->crowd->count; i++)
        require(ag_instance_copy(snapshot(self, i), self->crowd->instances[i]) == AG_OK, "a copy failed");
}

static void run_save(void *context) {
    const store *self = context;
    for (size_t i = 0; i < self->crowd->count; i++) {
        const ag_status status =
            ag_instance_save(self->crowd->instances[i], state(self, i), self->largest_state, &self->state_sizes[i]);
        require(status == AG_OK, "a save failed");
    }
}

static void run_restore(void *context) {
    const store *self = context;
    for (size_t i = 0; i < self->crowd->count; i++)
        require(ag_instance_restore(snapshot(self, i), state(self, i), self->state_sizes[i], NULL) == AG_OK,
                "a restore failed");
}

static store store_create(const bench_crowd *crowd) {
    store self = {.crowd = crowd, .instance_size = ag_instance_size(crowd->graph)};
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

static void race_game(const bench_settings *settings, const bench_game *game, const char *path) {
    ag_graph *graph = load_file(path);
    bench_crowd *crowd = crowd_create(game, graph, crowd_size(settings, CROWD));
    store self = store_create(crowd);
    contender contenders[] = {
        {.name = "memcpy", .run = run_memcpy, .context = &self, .items = crowd->count},
        {.name = "ag_instance_copy", .run = run_copy, .context = &self, .items = crowd->count},
        {.name = "ag_instance_save", .run = run_save, .context = &self, .items = crowd->count},
        {.name = "ag_instance_restore", .run = run_restore, .context = &self, .items = crowd->count},
    };
    printf("  %s: %zu instances of %zu bytes; a saved state takes up to %zu\n", path, crowd->count, self.instance_size,
           self.largest_state);
    race_and_print(settings, contenders, COUNT(contenders), "memcpy");
    free(self.snapshots);
    free(self.states);
    free(self.state_sizes);
    crowd_destroy(crowd);
    ag_graph_destroy(graph);
}

void bench_snapshots(const bench_settings *settings) {
    race_game(settings, &locomotion_game, LOCOMOTION);
    race_game(settings, &hero_game, HERO);
}
