/* The game of graphs/locomotion.json. */
#include "walkers.h"

#include "crowd.h"

enum { SPEED, TURN_SPEED };

/* The inputs reach a little past the thresholds. The speed is never negative, which the baseline does not handle. */
void steer_walkers(walker *walkers, size_t count, uint32_t frame) {
    uint64_t random = frame;
    for (size_t i = 0; i < count; i++) {
        walkers[i].speed = random_between(&random, 0, 1.1F);
        walkers[i].turn = random_between(&random, -1.1F, 1.1F);
    }
}

static void think(bench_crowd *crowd, uint32_t frame) { steer_walkers(crowd->players, crowd->count, frame); }

static unsigned set(const bench_crowd *crowd, size_t first, size_t end) {
    const walker *walkers = crowd->players;
    ag_instance *const *instances = crowd->instances;
    const ag_variable speed = crowd->variables[SPEED], turn_speed = crowd->variables[TURN_SPEED];
    unsigned statuses = AG_OK;
    for (size_t i = first; i < end; i++) {
        statuses |= ag_set_float(instances[i], speed, walkers[i].speed);
        statuses |= ag_set_float(instances[i], turn_speed, walkers[i].turn);
    }
    return statuses;
}

static void write_columns(bench_crowd *crowd, size_t index) {
    const walker *self = (const walker *)crowd->players + index;
    crowd->columns[SPEED].floats[index] = self->speed;
    crowd->columns[TURN_SPEED].floats[index] = self->turn;
}

const bench_game locomotion_game = {
    .path = "graphs/locomotion.json",
    .variables = {[SPEED] = "speed", [TURN_SPEED] = "turnSpeed"},
    .player_size = sizeof(walker),
    .warm_up_frames = 1,
    .think = think,
    .set = set,
    .write_columns = write_columns,
};
