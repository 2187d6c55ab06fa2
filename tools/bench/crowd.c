/* Creates crowds, and updates them. */
#include "crowd.h"

#include <stdlib.h>
#include <string.h>

typedef struct runner {
    bench_crowd *crowd;
    ag_output *output;
    float weights; /* stored so that the compiler cannot drop the reading of samples */
} runner;

static runner *runner_create(bench_crowd *crowd, size_t capacity, ag_isa isa) {
    runner *self = allocate(1, sizeof *self);
    self->crowd = crowd;
    self->output = ag_output_create_with(crowd->graph, capacity, &(ag_output_options){.isa = isa});
    require(self->output, "cannot create an output");
    return self;
}

static void runner_destroy(void *context) {
    runner *self = context;
    ag_output_destroy(self->output);
    free(self);
}

void crowd_think(bench_crowd *crowd, uint32_t frame) {
    crowd->game->think(crowd, frame);
    for (size_t i = 0; crowd->members && i < crowd->count; i++) crowd->game->write_columns(crowd, i);
}

static void think(void *context, uint32_t frame) { crowd_think(((runner *)context)->crowd, frame); }

static ag_status set_column(const bench_crowd *crowd, size_t index, size_t first, size_t count) {
    const input_column *column = &crowd->columns[index];
    const ag_variable variable = crowd->variables[index];
    switch (column->type) {
    case AG_TYPE_FLOAT: return ag_crowd_set_floats(crowd->members, variable, first, count, column->floats + first);
    case AG_TYPE_INT: return ag_crowd_set_ints(crowd->members, variable, first, count, column->ints + first);
    case AG_TYPE_BOOL: return ag_crowd_set_bools(crowd->members, variable, first, count, column->bools + first);
    default: return ag_crowd_fire(crowd->members, variable, first, count, column->bools + first);
    }
}

static unsigned set_members(const bench_crowd *crowd, size_t first, size_t end) {
    unsigned statuses = AG_OK;
    for (size_t i = 0; i < MAX_VARIABLES && crowd->game->variables[i]; i++)
        statuses |= set_column(crowd, i, first, end - first);
    if (!crowd->game->act) return statuses;
    const bool *const last = crowd->acts + end;
    for (const bool *at = crowd->acts + first; (at = memchr(at, true, (size_t)(last - at))); at++)
        statuses |= crowd->game->act(crowd, (size_t)(at - crowd->acts));
    return statuses;
}

static void set_range(const bench_crowd *crowd, size_t first, size_t end) {
    require((crowd->members ? set_members : crowd->game->set)(crowd, first, end) == AG_OK, "a setter failed");
}

size_t crowd_run_chunk(const bench_crowd *crowd, size_t first, ag_output *output) {
    const size_t end = chunk_end(first, crowd->count), count = end - first;
    set_range(crowd, first, end);
    const ag_status status = crowd->members ? ag_crowd_update(crowd->members, first, count, DT, output)
                                            : ag_update_many(crowd->instances + first, count, DT, output);
    require(status == AG_OK, "an update failed");
    return count;
}

static void run_many(void *context) {
    const runner *self = context;
    for (size_t first = 0; first < self->crowd->count; first += CHUNK)
        crowd_run_chunk(self->crowd, first, self->output);
}

static void run_many_and_read(void *context) {
    runner *self = context;
    float weights = 0;
    for (size_t first = 0; first < self->crowd->count; first += CHUNK) {
        const size_t updated = crowd_run_chunk(self->crowd, first, self->output);
        for (size_t i = 0; i < updated; i++) {
            size_t count;
            const ag_sample *samples = ag_samples(self->output, i, &count);
            if (count) weights += samples[count - 1].weight;
        }
    }
    self->weights = weights;
}

static void run_singly(void *context) {
    const runner *self = context;
    const bench_crowd *crowd = self->crowd;
    unsigned statuses = AG_OK;
    for (size_t i = 0; i < crowd->count; i++) {
        statuses |= crowd->game->set(crowd, i, i + 1);
        statuses |= ag_update(crowd->instances[i], DT, self->output);
    }
    require(statuses == AG_OK, "a setter or an update failed");
}

static void run_setters(void *context) {
    const bench_crowd *crowd = ((runner *)context)->crowd;
    for (size_t first = 0; first < crowd->count; first += CHUNK)
        set_range(crowd, first, chunk_end(first, crowd->count));
}

static contender crowd_contender(const char *name, void (*run)(void *), bench_crowd *crowd, size_t capacity,
                                 ag_isa isa) {
    runner *self = runner_create(crowd, capacity, isa);
    const contender entry = {
        .prepare = think, .run = run, .destroy = runner_destroy, .context = self, .items = crowd->count};
    return named(entry, "%s, %s", name, ag_isa_name(ag_output_isa(self->output)));
}

