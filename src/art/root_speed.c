/* The warning foot-slide, for a tree over speed in which a threshold is far from the speed of its clip's root motion.
 *
 * A graph does not say what its variables measure. So a tree is judged only if it looks like one over speed, and not
 * over a share of the top speed, the number of a gait, an angle or a mood. */
#include "art/motion.h"

/* A threshold may be this many times its clip's speed, or the reverse. */
#define FINE_THRESHOLD_RATIO 1.25
/* If even the fastest clip is this many times off, the variable is in other units, and only proportions are judged. */
#define OTHER_UNITS_RATIO 5.0
/* A clip travels if it goes this share of the character's size in a second. */
#define LEAST_TRAVEL_SPEED 0.05
/* Radians. The way from the start to the end of a clip that turns by more says little about its speed. */
#define STRAIGHT_TURN 0.3
/* How far the directions of a 2D threshold and of its clip may differ, as the distance between their unit vectors. */
#define SAME_DIRECTION 0.3

/* A clip of the tree, with its threshold. */
typedef struct pacer {
    ag_played_clip clip; /* its `motion` is NULL if it cannot be judged */
    const float *threshold;
    double size;      /* of the threshold */
    ag_vector travel; /* in a cycle, along the ground: +X is across and +Z ahead */
    double speed;     /* per second; 0 unless it travels */
} pacer;

static pacer pacer_at(const ag_motion_checker *checker, const ag_choice_def *choice, const ag_tree_def *tree,
                      uint32_t child) {
    const uint32_t index = tree->motions.first + child;
    pacer found = {.clip = ag_clip_of_choice(checker, choice, index)};
    found.threshold = ag_graph_motion_details(checker->graph)[choice->motions.first + index].threshold;
    const double second = tree->algorithm == AG_BLEND_1D ? 0 : found.threshold[1];
    found.size = ag_length((ag_vector){found.threshold[0], second, 0});
    if (!found.clip.motion) return found;
    const ag_root_delta whole = checker->rig->clips[found.clip.motion->sample.clip].root.whole;
    const double cycle = ag_cycle_seconds(checker, found.clip);
    found.travel = (ag_vector){whole.translation.x, 0, whole.translation.z};
    if (ag_length(found.travel) > LEAST_TRAVEL_SPEED * checker->body.size * cycle && cycle > 0)
        found.speed = ag_length(found.travel) / cycle;
    if (fabs(whole.turn) > STRAIGHT_TURN || !ag_sample_loops(checker->graph, &found.clip.motion->sample))
        found.clip.motion = NULL;
    return found;
}

static bool travels(pacer clip) { return clip.clip.motion && clip.speed > 0; }

/* Whether the text has the word, which is in lower case, in any case. */
static bool mentions(const char *text, const char *word) {
    for (; *text; text++) {
        size_t same = 0;
        while (word[same] && ag_lower_case(text[same]) == word[same]) same++;
        if (!word[same]) return true;
    }
    return false;
}

static bool is_named_speed(const ag_motion_checker *checker, const ag_choice_def *choice, const ag_tree_def *tree) {
    const uint16_t argument =
        ag_graph_motion_details(checker->graph)[choice->motions.first + tree->motion].arguments[0];
    const char *name = argument == AG_NO_ID ? "" : ag_variable_name(checker->graph, argument);
    return (mentions(name, "speed") || mentions(name, "velocity")) && !mentions(name, "turn") &&
           !mentions(name, "angular");
}

/* Whether the thresholds of a 2D tree point the ways that their clips go, whichever axis is ahead. */
static bool follows_directions(const ag_motion_checker *checker, const ag_choice_def *choice, const ag_tree_def *tree) {
    bool fits[2] = {true, true};
    for (uint32_t i = 0; i < tree->motions.count; i++) {
        const pacer clip = pacer_at(checker, choice, tree, i);
        if (!travels(clip)) continue;
        const ag_vector way = ag_direction_or((ag_vector){fabs(clip.travel.x), 0, fabs(clip.travel.z)}, clip.travel);
        for (size_t across = 0; across < 2; across++) {
            const ag_vector asked = {fabsf(clip.threshold[across]), 0, fabsf(clip.threshold[!across])};
            fits[across] &= ag_distance(ag_direction_or(asked, asked), way) < SAME_DIRECTION;
        }
    }
    return fits[0] || fits[1];
}

