/* Matches a library's joints with the body's: those that the user has paired, then by name, then by role. */
#include "model/matches.h"

#include "base/role_names.h"

static void part_from_source(ag_matches *matches, ag_joint follower) {
    const ag_joint source = matches->of_body[follower].source;
    if (source != AG_NONE) matches->of_library[source].follower = AG_NONE;
    matches->of_body[follower].source = AG_NONE;
}

static void part_from_follower(ag_matches *matches, ag_joint source) {
    if (matches->of_library[source].follower != AG_NONE)
        part_from_source(matches, matches->of_library[source].follower);
}

void ag_pair_joints(ag_matches *matches, ag_joint source, ag_joint follower) {
    part_from_source(matches, follower);
    part_from_follower(matches, source);
    matches->of_body[follower].source = source;
    matches->of_library[source].follower = follower;
}

/* ---- The user's pairs ---- */

static bool is_same_but_for_case(const char *a, const char *b) {
    for (; *a && ag_lower_case(*a) == ag_lower_case(*b); a++) b++;
    return *a == *b;
}

/* The user may leave out a namespace, and use any case. */
static ag_joint find_named(const ag_matches *matches, const ag_survey *survey, const char *name, ag_subject subject) {
    const ag_joint exact = ag_find_joint(survey->model, name);
    if (exact != AG_NONE) return exact;
    ag_suggestion suggestion = {.wanted = name};
    for (ag_joint id = 0; id < survey->count; id++) {
        const char *other = ag_model_name(survey->model, AG_MODEL_JOINTS, id);
        if (is_same_but_for_case(ag_without_namespace(name), ag_without_namespace(other))) return id;
        if (ag_should_suggest(matches->job->reporter)) ag_suggest(&suggestion, other);
    }
    ag_suggest_role(&suggestion);
    const bool is_source = survey == &matches->library;
    const bool is_reversed = is_source && ag_find_joint(matches->body.model, name) != AG_NONE;
    ag_diagnose_subject(matches->job, AG_CODE_UNKNOWN_JOINT, subject, "%s has no joint '%s'%s",
                        is_source ? "this file" : "the model", name,
                        is_reversed ? "; 'joints' goes from this file's names to the model's" : suggestion.text);
    return AG_NONE;
}

static bool add_given_pair(ag_matches *matches, uint32_t index) {
    const ag_joint_match *pair = &matches->job->combination->libraries[matches->item].joints[index];
    const ag_subject from = {AG_SUBJECT_JOINT_FROM, matches->item, index},
                     to = {AG_SUBJECT_JOINT_TO, matches->item, index};
    const bool has_follower = pair->to && *pair->to;
    const ag_joint source = find_named(matches, &matches->library, pair->from ? pair->from : "", from);
    const ag_joint follower = has_follower ? find_named(matches, &matches->body, pair->to, to) : AG_NONE;
    if (source == AG_NONE || (has_follower && follower == AG_NONE)) return false;
    const bool repeats_source = matches->of_library[source].is_given;
    if (repeats_source || (has_follower && matches->of_body[follower].is_given)) {
        ag_diagnose_subject(matches->job, AG_CODE_DUPLICATE_KEY, repeats_source ? from : to,
                            "'%s' is in two pairs of 'joints', but a joint can have only one match",
                            repeats_source ? pair->from : pair->to);
        return false;
    }
    matches->of_library[source].is_given = true;
    if (!has_follower) return true;
    matches->of_body[follower].is_given = true;
    ag_pair_joints(matches, source, follower);
    return true;
}

/* A joint whose name says nothing takes the role of the one that the user has paired it with. */
static void pass_on_roles(ag_matches *matches) {
    for (ag_joint id = 0; id < matches->body.count; id++) {
        if (!matches->of_body[id].is_given) continue;
        const ag_joint source = matches->of_body[id].source;
        ag_give_role(&matches->library, matches->body.joints[id].role, source);
        ag_give_role(&matches->body, matches->library.joints[source].role, id);
    }
}

/* ---- Roles ---- */

/* Each step can build on the roles that the user's pairs have passed on from the step before. */
static void find_roles(ag_matches *matches) {
    for (int pass = 0; pass < 2; pass++) {
        ag_find_limbs(&matches->body);
        ag_find_limbs(&matches->library);
        pass_on_roles(matches);
    }
    ag_find_limbs_by_shape(&matches->body);
    ag_find_limbs_by_shape(&matches->library);
    for (int pass = 0; pass < 2; pass++) {
        ag_find_trunk(&matches->job->per_library, &matches->body);
        ag_find_trunk(&matches->job->per_library, &matches->library);
        if (!pass) pass_on_roles(matches);
    }
}