contender update_many(bench_crowd *crowd, ag_isa isa) {
    return crowd_contender(crowd->members ? "ag_crowd_update" : "ag_update_many", run_many, crowd, CHUNK, isa);
}

contender update_many_and_read(bench_crowd *crowd) {
    return crowd_contender(crowd->members ? "ag_crowd_update and ag_samples" : "ag_update_many and ag_samples",
                           run_many_and_read, crowd, CHUNK, AG_ISA_BEST);
}

contender update_singly(bench_crowd *crowd, ag_isa isa) {
    return crowd_contender("ag_update", run_singly, crowd, 1, isa);
}

contender set_only(bench_crowd *crowd) {
    return named(crowd_contender("", run_setters, crowd, 1, AG_ISA_BEST), "the %s setters alone",
                 crowd->members ? "crowd's" : "instances'");
}

void think_each(bench_crowd *crowd, uint32_t frame) {
    (void)frame;
    for (size_t i = 0; i < crowd->count; i++)
        crowd->game->play((char *)crowd->players + i * crowd->game->player_size, &crowd->random);
}

static bench_crowd *create_players(const bench_game *game, const ag_graph *graph, size_t count) {
    bench_crowd *self = allocate(1, sizeof *self);
    *self = (bench_crowd){.game = game, .graph = graph, .count = count, .players = allocate(count, game->player_size)};
    for (size_t i = 0; i < MAX_VARIABLES && game->variables[i]; i++) {
        self->variables[i] = ag_find_variable(graph, game->variables[i]);
        require(self->variables[i] != AG_NONE, "the graph lacks a variable that the game sets");
    }
    return self;
}

bench_crowd *crowd_create(const bench_game *game, const ag_graph *graph, size_t count) {
    bench_crowd *self = create_players(game, graph, count);
    self->instances = allocate(count, sizeof(ag_instance *));
    for (size_t i = 0; i < count; i++) {
        self->instances[i] = ag_instance_create(graph);
        require(self->instances[i], "out of memory");
    }
    play_and_count(self, game->warm_up_frames);
    return self;
}

bench_crowd *crowd_create_with_members(const bench_game *game, const ag_graph *graph, size_t count) {
    bench_crowd *self = create_players(game, graph, count);
    self->members = ag_crowd_create(graph, count);
    require(self->members, "out of memory");
    for (size_t i = 0; i < MAX_VARIABLES && game->variables[i]; i++) {
        ag_variable_info variable;
        require(ag_describe_variable(graph, self->variables[i], &variable) == AG_OK, "cannot describe a variable");
        self->columns[i] = (input_column){variable.type, allocate(count, sizeof(float)),
                                          allocate(count, sizeof(int32_t)), allocate(count, sizeof(bool))};
    }
    self->acts = allocate(count, sizeof(bool));
    play_and_count(self, game->warm_up_frames);
    return self;
}

void crowd_destroy(bench_crowd *crowd) {
    for (size_t i = 0; crowd->instances && i < crowd->count; i++) ag_instance_destroy(crowd->instances[i]);
    for (input_column *column = crowd->columns; column < crowd->columns + MAX_VARIABLES; column++) {
        free(column->floats);
        free(column->ints);
        free(column->bools);
    }
    ag_crowd_destroy(crowd->members);
    free(crowd->acts);
    free(crowd->instances);
    free(crowd->players);
    free(crowd);
}

static bool is_fading(const ag_instance *instance) {
    ag_layer_state state;
    for (ag_layer layer = 0; ag_get_layer(instance, layer, &state) == AG_OK; layer++)
        if (state.fading) return true;
    return false;
}

static void count_chunk(const runner *self, size_t first, crowd_stats *totals) {
    const bench_crowd *crowd = self->crowd;
    const size_t updated = crowd_run_chunk(self->crowd, first, self->output);
    for (size_t i = 0; i < updated; i++) {
        size_t samples, events;
        ag_samples(self->output, i, &samples);
        ag_events(self->output, i, &events);
        totals->samples += (double)samples;
        totals->events += (double)events;
        totals->fading +=
            is_fading(crowd->members ? ag_crowd_member(crowd->members, first + i) : crowd->instances[first + i]);
    }
}

crowd_stats play_and_count(bench_crowd *crowd, uint32_t frames) {
    runner *self = runner_create(crowd, CHUNK, AG_ISA_BEST);
    crowd_stats totals = {0};
    for (uint32_t frame = 0; frame < frames; frame++) {
        think(self, frame);
        for (size_t first = 0; first < crowd->count; first += CHUNK) count_chunk(self, first, &totals);
    }
    runner_destroy(self);
    const double updates = (double)crowd->count * frames;
    return (crowd_stats){totals.fading / updates, totals.samples / updates, totals.events / updates};
}
