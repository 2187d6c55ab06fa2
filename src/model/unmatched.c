/* Tells the user which of a library's moving joints and curves found no match in the body. */
#include "model/matches.h"

/* In bytes. It leaves room in a message for the cure. */
enum { LONGEST_LIST = 3000 };

typedef struct name_list {
    ag_text text;
    uint32_t count, left_out;
} name_list;

static void list_name(name_list *list, const char *name) {
    if (list->text.bytes.count + strlen(name) < LONGEST_LIST || !list->count)
        ag_text_printf(&list->text, "%s'%s'", list->count ? ", " : "", name);
    else
        list->left_out++;
    list->count++;
}

static const char *finish_list(name_list *list) {
    if (list->left_out) ag_text_printf(&list->text, " and %u more", (unsigned)list->left_out);
    return ag_text_string(&list->text);
}

/* Nothing is lost of a joint above the hips, or of a helper between two joints: those below it take its motion. */
static bool is_accounted_for(const ag_matches *matches, ag_joint id, bool has_match_below) {
    const ag_library_match *match = &matches->of_library[id];
    const ag_survey *library = &matches->library;
    if (match->follower != AG_NONE || match->is_given || match->is_in_chain) return true;
    return has_match_below &&
           (library->joints[id].name.word == AG_WORD_HELPER || ag_is_below(library, library->roles[AG_ROLE_HIPS], id));
}

/* Returns whether any joint that has a track found a match. */
static bool list_joints(const ag_matches *matches, name_list *list) {
    const ag_survey *library = &matches->library;
    bool *has_match_below = AG_POOL_TAKE(&matches->job->per_library, bool, library->count), has_match = false;
    if (!has_match_below) return true;
    for (uint32_t n = library->count; n--;) {
        const ag_joint_link link = library->model->links[n];
        const bool is_matched = matches->of_library[link.joint].follower != AG_NONE;
        if (link.parent != AG_NONE) has_match_below[link.parent] |= is_matched || has_match_below[link.joint];
    }
    for (ag_joint id = 0; id < library->count; id++) {
        const ag_surveyed_joint *joint = &library->joints[id];
        if (joint->moves && !is_accounted_for(matches, id, has_match_below[id]))
            list_name(list, ag_model_name(library->model, AG_MODEL_JOINTS, id));
        has_match |= joint->has_track && (matches->of_library[id].follower != AG_NONE || has_match_below[id]);
    }
    return has_match;
}

/* Returns whether any curve that has a track found a match. */
static bool list_curves(ag_combiner *job, const ag_curve_matches *curves, name_list *list) {
    const ag_model *library = curves->library;
    bool *is_listed = AG_POOL_TAKE(&job->per_library, bool, ag_curve_count(library)), has_match = false;
    for (ag_animation id = 0; is_listed && id < ag_animation_count(library); id++) {
        for (uint32_t i = 0; i < library->animations[id].curve_track_count; i++) {
            const ag_curve_track *track = &library->animations[id].curve_tracks[i];
            const bool is_used = memchr(curves->is_used + track->first, true, track->width) != NULL;
            has_match |= is_used;
            if (is_used || is_listed[track->keys.target] || !ag_track_moves(&track->keys, track->width)) continue;
            is_listed[track->keys.target] = true;
            list_name(list, ag_model_name(library, AG_MODEL_CURVES, track->keys.target));
        }
    }
    return has_match;
}

bool ag_report_unmatched(const ag_matches *matches, const ag_curve_matches *curves) {
    ag_combiner *job = matches->job;
    const ag_subject subject = {AG_SUBJECT_LIBRARY, matches->item, 0};
    name_list joints = {.text.memory = job->reporter->memory}, others = joints;
    const bool has_joint = list_joints(matches, &joints), has_curve = list_curves(job, curves, &others);
    const bool is_useless = !has_joint && !has_curve && joints.count;
    if (is_useless)
        ag_diagnose_subject(
            job, AG_CODE_UNKNOWN_JOINT, subject,
            "no moving joint has a match in the model: %s; pair them with the model's joints in this item's 'joints'",
            finish_list(&joints));
    else if (joints.count)
        ag_diagnose_subject(job, AG_CODE_UNMATCHED_JOINT, subject,
                            "%s no match in the model: %s; in this item's 'joints', pair %s with a joint of the model, "
                            "or with '' to leave it out",
                            joints.count > 1 ? "these moving joints have" : "this moving joint has",
                            finish_list(&joints), joints.count > 1 ? "each" : "it");
    if (others.count)
        ag_diagnose_subject(job, AG_CODE_UNMATCHED_JOINT, subject,
                            "%s no match in the model: %s; curves and morph targets need the same names in both files",
                            others.count > 1 ? "these moving curves have" : "this moving curve has",
                            finish_list(&others));
    ag_text_free(&joints.text);
    ag_text_free(&others.text);
    return !is_useless;
}