/* Roles win over names, since a name may mean another joint over there: a "Spine" is Rigify's hips, and the "spine_03"
 * that is one skeleton's chest is the middle of another's spine. But where both joints have namesakes elsewhere, the
 * skeletons have several candidates, as Rigify's have in their ORG and DEF bones, and names are the better guide. */
static void match_role(ag_matches *matches, uint32_t role) {
    const ag_joint source = matches->library.roles[role], follower = matches->body.roles[role];
    const ag_library_match *from = &matches->of_library[source];
    const ag_body_match *to = &matches->of_body[follower];
    if (from->is_given || to->is_given) return;
    const bool is_in_line =
        ag_is_below(&matches->library, source, to->source) || ag_is_below(&matches->library, to->source, source);
    if (from->follower == AG_NONE || to->source == AG_NONE || (is_in_line && role != AG_ROLE_ROOT))
        ag_pair_joints(matches, source, follower);
}

static bool is_role_matched(const ag_matches *matches, uint32_t role) {
    return ag_both_have(matches, role) &&
           matches->of_body[matches->body.roles[role]].source == matches->library.roles[role];
}

/* A mesh may have the name of a joint that its own skeleton lacks, as a "Hand.L" on a robot without a wrist does. */
static void drop_stray_namesakes(ag_matches *matches) {
    for (ag_joint id = 0; id < matches->body.count; id++) {
        const ag_joint source = matches->of_body[id].source;
        if (source == AG_NONE || matches->of_body[id].is_given) continue;
        const ag_surveyed_joint *own = &matches->body.joints[id], *other = &matches->library.joints[source];
        if ((own->role == AG_NONE) == (other->role == AG_NONE)) continue;
        const ag_survey *lacking = own->role == AG_NONE ? &matches->body : &matches->library;
        const ag_joint stray = own->role == AG_NONE ? id : source, hips = lacking->roles[AG_ROLE_HIPS];
        if (!lacking->joints[stray].is_bone && hips != AG_NONE && !ag_is_below(lacking, stray, hips))
            part_from_source(matches, id);
    }
}

/* ---- Spines and necks ---- */

/* A chain with the joints of the roles at its two ends. Each has a position along it, from 0 to 1. */
typedef struct measured_chain {
    ag_joint *joints;
    double *positions;
    uint32_t count;
} measured_chain;

/* A joint between the ends stands for its bone, and so its position is that of the bone's middle. */
static measured_chain measure_chain(ag_pool *pool, const ag_survey *survey, uint32_t index) {
    const ag_chain *inner = &survey->chains[index];
    const uint32_t last = inner->count + 1;
    measured_chain chain = {AG_POOL_TAKE(pool, ag_joint, last + 1), AG_POOL_TAKE(pool, double, last + 1), last + 1};
    if (!chain.joints || !chain.positions) return (measured_chain){0};
    chain.joints[0] = survey->roles[AG_ROLE_HIPS + index];
    double length = 0;
    for (uint32_t i = 0; i < last; i++) {
        chain.joints[i + 1] = i < inner->count ? inner->joints[i] : survey->roles[AG_ROLE_HIPS + index + 1];
        const double bone = ag_length(ag_rest_offset(survey, chain.joints[i], chain.joints[i + 1]));
        chain.positions[i] = i ? length + bone / 2 : 0;
        length += bone;
    }
    for (uint32_t i = 1; i < last; i++)
        chain.positions[i] = length > 0 && isfinite(length) ? chain.positions[i] / length : 0;
    chain.positions[last] = 1;
    return chain;
}

static void blend_chain(ag_matches *matches, const measured_chain *from, const measured_chain *to) {
    for (uint32_t i = 1; i + 1 < from->count; i++) {
        ag_library_match *source = &matches->of_library[from->joints[i]];
        if (!source->is_given) part_from_follower(matches, from->joints[i]);
        source->is_in_chain = true;
    }
    for (uint32_t i = 1, below = 0; i + 1 < to->count; i++) {
        if (matches->of_body[to->joints[i]].is_given) continue;
        while (below + 2 < from->count && from->positions[below + 1] <= to->positions[i]) below++;
        const double span = from->positions[below + 1] - from->positions[below];
        part_from_source(matches, to->joints[i]);
        matches->of_body[to->joints[i]] =
            (ag_body_match){.source = from->joints[below],
                            .next_source = from->joints[below + 1],
                            .blend = span > 0 ? (to->positions[i] - from->positions[below]) / span : 0,
                            .is_in_chain = true};
    }
}

