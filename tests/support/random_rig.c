#include "support/random_rig.h"

#include <math.h>
#include <string.h>

enum { KEYS = 9 };

typedef struct clip_keys {
    float times[KEYS], positions[KEYS][3], rotations[KEYS][4];
    ag_track_source tracks[2];
} clip_keys;

/* A bend at up to 2 m and 1 radian a second, with a bob and a tilt. */
static void draw_clip(dice *random, clip_keys *keys, float duration, ag_interpolation interpolation) {
    const double speed = roll_between(random, -1, 2), sway = roll_between(random, -0.1, 0.1);
    const double turn = roll_percent(random, 60) ? roll_between(random, -1, 1) : 0;
    for (size_t i = 0; i < KEYS; i++) {
        const double time = keys->times[i] = duration * (float)i / (KEYS - 1), angle = turn * time;
        const double wave = sway * duration * sin(6.283185307 * (double)i / (KEYS - 1));
        keys->positions[i][0] = (float)(0.05 + speed * time * sin(angle / 2));
        keys->positions[i][1] = (float)(1 + wave);
        keys->positions[i][2] = (float)(speed * time * cos(angle / 2));
        memcpy(keys->rotations[i], (float[]){(float)wave, (float)sin(angle / 2), 0, (float)cos(angle / 2)},
               sizeof keys->rotations[i]);
    }
    keys->tracks[0] = (ag_track_source){keys->times, keys->positions[0], KEYS, .interpolation = interpolation};
    keys->tracks[1] = (ag_track_source){keys->times, keys->rotations[0], KEYS, .kind = AG_TRACK_ROTATION};
}

static ag_model *draw_hips(dice *random, const ag_graph *graph, ag_interpolation interpolation) {
    static const ag_joint_source joints[] = {{"hips", AG_NONE, {{0, 1, 0}, {0, 0, 0, 1}, {1, 1, 1}}},
                                             {"spine", 0, {{0, 0.5F, 0}, {0, 0, 0, 1}, {1, 1, 1}}}};
    clip_keys keys[RANDOM_CLIPS];
    ag_animation_source animations[RANDOM_CLIPS];
    for (ag_clip clip = 0; clip < RANDOM_CLIPS; clip++) {
        ag_clip_info info;
        REQUIRE(ag_describe_clip(graph, clip, &info) == AG_OK);
        draw_clip(random, &keys[clip], info.duration, interpolation);
        animations[clip] = (ag_animation_source){info.name, keys[clip].tracks, 1 + roll_percent(random, 90), 0};
    }
    const ag_model_source source = {
        .joints = joints, .animations = animations, .joint_count = COUNT(joints), .animation_count = RANDOM_CLIPS};
    return ag_model_create(&source, NULL, NULL);
}

static void insert_after(buffer *text, const char *mark, const char *added) {
    const char *at = strstr(text->bytes, mark);
    REQUIRE(at);
    buffer longer = {0};
    at += strlen(mark);
    buffer_printf(&longer, "%.*s%s%s", (int)(at - text->bytes), text->bytes, added, at);
    buffer_free(text);
    *text = longer;
}

static void add_root_keys(dice *random, buffer *text) {
    static const char *const settings[] = {"",
                                           "",
                                           "",
                                           "root: false, ",
                                           "root: { turn: false }, ",
                                           "root: { travel: false }, ",
                                           "root: { vertical: true }, "};
    insert_after(text, "{", " root: { joint: 'hips' }, mirror: { axis: [1, 0, 0] },");
    for (unsigned clip = 0; clip < RANDOM_CLIPS; clip++) {
        char mark[16];
        snprintf(mark, sizeof mark, "  c%u: { ", clip);
        insert_after(text, mark, ROLL_ONE_OF(random, settings));
    }
}

rig_trial rig_trial_start(unsigned seed, unsigned features, bool may_jump) {
    rig_trial started = {trial_start(seed, features), NULL, NULL};
    trial *own = &started.trial;
    const bool jumps = may_jump && roll_percent(&own->random, 15);
    started.model = draw_hips(&own->random, own->graph, jumps ? AG_INTERPOLATION_STEP : AG_INTERPOLATION_LINEAR);
    REQUIRE(started.model);
    add_root_keys(&own->random, &own->text);
    ag_rig_options options = {.graph.skip_checks = true, .model = started.model};
    if (roll_percent(&own->random, 15)) options.graph.max_playbacks = 1 + roll_below(&own->random, 3);
    ag_report *report = NULL;
    started.rig = ag_rig_load_memory(own->text.bytes, own->text.size, &options, &report);
    if (!started.rig) {
        trial_print(own);
        fputs(ag_report_text(report), stderr);
    }
    REQUIRE(started.rig);
    ag_report_destroy(report);
    ag_graph_destroy(own->graph);
    own->graph = NULL;
    return started;
}

void rig_trial_end(rig_trial *ended) {
    trial_end(&ended->trial);
    ag_rig_destroy(ended->rig);
    ag_model_destroy(ended->model);
}
