/* Checks the arrays that a model is built from, and reports the first thing that is wrong. */
#include "model/build.h"

#define OUT_OF_RANGE "a number that is not finite, or is beyond 1e15"

static void check_list(ag_model_builder *builder, const void *items, uint32_t count, uint32_t limit, const char *what) {
    if (ag_build_failed(builder)) return;
    if (count > limit)
        ag_diagnose(builder->reporter, AG_CODE_LIMIT, AG_NOWHERE, "the limit is %u %s in a model", (unsigned)limit,
                    what);
    else if (count && !items)
        ag_diagnose(builder->reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "%s is NULL, but its count is not 0", what);
}

void ag_check_lists(ag_model_builder *builder) {
    const ag_model_source *source = builder->source;
    check_list(builder, source->joints, source->joint_count, AG_MAX_JOINTS, "joints");
    check_list(builder, source->skins, source->skin_count, AG_MAX_MODEL_ITEMS, "skins");
    check_list(builder, source->curves, source->curve_count, AG_MAX_MODEL_ITEMS, "curves");
    check_list(builder, source->animations, source->animation_count, AG_MAX_MODEL_ITEMS, "animations");
}

/* Each of these gives the end of a message, or NULL if nothing is wrong. */
static const char *joint_error(const ag_model_source *source, uint32_t id) {
    const ag_joint_source *joint = &source->joints[id];
    if (joint->parent != AG_NONE && joint->parent >= source->joint_count) return "has a parent that does not exist";
    if (!ag_transform_is_in_range(&joint->rest)) return "has " OUT_OF_RANGE;
    return ag_has_length(joint->rest.rotation) ? NULL : "has a rotation of length 0; no rotation is 0, 0, 0, 1";
}

static const char *skin_error(const ag_model_source *source, uint32_t id) {
    const ag_skin_source *skin = &source->skins[id];
    if (skin->joint_count && !skin->joints) return "has a count of joints, but NULL for them";
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        if (skin->joints[i] >= source->joint_count) return "lists a joint that does not exist";
        if (skin->inverse_binds && !ag_are_in_range(skin->inverse_binds[i].m, 16))
            return "has a matrix with " OUT_OF_RANGE;
    }
    return NULL;
}

static const char *curve_error(const ag_model_source *source, uint32_t id) {
    const ag_curve_source *curve = &source->curves[id];
    if (!curve->width) return "has a width of 0";
    if (curve->has_joint && curve->joint >= source->joint_count) return "belongs to a joint that does not exist";
    return !curve->rest || ag_are_in_range(curve->rest, curve->width) ? NULL : "has " OUT_OF_RANGE;
}

static const char *animation_error(const ag_model_source *source, uint32_t id) {
    const ag_animation_source *animation = &source->animations[id];
    if (animation->track_count && !animation->tracks) return "has a count of tracks, but NULL for them";
    if (!ag_are_in_range(&animation->duration, 1) || animation->duration < 0)
        return "has a duration that is negative or not finite";
    for (const ag_track_source *track = animation->tracks; track && track < animation->tracks + animation->track_count;
         track++) {
        if ((unsigned)track->kind > AG_TRACK_CURVE) return "has a track whose kind is no ag_track_kind";
        if (track->target >= (track->kind == AG_TRACK_CURVE ? source->curve_count : source->joint_count))
            return "has a track for a joint or curve that does not exist";
        if (track->kind == AG_TRACK_CURVE &&
            (uint64_t)track->first_part + ag_track_width(source, track) > source->curves[track->target].width)
            return "has a track for parts that its curve does not have";
    }
    return NULL;
}

/* Sets `*key` to the key that is wrong, if it is one key. */
static const char *keys_error(const ag_track_source *track, uint32_t width, uint32_t *key) {
    if ((unsigned)track->interpolation > AG_INTERPOLATION_CUBIC_SPLINE)
        return "the interpolation is no ag_interpolation";
    if (!track->key_count || !track->times || !track->values) return "there are no keys";
    const size_t floats = ag_floats_per_key(track, width);
    for (*key = 0; *key < track->key_count; ++*key) {
        const float time = track->times[*key];
        if (!ag_are_in_range(&time, 1) || !ag_are_in_range(track->values + *key * floats, floats))
            return "there is " OUT_OF_RANGE;
        if (*key && time < track->times[*key - 1]) return "the time goes back";
        if (track->kind == AG_TRACK_ROTATION && !ag_has_length(ag_key_value(track, width, *key)))
            return "the rotation has a length of 0";
    }
    return NULL;
}

