/* Times poses for characters at different phases. Each has matrices of its own, and one ag_pose serves them all. */
#include "models.h"
#include "sections.h"
#include "walkers.h"

#include <animgraph/pose.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static void fill_clip(model_arrays *arrays, size_t clip, ag_interpolation interpolation) {
    static const char *const names[CLIPS] = {"a", "b", "c"};
    uint64_t random = clip;
    const uint32_t count = SKELETON_JOINTS * TRACK_KINDS;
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

/* Makes a model with one skin of all its joints, and the clips a, b and c of one second. Every part of every joint
 * moves, which no real clip does, so it gives the worst case. */
static ag_model *make_skeleton(ag_interpolation interpolation) {
    model_arrays *arrays = allocate(1, sizeof *arrays);
    for (uint32_t id = 0; id < SKELETON_JOINTS; id++) {
        const ag_joint parent = !id ? AG_NONE : id % JOINTS_PER_LIMB ? id - 1 : id / JOINTS_PER_LIMB;
        arrays->joints[id] = (ag_joint_source){
            .parent = parent,
            .rest = {.translation = {0.1F, 0.1F, 0.1F}, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
        arrays->skinned[id] = id;
    }
    for (size_t key = 0; key < SKELETON_KEYS; key++) arrays->times[key] = (float)key / (SKELETON_KEYS - 1);
    for (size_t clip = 0; clip < CLIPS; clip++) fill_clip(arrays, clip, interpolation);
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
    ag_clip clips[CHARACTERS][CLIPS];
    float durations[CHARACTERS][CLIPS];
    bool jumps; /* each frame samples at an unrelated time, not at the next one */
    ag_sample samples[CHARACTERS][CLIPS];
    ag_matrix *matrices, *skinning;
} pose_crowd;

static void set_times(void *context, uint32_t frame) {
    pose_crowd *crowd = context;
    uint64_t random = crowd->jumps ? frame : 0;
    for (size_t i = 0; i < CHARACTERS; i++) {
        const float phase = fmodf(random_between(&random, 0, 1) + (float)frame * DT, 1),
                    weight = random_between(&random, 0.1F, 0.4F);
        for (size_t clip = 0; clip < CLIPS; clip++)
            crowd->samples[i][clip] = (ag_sample){.weight = clip ? weight : 1 - 2 * weight,
                                                  .time = phase * crowd->durations[i][clip],
                                                  .delta = DT,
                                                  .layer_weight = 1,
                                                  .clip = (uint16_t)crowd->clips[i][clip]};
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

static void pose_crowd_destroy(void *context) {
    pose_crowd *crowd = context;
    free(crowd->matrices);
    ag_pose_destroy(crowd->pose);
    ag_rig_destroy(crowd->rig);
    free(crowd);
}

typedef struct pose_options {
    const ag_model *model;
    const char *const *clips; /* the three that all characters play; NULL for any three, drawn for each character */
    ag_isa isa;
    bool jumps, skins;
} pose_options;

static const char *name_of(const ag_model *model, ag_animation id) {
    ag_animation_info info;
    require(ag_describe_animation(model, id, &info) == AG_OK, "an animation is missing");
    return info.name;
}

static void write_quoted(FILE *file, const char *text) {
    fputc('"', file);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if (*at < ' ' || *at == '"' || *at == '\\')
            fprintf(file, "\\u%04x", *at);
        else
            fputc(*at, file);
    fputc('"', file);
}

/* It has a node for each animation, so that each is a clip. */
static ag_rig *make_rig(const ag_model *model) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    require(file, "out of memory");
    fputs("{ nodes: { ", file);
    for (ag_animation id = 0; id < ag_animation_count(model); id++) {
        fprintf(file, "n%u: { motion: ", (unsigned)id);
        write_quoted(file, name_of(model, id));
        fputs(" }, ", file);
    }
    fputs(" } }", file);
    require(fclose(file) == 0, "out of memory");
    ag_rig *rig = ag_rig_load_memory(text, size, &(ag_rig_options){.model = model}, NULL);
    free(text);
    return rig;
}

static void choose_clips(pose_crowd *crowd, const pose_options *options) {
    const uint32_t count = ag_animation_count(options->model);
    uint64_t random = 1;
    for (size_t i = 0; i < CHARACTERS; i++) {
        for (uint32_t clip = 0; clip < CLIPS; clip++) {
            const ag_animation id = options->clips ? clip : (ag_animation)random_between(&random, 0, (float)count);
            const char *name =
                options->clips && options->clips[clip] ? options->clips[clip] : name_of(options->model, id % count);
            crowd->clips[i][clip] = ag_find_clip(ag_rig_graph(crowd->rig), name);
            ag_clip_info info;
            require(ag_describe_clip(ag_rig_graph(crowd->rig), crowd->clips[i][clip], &info) == AG_OK,
                    "a clip is missing");
            crowd->durations[i][clip] = info.duration;
        }
    }
}

static contender pose_contender(pose_options options, const char *name) {
    pose_crowd *crowd = allocate(1, sizeof *crowd);
    crowd->rig = make_rig(options.model);
    crowd->pose = ag_pose_create(options.model, &(ag_pose_options){.isa = options.isa});
    require(crowd->rig && crowd->pose, "cannot make the rig");
    crowd->joints = ag_joint_count(options.model);
    crowd->jumps = options.jumps;
    crowd->matrices = allocate((CHARACTERS + 1) * crowd->joints, sizeof(ag_matrix));
    if (options.skins) crowd->skinning = crowd->matrices + CHARACTERS * crowd->joints;
    choose_clips(crowd, &options);
    const contender entry = {
        .prepare = set_times, .run = pose_all, .destroy = pose_crowd_destroy, .context = crowd, .items = CHARACTERS};
    return named(entry, "%s%s", name, options.isa ? ag_isa_name(options.isa) : "");
}

/* Only the first model gets the rows that `is_first` adds. */
static contender *add_real_model(contender *next, const bench_model *entry, const ag_model *model, bool is_first) {
    *next++ = pose_contender((pose_options){model, .clips = entry->clips}, entry->name);
    if (ag_animation_count(model) > CLIPS)
        *next++ = pose_contender((pose_options){.model = model}, "  each with any three of its clips");
    if (!is_first) return next;
    *next++ = pose_contender((pose_options){model, entry->clips, .jumps = true}, "  jumping about in time");
    if (ag_skin_count(model))
        *next++ = pose_contender((pose_options){model, entry->clips, .skins = true}, "  on to skinning matrices");
    for (ag_isa isa = AG_ISA_PORTABLE; ag_isa_name(isa); isa++)
        if (ag_isa_available(isa)) *next++ = pose_contender((pose_options){model, entry->clips, .isa = isa}, "  with ");
    return next;
}

void bench_poses(const bench_settings *settings) {
    static const char *const first_three[CLIPS] = {NULL};
    bench_model entries[MOST_MODELS];
    ag_model *models[MOST_MODELS];
    const size_t count = list_models(settings, entries);
    contender contenders[2 * MOST_MODELS + 12] = {hand_written(crowd_size(settings, CROWD))}, *next = contenders + 1;
    for (size_t i = 0; i < count; i++) {
        models[i] = ag_model_load_file(entries[i].path, NULL, NULL);
        require(models[i], "cannot load a model");
        next = add_real_model(next, &entries[i], models[i], i == 0);
    }
    ag_model *lines = make_skeleton(AG_INTERPOLATION_LINEAR), *splines = make_skeleton(AG_INTERPOLATION_CUBIC_SPLINE);
    *next++ = pose_contender((pose_options){lines, .clips = first_three}, "64 joints of which every part moves");
    *next++ = pose_contender((pose_options){splines, .clips = first_three}, "  with every track a spline");
    measure_and_print(settings, contenders, (size_t)(next - contenders), "baseline");
    for (size_t i = 0; i < count; i++) {
        printf("  %s: %.1f kB a thread, and %.1f kB a character with inertia\n", entries[i].name,
               (double)ag_pose_size(models[i], NULL) / 1000, (double)ag_inertia_size(models[i]) / 1000);
        ag_model_destroy(models[i]);
    }
    ag_model_destroy(lines);
    ag_model_destroy(splines);
}