/* Returns the threshold that stands for a speed of 1, or 0 if the tree is not over speed. */
static double find_speed_unit(const ag_motion_checker *checker, const ag_choice_def *choice, const ag_tree_def *tree) {
    if (tree->algorithm == AG_BLEND_DIRECT) return 0;
    if (tree->algorithm != AG_BLEND_1D && !follows_directions(checker, choice, tree)) return 0;
    pacer fastest = {0};
    double largest = 0;
    bool stands_at_zero = false, are_whole = true;
    for (uint32_t i = 0; i < tree->motions.count; i++) {
        const pacer clip = pacer_at(checker, choice, tree, i);
        if (clip.size == 0 && clip.speed > 0) return 0;
        stands_at_zero |= clip.size == 0;
        for (size_t axis = 0; axis < (tree->algorithm == AG_BLEND_1D ? 1U : 2U); axis++) {
            largest = ag_max(largest, fabsf(clip.threshold[axis]));
            are_whole &= ag_fraction(clip.threshold[axis]) == 0;
        }
        if (travels(clip) && clip.speed > fastest.speed) fastest = clip;
    }
    const bool counts_gaits =
        are_whole && largest < tree->motions.count && (tree->algorithm == AG_BLEND_1D || largest == 2);
    if (!travels(fastest) || largest <= 1) return 0;
    if (!is_named_speed(checker, choice, tree) && (!stands_at_zero || counts_gaits)) return 0;
    const double ratio = fastest.size / fastest.speed;
    return ratio > OTHER_UNITS_RATIO || ratio < 1 / OTHER_UNITS_RATIO ? ratio : 1;
}

static void write_threshold(const ag_tree_def *tree, pacer clip, double factor, ag_text *text) {
    const ag_number_text first = ag_format_measure(clip.threshold[0] * factor);
    if (tree->algorithm == AG_BLEND_1D)
        ag_text_add(text, first.text);
    else
        ag_text_printf(text, "[%s, %s]", first.text, ag_format_measure(clip.threshold[1] * factor).text);
}

/* `asked` is the speed that the threshold stands for. */
static void report_speed(const ag_motion_checker *checker, const ag_tree_def *tree, pacer clip, double asked) {
    const ag_choice_def *choice = clip.clip.choice;
    const ag_motion_detail *detail = ag_detail_of(checker, clip.clip.motion);
    ag_text text = {checker->memory, {0}};
    ag_text_printf(&text, "'%s'", ag_name_of_clip(checker, clip.clip));
    ag_write_variant(checker, choice, &text);
    ag_text_printf(&text, " moves '%s' at %s m/s, but its threshold asks for %s m/s, so the feet slide ",
                   ag_name_of_joint(checker, checker->rig->root.joint), ag_format_measure(clip.speed).text,
                   ag_format_measure(asked).text);
    ag_write_distance(checker, fabs(asked - clip.speed) * ag_cycle_seconds(checker, clip.clip), &text);
    ag_text_add(&text, " in each cycle: ");
    if (choice == &ag_graph_choices(checker->graph)[choice->original]) {
        ag_text_add(&text, "make the threshold ");
        write_threshold(tree, clip, clip.speed / asked, &text);
        ag_text_printf(&text, ", or give the motion 'speed: %s'",
                       ag_format_measure(detail->speed * asked / clip.speed).text);
    } else {
        ag_text_add(&text, "use a clip as fast as the one that it replaces, or give the node a 'speedMultiplier'");
    }
    ag_diagnose(checker->reporter, AG_CODE_FOOT_SLIDE, detail->metadata.place, "%s", ag_text_string(&text));
    ag_attach_ids(checker->reporter, choice->node, AG_NONE);
    ag_text_free(&text);
}

static bool is_far_off(pacer clip, double unit) {
    const double ratio = clip.size / unit / clip.speed;
    return travels(clip) && (ratio > FINE_THRESHOLD_RATIO || ratio < 1 / FINE_THRESHOLD_RATIO);
}

/* A variant has its original's trees and units, and is reported only where that is not. */
static void check_tree_speeds(const ag_motion_checker *checker, const ag_choice_def *choice, const ag_tree_def *tree) {
    const ag_choice_def *original = &ag_graph_choices(checker->graph)[choice->original];
    const double unit = find_speed_unit(checker, original, tree);
    for (uint32_t i = 0; unit > 0 && i < tree->motions.count; i++) {
        const pacer clip = pacer_at(checker, choice, tree, i);
        if (!travels(clip) || clip.size == 0 || !is_far_off(clip, unit)) continue;
        if (choice == original || !is_far_off(pacer_at(checker, original, tree, i), unit))
            report_speed(checker, tree, clip, clip.size / unit);
    }
}

uint32_t ag_check_root_speeds(ag_motion_checker *checker) {
    enum { STEPS_PER_MOTION = 8 };
    const ag_graph *graph = checker->graph;
    for (uint32_t id = 0; checker->rig->root.joint != AG_NONE && id < graph->choices.count; id++) {
        const ag_choice_def *choice = &ag_graph_choices(graph)[id];
        const ag_node_def *node = &checker->nodes[choice->node];
        if (ag_must_stop(checker)) return node->metadata.place;
        /* With a multiplier or a driver, the game sets the pace. */
        const bool sets_pace = node->multiplier == AG_NO_ID && node->driver == AG_NO_ID;
        if (!sets_pace || ag_graph_layers(graph)[node->layer].additive ||
            checker->rig->root.layer_weights[node->layer] < 1)
            continue;
        checker->steps += (uint64_t)STEPS_PER_MOTION * choice->motions.count;
        for (uint32_t i = 0; i < choice->trees.count; i++)
            check_tree_speeds(checker, choice, &ag_graph_trees(graph)[choice->trees.first + i]);
    }
    return AG_NOWHERE;
}
