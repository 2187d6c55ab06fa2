/* Pairs the joints of two skeletons by their names, in rounds that each ignore more of a name than the last. */
#include "model/matches.h"

typedef enum name_round {
    ROUND_EXACT,
    ROUND_ANY_CASE,  /* and without a namespace */
    ROUND_ANY_MARKS, /* also without separators, and without a prefix that most of the skeleton's bones have */
    ROUND_COUNT
} name_round;

static const char separators[] = " _-.";

typedef struct name_prefix {
    const char *text;
    size_t length; /* with its separator; 0 for none */
} name_prefix;

static const char *plain_name(const ag_survey *survey, ag_joint joint) {
    return ag_without_namespace(ag_model_name(survey->model, AG_MODEL_JOINTS, joint));
}

/* The "tail" of "tail_1" is no prefix, since no word follows it. */
static name_prefix prefix_of(const char *name) {
    const size_t length = strcspn(name, separators);
    return (name_prefix){name, name[length] && ag_is_letter(name[length + 1]) && name[length + 2] ? length + 1 : 0};
}

static bool is_same_prefix(name_prefix a, name_prefix b) {
    return a.length == b.length && !memcmp(a.text, b.text, a.length);
}

/* Boyer and Moore's vote finds the only prefix that can have a majority, and a count then checks it. */
static name_prefix find_common_prefix(const ag_survey *survey) {
    name_prefix leader = {"", 0};
    uint32_t lead = 0, votes = 0, bones = 0;
    for (ag_joint id = 0; id < survey->count; id++) {
        if (!survey->joints[id].is_bone) continue;
        const name_prefix prefix = prefix_of(plain_name(survey, id));
        if (!lead) leader = prefix;
        lead = is_same_prefix(prefix, leader) ? lead + 1 : lead - 1;
        bones++;
    }
    for (ag_joint id = 0; id < survey->count; id++)
        votes += survey->joints[id].is_bone && is_same_prefix(prefix_of(plain_name(survey, id)), leader);
    return votes > 1 && 2 * votes > bones ? leader : (name_prefix){"", 0};
}

static const char *make_key(ag_text *key, const ag_survey *survey, ag_joint joint, name_round round,
                            name_prefix common) {
    if (round == ROUND_EXACT) return ag_model_name(survey->model, AG_MODEL_JOINTS, joint);
    const char *name = plain_name(survey, joint);
    if (round == ROUND_ANY_MARKS && is_same_prefix(prefix_of(name), common)) name += common.length;
    ag_text_truncate(key, 0);
    for (; *name; name++) {
        const char lower = (char)ag_lower_case(*name);
        if (round == ROUND_ANY_CASE || !strchr(separators, lower)) ag_text_append(key, &lower, 1);
    }
    return ag_text_string(key);
}

/* Bones choose before other nodes, such as a mesh that has its bone's name. */
static void run_round(ag_matches *matches, name_round round, ag_names *keys, ag_text *key) {
    const ag_survey *body = &matches->body, *library = &matches->library;
    const name_prefix body_prefix = find_common_prefix(body), library_prefix = find_common_prefix(library);
    for (uint32_t i = 0; i < 2 * body->count; i++) {
        const ag_joint id = i % body->count;
        const ag_body_match *match = &matches->of_body[id];
        if (body->joints[id].is_bone == (i < body->count) && match->source == AG_NONE && !match->is_given)
            ag_names_claim(key->memory, keys, round, make_key(key, body, id, round, body_prefix), id);
    }
    for (uint32_t i = 0; i < 2 * library->count; i++) {
        const ag_joint id = i % library->count;
        const ag_library_match *match = &matches->of_library[id];
        if (library->joints[id].is_bone != (i < library->count) || match->follower != AG_NONE || match->is_given)
            continue;
        const ag_joint follower = ag_names_find(keys, round, make_key(key, library, id, round, library_prefix));
        if (follower != AG_NONE && matches->of_body[follower].source == AG_NONE) ag_pair_joints(matches, id, follower);
    }
}

void ag_match_names(ag_matches *matches) {
    ag_names keys = {0};
    ag_text key = {matches->job->reporter->memory, {0}};
    for (name_round round = ROUND_EXACT; round < ROUND_COUNT; round++) run_round(matches, round, &keys, &key);
    ag_names_free(key.memory, &keys);
    ag_text_free(&key);
}
