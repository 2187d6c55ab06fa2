/* Runs the checks on the motion, each within its share of the budget, and words their measurements. */
#include "art/motion.h"

#include "check/check.h"

static const struct motion_check {
    uint32_t (*run)(ag_motion_checker *checker);
    ag_code code;
} motion_checks[] = {
    {ag_check_root_speeds, AG_CODE_FOOT_SLIDE},
    {ag_check_loop_seams, AG_CODE_LOOP_SEAM},
    {ag_check_steps, AG_CODE_FOOT_SLIDE},
    {ag_check_pose_jumps, AG_CODE_POSE_JUMP},
};

ag_number_text ag_format_measure(double number) {
    enum { DIGITS = 3, HUNDREDTHS = 100 };
    const bool is_usual = fabs(number) >= 0.1 && fabs(number) < 1e6;
    return is_usual ? ag_format_double(floor(number * HUNDREDTHS + 0.5) / HUNDREDTHS)
                    : ag_format_digits(number, DIGITS - 1);
}

void ag_write_distance(const ag_motion_checker *checker, double distance, ag_text *text) {
    enum { PER_CENT = 100 };
    ag_text_printf(text, "%s m (%s%% of the character's size)", ag_format_measure(distance).text,
                   ag_format_double(floor(distance / checker->body.size * PER_CENT + 0.5)).text);
}

void ag_write_variant(const ag_motion_checker *checker, const ag_choice_def *choice, ag_text *text) {
    const ag_graph *graph = checker->graph;
    if (choice == &ag_graph_choices(graph)[choice->original]) return;
    uint32_t variant = 0;
    while (&ag_graph_choices(graph)[ag_choice_in_variant(graph, choice->original, variant + 1)] != choice) variant++;
    ag_text_printf(text, " in the variant '%s'", ag_variant_name(graph, variant));
}

static ag_played_clip first_clip_of(const ag_motion_checker *checker, uint32_t node) {
    const ag_choice_def *choice = &ag_graph_choices(checker->graph)[checker->nodes[node].choices.first];
    ag_played_clip clip = {0};
    for (uint32_t i = 0; i < choice->motions.count && !clip.motion; i++) clip = ag_clip_of_choice(checker, choice, i);
    return clip;
}

static ag_played_clip find_backdrop(ag_motion_checker *checker) {
    const ag_graph *graph = checker->graph;
    const ag_span starts = checker->nodes[ag_graph_layers(graph)[AG_BASE_LAYER].entry].outgoing;
    if (!starts.count) return (ag_played_clip){0};
    /* The last is the one that is taken when no other holds. */
    const uint32_t start = ag_graph_indices(graph)[starts.first + starts.count - 1];
    ag_find_destinations(&checker->destinations, &ag_graph_transitions(graph)[start]);
    return checker->destinations.count ? first_clip_of(checker, checker->destinations.nodes[0]) : (ag_played_clip){0};
}

/* Each check may take half of the steps that are left. */
static void run_motion_checks(ag_motion_checker *checker, uint64_t steps_left) {
    for (const struct motion_check *check = motion_checks; check < motion_checks + AG_COUNT(motion_checks); check++) {
        if (checker->reporter->allowed & ag_code_bit(check->code)) continue;
        checker->steps = 0;
        checker->step_limit = steps_left / 2;
        const uint32_t stopped_at = check->run(checker);
        if (stopped_at != AG_NOWHERE)
            ag_diagnose(checker->reporter, AG_CODE_NOT_CHECKED, stopped_at,
                        "the budget ran out before the motion from here on could be checked for '%s'",
                        ag_code_name(check->code));
        steps_left -= checker->steps < checker->step_limit ? checker->steps : checker->step_limit;
    }
}

void ag_check_motion(const ag_rig *rig, ag_reporter *reporter, uint32_t budget) {
    ag_memory *memory = reporter->memory;
    ag_motion_checker checker = {
        .rig = rig, .graph = rig->graph, .nodes = ag_graph_nodes(rig->graph), .reporter = reporter, .memory = memory};
    checker.body = ag_find_body(rig, memory, &checker.arena);
    checker.choice_lists = ag_list_choices(rig->graph, memory, &checker.arena);
    checker.destinations = ag_start_destinations(rig->graph, memory, &checker.arena);
    checker.matrices = AG_TAKE(memory, &checker.arena, ag_matrix, ag_joint_count(rig->model));
    checker.pose = ag_pose_create(rig->model, NULL);
    memory->failed |= !checker.pose;
    if (!memory->failed && checker.body.size > 0) {
        checker.backdrop = find_backdrop(&checker);
        run_motion_checks(&checker, ag_steps_of_budget(budget));
    }
    ag_pose_destroy(checker.pose);
    ag_arena_free(memory, &checker.arena);
}
