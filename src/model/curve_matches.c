/* Carries a library's curves over to the body. Morph targets are matched by their own names, so the two meshes may
 * have other names, and other targets in another order. */
#include "model/combiner.h"

/* The name space of all curves' parts. Those of one curve are also in the space of its id. */
#define ANY_CURVE AG_NONE

/* Maps the names of the library's parts to their values. */
static ag_names index_parts(ag_memory *memory, const ag_model *library) {
    ag_names parts = {0};
    for (ag_curve id = 0; id < library->counts[AG_MODEL_CURVES]; id++) {
        const ag_curve_def *curve = &library->curves[id];
        for (uint32_t i = 0; curve->part_names && i < curve->width; i++) {
            if (!*curve->part_names[i]) continue;
            ag_names_claim(memory, &parts, id, curve->part_names[i], curve->first + i);
            ag_names_claim(memory, &parts, ANY_CURVE, curve->part_names[i], curve->first + i);
        }
    }
    return parts;
}

/* `namesake` is the library's curve of the same name, or AG_NONE. */
static uint32_t find_source(const ag_model *library, const ag_names *parts, ag_curve namesake,
                            const ag_curve_def *curve, uint32_t part) {
    const ag_curve_def *other = namesake == AG_NONE ? NULL : &library->curves[namesake];
    const char *name = curve->part_names ? curve->part_names[part] : "";
    if (other && (!other->part_names || !*name)) return other->width == curve->width ? other->first + part : AG_NONE;
    const uint32_t in_namesake = ag_names_find(parts, namesake, name);
    return in_namesake != AG_NONE ? in_namesake : ag_names_find(parts, ANY_CURVE, name);
}

ag_curve_matches ag_match_curves(ag_combiner *job, const ag_model *library) {
    const ag_model *body = job->body;
    ag_curve_matches matches = {.library = library,
                                .sources = AG_POOL_TAKE(&job->per_library, uint32_t, body->curve_value_count),
                                .is_used = AG_POOL_TAKE(&job->per_library, bool, library->curve_value_count)};
    if (!matches.sources || !matches.is_used) return matches;
    ag_names parts = index_parts(job->reporter->memory, library);
    for (ag_curve id = 0; id < body->counts[AG_MODEL_CURVES]; id++) {
        const ag_curve_def *curve = &body->curves[id];
        const ag_curve namesake = ag_find_curve(library, ag_model_name(body, AG_MODEL_CURVES, id));
        for (uint32_t i = 0; i < curve->width; i++) {
            const uint32_t source = matches.sources[curve->first + i] =
                find_source(library, &parts, namesake, curve, i);
            if (source == AG_NONE) continue;
            matches.is_used[source] = true;
            matches.count++;
        }
    }
    ag_names_free(job->reporter->memory, &parts);
    return matches;
}

/* Copies `count` of a track's numbers, from its `first`, out of every value and tangent. */
static const float *copy_parts(ag_pool *pool, const ag_curve_track *track, uint32_t first, uint32_t count) {
    if (count == track->width) return track->keys.values;
    const size_t rows = track->keys.key_count * ag_floats_per_key(&track->keys, 1);
    float *values = AG_POOL_TAKE(pool, float, (uint64_t)rows *count);
    for (size_t row = 0; values && row < rows; row++)
        memcpy(values + row * count, track->keys.values + row * track->width + first, count * sizeof(float));
    return values;
}

/* Each run of the curve's parts that follows a run of one track's numbers becomes a track. `owners` has the track, or
 * NULL, for each of the library's values. */
static void carry_curve(ag_combiner *job, const ag_curve_matches *matches, const ag_curve_track *const *owners,
                        ag_curve id, ag_track_list *list) {
    const ag_curve_def *curve = &job->body->curves[id];
    const uint32_t *sources = matches->sources + curve->first;
    for (uint32_t part = 0, run; part < curve->width; part += run) {
        const uint32_t source = sources[part];
        const ag_curve_track *owner = source == AG_NONE ? NULL : owners[source];
        run = 1;
        if (!owner) continue;
        while (part + run < curve->width && sources[part + run] == source + run && owners[source + run] == owner) run++;
        ag_track_source *track = &list->tracks[list->count++];
        *track = owner->keys;
        track->values = copy_parts(&job->result, owner, source - owner->first, run);
        track->target = id;
        track->first_part = part;
        track->part_count = run;
    }
}

void ag_carry_curves(ag_combiner *job, const ag_curve_matches *matches, ag_animation animation, ag_track_list *list) {
    const ag_animation_def *def = &matches->library->animations[animation];
    if (!def->curve_track_count || !matches->count) return;
    typedef const ag_curve_track *owner;
    owner *owners = AG_POOL_TAKE(&job->per_animation, owner, matches->library->curve_value_count);
    if (!owners) return;
    for (const ag_curve_track *track = def->curve_tracks; track < def->curve_tracks + def->curve_track_count; track++)
        for (uint32_t i = 0; i < track->width; i++) owners[track->first + i] = track;
    for (ag_curve id = 0; id < job->body->counts[AG_MODEL_CURVES]; id++) carry_curve(job, matches, owners, id, list);
}
