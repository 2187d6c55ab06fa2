/* Characters at different phases, each with matrices of its own. One pose serves them all. */
#include "sections.h"
#include "skeleton.h"
#include "walkers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KNIGHT "../shared/samples/gltf/KayKitKnight/Knight.glb"

enum { CHARACTERS = 1000, CLIPS = 3 };

typedef struct troupe {
    ag_rig *rig;
    ag_pose *pose;
    size_t joints;
    float durations[CLIPS];
    bool jumps; /* every frame is at another time altogether */
    ag_sample samples[CHARACTERS][CLIPS];
    ag_matrix *matrices, *skinning;
    ag_instance *instances[CHARACTERS]; /* for root motion */
    ag_output *output;
} troupe;

static void set_times(void *context, uint32_t frame) {
    troupe *it = context;
    uint64_t random = it->jumps ? frame : 0;
    for (size_t i = 0; i < CHARACTERS; i++) {
        const float phase = fmodf(random_between(&random, 0, 1) + (float)frame * DT, 1),
                    weight = random_between(&random, 0.1F, 0.4F);
        for (size_t clip = 0; clip < CLIPS; clip++)
            it->samples[i][clip] = (ag_sample){.weight = clip ? weight : 1 - 2 * weight,
                                               .time = phase * it->durations[clip],
                                               .delta = DT,
                                               .layer_weight = 1,
                                               .clip = (uint16_t)clip};
    }
}

static void pose_all(void *context) {
    troupe *it = context;
    unsigned failures = 0;
    for (size_t i = 0; i < CHARACTERS; i++) {
        ag_matrix *own = it->matrices + i * it->joints;
        failures |= ag_pose_blend(it->pose, it->rig, it->samples[i], CLIPS);
        failures |= ag_pose_matrices(it->pose, it->skinning ? it->skinning : own, it->joints);
        if (it->skinning) failures |= ag_pose_skin(it->pose, 0, it->skinning, own, it->joints);
    }
    require(!failures, "a call failed");
}

static void move_all(void *context) {
    troupe *it = context;
    ag_root_motion motion;
    for (size_t i = 0; i < CHARACTERS; i++)
        require(!ag_update_with_root_motion(it->instances[i], DT, it->output, it->rig, &motion), "a call failed");
}

static void start_walking(troupe *it) {
    it->output = ag_output_create(ag_rig_graph(it->rig), 1);
    uint64_t random = 0;
    for (size_t i = 0; i < CHARACTERS; i++) {
        ag_instance *own = it->instances[i] = ag_instance_create(ag_rig_graph(it->rig));
        require(!ag_set_float(own, 0, random_between(&random, 0, 2)) &&
                    !ag_update(own, random_between(&random, 0, 1), it->output),
                "a call failed");
    }
}

static void disband(void *context) {
    troupe *it = context;
    free(it->matrices);
    for (size_t i = 0; i < CHARACTERS; i++) ag_instance_destroy(it->instances[i]);
    ag_output_destroy(it->output);
    ag_pose_destroy(it->pose);
    ag_rig_destroy(it->rig);
    free(it);
}

typedef struct casting {
    const ag_model *model;
    const char *clips, *root;
    ag_isa isa;
    bool jumps, skins;
} casting;

static contender cast(casting wanted, const char *name) {
    char text[256];
    snprintf(
        text, sizeof text,
        "{ variables: { x: 0 }, nodes: { a: { motion: { argument: 'x', motions: [%s], thresholds: [0, 1, 2] } } } }",
        wanted.clips ? wanted.clips : "'a', 'b', 'c'");
    troupe *it = allocate(1, sizeof *it);
    it->rig = ag_rig_load_memory(text, strlen(text),
                                 &(ag_rig_options){.model = wanted.model, .root.joint = wanted.root}, NULL);
    it->pose = ag_pose_create(wanted.model, &(ag_pose_options){.isa = wanted.isa});
    require(it->rig && it->pose, "cannot make the rig");
    it->joints = ag_joint_count(wanted.model);
    it->jumps = wanted.jumps;
    it->matrices = allocate((CHARACTERS + 1) * it->joints, sizeof(ag_matrix));
    if (wanted.skins) it->skinning = it->matrices + CHARACTERS * it->joints;
    for (ag_clip clip = 0; clip < CLIPS; clip++) {
        ag_clip_info info;
        require(ag_describe_clip(ag_rig_graph(it->rig), clip, &info) == AG_OK, "a clip is missing");
        it->durations[clip] = info.duration;
    }
    if (wanted.root) start_walking(it);
    const contender entrant = {.prepare = set_times,
                               .run = wanted.root ? move_all : pose_all,
                               .destroy = disband,
                               .context = it,
                               .items = CHARACTERS};
    return named(entrant, "%s%s", name, wanted.isa ? ag_isa_name(wanted.isa) : "");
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
            *next++ = cast((casting){models[i], .clips = i == 3 ? "'Idle', 'Walking_A', 'Running_A'" : NULL}, names[i]);
    *next++ = cast((casting){models[0], .jumps = true}, "the first, jumping about in time");
    *next++ = cast((casting){models[0], .skins = true}, "the first, on to skinning matrices");
    for (ag_isa isa = AG_ISA_PORTABLE; ag_isa_name(isa); isa++)
        if (ag_isa_available(isa)) *next++ = cast((casting){models[0], .isa = isa}, "the first, with ");
    *next++ = cast((casting){models[0], .root = "node0"}, "no pose: an update with root motion");
    race_and_print(settings, contenders, (size_t)(next - contenders), "baseline");
    if (!models[3]) puts("  The Knight is skipped: there is no " KNIGHT);
    for (size_t i = 0; i < COUNT(models); i++) {
        if (models[i]) print_sizes(models[i], names[i]);
        ag_model_destroy(models[i]);
    }
}
