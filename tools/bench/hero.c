/* Players of graphs/hero.json in a lively fight: they run, jump, chain attacks, aim, get hit, die and respawn. Now and
 * then they swap weapons, pull a lever, or leave the hero to fidget. */
#include "crowd.h"

enum { SPEED, GROUNDED, HEALTH, AIMING, AIM_PITCH, PUSH_X, PUSH_Z, JUMP, ATTACK, DODGE, THROW, HIT };
enum { FRAMES_IN_AIR = 40, FRAMES_PER_ATTACK = 20, FRAMES_DEAD = 180, FRAMES_AWAY = 900 };

typedef struct player {
    float stick, speed, pitch;
    float push_x, push_z; /* metres per second */
    uint32_t seed;        /* to be set in this frame, or 0 */
    int16_t damage, air_frames, attack_frames, dead_frames, away_frames;
    uint16_t fired; /* a bit for each trigger, at its place among the variables */
    bool grounded, aiming, has_greatsword;
    bool has_started, is_sliding, swaps_weapon, pulls_lever, respawn;
} player;

static void fire_if(player *self, int trigger, bool condition) { self->fired |= (uint16_t)(condition << trigger); }

/* The stick may lie past either end of the range of `speed`. Within the range it jitters, as a thumb does. */
static void move(player *self, uint64_t *random) {
    if (about_every(random, 2)) self->stick = random_between(random, -2, 7);
    self->speed = self->stick + random_between(random, -0.05F, 0.05F);

    if (self->air_frames) self->air_frames--;
    self->grounded = !self->air_frames;
    const bool jump = self->grounded && about_every(random, 8);
    fire_if(self, JUMP, jump);
    if (jump) self->air_frames = FRAMES_IN_AIR;
    fire_if(self, DODGE, about_every(random, 12));
}

static void fight(player *self, uint64_t *random) {
    if (!self->attack_frames && about_every(random, 6))
        self->attack_frames = (int16_t)((int)random_between(random, 1, 4) * FRAMES_PER_ATTACK);
    if (self->attack_frames) fire_if(self, ATTACK, self->attack_frames-- % FRAMES_PER_ATTACK == 0);

    if (about_every(random, self->aiming ? 2 : 8)) self->aiming = !self->aiming;
    self->pitch = self->pitch * 0.99F + random_between(random, -4, 4);
    fire_if(self, THROW, self->aiming && about_every(random, 1.5F));

    const bool hit = about_every(random, 10);
    fire_if(self, HIT, hit);
    if (!hit) return;
    self->damage = (int16_t)(self->damage + (int)random_between(random, 5, 40));
    self->push_x = random_between(random, -4, 4);
    self->push_z = random_between(random, -4, 4);
}

/* The game sets the push only until the hero has come to rest. */
static void slide(player *self) {
    const float squared_speed = self->push_x * self->push_x + self->push_z * self->push_z;
    const float kept = squared_speed > 0.01F ? 0.92F : 0;
    self->is_sliding = squared_speed > 0;
    self->push_x *= kept;
    self->push_z *= kept;
}

static void do_other_things(player *self, uint64_t *random) {
    self->swaps_weapon = about_every(random, 20);
    if (self->swaps_weapon) self->has_greatsword = !self->has_greatsword;
    self->pulls_lever = self->grounded && about_every(random, 40);
    if (!self->grounded || !about_every(random, 120)) return;
    self->away_frames = FRAMES_AWAY;
    self->speed = 0;
}

static void play(void *context, uint64_t *random) {
    player *self = context;
    self->fired = 0;
    self->swaps_weapon = self->pulls_lever = self->respawn = false;
    self->seed = self->has_started ? 0 : (uint32_t)random_between(random, 1, 1e6F);
    self->has_started = true;
    if (self->away_frames) {
        self->away_frames--;
    } else if (self->damage < 100) {
        move(self, random);
        fight(self, random);
        do_other_things(self, random);
    } else if (++self->dead_frames == FRAMES_DEAD) {
        *self = (player){.grounded = true, .has_started = true, .swaps_weapon = true, .respawn = true};
    }
    slide(self);
}

#define WEAPON_FADE_SECONDS 0.2F
static const ag_play_options lever_options = {.fade = 0.15F}, respawn_options = {.force = true};

