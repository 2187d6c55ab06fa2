/* graphs/sprite-hero.json under a game's controls, starting from each update of each clip. */
#include "sprite/sprite_assert.h"
#include "support/buffer.h"

#include <string.h>

/* A tick is 1/240 s, so that an update at 60 Hz is a whole number of them at every quarter of a speed. */
enum { UPDATE = 4, FRAMES = 4, LONGEST = 288 };

typedef struct clip {
    const char *name;
    uint32_t first_frame;
    int ends[FRAMES]; /* ticks */
} clip;

static const clip idle = {"idle", 0, {120, 192, 216, 288}}, run = {"run", 12, {24, 48, 72, 96}},
                  attack = {"attack", 24, {36, 48, 72, 108}};
static const clip *const rows[] = {&idle, &run, &attack};

/* A model of what the hero should be doing, in whole ticks. */
static struct {
    const clip *clip;
    const clip *waiting; /* a request before this update that entered no node */
    int tick, speed;     /* the speed is in ticks per update */
    unsigned facing;
} model;

static int length(void) { return model.clip->ends[FRAMES - 1]; }

static void enter(const clip *entered) {
    model.clip = entered;
    model.tick = model.speed < 0 ? length() : 0;
}

static uint32_t expected_frame(void) {
    static const uint32_t columns[] = {0, 4, 0, 8};
    const int tick = model.clip == &attack ? model.tick : (model.tick % length() + length()) % length();
    uint32_t frame = model.clip->first_frame + columns[model.facing];
    for (size_t i = 0; i + 1 < FRAMES; i++) frame += tick >= model.clip->ends[i];
    return frame;
}

static void advance_model(void) {
    const clip *next = model.waiting ? model.waiting : &idle;
    model.waiting = NULL;
    model.tick += model.speed;
    if (model.clip != &attack || (model.speed < 0 ? model.tick > 0 : model.tick < length())) return;
    if (model.speed > 0) model.tick -= length();
    model.clip = next;
    if (model.speed < 0) model.tick += length();
}

static void request(const clip *wanted, ag_play_options options) {
    REQUIRE(ag_play(hero.instance, ag_find_node(hero.graph, AG_BASE_LAYER, wanted->name), &options) == AG_OK);
    const bool allowed = options.force || model.clip != &attack || wanted == &attack;
    if (allowed && (options.restart || wanted != model.clip))
        enter(wanted);
    else
        model.waiting = wanted;
}

static void set_speed(int ticks) {
    REQUIRE(ag_set_float(hero.instance, ag_find_variable(hero.graph, "speed"), (float)ticks / UPDATE) == AG_OK);
    model.speed = ticks;
}

/* Asks for `wanted` before each update, unless it is NULL. */
static void play_for(int updates, const clip *wanted) {
    for (int i = 0; i < updates; i++) {
        if (wanted) request(wanted, (ag_play_options){0});
        REQUIRE(ag_update(hero.instance, 1.0F / 60, hero.output) == AG_OK);
        advance_model();
        const ag_sprite sprite = shown();
        if (sprite.frame != expected_frame() || sprite.flip_x != (model.facing == 2))
            cr_assert_fail("frame %u is shown, not %u, at tick %d of %s with a speed of %d", (unsigned)sprite.frame,
                           (unsigned)expected_frame(), model.tick, model.clip->name, model.speed);
    }
}

static void load(uint32_t max_playbacks) {
    buffer text = buffer_from_file("graphs/sprite-hero.json");
    start_with(text.bytes, (ag_load_options){.max_playbacks = max_playbacks});
    buffer_free(&text);
}

static void reset(void) {
    REQUIRE(ag_instance_reset(hero.instance) == AG_OK);
    set_speed(UPDATE);
    enter(&idle);
    model.facing = 0;
}

static void at_every_update(void (*act)(int argument), int argument) {
    for (uint32_t max_playbacks = 0; max_playbacks <= 1; max_playbacks++) {
        load(max_playbacks);
        for (size_t row = 0; row < COUNT(rows); row++) {
            for (int updates = 1; updates * UPDATE <= rows[row]->ends[FRAMES - 1]; updates++) {
                reset();
                play_for(updates, rows[row]);
                act(argument);
                play_for(LONGEST / UPDATE, NULL);
            }
        }
    }
}

TestSuite(sprite_hero, .fini = stop);

static void pause_and_resume(int updates) {
    set_speed(0);
    play_for(updates, model.clip);
    set_speed(UPDATE);
}

Test(sprite_hero, pauses_and_resumes) {
    at_every_update(pause_and_resume, 1);
    at_every_update(pause_and_resume, 50);
}

static void restart_at(int speed) {
    set_speed(speed);
    request(model.clip, (ag_play_options){.restart = true});
    play_for(10, NULL);
    set_speed(UPDATE);
}

Test(sprite_hero, restarts_either_way) {
    at_every_update(restart_at, UPDATE);
    at_every_update(restart_at, -UPDATE);
}

Test(sprite_hero, stops_on_its_first_frame_and_goes_on_from_there) { at_every_update(restart_at, 0); }

Test(sprite_hero, changes_its_speed_with_no_jump) {
    static const int speeds[] = {1, 2, 7, 8, 40, 1000, -1, -4, -9, -1000};
    for (size_t i = 0; i < COUNT(speeds); i++) at_every_update(set_speed, speeds[i]);
}

static void keep_asking_for(int row) { play_for(40, rows[row]); }

Test(sprite_hero, follows_requests_but_finishes_an_attack) {
    for (int row = 0; row < 3; row++) at_every_update(keep_asking_for, row);
}

static void force(int row) { request(rows[row], (ag_play_options){.force = true}); }

Test(sprite_hero, follows_a_forced_request_at_once) {
    for (int row = 0; row < 3; row++) at_every_update(force, row);
}

static void move_and_stand(int facing) {
    static const float directions[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const ag_variable variable = ag_find_variable(hero.graph, "facing");
    REQUIRE(ag_face(hero.instance, variable, directions[facing][0], directions[facing][1]) == AG_OK);
    model.facing = (unsigned)facing;
    play_for(3, &run);
    REQUIRE(ag_face(hero.instance, variable, 0, 0) == AG_OK);
    play_for(30, &idle);
    play_for(1, &attack);
}

Test(sprite_hero, keeps_facing_the_way_it_last_moved) {
    for (int facing = 0; facing < 4; facing++) at_every_update(move_and_stand, facing);
}

Test(sprite_hero, strikes_once_in_an_attack_wherever_it_is_paused) {
    load(0);
    for (int paused = 0; paused < 27; paused++) {
        reset();
        request(&attack, (ag_play_options){0});
        unsigned strikes = 0;
        for (int update = 0; update < 40; update++) {
            set_speed(update == paused || update == paused + 1 ? 0 : UPDATE);
            play_for(1, NULL);
            strikes += strstr(events_text(), "strike") != NULL;
        }
        cr_assert_eq(strikes, 1);
    }
}

Test(sprite_hero, takes_at_most_128_bytes_if_it_never_fades) {
    load(1);
    cr_assert_leq(ag_instance_size(hero.graph), 128);
}
