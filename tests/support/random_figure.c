/* Makes random figures. */
#include "support/random_figure.h"

#include <stdlib.h>

typedef struct figure_style {
    unsigned chain_percent; /* the odds that a joint hangs on the one before it */
    unsigned scale_percent; /* that a joint is scaled at rest, and that its scale has a track */
    unsigned odd_percent;   /* that a track has times and an interpolation of its own */
    ag_interpolation interpolation;
    double bone; /* the typical length */
} figure_style;

/* From 2^-halvings to 1, with each power of 2 as likely. */
static double draw_magnitude(dice *random, unsigned halvings) {
    const double fraction = roll_between(random, 0.5, 1);
    return fraction / (1U << roll_below(random, halvings));
}

static void draw_joint(dice *random, const figure_style *style, ag_joint id, ag_joint_source *joint) {
    joint->parent = !id ? AG_NONE : roll_percent(random, style->chain_percent) ? id - 1 : roll_below(random, id);
    const bool is_scaled = roll_percent(random, style->scale_percent);
    for (size_t i = 0; i < 3; i++) {
        joint->rest.translation[i] = (float)(roll_between(random, -1, 1) * style->bone);
        joint->rest.scale[i] = is_scaled ? (float)roll_between(random, 0.7, 1.4) : 1;
    }
    if (is_scaled && roll_percent(random, 20)) joint->rest.scale[0] *= -1;
    for (size_t i = 0; i < 4; i++) joint->rest.rotation[i] = (float)roll_between(random, -1, 1);
    const unsigned largest = roll_below(random, 4);
    joint->rest.rotation[largest] = roll_percent(random, 50) ? 1 : -1;
}

static void draw_times(dice *random, bool is_odd, ag_track_source *track, float *times) {
    track->times = times;
    track->key_count = is_odd ? 2 + roll_below(random, FIGURE_KEYS - 1) : FIGURE_KEYS;
    for (uint32_t key = 0; key < track->key_count; key++) {
        const double shift = is_odd && key && key + 1 < track->key_count ? roll_between(random, -0.4, 0.4) : 0;
        times[key] = (float)(2 * (key + shift) / (track->key_count - 1));
    }
}

/* Each part swings about its rest value like a weight on a spring. */
static void draw_values(dice *random, const float *rest, double swing, ag_track_source *track, float *values) {
    const size_t width = track->kind == AG_TRACK_ROTATION ? 4 : 3;
    const size_t sets = track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE ? 3 : 1;
    const double pace = roll_between(random, 0.05, 0.6);
    const bool is_still = roll_percent(random, 10);
    track->values = values;
    for (size_t part = 0; part < width; part++) {
        double offset = roll_between(random, -swing, swing), speed = roll_between(random, -swing, swing);
        for (size_t key = 0; key < track->key_count; key++) {
            for (size_t set = 0; set < sets; set++)
                values[(key * sets + set) * width + part] = (float)(set == sets / 2 ? rest[part] + offset
                                                                    : is_still      ? 0
                                                                                    : speed);
            speed -= is_still ? 0 : offset * pace;
            offset += is_still ? 0 : speed * pace;
        }
    }
}

static void draw_track(dice *random, const figure_style *style, drawn_figure *figure, ag_joint id, ag_track_kind kind) {
    const uint32_t index = figure->animation.track_count++;
    const ag_transform *rest = &figure->joints[id].rest;
    const bool is_odd = roll_percent(random, style->odd_percent);
    ag_track_source *track = &figure->tracks[index];
    *track = (ag_track_source){.target = id, .kind = kind, .interpolation = style->interpolation};
    if (is_odd) track->interpolation = (ag_interpolation)roll_below(random, 3);
    draw_times(random, is_odd, track, figure->times[index]);
    const double magnitude = draw_magnitude(random, 14);
    if (kind == AG_TRACK_ROTATION)
        draw_values(random, rest->rotation, 0.5 * magnitude, track, figure->values[index]);
    else if (kind == AG_TRACK_SCALE)
        draw_values(random, rest->scale, 0.4 * magnitude, track, figure->values[index]);
    else
        draw_values(random, rest->translation, style->bone * (id ? magnitude : 100), track, figure->values[index]);
}

static drawn_figure *create_figure(uint32_t count) {
    drawn_figure *figure = calloc(1, sizeof *figure);
    REQUIRE(figure);
    figure->animation = (ag_animation_source){.name = "move", .tracks = figure->tracks};
    figure->source = (ag_model_source){
        .joints = figure->joints, .animations = &figure->animation, .joint_count = count, .animation_count = 1};
    return figure;
}

drawn_figure *draw_figure(dice *random) {
    static const unsigned chains[] = {0, 70, 90, 100}, scales[] = {0, 0, 5, 20}, oddities[] = {0, 0, 5, 100};
    static const double bones[] = {0.001, 0.1, 20};
    figure_style style;
    style.chain_percent = ROLL_ONE_OF(random, chains);
    style.scale_percent = ROLL_ONE_OF(random, scales);
    style.odd_percent = ROLL_ONE_OF(random, oddities);
    style.interpolation = roll_percent(random, 60) ? AG_INTERPOLATION_LINEAR : (ag_interpolation)roll_below(random, 3);
    style.bone = ROLL_ONE_OF(random, bones);
    const uint32_t count = 3 + roll_below(random, roll_percent(random, 70) ? 40 : FIGURE_JOINTS - 2);
    drawn_figure *figure = create_figure(count);
    for (ag_joint id = 0; id < count; id++) {
        draw_joint(random, &style, id, &figure->joints[id]);
        if (!id || roll_percent(random, 30)) draw_track(random, &style, figure, id, AG_TRACK_TRANSLATION);
        if (id < 3 || roll_percent(random, 85)) draw_track(random, &style, figure, id, AG_TRACK_ROTATION);
        if (roll_percent(random, style.scale_percent)) draw_track(random, &style, figure, id, AG_TRACK_SCALE);
    }
    return figure;
}

drawn_figure *draw_crowd(dice *random, uint32_t count, float spacing) {
    enum { LIMB_JOINTS = 6, JOINTS = 1 + 5 * LIMB_JOINTS };
    static const figure_style style = {.bone = 0.09};
    REQUIRE(1 + count * JOINTS <= FIGURE_JOINTS);
    drawn_figure *figure = create_figure(1 + count * JOINTS);
    for (ag_joint id = 0; id < figure->source.joint_count; id++) {
        ag_joint_source *joint = &figure->joints[id];
        draw_joint(random, &style, id, joint);
        draw_track(random, &style, figure, id, AG_TRACK_ROTATION);
        if (!id) continue;
        const uint32_t member = (id - 1) / JOINTS, place = (id - 1) % JOINTS;
        joint->parent = !place ? 0 : place % LIMB_JOINTS == 1 ? id - place : id - 1;
        if (!place) joint->rest.translation[0] = (float)member * spacing;
        draw_track(random, &style, figure, id, AG_TRACK_TRANSLATION);
    }
    return figure;
}
