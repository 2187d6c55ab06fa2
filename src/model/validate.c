/* What can be wrong with the arrays of a model. */
#include "model/lanes.h"
#include "model/build.h"
#include "model/tracks.h"

#define NOT_A_NUMBER "a number that is not finite, or is beyond 1e15"

static bool check_list(ag_builder *builder, const void *items, uint32_t count, uint32_t limit, const char *what) {
    if (count > limit)
        ag_diagnose(builder->reporter, AG_CODE_LIMIT, AG_NOWHERE, "the limit is %u %s in a model", (unsigned)limit,
                    what);
    else if (count && !items)
        ag_diagnose(builder->reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "%s is NULL, but its count is not 0", what);
    return !ag_build_failed(builder);
}

bool ag_check_lists(ag_builder *builder) {
    const ag_model_source *it = builder->source;
    return check_list(builder, it->joints, it->joint_count, AG_MAX_JOINTS, "joints") &&
           check_list(builder, it->skins, it->skin_count, AG_MAX_MODEL_ITEMS, "skins") &&
           check_list(builder, it->curves, it->curve_count, AG_MAX_MODEL_ITEMS, "curves") &&
           check_list(builder, it->animations, it->animation_count, AG_MAX_MODEL_ITEMS, "animations");
}

static const char *fault_of_joint(const ag_model_source *source, uint32_t id) {
    const ag_joint_source *it = &source->joints[id];
    if (it->parent != AG_NONE && it->parent >= source->joint_count) return "has a parent that does not exist";
    if (!ag_has_numbers(&it->rest)) return "has " NOT_A_NUMBER;
    return ag_has_length(it->rest.rotation) ? NULL : "has a rotation of length 0; no rotation is 0, 0, 0, 1";
}

static const char *fault_of_skin(const ag_model_source *source, uint32_t id) {
    const ag_skin_source *it = &source->skins[id];
    if (it->joint_count && !it->joints) return "has a count of joints, but NULL for them";
    for (uint32_t i = 0; i < it->joint_count; i++) {
        if (it->joints[i] >= source->joint_count) return "lists a joint that does not exist";
        if (it->inverse_binds && !ag_are_numbers(it->inverse_binds[i].m, 16)) return "has a matrix with " NOT_A_NUMBER;
    }
    return NULL;
}

static const char *fault_of_curve(const ag_model_source *source, uint32_t id) {
    const ag_curve_source *it = &source->curves[id];
    if (!it->width) return "has a width of 0";
    if (it->has_joint && it->joint >= source->joint_count) return "belongs to a joint that does not exist";
    return !it->rest || ag_are_numbers(it->rest, it->width) ? NULL : "has " NOT_A_NUMBER;
}

static const char *fault_of_animation(const ag_model_source *source, uint32_t id) {
    const ag_animation_source *it = &source->animations[id];
    if (it->track_count && !it->tracks) return "has a count of tracks, but NULL for them";
    if (!ag_are_numbers(&it->duration, 1) || it->duration < 0) return "has a duration that is negative or not finite";
    for (const ag_track_source *track = it->tracks; track && track < it->tracks + it->track_count; track++) {
        if ((unsigned)track->kind > AG_TRACK_CURVE) return "has a track whose kind is no ag_track_kind";
        if (track->target >= (track->kind == AG_TRACK_CURVE ? source->curve_count : source->joint_count))
            return "has a track for a joint or curve that does not exist";
        if (track->kind == AG_TRACK_CURVE &&
            (uint64_t)track->first_part + ag_track_width(source, track) > source->curves[track->target].width)
            return "has a track for parts that its curve does not have";
    }
    return NULL;
}

static const char *fault_of_keys(const ag_track_source *track, uint32_t width, uint32_t *key) {
    if ((unsigned)track->interpolation > AG_INTERPOLATION_CUBIC_SPLINE)
        return "the interpolation is no ag_interpolation";
    if (!track->key_count || !track->times || !track->values) return "there are no keys";
    const size_t floats = ag_floats_per_key(track, width);
    for (*key = 0; *key < track->key_count; ++*key) {
        const float time = track->times[*key];
        if (!ag_are_numbers(&time, 1) || !ag_are_numbers(track->values + *key * floats, floats))
            return "there is " NOT_A_NUMBER;
        if (*key && time < track->times[*key - 1]) return "the time goes back";
        if (track->kind == AG_TRACK_ROTATION && !ag_has_length(ag_key_value(track, width, *key)))
            return "the rotation has a length of 0";
    }
    return NULL;
}

