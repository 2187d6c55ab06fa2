/* Tells whether a library has the body's own skeleton, and then hands its keys over as they are.
 *
 * The two are the same if matched joints hang on each other in the same way, by the same offsets. Their rest rotations
 * may differ, since many exporters write whatever pose the skeleton was in. */
#include "model/matches.h"

/* A fraction of an offset's length, or of a scale. */
#define SAME_VECTOR_TOLERANCE 1e-3
/* Offsets that are about 0 may differ by this fraction of the skeleton's size. */
#define SAME_POINT_TOLERANCE 1e-5
/* The sine of 0.1 degrees, and the dot product of rotations that are 2 degrees apart. */
#define SAME_DIRECTION_SINE 0.0017
#define ROLLED_DOT 0.99985

typedef struct comparison {
    const ag_matches *matches;
    double size;   /* of the body's skeleton, in model space */
    bool is_posed; /* the two rest poses differ */
} comparison;

/* The joints that found no match between a joint and its nearest ancestor that did. */
typedef struct gap {
    ag_joint above;
    ag_placement placement; /* their rest transforms together */
    bool moves;
} gap;

static bool is_matched(const ag_matches *matches, const ag_survey *survey, ag_joint joint) {
    return (survey == &matches->body ? matches->of_body[joint].source : matches->of_library[joint].follower) != AG_NONE;
}

static gap *find_gaps(const ag_matches *matches, const ag_survey *survey) {
    gap *gaps = AG_POOL_TAKE(&matches->job->per_library, gap, survey->count);
    for (uint32_t n = 0; gaps && n < survey->count; n++) {
        const ag_joint_link link = survey->model->links[n];
        if (link.parent == AG_NONE || is_matched(matches, survey, link.parent)) {
            gaps[link.joint] = (gap){link.parent, AG_NO_PLACEMENT, false};
            continue;
        }
        const gap *higher = &gaps[link.parent];
        const ag_placement rest = ag_placement_of(&survey->model->joints[link.parent].rest);
        gaps[link.joint] = (gap){higher->above, ag_compose(&higher->placement, &rest),
                                 higher->moves || survey->joints[link.parent].moves};
    }
    return gaps;
}

static bool is_same_vector(ag_vector a, ag_vector b, double allowance) {
    return ag_distance(a, b) <= SAME_VECTOR_TOLERANCE * ag_length(a) + allowance;
}

static bool is_same_offset(const comparison *compared, ag_joint parent, ag_vector a, ag_vector b) {
    const double scale = parent == AG_NONE ? 1 : ag_length(compared->matches->body.joints[parent].rest.scale);
    return is_same_vector(a, b, scale > 0 ? SAME_POINT_TOLERANCE * compared->size / scale : 0);
}

static bool is_same_gap(const comparison *compared, const gap *own, const gap *other) {
    const ag_joint source_above = own->above == AG_NONE ? AG_NONE : compared->matches->of_body[own->above].source;
    return source_above == other->above && !other->moves &&
           ag_is_same_rotation(own->placement.rotation, other->placement.rotation) &&
           is_same_vector(own->placement.scale, other->placement.scale, 0) &&
           is_same_offset(compared, own->above, own->placement.position, other->placement.position);
}

/* A bone that points the same way, but is turned about its length, has other axes and not another pose. */
static bool is_rolled(const ag_matches *matches, ag_joint above, ag_joint joint) {
    const ag_joint source_above = matches->of_body[above].source;
    const ag_vector none = {0};
    const ag_vector own = ag_direction_or(ag_rest_offset(&matches->body, above, joint), none),
                    other = ag_direction_or(
                        ag_rest_offset(&matches->library, source_above, matches->of_body[joint].source), none);
    return ag_dot(own, other) > 0 && ag_distance(own, other) < SAME_DIRECTION_SINE &&
           fabs(ag_quaternion_dot(matches->body.joints[above].rest.rotation,
                                  matches->library.joints[source_above].rest.rotation)) < ROLLED_DOT;
}

static bool has_same_rest_rotation(const ag_matches *matches, ag_joint joint) {
    return ag_is_same_rotation(
        ag_quaternion_of(matches->body.model->joints[joint].rest.rotation),
        ag_quaternion_of(matches->library.model->joints[matches->of_body[joint].source].rest.rotation));
}