/* `owners` has, for each channel, 1 plus the last animation with a track for it. Returns false if this animation
 * has one for any of `channels` already. */
static bool claim_channels(ag_model_builder *builder, uint32_t *owners, ag_span channels, uint32_t animation) {
    for (uint32_t i = channels.first; i < channels.first + channels.count; i++) {
        if (owners[i] == animation + 1) return false;
        builder->animated_channels += !owners[i];
        owners[i] = animation + 1;
    }
    return true;
}

static bool check_track(ag_model_builder *builder, uint32_t animation, const ag_track_source *track, uint32_t *owners) {
    static const char *const kinds[] = {"translation of", "rotation of", "scale of", "curve"};
    const bool is_curve = track->kind == AG_TRACK_CURVE;
    const uint32_t width = ag_track_width(builder->source, track);
    uint32_t key = AG_NONE;
    const char *error = claim_channels(builder, owners, ag_channels_of(builder, track), animation)
                            ? keys_error(track, width, &key)
                            : "there are two tracks";
    if (error)
        ag_diagnose(builder->reporter, AG_CODE_BAD_MODEL, AG_NOWHERE, "in the animation '%s', for the %s '%s', %s%s%s",
                    ag_model_name(builder->model, AG_MODEL_ANIMATIONS, animation), kinds[track->kind],
                    ag_model_name(builder->model, is_curve ? AG_MODEL_CURVES : AG_MODEL_JOINTS, track->target), error,
                    key == AG_NONE ? "" : ", at key ", key == AG_NONE ? "" : ag_format_double(key).text);
    return !error;
}

/* Keys count against the budget before they are read, which bounds the time that tracks with shared arrays take. */
void ag_check_tracks(ag_model_builder *builder) {
    const ag_model_source *source = builder->source;
    const uint32_t channels = source->joint_count * AG_JOINT_TRACK_KINDS + builder->model->curve_value_count;
    uint32_t *owners = AG_SCRATCH(builder, uint32_t, channels);
    uint64_t bytes = 0;
    for (uint32_t id = 0; owners && id < source->animation_count; id++) {
        for (uint32_t i = 0; i < source->animations[id].track_count; i++) {
            const ag_track_source *track = &source->animations[id].tracks[i];
            bytes += (uint64_t)track->key_count * (ag_floats_per_key(track, ag_track_width(source, track)) + 1) *
                     sizeof(float);
            if (!ag_within_budget(builder, bytes) || !check_track(builder, id, track, owners)) return;
        }
    }
}

void ag_check_items(ag_model_builder *builder) {
    static const char *const kinds[] = {"joint", "skin", "curve", "animation"};
    static const char *(*const find_error[])(const ag_model_source *, uint32_t) = {joint_error, skin_error, curve_error,
                                                                                   animation_error};
    uint64_t values = 0;
    for (uint32_t id = 0; id < builder->source->curve_count; id++) values += builder->source->curves[id].width;
    if (values > AG_MAX_CURVE_VALUES)
        ag_diagnose(builder->reporter, AG_CODE_LIMIT, AG_NOWHERE, "the limit is %d values in all curves of a model",
                    AG_MAX_CURVE_VALUES);
    for (uint32_t space = 0; space < AG_MODEL_SPACES && !ag_build_failed(builder); space++) {
        for (uint32_t id = 0; id < builder->model->counts[space]; id++) {
            const char *error = find_error[space](builder->source, id);
            if (!error) continue;
            ag_diagnose(builder->reporter, AG_CODE_BAD_MODEL, AG_NOWHERE, "the %s '%s' %s", kinds[space],
                        ag_model_name(builder->model, space, id), error);
            return;
        }
    }
}
