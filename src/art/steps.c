/* The warning foot-slide, for a blend whose clips put their feet down out of step.
 *
 * The stances of each two clips that a tree mixes are compared as the node plays them, so its markers and offsets
 * count. A walk keeps a foot down for longer than a run does, and a foot's height alone can mislead. So two stances are
 * out of step only if their landings, their middles and the feet's furthest reaches all say so. */
#include "art/steps.h"

/* A foot may be this share of the character's size from where it lands. */
#define VISIBLE_SLIDE 0.03

/* Two clips that are out of step. */
typedef struct misstep {
    uint32_t early, other; /* motions of the choice: the first puts a foot down while the second does not */
    uint32_t side;
    double lag;      /* a share of a stride; 0 if they are in step */
    double distance; /* from the second's foot, at that moment, to where it lands */
} misstep;

/* ---- Comparing ---- */

/* The least by which all three signs agree that one stance comes after the other. */
static double lag_between(ag_stance a, ag_stance b) {
    const double landings = ag_nearest_shift(b.landing - a.landing);
    const double middles = landings + (b.length - a.length) / 2, reaches = landings + b.reach - a.reach;
    const double least = ag_min(landings, ag_min(middles, reaches)), most = ag_max(landings, ag_max(middles, reaches));
    return ag_max(ag_max(least, -most), 0);
}

static ag_vector foot_at(const ag_step_search *search, uint32_t motion, uint32_t side, double position) {
    ag_motion_checker *checker = search->checker;
    const ag_played_clip clip = ag_clip_in_blend(search, motion);
    ag_pose_at_phase(checker, clip, ag_phase_at_position(checker, clip, position));
    return ag_position_of(&checker->matrices[checker->body.feet[side]]);
}

/* Compares one stance of `early` with the nearest of `other`. */
static misstep compare_stance(const ag_step_search *search, misstep pair, ag_stance stance) {
    const ag_gait *other = &search->gaits[pair.other];
    const ag_stance *nearest = other->stances[pair.side];
    for (const ag_stance *next = nearest + 1; next < other->stances[pair.side] + other->strides; next++)
        if (lag_between(stance, *next) < lag_between(stance, *nearest)) nearest = next;
    const double lag = lag_between(stance, *nearest) * search->gaits[pair.early].strides;
    if (lag <= AG_FINE_LAG) return pair;
    pair.distance = ag_distance(foot_at(search, pair.other, pair.side, stance.landing),
                                foot_at(search, pair.other, pair.side, nearest->landing));
    pair.lag = pair.distance > VISIBLE_SLIDE * search->checker->body.size ? lag : 0;
    return pair;
}

static misstep worse_misstep(misstep a, misstep b) { return b.lag > a.lag ? b : a; }

static misstep compare_clips(const ag_step_search *search, uint32_t a, uint32_t b) {
    const bool second_has_more = search->gaits[b].strides > search->gaits[a].strides;
    const uint32_t early = second_has_more ? b : a, other = second_has_more ? a : b;
    misstep worst = {0};
    for (uint32_t side = 0; side < 2; side++)
        for (uint32_t i = 0; i < search->gaits[early].strides; i++)
            worst = worse_misstep(worst, compare_stance(search, (misstep){early, other, side, 0, 0},
                                                        search->gaits[early].stances[side][i]));
    return worst;
}

/* Whether the tree gives weight to two of its motions at once. In 2D, those on opposite sides of the centre hardly do.
 */
static bool are_mixed(const ag_step_search *search, const ag_tree_def *tree, uint32_t first, uint32_t second) {
    const ag_motion_detail *details = ag_graph_motion_details(search->checker->graph) + search->choice->motions.first;
    const float *a = details[first].threshold, *b = details[second].threshold;
    if (tree->algorithm == AG_BLEND_1D) return second == first + 1;
    return tree->algorithm == AG_BLEND_DIRECT || (double)a[0] * b[0] + (double)a[1] * b[1] >= 0;
}

static misstep compare_in_tree(const ag_step_search *search, const ag_tree_def *tree) {
    const uint32_t end = tree->motions.first + tree->motions.count, *steppers = search->steppers;
    misstep worst = {0};
    for (uint32_t first = tree->motions.first; first < end && !ag_must_stop(search->checker); first++)
        for (uint32_t second = first + 1; second < end; second++, search->checker->steps++)
            if (steppers[first] != AG_NONE && steppers[second] != AG_NONE && are_mixed(search, tree, first, second))
                worst = worse_misstep(worst, compare_clips(search, steppers[first], steppers[second]));
    return worst;
}

/* ---- Each blend in turn ---- */