static void match_chain(ag_matches *matches, uint32_t index) {
    if (!is_role_matched(matches, AG_ROLE_HIPS + index) || !is_role_matched(matches, AG_ROLE_HIPS + index + 1)) return;
    const measured_chain from = measure_chain(&matches->job->per_library, &matches->library, index),
                         to = measure_chain(&matches->job->per_library, &matches->body, index);
    if (!from.count || !to.count) return;
    if (from.count != to.count) blend_chain(matches, &from, &to);
    for (uint32_t i = 1; from.count == to.count && i + 1 < to.count; i++) {
        if (!matches->of_library[from.joints[i]].is_given && !matches->of_body[to.joints[i]].is_given)
            ag_pair_joints(matches, from.joints[i], to.joints[i]);
    }
}

static void link_matches(ag_matches *matches) {
    for (uint32_t n = 0; n < matches->body.count; n++) {
        const ag_joint_link link = matches->body.model->links[n];
        const bool is_nearest = link.parent == AG_NONE || matches->of_body[link.parent].source != AG_NONE;
        matches->of_body[link.joint].above = is_nearest ? link.parent : matches->of_body[link.parent].above;
    }
}

/* ---- Root motion ---- */

/* The joint that the game takes root motion from, if that can carry the whole skeleton; or AG_NONE. */
static ag_joint find_chosen_root(const ag_matches *matches) {
    const char *name = matches->job->combination->root_joint;
    const ag_joint root = name ? ag_find_joint(matches->body.model, name) : AG_NONE,
                   hips = matches->body.roles[AG_ROLE_HIPS];
    if (root == AG_NONE) return AG_NONE;
    if (ag_both_have_legs(matches)) return root == hips || ag_is_below(&matches->body, hips, root) ? root : AG_NONE;
    return matches->of_body[root].source != AG_NONE ? root : AG_NONE;
}

ag_joint ag_match_chosen_root(ag_matches *matches) {
    const ag_joint root = find_chosen_root(matches), library_root = matches->library.roles[AG_ROLE_ROOT];
    if (root == AG_NONE) return AG_NONE;
    const ag_body_match *match = &matches->of_body[root];
    const bool is_idle = ag_both_have_legs(matches) && root != matches->body.roles[AG_ROLE_HIPS] && !match->is_given &&
                         (match->source == AG_NONE || !matches->library.joints[match->source].moves);
    const bool has_source = library_root != AG_NONE && !matches->of_library[library_root].is_given;
    if (is_idle && has_source)
        ag_pair_joints(matches, library_root, root);
    else if (is_idle)
        part_from_source(matches, root);
    for (ag_joint id = root; (id = matches->body.joints[id].parent) != AG_NONE;) part_from_source(matches, id);
    link_matches(matches);
    return is_idle && !has_source ? root : AG_NONE;
}

/* ---- All steps ---- */

static bool start_matches(ag_combiner *job, uint32_t item, ag_matches *matches) {
    *matches = (ag_matches){.job = job, .item = item};
    matches->body = ag_survey_model(&job->per_library, job->body);
    matches->library = ag_survey_model(&job->per_library, job->combination->libraries[item].model);
    matches->of_body = AG_POOL_TAKE(&job->per_library, ag_body_match, matches->body.count);
    matches->of_library = AG_POOL_TAKE(&job->per_library, ag_library_match, matches->library.count);
    if (ag_combiner_stopped(job)) return false;
    for (ag_joint id = 0; id < matches->body.count; id++) matches->of_body[id].source = AG_NONE;
    for (ag_joint id = 0; id < matches->library.count; id++) matches->of_library[id].follower = AG_NONE;
    ag_survey_motion(job, &matches->library);
    return true;
}

bool ag_match_joints(ag_combiner *job, uint32_t item, ag_matches *matches) {
    if (!start_matches(job, item, matches)) return false;
    bool is_valid = true;
    for (uint32_t i = 0; i < job->combination->libraries[item].joint_count && !ag_combiner_stopped(job); i++)
        is_valid &= add_given_pair(matches, i);
    if (!is_valid) return false;
    ag_match_names(matches);
    find_roles(matches);
    drop_stray_namesakes(matches);
    for (uint32_t role = 0; role < AG_ROLE_COUNT; role++)
        if (ag_both_have(matches, role)) match_role(matches, role);
    for (uint32_t i = 0; i < AG_CHAIN_COUNT; i++) match_chain(matches, i);
    link_matches(matches);
    return !ag_combiner_stopped(job);
}
