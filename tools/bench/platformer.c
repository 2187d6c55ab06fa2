/* Players of graphs/platformer.json, who act often enough that a tenth of them are in a fade at any time. */
#include "crowd.h"

enum { SPEED, VERTICAL_SPEED, GROUNDED, JUMP, DASH, HURT };

typedef struct player {
    float speed, vertical_speed, height;
    bool running, grounded, jump, dash, hurt;
} player;

static void play(void *context, uint64_t *random) {
    player *self = context;
    if (about_every(random, 2.6F)) self->running = !self->running;
    self->speed = self->running ? random_between(random, 0.8F, 1) : 0;
    self->dash = about_every(random, 20);
    self->hurt = about_every(random, 30);

    /* The game's physics leaves the ground in the frame after the press. */
    if (self->jump) self->vertical_speed = 6;
    self->vertical_speed -= 20 * DT;
    self->height += self->vertical_speed * DT;
    self->grounded = self->height <= 0;
    if (self->grounded) self->height = self->vertical_speed = 0;
    self->jump = self->grounded && about_every(random, 6);
}

static unsigned set(const bench_crowd *crowd, size_t first, size_t end) {
    const ag_variable *variables = crowd->variables;
    unsigned statuses = AG_OK;
    for (size_t i = first; i < end; i++) {
        const player *self = (const player *)crowd->players + i;
        ag_instance *instance = crowd->instances[i];
        statuses |= ag_set_float(instance, variables[SPEED], self->speed);
        statuses |= ag_set_float(instance, variables[VERTICAL_SPEED], self->vertical_speed);
        statuses |= ag_set_bool(instance, variables[GROUNDED], self->grounded);
        if (self->jump) statuses |= ag_fire(instance, variables[JUMP]);
        if (self->dash) statuses |= ag_fire(instance, variables[DASH]);
        if (self->hurt) statuses |= ag_fire(instance, variables[HURT]);
    }
    return statuses;
}

static void write_columns(bench_crowd *crowd, size_t index) {
    const player *self = (const player *)crowd->players + index;
    crowd->columns[SPEED].floats[index] = self->speed;
    crowd->columns[VERTICAL_SPEED].floats[index] = self->vertical_speed;
    crowd->columns[GROUNDED].bools[index] = self->grounded;
    crowd->columns[JUMP].bools[index] = self->jump;
    crowd->columns[DASH].bools[index] = self->dash;
    crowd->columns[HURT].bools[index] = self->hurt;
}

const bench_game platformer_game = {
    .path = "graphs/platformer.json",
    .variables = {[SPEED] = "speed",
                  [VERTICAL_SPEED] = "verticalSpeed",
                  [GROUNDED] = "grounded",
                  [JUMP] = "jump",
                  [DASH] = "dash",
                  [HURT] = "hurt"},
    .player_size = sizeof(player),
    .warm_up_frames = 300,
    .think = think_each,
    .play = play,
    .set = set,
    .write_columns = write_columns,
};
