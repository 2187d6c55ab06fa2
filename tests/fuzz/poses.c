/* The input chooses a random model, odd numbers to put into it, and a series of calls. Each call is made on the
 * portable kernels and on one other set, which must agree. */
#include "support/drive.h"
#include "support/random_model.h"

#include <math.h>
#include <string.h>

enum { MAX_CALLS = 40, MAX_SAMPLES = 6, KERNELS = 2 };

typedef struct fuzzed_character {
    const ag_rig *rig;
    ag_instance *instance;
    ag_output *output;
    ag_pose *poses[KERNELS];
    ag_inertia *inertias[KERNELS];
} fuzzed_character;

static void corrupt_model(drawn_model *model, input_bytes *choices) {
    const uint32_t animation = take_below(choices, DRAWN_ANIMATIONS), track = take_below(choices, DRAWN_TRACKS);
    ag_joint_source *joint = &model->joints[track % DRAWN_JOINTS];
    const unsigned kind = take_below(choices, 10), index = take_below(choices, COUNT(model->values[0][0]));
    const float number = take_float(choices);
    switch (kind) {
    case 0: joint->rest.translation[index % 3] = number; break;
    case 1: joint->rest.rotation[index % 4] = number; break;
    case 2: joint->rest.scale[index % 3] = number; break;
    case 3: joint->parent = index; break;
    case 4: model->animations[animation].duration = number; break;
    case 5: model->times[animation][track][index % DRAWN_KEYS] = number; break;
    case 6:
        for (size_t i = 0; i < DRAWN_KEYS; i++) model->times[animation][track][i] *= number;
        break;
    case 7:
        for (size_t i = 0; i < COUNT(model->values[0][0]); i++) model->values[animation][track][i] *= number;
        break;
    default: model->values[animation][track][index] = number;
    }
}

static void check_transform(const ag_transform *transform) {
    const float *q = transform->rotation;
    REQUIRE(fabsf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) < 1e-3F);
    for (int i = 0; i < 3; i++) {
        REQUIRE(isfinite(transform->translation[i]));
        REQUIRE(isfinite(transform->scale[i]));
    }
}

static bool same_bytes(const void *a, const void *b, size_t size) { return !memcmp(a, b, size); }

/* Huge scales overflow down a chain of joints, so matrices need not be finite. */
static void check_poses(const fuzzed_character *character) {
    const uint32_t count = ag_joint_count(ag_rig_model(character->rig));
    ag_transform transforms[KERNELS][DRAWN_JOINTS];
    ag_matrix matrices[DRAWN_JOINTS], skinning[KERNELS][DRAWN_JOINTS];
    float curves[KERNELS][3];
    for (size_t kernel = 0; kernel < KERNELS; kernel++) {
        ag_pose *pose = character->poses[kernel];
        REQUIRE(ag_pose_transforms(pose, transforms[kernel], count) == AG_OK);
        REQUIRE(ag_pose_curve(pose, 1, curves[kernel], 3) == AG_OK);
        REQUIRE(ag_pose_matrices(pose, matrices, count) == AG_OK);
        REQUIRE(ag_pose_skin(pose, 0, matrices, skinning[kernel], count) == AG_OK);
    }
    REQUIRE(same_bytes(transforms[0], transforms[1], count * sizeof **transforms));
    REQUIRE(same_bytes(curves[0], curves[1], sizeof *curves));
    REQUIRE(isfinite(curves[0][0] + curves[0][1] + curves[0][2]));
    for (uint32_t joint = 0; joint < count; joint++) {
        check_transform(&transforms[0][joint]);
        for (size_t i = 0; i < 16; i++) {
            const float *a = &skinning[0][joint].m[i], *b = &skinning[1][joint].m[i];
            REQUIRE(isnan(*a) ? isnan(*b) : same_bytes(a, b, sizeof *a));
        }
    }
}

static void check_motion(const ag_root_motion *motion) {
    ag_transform moved = {.scale = {motion->turn}};
    memcpy(moved.translation, motion->translation, sizeof motion->translation);
    memcpy(moved.rotation, motion->rotation, sizeof motion->rotation);
    check_transform(&moved);
}

static void update(fuzzed_character *character, float dt) {
    ag_root_motion motion;
    if (ag_update_with_root_motion(character->instance, dt, character->output, character->rig, &motion) != AG_OK)
        return;
    check_motion(&motion);
    for (size_t kernel = 0; kernel < KERNELS; kernel++)
        REQUIRE(!ag_pose_inertialize(character->poses[kernel], character->rig, character->output, 0, dt,
                                     character->inertias[kernel]));
}

