/* Times poses for characters at different phases. Each has matrices of its own, and one ag_pose serves them all. */
#include "sections.h"
#include "walkers.h"

#include <animgraph/pose.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KNIGHT "../shared/samples/gltf/KayKitKnight/Knight.glb"

enum { CHARACTERS = 1000, CLIPS = 3, SKELETON_JOINTS = 64, JOINTS_PER_LIMB = 8, SKELETON_KEYS = 31, TRACK_KINDS = 3 };

typedef struct model_arrays {
    ag_joint_source joints[SKELETON_JOINTS];
    ag_joint skinned[SKELETON_JOINTS];
    ag_animation_source clips[CLIPS];
    ag_track_source tracks[CLIPS][SKELETON_JOINTS * TRACK_KINDS];
    float times[SKELETON_KEYS], values[CLIPS][SKELETON_JOINTS * TRACK_KINDS][SKELETON_KEYS * 12];
} model_arrays;

/* Each number swings about its rest value. A spline's tangents are 0. */
static void fill_keys(const ag_track_source *track, float *values, uint64_t *random) {
    const size_t width = track->kind == AG_TRACK_ROTATION ? 4 : 3,
                 sets = track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE ? 3 : 1;
    for (size_t part = 0; part < width; part++) {
        const float rest = track->kind == AG_TRACK_SCALE || part == 3 ? 1 : 0.1F,
                    phase = random_between(random, 0, 6.28F);
        for (size_t key = 0; key < SKELETON_KEYS; key++)
            values[(key * sets + sets / 2) * width + part] = rest + 0.2F * sinf(phase + 6.2831853F * track->times[key]);
    }
}

static void fill_clip(model_arrays *arrays, size_t clip, ag_track_kind last, ag_interpolation interpolation) {
    static const char *const names[CLIPS] = {"a", "b", "c"};
    uint64_t random = clip;
    const uint32_t count = SKELETON_JOINTS * ((uint32_t)last + 1);
    arrays->clips[clip] =
        (ag_animation_source){.name = names[clip], .tracks = arrays->tracks[clip], .track_count = count};
    for (uint32_t i = 0; i < count; i++) {
        arrays->tracks[clip][i] = (ag_track_source){.times = arrays->times,
                                                    .values = arrays->values[clip][i],
                                                    .key_count = SKELETON_KEYS,
                                                    .target = i % SKELETON_JOINTS,
                                                    .kind = (ag_track_kind)(i / SKELETON_JOINTS),
                                                    .interpolation = interpolation};
        fill_keys(&arrays->tracks[clip][i], arrays->values[clip][i], &random);
    }
}

/* Makes a model with one skin of all its joints, and the clips a, b and c of one second. Every joint has a track of
 * each kind up to `last`. */
