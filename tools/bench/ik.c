/* Times what IK and layers in model space add to a pose of three blended clips. */
#include "sections.h"

#include <animgraph/ik.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KNIGHT "../shared/samples/gltf/KayKitKnight/Knight.glb"

enum { CHARACTERS = 1000 };

#define LEG(side, keys) \
    "{ joints: ['@" side "UpperLeg', '@" side "LowerLeg', '@" side "Foot'], ground: '" side "'" keys " }"
#define FEET_WITH(keys) "{ type: 'feet', pelvis: '@hips', legs: [" LEG("left", keys) ", " LEG("right", keys) "] }"
#define FEET FEET_WITH("")
#define TILTED_FEET FEET_WITH(", normal: ['slopeX', 1, 'slopeZ']")
#define LOOK "{ type: 'aim', joints: ['@chest', '@head'], target: ['x', 'y', 'z'], limit: 70 }"
#define HAND "{ type: 'two-bone', joints: ['@leftUpperArm', '@leftLowerArm', '@leftHand'], target: ['x', 'y', 'z'] }"

/* The range of each variable, in the order of the graph. */
static const float ranges[][2] = {{0, 1},     {0, 1},        {0, 1},        {-2, 2},       {0.5F, 2},
                                  {-0.5F, 2}, {-0.1F, 0.1F}, {-0.1F, 0.1F}, {-0.4F, 0.4F}, {-0.4F, 0.4F}};

typedef struct figure {
    const char *path, *clips, *upper_clip;
} figure;

typedef struct additions {
    const char *name, *ik;
    const char *space; /* of a layer for the upper body, or NULL for none */
} additions;

typedef struct posed_crowd {
    ag_rig *rig;
    ag_pose *pose;
    ag_output *output;
    ag_instance *instances[CHARACTERS];
    size_t joints;
    ag_matrix *matrices; /* shared by all rows of a table, or the first would find its own in the cache more often */
} posed_crowd;

static void update_all(void *context, uint32_t frame) {
    posed_crowd *crowd = context;
    uint64_t random = frame;
    for (size_t i = 0; i < CHARACTERS; i++)
        for (ag_variable id = 0; id < COUNT(ranges); id++)
            require(!ag_set_float(crowd->instances[i], id, random_between(&random, ranges[id][0], ranges[id][1])),
                    "a call failed");
    require(!ag_update_many(crowd->instances, CHARACTERS, DT, crowd->output), "a call failed");
}

static void pose_all(void *context) {
    posed_crowd *crowd = context;
    unsigned failures = 0;
    for (size_t i = 0; i < CHARACTERS; i++) {
        size_t count;
        const ag_sample *samples = ag_samples(crowd->output, i, &count);
        failures |= ag_pose_blend(crowd->pose, crowd->rig, samples, count);
        failures |= ag_pose_apply_ik(crowd->pose, crowd->rig, crowd->instances[i]);
        failures |= ag_pose_matrices(crowd->pose, crowd->matrices + i * crowd->joints, crowd->joints);
    }
    require(!failures, "a call failed");
}

static void destroy_crowd(void *context) {
    posed_crowd *crowd = context;
    for (size_t i = 0; i < CHARACTERS; i++) ag_instance_destroy(crowd->instances[i]);
    ag_output_destroy(crowd->output);
    ag_pose_destroy(crowd->pose);
    ag_rig_destroy(crowd->rig);
    free(crowd);
}

static ag_rig *load_rig(const ag_model *model, const figure *who, const additions *added) {
    char layer[256] = "", text[2048];
    if (added->space)
        snprintf(layer, sizeof layer,
                 "{ name: 'upper', space: '%s', mask: ['@chest'], nodes: { a: { motion: '%s' } } }", added->space,
                 who->upper_clip);
    snprintf(text, sizeof text,
             "{ variables: { a: 0, b: 0, c: 0, x: 0, y: 0, z: 0, left: 0, right: 0, slopeX: 0, slopeZ: 0 },"
             "  nodes: { move: { motion: { algorithm: 'direct', normalize: true, argument: ['a', 'b', 'c'],"
             "                             motions: [%s] } } },"
             "  layers: [%s], ik: [%s] }",
             who->clips, layer, added->ik);
    ag_rig *rig = ag_rig_load_memory(text, strlen(text), &(ag_rig_options){.model = model}, NULL);
    require(rig, "cannot make the rig");
    return rig;
}

static contender crowd_contender(const ag_model *model, const figure *who, const additions *added,
                                 ag_matrix *matrices) {
    posed_crowd *crowd = allocate(1, sizeof *crowd);
    crowd->rig = load_rig(model, who, added);
    crowd->pose = ag_pose_create(model, NULL);
    crowd->output = ag_output_create(ag_rig_graph(crowd->rig), CHARACTERS);
    crowd->joints = ag_joint_count(model);
    crowd->matrices = matrices;
    uint64_t random = 0;
    for (size_t i = 0; i < CHARACTERS; i++) {
        ag_instance *own = crowd->instances[i] = ag_instance_create(ag_rig_graph(crowd->rig));
        require(!ag_set_float(own, 0, 1) && !ag_update(own, random_between(&random, 0, 5), crowd->output),
                "a call failed");
    }
    const contender entry = {
        .prepare = update_all, .run = pose_all, .destroy = destroy_crowd, .context = crowd, .items = CHARACTERS};
    return named(entry, "%s", added->name);
}

void bench_ik(const bench_settings *settings) {
    static const figure figures[] = {{KNIGHT, "'Idle', 'Walking_A', 'Running_A'", "1H_Ranged_Aiming"},
                                     {"graphs/mannequin.glb", "'idle', 'walk', 'run'", "wave"}};
    static const additions rows[] = {{"the pose alone", "", NULL},
                                     {"with feet and a look-at", FEET ", " LOOK, NULL},
                                     {"with feet that tilt, and a look-at", TILTED_FEET ", " LOOK, NULL},
                                     {"with feet", FEET, NULL},
                                     {"with a look-at", LOOK, NULL},
                                     {"with a hand on a target", HAND, NULL},
                                     {"with an upper body", "", "local"},
                                     {"with an upper body in model space", "", "model"}};
    for (const figure *who = figures; who < figures + COUNT(figures); who++) {
        ag_model *model = ag_model_load_file(who->path, NULL, NULL);
        if (!model) {
            printf("  One table is skipped: there is no %s\n", who->path);
            continue;
        }
        printf("  %s, of %u joints\n", strrchr(who->path, '/') + 1, (unsigned)ag_joint_count(model));
        ag_matrix *matrices = allocate((size_t)CHARACTERS * ag_joint_count(model), sizeof *matrices);
        contender contenders[COUNT(rows)];
        for (size_t i = 0; i < COUNT(rows); i++) contenders[i] = crowd_contender(model, who, &rows[i], matrices);
        measure_and_print(settings, contenders, COUNT(rows), "the pose");
        free(matrices);
        ag_model_destroy(model);
    }
}