static ag_variant weapon_of(const bench_crowd *crowd, const player *self) {
    return self->has_greatsword ? ag_find_variant(crowd->graph, "twoHanded") : AG_NO_VARIANT;
}

static ag_node node_named(const bench_crowd *crowd, const char *name) {
    return ag_find_node(crowd->graph, AG_BASE_LAYER, name);
}

static ag_clip lever_clip(const bench_crowd *crowd) { return ag_find_clip(crowd->graph, "pull-lever"); }

static unsigned set(const bench_crowd *crowd, size_t first, size_t end) {
    const ag_variable *variables = crowd->variables;
    unsigned statuses = AG_OK;
    for (size_t i = first; i < end; i++) {
        const player *self = (const player *)crowd->players + i;
        ag_instance *instance = crowd->instances[i];
        statuses |= ag_set_float(instance, variables[SPEED], self->speed);
        statuses |= ag_set_bool(instance, variables[GROUNDED], self->grounded);
        statuses |= ag_set_int(instance, variables[HEALTH], 100 - self->damage);
        statuses |= ag_set_bool(instance, variables[AIMING], self->aiming);
        statuses |= ag_set_float(instance, variables[AIM_PITCH], self->pitch);
        for (int trigger = JUMP; self->fired >> trigger; trigger++)
            if (self->fired >> trigger & 1) statuses |= ag_fire(instance, variables[trigger]);
        if (self->is_sliding) {
            statuses |= ag_set_float(instance, variables[PUSH_X], self->push_x);
            statuses |= ag_set_float(instance, variables[PUSH_Z], self->push_z);
        }
        if (self->seed) statuses |= ag_set_seed(instance, self->seed);
        if (self->swaps_weapon) statuses |= ag_set_variant(instance, weapon_of(crowd, self), WEAPON_FADE_SECONDS);
        if (self->pulls_lever)
            statuses |= ag_play_clip(instance, node_named(crowd, "scripted"), lever_clip(crowd), &lever_options);
        if (self->respawn) statuses |= ag_play(instance, node_named(crowd, "move"), &respawn_options);
    }
    return statuses;
}

static void write_columns(bench_crowd *crowd, size_t index) {
    const player *self = (const player *)crowd->players + index;
    input_column *columns = crowd->columns;
    columns[SPEED].floats[index] = self->speed;
    columns[GROUNDED].bools[index] = self->grounded;
    columns[HEALTH].ints[index] = 100 - self->damage;
    columns[AIMING].bools[index] = self->aiming;
    columns[AIM_PITCH].floats[index] = self->pitch;
    columns[PUSH_X].floats[index] = self->push_x;
    columns[PUSH_Z].floats[index] = self->push_z;
    for (int trigger = JUMP; trigger <= HIT; trigger++) columns[trigger].bools[index] = self->fired >> trigger & 1;
    crowd->acts[index] = self->seed || self->swaps_weapon || self->pulls_lever || self->respawn;
}

static unsigned act(const bench_crowd *crowd, size_t index) {
    const player *self = (const player *)crowd->players + index;
    ag_crowd *members = crowd->members;
    unsigned statuses = AG_OK;
    if (self->seed) statuses |= ag_crowd_set_seed(members, index, self->seed);
    if (self->swaps_weapon)
        statuses |= ag_crowd_set_variant(members, index, weapon_of(crowd, self), WEAPON_FADE_SECONDS);
    if (self->pulls_lever)
        statuses |=
            ag_crowd_play_clip(members, index, node_named(crowd, "scripted"), lever_clip(crowd), &lever_options);
    if (self->respawn) statuses |= ag_crowd_play(members, index, node_named(crowd, "move"), &respawn_options);
    return statuses;
}

const bench_game hero_game = {
    .path = "graphs/hero.json",
    .variables = {[SPEED] = "speed",
                  [GROUNDED] = "grounded",
                  [HEALTH] = "health",
                  [AIMING] = "aiming",
                  [AIM_PITCH] = "aimPitch",
                  [PUSH_X] = "pushX",
                  [PUSH_Z] = "pushZ",
                  [JUMP] = "jump",
                  [ATTACK] = "attack",
                  [DODGE] = "dodge",
                  [THROW] = "throw",
                  [HIT] = "hit"},
    .player_size = sizeof(player),
    .warm_up_frames = 600,
    .think = think_each,
    .play = play,
    .set = set,
    .write_columns = write_columns,
    .act = act,
};
