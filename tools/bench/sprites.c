/* Players of graphs/sprite-hero.json, who stand, run, turn and attack, each in their own time. */
#include "sections.h"
#include "walkers.h"

#include <animgraph/sprite.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { FACING };
enum { IDLE, RUN, ATTACK, NODES };

typedef struct player {
    float x, y;              /* (0, 0) while it stands */
    float degrees;           /* of its last move */
    uint32_t requested_node; /* an index into `nodes` */
} player;

static const char *const node_names[NODES] = {"idle", "run", "attack"};
static ag_node nodes[NODES];

static void play(void *context, uint64_t *random) {
    player *self = context;
    const bool was_running = self->x != 0 || self->y != 0, running = was_running != about_every(random, 2);
    if (running != was_running || about_every(random, 1)) {
        const float angle = random_between(random, 0, 6.2832F);
        self->x = running ? cosf(angle) : 0;
        self->y = running ? sinf(angle) : 0;
        if (running) self->degrees = angle * 57.2958F;
    }
    self->requested_node = about_every(random, 3) ? ATTACK : running ? RUN : IDLE;
}

static inline unsigned steer(const bench_crowd *crowd, size_t first, size_t end, bool knows_angle) {
    const player *players = crowd->players;
    ag_instance *const *instances = crowd->instances;
    const ag_variable facing = crowd->variables[FACING];
    unsigned statuses = AG_OK;
    for (size_t i = first; i < end; i++) {
        statuses |= knows_angle ? ag_set_float(instances[i], facing, players[i].degrees)
                                : ag_face(instances[i], facing, players[i].x, players[i].y);
        statuses |= ag_play(instances[i], nodes[players[i].requested_node], NULL);
    }
    return statuses;
}

static unsigned set(const bench_crowd *crowd, size_t first, size_t end) { return steer(crowd, first, end, false); }

static void write_columns(bench_crowd *crowd, size_t index) {
    crowd->columns[FACING].floats[index] = ((const player *)crowd->players)[index].degrees;
    crowd->acts[index] = true;
}

static unsigned act(const bench_crowd *crowd, size_t index) {
    return ag_crowd_play(crowd->members, index, nodes[((const player *)crowd->players)[index].requested_node], NULL);
}

const bench_game sprite_game = {.path = "graphs/sprite-hero.json",
                                .variables = {[FACING] = "facing"},
                                .player_size = sizeof(player),
                                .warm_up_frames = 300,
                                .think = think_each,
                                .play = play,
                                .set = set,
                                .write_columns = write_columns,
                                .act = act};

typedef struct sprite_crowd {
    bench_crowd *crowd;
    ag_output *output;
    ag_sprite sprites[CHUNK];
} sprite_crowd;

static void prepare(void *context, uint32_t frame) { crowd_think(((sprite_crowd *)context)->crowd, frame); }

static void prepare_and_set(void *context, uint32_t frame) {
    bench_crowd *crowd = ((sprite_crowd *)context)->crowd;
    think_each(crowd, frame);
    require(set(crowd, 0, crowd->count) == AG_OK, "a setter failed");
}

static void look_up_chunk(sprite_crowd *self, size_t first, size_t end) {
    ag_instance *const *instances = self->crowd->instances + first;
    require(ag_update_many(instances, end - first, DT, self->output) == AG_OK, "an update failed");
    require(ag_get_sprites(instances, end - first, AG_BASE_LAYER, self->output, self->sprites) == AG_OK,
            "a look-up failed");
}

static void look_up(void *context) {
    sprite_crowd *self = context;
    for (size_t first = 0; first < self->crowd->count; first += CHUNK)
        look_up_chunk(self, first, chunk_end(first, self->crowd->count));
}

static inline void steer_and_look_up(sprite_crowd *self, bool knows_angle) {
    for (size_t first = 0; first < self->crowd->count; first += CHUNK) {
        const size_t end = chunk_end(first, self->crowd->count);
        require(steer(self->crowd, first, end, knows_angle) == AG_OK, "a setter failed");
        look_up_chunk(self, first, end);
    }
}

static void set_angles_and_look_up(void *context) { steer_and_look_up(context, true); }
static void set_and_look_up(void *context) { steer_and_look_up(context, false); }

static void set_and_look_up_singly(void *context) {
    sprite_crowd *self = context;
    const bench_crowd *crowd = self->crowd;
    unsigned failures = 0;
    for (size_t i = 0; i < crowd->count; i++) {
        failures |= set(crowd, i, i + 1);
        failures |= ag_update(crowd->instances[i], DT, self->output);
        failures |= !ag_get_sprite(crowd->instances[i], AG_BASE_LAYER, self->output, 0, self->sprites);
    }
    require(!failures, "a call failed");
}

static void set_members_and_look_up(void *context) {
    sprite_crowd *self = context;
    for (size_t first = 0; first < self->crowd->count; first += CHUNK) {
        const size_t count = crowd_run_chunk(self->crowd, first, self->output);
        require(ag_crowd_get_sprites(self->crowd->members, first, count, AG_BASE_LAYER, self->output, self->sprites) ==
                    AG_OK,
                "a look-up failed");
    }
}

static void print_mix(bench_crowd *crowd) {
    printf("  %zu instances of %zu bytes:", crowd->count, ag_instance_size(crowd->graph));
    for (size_t node = 0; node < NODES; node++) {
        size_t count = 0;
        for (size_t i = 0; i < crowd->count; i++) count += ag_is_in(crowd->instances[i], nodes[node]);
        printf(" %.0f%% %s,", 100 * (double)count / (double)crowd->count, node_names[node]);
    }
    printf(" and %.3f events per update.\n", play_and_count(crowd, ONE_SECOND).events);
}

void bench_sprites(const bench_settings *settings) {
    char *text = read_file(sprite_game.path);
    ag_graph *graph = load_text(text, &(ag_load_options){.max_playbacks = 1});
    for (size_t i = 0; i < NODES; i++) nodes[i] = ag_find_node(graph, AG_BASE_LAYER, node_names[i]);
    bench_crowd *crowd = crowd_create(&sprite_game, graph, crowd_size(settings, CROWD));
    sprite_crowd self = {.crowd = crowd, .output = ag_output_create(graph, CHUNK)};
    require(self.output, "cannot create an output");
    sprite_crowd members = {.crowd = crowd_create_with_members(&sprite_game, graph, crowd->count),
                            .output = self.output};
    contender contenders[] = {
        hand_written(crowd->count),
        {"ag_update_many and ag_get_sprites", prepare_and_set, look_up, .context = &self, .items = crowd->count},
        {"the same, with ag_play and ag_set_float", prepare, set_angles_and_look_up, .context = &self,
         .items = crowd->count},
        {"the same, with ag_play and ag_face", prepare, set_and_look_up, .context = &self, .items = crowd->count},
        {"that, one instance at a time", prepare, set_and_look_up_singly, .context = &self, .items = crowd->count},
        {"a crowd, with ag_crowd_play and the facings", prepare, set_members_and_look_up, .context = &members,
         .items = crowd->count},
    };
    measure_and_print(settings, contenders, COUNT(contenders), "baseline");
    print_mix(crowd);
    ag_output_destroy(self.output);
    crowd_destroy(members.crowd);
    crowd_destroy(crowd);
    ag_graph_destroy(graph);
    free(text);
}