static bool is_same_joint(const comparison *compared, ag_joint joint) {
    const ag_matches *matches = compared->matches;
    const ag_body_match *match = &matches->of_body[joint];
    const ag_surveyed_joint *source = &matches->library.joints[match->source];
    const ag_transform *own = &matches->body.model->joints[joint].rest,
                       *other = &matches->library.model->joints[match->source].rest;
    /* A node that holds the whole skeleton says which way is up and forward, and is no part of a pose. */
    const bool is_holder =
        !source->has_track &&
        (match->above == AG_NONE || ag_is_below(&matches->body, matches->body.roles[AG_ROLE_HIPS], joint));
    if (is_holder && !has_same_rest_rotation(matches, joint)) return false;
    if (match->above != AG_NONE && is_rolled(matches, match->above, joint)) return false;
    if (!is_same_vector(ag_vector_of(own->scale), ag_vector_of(other->scale), 0)) return false;
    return (compared->is_posed && source->changes[AG_TRACK_TRANSLATION]) ||
           is_same_offset(compared, matches->body.joints[joint].parent, ag_vector_of(own->translation),
                          ag_vector_of(other->translation));
}

/* A mesh or a camera that has a namesake may lie anywhere, unless it is animated. */
static bool matters(const ag_matches *matches, ag_joint joint) {
    if (matches->of_body[joint].source == AG_NONE) return false;
    const ag_surveyed_joint *source = &matches->library.joints[matches->of_body[joint].source];
    return source->has_track || (source->is_bone && matches->body.joints[joint].is_bone);
}

bool ag_is_same_skeleton(const ag_matches *matches) {
    const gap *own_gaps = find_gaps(matches, &matches->body), *other_gaps = find_gaps(matches, &matches->library);
    if (!own_gaps || !other_gaps) return false;
    comparison compared = {.matches = matches};
    for (ag_joint id = 0; id < matches->body.count; id++) {
        if (!matters(matches, id)) continue;
        if (matches->of_body[id].is_in_chain) return false;
        compared.size = ag_max(compared.size, ag_length(ag_rest_position(&matches->body, id)));
        compared.is_posed |= !has_same_rest_rotation(matches, id);
    }
    for (ag_joint id = 0; id < matches->body.count; id++) {
        if (!matters(matches, id)) continue;
        if (!is_same_gap(&compared, &own_gaps[id], &other_gaps[matches->of_body[id].source]) ||
            !is_same_joint(&compared, id))
            return false;
    }
    return true;
}

/* Where a track is missing, the library shows its own rest pose. `is_animated` has the kinds that the joint has. */
static void add_fillers(const ag_matches *matches, ag_joint joint, const bool *is_animated, ag_track_list *list) {
    const ag_transform *own = &matches->body.model->joints[joint].rest,
                       *other = &matches->library.model->joints[matches->of_body[joint].source].rest;
    ag_pool *pool = &matches->job->result;
    if (!is_animated[AG_TRACK_ROTATION] && !has_same_rest_rotation(matches, joint))
        ag_add_constant_track(pool, list, joint, AG_TRACK_ROTATION, ag_transform_part(other, AG_TRACK_ROTATION), true);
    const bool travels = matches->library.joints[matches->of_body[joint].source].changes[AG_TRACK_TRANSLATION];
    if (!is_animated[AG_TRACK_TRANSLATION] && travels &&
        !is_same_vector(ag_vector_of(own->translation), ag_vector_of(other->translation), 0))
        ag_add_constant_track(pool, list, joint, AG_TRACK_TRANSLATION, ag_transform_part(other, AG_TRACK_TRANSLATION),
                              true);
}

void ag_copy_joint_tracks(const ag_matches *matches, ag_animation animation, ag_track_list *list) {
    const ag_animation_source from = ag_unpack_animation(&matches->job->result, matches->library.model, animation);
    bool *is_animated = AG_POOL_TAKE(&matches->job->per_animation, bool, matches->body.count *AG_JOINT_TRACK_KINDS);
    if (!is_animated) return;
    for (uint32_t i = 0; i < from.track_count; i++) {
        ag_track_source track = from.tracks[i];
        track.target = track.kind == AG_TRACK_CURVE ? AG_NONE : matches->of_library[track.target].follower;
        if (track.target == AG_NONE) continue;
        is_animated[track.target * AG_JOINT_TRACK_KINDS + track.kind] = true;
        list->tracks[list->count++] = track;
    }
    for (ag_joint id = 0; id < matches->body.count; id++)
        if (matters(matches, id)) add_fillers(matches, id, is_animated + id * AG_JOINT_TRACK_KINDS, list);
}