static void blend_arbitrary_samples(fuzzed_character *character, input_bytes *calls) {
    ag_sample samples[MAX_SAMPLES] = {0};
    const size_t count = take_below(calls, MAX_SAMPLES + 1);
    for (ag_sample *sample = samples; sample < samples + count; sample++) {
        sample->clip = (uint16_t)take_below(calls, DRAWN_ANIMATIONS + 1);
        sample->layer = (uint16_t)take_below(calls, 6);
        sample->weight = take_float(calls);
        sample->layer_weight = take_float(calls);
        sample->time = take_float(calls);
        sample->delta = take_float(calls);
        sample->mirror = take_below(calls, 2);
    }
    REQUIRE(ag_pose_blend(character->poses[0], character->rig, samples, count) ==
            ag_pose_blend(character->poses[1], character->rig, samples, count));
    ag_root_motion motion;
    if (ag_get_root_motion(character->rig, samples, count, &motion) == AG_OK) check_motion(&motion);
}

static void set_joint(fuzzed_character *character, input_bytes *calls) {
    const ag_joint joint = take_below(calls, DRAWN_JOINTS);
    float numbers[10];
    for (size_t i = 0; i < COUNT(numbers); i++) numbers[i] = take_float(calls);
    ag_transform wanted;
    memcpy(&wanted, numbers, sizeof wanted);
    REQUIRE(ag_pose_set_joint(character->poses[0], joint, &wanted) ==
            ag_pose_set_joint(character->poses[1], joint, &wanted));
}

static void sample_alone(fuzzed_character *character, input_bytes *calls) {
    const ag_animation animation = take_below(calls, DRAWN_ANIMATIONS + 1);
    const float time = take_float(calls);
    REQUIRE(ag_pose_sample(character->poses[0], animation, time) ==
            ag_pose_sample(character->poses[1], animation, time));
}

static void make_call(fuzzed_character *character, input_bytes *calls) {
    switch (take_below(calls, 8)) {
    case 0: update(character, 1.0F / 60); break;
    case 1:
    case 2: update(character, take_float(calls)); break;
    case 3: blend_arbitrary_samples(character, calls); break;
    case 4: set_joint(character, calls); break;
    case 5: sample_alone(character, calls); break;
    default: *calls = give_input(character->instance, *calls); return;
    }
    check_poses(character);
}

static void drive_rig(const ag_rig *rig, input_bytes calls) {
    const ag_isa isa = (ag_isa)take_below(&calls, AG_ISA_NEON + 1);
    const ag_isa isas[KERNELS] = {AG_ISA_PORTABLE, ag_isa_available(isa) ? isa : AG_ISA_BEST};
    fuzzed_character character = {.rig = rig};
    character.instance = ag_instance_create(ag_rig_graph(rig));
    character.output = ag_output_create(ag_rig_graph(rig), 1);
    bool is_complete = character.instance && character.output;
    for (size_t kernel = 0; kernel < KERNELS; kernel++) {
        character.poses[kernel] = ag_pose_create(ag_rig_model(rig), &(ag_pose_options){.isa = isas[kernel]});
        character.inertias[kernel] = ag_inertia_create(ag_rig_model(rig));
        is_complete &= character.poses[kernel] && character.inertias[kernel];
    }
    REQUIRE(is_complete || fuzz_out_of_memory());
    for (unsigned i = 0; is_complete && i < MAX_CALLS && (calls.size || !i); i++) make_call(&character, &calls);
    for (size_t kernel = 0; kernel < KERNELS; kernel++) {
        ag_inertia_destroy(character.inertias[kernel]);
        ag_pose_destroy(character.poses[kernel]);
    }
    ag_output_destroy(character.output);
    ag_instance_destroy(character.instance);
}

static ag_rig *load_rig(const ag_model *model, input_bytes *choices) {
    const unsigned flags = take_below(choices, 16);
    ag_rig_options options = {.graph = {.allocator = fuzz_allocator(), .skip_checks = true}, .model = model};
    options.root = (ag_root_options){
        .joint = "node1", .mirror_axis = {1}, .vertical = flags & 1, .no_turn = flags & 2, .keep_in_pose = flags & 4};
    for (size_t i = 0; flags & 8 && i < 3; i++) options.root.up[i] = take_float(choices);
    ag_report *report;
    ag_rig *rig = ag_rig_load_memory(drawn_model_graph, strlen(drawn_model_graph), &options, &report);
    REQUIRE(check_report(report) == !rig);
    ag_report_destroy(report);
    return rig;
}

bool fuzz(input_bytes input) {
    drawn_model *drawn = draw_model(&(dice){take_below(&input, 65536)});
    for (unsigned count = take_below(&input, 8); count; count--) corrupt_model(drawn, &input);
    ag_report *report;
    ag_model *model = ag_model_create(&drawn->source, &(ag_model_options){.allocator = fuzz_allocator()}, &report);
    REQUIRE(check_report(report) == !model);
    ag_report_destroy(report);
    free(drawn);
    ag_rig *rig = model ? load_rig(model, &input) : NULL;
    const bool is_accepted = rig != NULL;
    if (rig) drive_rig(rig, input);
    ag_rig_destroy(rig);
    ag_model_destroy(model);
    return is_accepted;
}