/* What the tracks that were checked so far have used. */
typedef struct usage {
    /* For each joint's translation, rotation and scale, and then each value of a curve: the last animation with a track
     * for it, counted from 1. */
    uint32_t *animations;
    uint32_t *first_values; /* of each curve */
    uint64_t bytes;
} usage;

/* Returns whether no other track of the animation moves any of the same numbers. */
static bool claim_target(const ag_model_source *source, uint32_t animation, const ag_track_source *track, usage *used) {
    const bool is_curve = track->kind == AG_TRACK_CURVE;
    uint32_t *last = used->animations + (size_t)track->kind * source->joint_count +
                     (is_curve ? used->first_values[track->target] + track->first_part : track->target);
    for (uint32_t part = 0; part < (is_curve ? ag_track_width(source, track) : 1); part++) {
        if (last[part] == animation + 1) return false;
        last[part] = animation + 1;
    }
    return true;
}

static bool check_track(ag_builder *builder, uint32_t animation, const ag_track_source *track, usage *used) {
    static const char *const kinds[] = {"translation of", "rotation of", "scale of", "curve"};
    const bool is_curve = track->kind == AG_TRACK_CURVE;
    const uint32_t width = ag_track_width(builder->source, track);
    used->bytes += (uint64_t)track->key_count * (ag_floats_per_key(track, width) + 1) * sizeof(float);
    if (!ag_within_budget(builder, used->bytes)) return false;
    uint32_t key = AG_NONE;
    const char *fault = claim_target(builder->source, animation, track, used) ? fault_of_keys(track, width, &key)
                                                                              : "there are two tracks";
    if (fault)
        ag_diagnose(builder->reporter, AG_CODE_BAD_MODEL, AG_NOWHERE, "in the animation '%s', for the %s '%s', %s%s%s",
                    ag_model_name(builder->model, AG_OUTLINE_ANIMATIONS, animation), kinds[track->kind],
                    ag_model_name(builder->model, is_curve ? AG_OUTLINE_CURVES : AG_OUTLINE_JOINTS, track->target),
                    fault, key == AG_NONE ? "" : ", at key ", key == AG_NONE ? "" : ag_format_double(key).text);
    return !fault;
}

static bool check_tracks(ag_builder *builder) {
    const ag_model_source *source = builder->source;
    usage used = {.first_values = AG_SCRATCH(builder, uint32_t, source->curve_count + 1)};
    if (!used.first_values) return false;
    for (uint32_t id = 0; id < source->curve_count; id++)
        used.first_values[id + 1] = used.first_values[id] + source->curves[id].width;
    used.animations =
        AG_SCRATCH(builder, uint32_t, source->joint_count * AG_BLOCK_STRIPS + used.first_values[source->curve_count]);
    if (!used.animations) return false;
    for (uint32_t id = 0; id < source->animation_count; id++)
        for (uint32_t i = 0; i < source->animations[id].track_count; i++)
            if (!check_track(builder, id, &source->animations[id].tracks[i], &used)) return false;
    return true;
}

/* Bounds the time that the other checks take. */
static bool check_sizes(ag_builder *builder) {
    const ag_model_source *source = builder->source;
    uint64_t values = 0;
    for (uint32_t i = 0; i < source->curve_count; i++) values += source->curves[i].width;
    if (values > AG_MAX_CURVE_VALUES)
        ag_diagnose(builder->reporter, AG_CODE_LIMIT, AG_NOWHERE, "the limit is %d values in all curves of a model",
                    AG_MAX_CURVE_VALUES);
    return !ag_build_failed(builder);
}

bool ag_check_items(ag_builder *builder) {
    static const char *const kinds[] = {"joint", "skin", "curve", "animation"};
    static const char *(*const faults[])(const ag_model_source *, uint32_t) = {fault_of_joint, fault_of_skin,
                                                                               fault_of_curve, fault_of_animation};
    if (!check_sizes(builder)) return false;
    for (uint32_t space = 0; space < AG_OUTLINE_SPACES; space++) {
        for (uint32_t id = 0; id < builder->model->counts[space]; id++) {
            const char *fault = faults[space](builder->source, id);
            if (!fault) continue;
            ag_diagnose(builder->reporter, AG_CODE_BAD_MODEL, AG_NOWHERE, "the %s '%s' %s", kinds[space],
                        ag_model_name(builder->model, space, id), fault);
            return false;
        }
    }
    return check_tracks(builder);
}
