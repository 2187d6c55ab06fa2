#include "skeleton.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>

enum { CLIPS = 3, LIMB = 8, KINDS = 3 };

typedef struct arrays {
    ag_joint_source joints[SKELETON_JOINTS];
    ag_joint skinned[SKELETON_JOINTS];
    ag_animation_source clips[CLIPS];
    ag_track_source tracks[CLIPS][SKELETON_JOINTS * KINDS];
    float times[SKELETON_KEYS], values[CLIPS][SKELETON_JOINTS * KINDS][SKELETON_KEYS * 12];
} arrays;

/* Each number swings about its value at rest. A spline's tangents are 0. */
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

static void fill_clip(arrays *it, size_t clip, ag_track_kind last, ag_interpolation interpolation) {
    static const char *const names[CLIPS] = {"a", "b", "c"};
    uint64_t random = clip;
    const uint32_t count = SKELETON_JOINTS * ((uint32_t)last + 1);
    it->clips[clip] = (ag_animation_source){.name = names[clip], .tracks = it->tracks[clip], .track_count = count};
    for (uint32_t i = 0; i < count; i++) {
        it->tracks[clip][i] = (ag_track_source){.times = it->times,
                                                .values = it->values[clip][i],
                                                .key_count = SKELETON_KEYS,
                                                .target = i % SKELETON_JOINTS,
                                                .kind = (ag_track_kind)(i / SKELETON_JOINTS),
                                                .interpolation = interpolation};
        fill_keys(&it->tracks[clip][i], it->values[clip][i], &random);
    }
}

ag_model *make_skeleton(ag_track_kind last, ag_interpolation interpolation) {
    arrays *it = allocate(1, sizeof *it);
    for (uint32_t id = 0; id < SKELETON_JOINTS; id++) {
        const ag_joint parent = !id ? AG_NONE : id % LIMB ? id - 1 : id / LIMB;
        it->joints[id] = (ag_joint_source){.parent = parent, .rest = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
        it->skinned[id] = id;
    }
    for (size_t key = 0; key < SKELETON_KEYS; key++) it->times[key] = (float)key / (SKELETON_KEYS - 1);
    for (size_t clip = 0; clip < CLIPS; clip++) fill_clip(it, clip, last, interpolation);
    const ag_model_source source = {.joints = it->joints,
                                    .skins = &(ag_skin_source){.joints = it->skinned, .joint_count = SKELETON_JOINTS},
                                    .animations = it->clips,
                                    .joint_count = SKELETON_JOINTS,
                                    .skin_count = 1,
                                    .animation_count = CLIPS};
    ag_model *model = ag_model_create(&source, NULL, NULL);
    require(model, "cannot make the model");
    free(it);
    return model;
}
