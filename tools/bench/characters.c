/* Times whole characters on real clips, from setting their variables to their skinning matrices. */
#include "sections.h"
#include "walkers.h"

#include <animgraph/character.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MODELS "../shared/samples/gltf/"

enum { CHARACTERS = 1000, WARM_UP_FRAMES = 120 };
/* The variables of the graph below. */
enum { SPEED, ACT };
#define SECONDS_BETWEEN_ACTIONS 3.0F

typedef struct figure {
    const char *name, *path;
    const char *idle, *walk, *run, *action; /* its animations */
    const char *root_joint;                 /* or NULL */
} figure;

static const figure figures[] = {
    {"the mannequin", "graphs/mannequin.glb", "idle", "walk", "run", "wave", "root"},
    {"the Knight", MODELS "KayKitKnight/Knight.glb", "Idle", "Walking_A", "Running_A", "1H_Melee_Attack_Chop", "root"},
    {"the fox", MODELS "Fox/Fox.glb", "Survey", "Walk", "Run", "Survey", NULL},
};

typedef enum character_job {
    WHOLE,         /* with a shared workspace */
    CROSS_FADES,   /* the same, with no inertial transition */
    OWN_WORKSPACE, /* each character has one */
    NO_POSE,
    COPY
} character_job;

typedef struct troop {
    character_job job;
    ag_rig *rig;
    ag_workspace *workspace;
    ag_character *characters[CHARACTERS], *snapshot;
    float speeds[CHARACTERS];
    bool acts[CHARACTERS];
} troop;

/* A tree of three gaits, and an action that interrupts it. */
static ag_rig *load_rig(const figure *shown, const ag_model *model, bool is_inertial) {
    char text[768];
    snprintf(text, sizeof text,
             "{ variables: { speed: { type: 'float', damping: 0.1 }, act: 'trigger' },"
             "  nodes: { move: { motion: { argument: 'speed', motions: ['%s', '%s', '%s'], thresholds: [0, 1, 2] } },"
             "           action: { motion: '%s' } },"
             "  transitions: [{ from: 'move', to: 'action', when: 'act', duration: 0.2, inertial: %s },"
             "                { from: 'action', to: 'move', after: 0.6, duration: 0.2 }] }",
             shown->idle, shown->walk, shown->run, shown->action, is_inertial ? "true" : "false");
    const ag_rig_options options = {.model = model, .root.joint = shown->root_joint};
    ag_rig *rig = ag_rig_load_memory(text, strlen(text), &options, NULL);
    require(rig, "cannot make the rig");
    return rig;
}

static void choose_input(void *context, uint32_t frame) {
    troop *all = context;
    uint64_t random = frame;
    for (size_t i = 0; i < CHARACTERS; i++) {
        if (!frame || about_every(&random, 1)) all->speeds[i] = random_between(&random, 0, 2);
        all->acts[i] = about_every(&random, SECONDS_BETWEEN_ACTIONS);
    }
}

static void update_all(void *context) {
    troop *all = context;
    unsigned failures = 0;
    for (size_t i = 0; i < CHARACTERS; i++) {
        ag_instance *instance = ag_character_instance(all->characters[i]);
        ag_frame frame;
        failures |= ag_set_float(instance, SPEED, all->speeds[i]);
        if (all->acts[i]) failures |= ag_fire(instance, ACT);
        failures |= (all->job == NO_POSE ? ag_character_advance : ag_character_update)(all->characters[i], DT, &frame);
    }
    require(!failures, "a call failed");
}

static void copy_all(void *context) {
    troop *all = context;
    for (size_t i = 0; i < CHARACTERS; i++)
        require(!ag_character_copy(all->snapshot, all->characters[i]), "a call failed");
}

static void troop_destroy(void *context) {
    troop *all = context;
    for (size_t i = 0; i < CHARACTERS; i++) ag_character_destroy(all->characters[i]);
    ag_character_destroy(all->snapshot);
    ag_workspace_destroy(all->workspace);
    ag_rig_destroy(all->rig);
    free(all);
}

static troop *troop_create(const bench_settings *settings, const figure *shown, const ag_model *model,
                           character_job job) {
    troop *all = allocate(1, sizeof *all);
    all->job = job;
    all->rig = load_rig(shown, model, job != CROSS_FADES);
    all->workspace = ag_workspace_create(all->rig, NULL);
    const ag_character_options options = {.workspace = job == OWN_WORKSPACE ? NULL : all->workspace};
    for (size_t i = 0; i < CHARACTERS; i++) all->characters[i] = ag_character_create(all->rig, &options);
    all->snapshot = ag_character_create(all->rig, &options);
    for (uint32_t frame = 0; frame < (settings->smoke ? 1 : WARM_UP_FRAMES); frame++) {
        choose_input(all, frame);
        update_all(all);
    }
    return all;
}

static contender troop_contender(troop *all, const figure *shown) {
    static const char *const details[] = {[WHOLE] = "",
                                          [CROSS_FADES] = ", with only cross-fades",
                                          [OWN_WORKSPACE] = ", with a workspace each",
                                          [NO_POSE] = ", with no pose",
                                          [COPY] = ", copied"};
    const contender entry = {.prepare = choose_input,
                             .run = all->job == COPY ? copy_all : update_all,
                             .destroy = troop_destroy,
                             .context = all,
                             .items = CHARACTERS};
    return named(entry, "%s%s", shown->name, details[all->job]);
}

static int compare_sizes(const void *a, const void *b) {
    return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

/* The median character is in no inertial transition, and the largest is in one. */
static void print_sizes(const troop *all, const figure *shown) {
    size_t packed[CHARACTERS];
    for (size_t i = 0; i < CHARACTERS; i++) ag_character_pack(all->characters[i], NULL, NULL, 0, &packed[i]);
    qsort(packed, CHARACTERS, sizeof *packed, compare_sizes);
    const ag_character_options sharing = {.workspace = all->workspace};
    const ag_character_options least = {.workspace = all->workspace, .no_inertialization = true};
    printf("  %s: %u joints; %.1f KB a character, %.1f KB without inertialization, %.1f KB a workspace; packed into "
           "%zu B (median) to %zu B\n",
           shown->name, (unsigned)ag_joint_count(ag_rig_model(all->rig)),
           (double)ag_character_size(all->rig, &sharing) / 1000, (double)ag_character_size(all->rig, &least) / 1000,
           (double)ag_workspace_size(all->rig, NULL) / 1000, packed[CHARACTERS / 2], packed[CHARACTERS - 1]);
}

/* The first figure does every job, and the others only the first. */
void bench_characters(const bench_settings *settings) {
    ag_model *models[COUNT(figures)];
    contender contenders[1 + COPY + COUNT(figures)] = {hand_written(crowd_size(settings, CROWD))},
                                    *next = contenders + 1;
    for (size_t i = 0; i < COUNT(figures); i++) {
        models[i] = ag_model_load_file(figures[i].path, NULL, NULL);
        require(models[i] || i, "cannot load the mannequin");
        if (!models[i]) printf("  %s is skipped: there is no %s\n", figures[i].name, figures[i].path);
        for (character_job job = WHOLE; models[i] && job <= (i ? WHOLE : COPY); job++) {
            troop *all = troop_create(settings, &figures[i], models[i], job);
            if (job == WHOLE) print_sizes(all, &figures[i]);
            *next++ = troop_contender(all, &figures[i]);
        }
    }
    measure_and_print(settings, contenders, (size_t)(next - contenders), "baseline");
    for (size_t i = 0; i < COUNT(figures); i++) ag_model_destroy(models[i]);
}
