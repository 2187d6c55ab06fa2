/* Makes random models, and holds a graph that plays any of them. */
#include "support/random_model.h"

const char drawn_model_graph[] =
    "{ variables: { x: 0, y: 0, go: 'trigger' }, root: { joint: 'node1' },"
    "  clips: { animation1: { root: { vertical: true } }, animation2: { root: { travel: false } },"
    "           animation3: { loop: false, root: { turn: false } } },"
    "  mirror: { axis: [1, 0, 0.5] },"
    "  nodes: { a: { motion: { argument: 'x', motions: ['animation0', 'animation1', 'animation2'],"
    "                          thresholds: [-1, 0, 1] } },"
    "           b: { motion: 'animation3' }, c: { motion: { clip: 'animation1', mirror: true }, speed: -1.5 } },"
    "  transitions: [{ from: 'a', to: 'b', when: 'go', duration: 0.3, inertial: true },"
    "                { from: 'b', to: 'c', exitTime: 0.2, duration: 0.2 },"
    "                { from: 'c', to: 'a', exitTime: 0.3, duration: 0.25, inertial: true }],"
    "  layers: [{ name: 'over', weight: 'y', mask: ['node1', 'curve0'], nodes: { a: { motion: 'animation2' } } },"
    "           { name: 'add', weight: 'x', additive: true, nodes: { a: { motion: 'animation0' } } },"
    "           { name: 'sum', mask: ['node2'], nodes: { a: { motion: { algorithm: 'direct', normalize: 'never',"
    "             argument: ['x', 'y'], motions: ['animation0', { clip: 'animation2', mirror: true }] } } } },"
    "           { name: 'aim', weight: 0.5, additive: true, mask: ['node2'], reference: { clip: 'animation1' },"
    "             nodes: { a: { motion: 'animation3' } } }] }";

static void draw_numbers(dice *random, float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) numbers[i] = (float)((int)roll_below(random, 4096) - 2048) * 0x1p-10F;
}

/* Never near 0 in length, and as likely to be far from the one before as near it. */
static void draw_rotation(dice *random, float rotation[4]) {
    draw_numbers(random, rotation, 4);
    rotation[roll_below(random, 4)] = roll_percent(random, 50) ? 2 : -2;
}

/* Parents come before or after their children. */
static void draw_skeleton(dice *random, drawn_model *model) {
    const uint32_t count = model->source.joint_count;
    const bool backwards = roll_percent(random, 50);
    for (uint32_t rank = 0; rank < count; rank++) {
        const uint32_t id = backwards ? count - 1 - rank : rank, parent = roll_below(random, rank + 1);
        ag_joint_source *joint = &model->joints[id];
        joint->parent = parent == rank ? AG_NONE : backwards ? count - 1 - parent : parent;
        draw_numbers(random, joint->rest.translation, 3);
        draw_rotation(random, joint->rest.rotation);
        draw_numbers(random, joint->rest.scale, 3);
        model->skinned[rank] = roll_below(random, count);
        for (size_t column = 0; column < 4; column++)
            draw_numbers(random, model->inverse_binds[rank].m + 4 * column, 3);
        model->inverse_binds[rank].m[15] = 1;
    }
    model->skin =
        (ag_skin_source){.joints = model->skinned, .inverse_binds = model->inverse_binds, .joint_count = count};
}

static void draw_keys(dice *random, ag_track_source *track, uint32_t width, float *times, float *values) {
    const bool is_cubic = track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE, is_even = roll_percent(random, 50);
    const uint32_t stride = is_cubic ? 3 * width : width;
    track->key_count = 1 + roll_below(random, DRAWN_KEYS);
    track->times = times;
    track->values = values;
    draw_numbers(random, values, (size_t)track->key_count * stride);
    for (uint32_t key = 0, ticks = is_even ? 0 : roll_below(random, 20); key < track->key_count; key++) {
        times[key] = (float)ticks * 0x1p-7F;
        ticks += is_even ? 16 : roll_below(random, 24);
        if (track->kind != AG_TRACK_ROTATION) continue;
        draw_rotation(random, values + key * stride + (is_cubic ? width : 0));
        if (is_cubic) values[key * stride + width + 3] = 2; /* so that the spline keeps away from 0 */
    }
}

static void draw_animation(dice *random, drawn_model *model, uint32_t id) {
    static const unsigned odds_of_splines[DRAWN_ANIMATIONS] = {0, 0, 5, 50};
    ag_animation_source *animation = &model->animations[id];
    const uint32_t joint_tracks = model->source.joint_count * 3;
    animation->tracks = model->tracks[id];
    for (uint32_t i = 0; i < joint_tracks + DRAWN_CURVES; i++) {
        if (roll_percent(random, 40)) continue;
        ag_track_source *track = &model->tracks[id][animation->track_count++];
        track->kind = i < joint_tracks ? (ag_track_kind)(i % 3) : AG_TRACK_CURVE;
        track->target = i < joint_tracks ? i / 3 : i - joint_tracks;
        track->interpolation = roll_percent(random, odds_of_splines[id]) ? AG_INTERPOLATION_CUBIC_SPLINE
                               : id && roll_percent(random, 20)          ? AG_INTERPOLATION_STEP
                                                                         : AG_INTERPOLATION_LINEAR;
        const uint32_t width = i >= joint_tracks            ? model->curves[track->target].width
                               : i % 3 == AG_TRACK_ROTATION ? 4
                                                            : 3;
        draw_keys(random, track, width, model->times[id][i], model->values[id][i]);
    }
}

drawn_model *draw_model(dice *random) {
    drawn_model *model = calloc(1, sizeof *model);
    REQUIRE(model);
    model->source = (ag_model_source){.joints = model->joints,
                                      .skins = &model->skin,
                                      .curves = model->curves,
                                      .animations = model->animations,
                                      .joint_count = 3 + roll_below(random, DRAWN_JOINTS - 2),
                                      .skin_count = 1,
                                      .curve_count = DRAWN_CURVES,
                                      .animation_count = DRAWN_ANIMATIONS};
    draw_skeleton(random, model);
    model->curves[0].width = 1;
    model->curves[1] = (ag_curve_source){
        .name = "curve1", .rest = model->joints[0].rest.scale, .width = 3, .joint = 2, .has_joint = true};
    for (uint32_t id = 0; id < DRAWN_ANIMATIONS; id++) draw_animation(random, model, id);
    return model;
}