static void report_misstep(const ag_step_search *search, misstep found) {
    enum { PER_CENT = 100 };
    const ag_motion_checker *checker = search->checker;
    const char *early = ag_name_of_clip(checker, ag_clip_in_blend(search, found.early)),
               *other = ag_name_of_clip(checker, ag_clip_in_blend(search, found.other));
    ag_text text = {checker->memory, {0}};
    ag_text_printf(&text, "'%s' and '%s' are out of step", early, other);
    ag_write_variant(checker, search->choice, &text);
    ag_text_printf(&text, " by %s%% of a stride: as the first puts '%s' down, the second has it ",
                   ag_format_double(floor(found.lag * PER_CENT + 0.5)).text,
                   ag_name_of_joint(checker, checker->body.feet[found.side]));
    ag_write_distance(checker, found.distance, &text);
    ag_text_add(&text, " from where it lands; ");
    ag_write_step_cure(search, &text);
    ag_diagnose(checker->reporter, AG_CODE_FOOT_SLIDE,
                ag_graph_motion_details(checker->graph)[search->choice->motions.first].metadata.place, "%s",
                ag_text_string(&text));
    ag_attach_ids(checker->reporter, search->choice->node, AG_NONE);
    ag_text_free(&text);
}

/* A tree comes before those inside it, so they are gone through backwards. */
static void find_gaits(const ag_step_search *search) {
    ag_motion_checker *checker = search->checker;
    const ag_choice_def *choice = search->choice;
    for (uint32_t i = 0; i < choice->motions.count; i++) {
        const ag_played_clip clip = ag_clip_in_blend(search, i);
        const bool may_step =
            clip.motion && ag_sample_loops(checker->graph, &clip.motion->sample) && !ag_must_stop(checker);
        search->gaits[i] = may_step ? ag_find_gait(checker, clip) : (ag_gait){0};
        search->steppers[i] = ag_has_gait(search, i) ? i : AG_NONE;
    }
    for (uint32_t i = choice->trees.count; i-- > 0;) {
        const ag_tree_def *tree = &ag_graph_trees(checker->graph)[choice->trees.first + i];
        for (uint32_t child = tree->motions.count; child-- > 0;)
            if (search->steppers[tree->motions.first + child] != AG_NONE)
                search->steppers[tree->motion] = search->steppers[tree->motions.first + child];
    }
}

/* Returns whether it warned. */
static bool check_blend(ag_step_search *search, const ag_choice_def *choice) {
    search->choice = choice;
    find_gaits(search);
    misstep worst = {0};
    for (uint32_t i = 0; i < choice->trees.count; i++)
        worst = worse_misstep(
            worst, compare_in_tree(search, &ag_graph_trees(search->checker->graph)[choice->trees.first + i]));
    if (worst.lag == 0 || ag_must_stop(search->checker)) return false;
    report_misstep(search, worst);
    return true;
}

static void note_ways(const ag_step_search *search, const ag_choice_def *choice) {
    for (uint32_t i = 0; choice->trees.count && i < choice->motions.count; i++) {
        const ag_motion_def *motion = ag_clip_of_choice(search->checker, choice, i).motion;
        if (motion) search->ways[motion->sample.clip] |= (uint8_t)ag_way_of(motion);
    }
}

uint32_t ag_check_steps(ag_motion_checker *checker) {
    const ag_graph *graph = checker->graph;
    if (checker->body.feet[0] == AG_NONE || checker->body.feet[1] == AG_NONE) return AG_NOWHERE;
    uint32_t most_motions = 0;
    for (uint32_t i = 0; i < graph->layers.count; i++)
        if (ag_graph_layers(graph)[i].most_motions > most_motions)
            most_motions = ag_graph_layers(graph)[i].most_motions;
    ag_step_search search = {.checker = checker};
    search.gaits = AG_TAKE(checker->memory, &checker->arena, ag_gait, most_motions);
    search.steppers = AG_TAKE(checker->memory, &checker->arena, uint32_t, most_motions);
    /* A variant most often has its original's fault, so it is checked only once that is mended. */
    bool *is_reported = AG_TAKE(checker->memory, &checker->arena, bool, graph->choices.count);
    search.ways = AG_TAKE(checker->memory, &checker->arena, uint8_t, graph->clips.count);
    if (checker->memory->failed) return AG_NOWHERE;
    for (uint32_t id = 0; id < graph->choices.count; id++) note_ways(&search, &ag_graph_choices(graph)[id]);
    for (uint32_t id = 0; id < graph->choices.count; id++) {
        const ag_choice_def *choice = &ag_graph_choices(graph)[id];
        const ag_node_def *node = &checker->nodes[choice->node];
        if (!choice->trees.count || ag_graph_layers(graph)[node->layer].additive || is_reported[choice->original])
            continue;
        is_reported[id] = check_blend(&search, choice);
        if (ag_must_stop(checker)) return node->metadata.place;
    }
    return AG_NOWHERE;
}