static ag_model *make_skeleton(ag_track_kind last, ag_interpolation interpolation) {
    model_arrays *arrays = allocate(1, sizeof *arrays);
    for (uint32_t id = 0; id < SKELETON_JOINTS; id++) {
        const ag_joint parent = !id ? AG_NONE : id % JOINTS_PER_LIMB ? id - 1 : id / JOINTS_PER_LIMB;
        arrays->joints[id] =
            (ag_joint_source){.parent = parent, .rest = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
        arrays->skinned[id] = id;
    }
    for (size_t key = 0; key < SKELETON_KEYS; key++) arrays->times[key] = (float)key / (SKELETON_KEYS - 1);
    for (size_t clip = 0; clip < CLIPS; clip++) fill_clip(arrays, clip, last, interpolation);
    const ag_model_source source = {.joints = arrays->joints,
                                    .skins =
                                        &(ag_skin_source){.joints = arrays->skinned, .joint_count = SKELETON_JOINTS},
                                    .animations = arrays->clips,
                                    .joint_count = SKELETON_JOINTS,
                                    .skin_count = 1,
                                    .animation_count = CLIPS};
    ag_model *model = ag_model_create(&source, NULL, NULL);
    require(model, "cannot make the model");
    free(arrays);
    return model;
}

typedef struct pose_crowd {
    ag_rig *rig;
    ag_pose *pose;
    size_t joints;
    float durations[CLIPS];
    bool jumps; /* each frame samples at an unrelated time, not at the next one */
    ag_sample samples[CHARACTERS][CLIPS];
    ag_matrix *matrices, *skinning;
    ag_instance *instances[CHARACTERS]; /* for root motion */
    ag_output *output;
} pose_crowd;

static void set_times(void *context, uint32_t frame) {
    pose_crowd *crowd = context;
    uint64_t random = crowd->jumps ? frame : 0;
    for (size_t i = 0; i < CHARACTERS; i++) {
        const float phase = fmodf(random_between(&random, 0, 1) + (float)frame * DT, 1),
                    weight = random_between(&random, 0.1F, 0.4F);
        for (size_t clip = 0; clip < CLIPS; clip++)
            crowd->samples[i][clip] = (ag_sample){.weight = clip ? weight : 1 - 2 * weight,
                                                  .time = phase * crowd->durations[clip],
                                                  .delta = DT,
                                                  .layer_weight = 1,
                                                  .clip = (uint16_t)clip};
    }
}

static void pose_all(void *context) {
    pose_crowd *crowd = context;
    unsigned failures = 0;
    for (size_t i = 0; i < CHARACTERS; i++) {
        ag_matrix *own = crowd->matrices + i * crowd->joints;
        failures |= ag_pose_blend(crowd->pose, crowd->rig, crowd->samples[i], CLIPS);
        failures |= ag_pose_matrices(crowd->pose, crowd->skinning ? crowd->skinning : own, crowd->joints);
        if (crowd->skinning) failures |= ag_pose_skin(crowd->pose, 0, crowd->skinning, own, crowd->joints);
    }
    require(!failures, "a call failed");
}

static void move_all(void *context) {
    pose_crowd *crowd = context;
    ag_root_motion motion;
    for (size_t i = 0; i < CHARACTERS; i++)
        require(!ag_update_with_root_motion(crowd->instances[i], DT, crowd->output, crowd->rig, &motion),
                "a call failed");
}

static void start_walking(pose_crowd *crowd) {
    crowd->output = ag_output_create(ag_rig_graph(crowd->rig), 1);
    uint64_t random = 0;
    for (size_t i = 0; i < CHARACTERS; i++) {
        ag_instance *own = crowd->instances[i] = ag_instance_create(ag_rig_graph(crowd->rig));
        require(!ag_set_float(own, 0, random_between(&random, 0, 2)) &&
                    !ag_update(own, random_between(&random, 0, 1), crowd->output),
                "a call failed");
    }
}

static void pose_crowd_destroy(void *context) {
    pose_crowd *crowd = context;
    free(crowd->matrices);
    for (size_t i = 0; i < CHARACTERS; i++) ag_instance_destroy(crowd->instances[i]);
    ag_output_destroy(crowd->output);
    ag_pose_destroy(crowd->pose);
    ag_rig_destroy(crowd->rig);
    free(crowd);
}

typedef struct pose_options {
    const ag_model *model;
    const char *clips; /* the three names as a list in the graph, or NULL for those of make_skeleton */
    const char *root;  /* if set, this root joint's motion is timed, and no pose */
    ag_isa isa;
    bool jumps, skins;
} pose_options;

static contender pose_contender(pose_options options, const char *name) {
    char text[256];
    snprintf(
        text, sizeof text,
        "{ variables: { x: 0 }, nodes: { a: { motion: { argument: 'x', motions: [%s], thresholds: [0, 1, 2] } } } }",
        options.clips ? options.clips : "'a', 'b', 'c'");
    pose_crowd *crowd = allocate(1, sizeof *crowd);
    crowd->rig = ag_rig_load_memory(text, strlen(text),
                                    &(ag_rig_options){.model = options.model, .root.joint = options.root}, NULL);
    crowd->pose = ag_pose_create(options.model, &(ag_pose_options){.isa = options.isa});
    require(crowd->rig && crowd->pose, "cannot make the rig");
    crowd->joints = ag_joint_count(options.model);
    crowd->jumps = options.jumps;
    crowd->matrices = allocate((CHARACTERS + 1) * crowd->joints, sizeof(ag_matrix));
    if (options.skins) crowd->skinning = crowd->matrices + CHARACTERS * crowd->joints;
    for (ag_clip clip = 0; clip < CLIPS; clip++) {
        ag_clip_info info;
        require(ag_describe_clip(ag_rig_graph(crowd->rig), clip, &info) == AG_OK, "a clip is missing");
        crowd->durations[clip] = info.duration;
    }
    if (options.root) start_walking(crowd);
    const contender entry = {.prepare = set_times,
                             .run = options.root ? move_all : pose_all,
                             .destroy = pose_crowd_destroy,
                             .context = crowd,
                             .items = CHARACTERS};
    return named(entry, "%s%s", name, options.isa ? ag_isa_name(options.isa) : "");
}

static void print_sizes(const ag_model *model, const char *name) {
    size_t bytes = 0;
    ag_animation_info info;
    for (ag_animation id = 0; ag_describe_animation(model, id, &info) == AG_OK; id++) bytes += info.bytes;
    printf("  %s: %u joints; %.1f KB a clip, %.1f KB a thread, and %.1f KB a character with inertia\n", name,
           (unsigned)ag_joint_count(model), (double)bytes / ag_animation_count(model) / 1000,
           (double)ag_pose_size(model, NULL) / 1000, (double)ag_inertia_size(model) / 1000);
}

void bench_poses(const bench_settings *settings) {
    ag_model *models[] = {make_skeleton(AG_TRACK_SCALE, AG_INTERPOLATION_LINEAR),
                          make_skeleton(AG_TRACK_ROTATION, AG_INTERPOLATION_LINEAR),
                          make_skeleton(AG_TRACK_SCALE, AG_INTERPOLATION_CUBIC_SPLINE),
                          ag_model_load_file(KNIGHT, NULL, NULL)};
    const char *const names[] = {"every track moving", "with no scale tracks", "every track a spline", "the Knight"};
    contender contenders[16] = {hand_written(crowd_size(settings, CROWD))}, *next = contenders + 1;
    for (size_t i = 0; i < COUNT(models); i++)
        if (models[i])
            *next++ = pose_contender(
                (pose_options){models[i], .clips = i == 3 ? "'Idle', 'Walking_A', 'Running_A'" : NULL}, names[i]);
    *next++ = pose_contender((pose_options){models[0], .jumps = true}, "the first, jumping about in time");
    *next++ = pose_contender((pose_options){models[0], .skins = true}, "the first, on to skinning matrices");
    for (ag_isa isa = AG_ISA_PORTABLE; ag_isa_name(isa); isa++)
        if (ag_isa_available(isa)) *next++ = pose_contender((pose_options){models[0], .isa = isa}, "the first, with ");
    *next++ = pose_contender((pose_options){models[0], .root = "node0"}, "no pose: an update with root motion");
    measure_and_print(settings, contenders, (size_t)(next - contenders), "baseline");
    if (!models[3]) puts("  The Knight is skipped: there is no " KNIGHT);
    for (size_t i = 0; i < COUNT(models); i++) {
        if (models[i]) print_sizes(models[i], names[i]);
        ag_model_destroy(models[i]);
    }
}
