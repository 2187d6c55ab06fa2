/* The warning pose-jump: a transition moves a joint much faster than its clips do. jump.h measures one pair of clips.
 *
 * Doubts count in the transition's favour. Of a destination's clips, and of the ends of a route, it gets the one that
 * fits best. But it must suit every source, option and variant, and every clip of a source's tree unless its condition
 * tests that tree's argument. */
#include "art/jump.h"
#include "check/checker.h"

/* A direct tree's clips are parts of a pose, and the base layer has nothing below it to show. */
static bool can_be_posed(const ag_motion_checker *checker, const ag_choice_def *choice) {
    for (uint32_t i = 0; i < choice->trees.count; i++)
        if (ag_graph_trees(checker->graph)[choice->trees.first + i].algorithm == AG_BLEND_DIRECT) return false;
    for (uint32_t i = 0; i < choice->motions.count; i++)
        if (ag_clip_of_choice(checker, choice, i).motion) return true;
    return !choice->motions.count && checker->nodes[choice->node].layer != AG_BASE_LAYER;
}

/* Moves `index` past the choice's next clip. A choice without a motion has one that shows the layers below. */
static bool next_clip(const ag_motion_checker *checker, const ag_choice_def *choice, uint32_t *index,
                      ag_played_clip *clip) {
    *clip = (ag_played_clip){choice, NULL};
    if (!choice->motions.count) return !(*index)++;
    while (!clip->motion && *index < choice->motions.count) *clip = ag_clip_of_choice(checker, choice, (*index)++);
    return clip->motion != NULL;
}

static ag_jump jump_into_choice(const ag_jump_search *search, ag_played_clip source, const ag_choice_def *to) {
    ag_jump best = AG_WORST_JUMP;
    ag_played_clip destination;
    for (uint32_t i = 0;
         ag_haste_of(best) > 1 && !ag_must_stop(search->checker) && next_clip(search->checker, to, &i, &destination);)
        best = ag_better_jump(best, ag_jump_between_clips(search, source, destination));
    return best;
}

/* Whether the condition tests an argument of the choice's trees, and so may rule some of its clips out. */
static bool narrows_blend(const ag_jump_search *search, const ag_choice_def *choice) {
    const ag_graph *graph = search->checker->graph;
    for (uint32_t i = 0; i < choice->trees.count; i++) {
        const uint32_t motion = choice->motions.first + ag_graph_trees(graph)[choice->trees.first + i].motion;
        for (size_t axis = 0; axis < 2; axis++) {
            const uint16_t argument = ag_graph_motion_details(graph)[motion].arguments[axis];
            if (argument != AG_NO_ID && search->tested_by[argument] == search->transition) return true;
        }
    }
    return false;
}

static ag_jump jump_between_choices(const ag_jump_search *search, const ag_choice_def *from, const ag_choice_def *to) {
    ag_motion_checker *checker = search->checker;
    checker->steps += 1 + from->motions.count + to->motions.count;
    if (!can_be_posed(checker, from) || !can_be_posed(checker, to)) return (ag_jump){0};
    const bool takes_best = narrows_blend(search, from);
    ag_jump found = takes_best ? AG_WORST_JUMP : (ag_jump){0};
    ag_played_clip source;
    for (uint32_t i = 0; next_clip(checker, from, &i, &source);)
        found = (takes_best ? ag_better_jump : ag_worse_jump)(found, jump_into_choice(search, source, to));
    return found;
}

static ag_jump jump_between_options(const ag_jump_search *search, uint32_t from, uint32_t to) {
    const ag_graph *graph = search->checker->graph;
    const ag_choice_def *choices = ag_graph_choices(graph);
    ag_jump worst = {0};
    for (uint32_t number = 0; number <= graph->variants.count && !ag_must_stop(search->checker); number++) {
        const uint32_t source = ag_choice_in_variant(graph, from, number),
                       destination = ag_choice_in_variant(graph, to, number);
        search->checker->steps++;
        if (!number || source != from || destination != to)
            worst = ag_worse_jump(worst, jump_between_choices(search, &choices[source], &choices[destination]));
    }
    return worst;
}

static bool can_be_drawn(const ag_motion_checker *checker, uint32_t id) {
    const ag_choice_def *choice = &ag_graph_choices(checker->graph)[id];
    return !checker->nodes[choice->node].is_random || choice->weight > 0;
}

static ag_jump jump_between_nodes(const ag_jump_search *search, uint32_t from, uint32_t to) {
    const ag_motion_checker *checker = search->checker;
    const ag_span sources = checker->nodes[from].choices, destinations = checker->nodes[to].choices;
    ag_jump worst = {0};
    for (uint32_t i = sources.first; i < sources.first + sources.count; i++)
        for (uint32_t j = destinations.first; j < destinations.first + destinations.count && !ag_must_stop(checker);
             j++)
            if (can_be_drawn(checker, i) && can_be_drawn(checker, j))
                worst = ag_worse_jump(worst, jump_between_options(search, i, j));
    return worst;
}

/* Whether a transition from any is tried at the node, on its way to `to`. A final node is not meant to be left. */
static bool applies_from_any(const ag_jump_search *search, uint32_t node, uint32_t to) {
    const ag_node_def *nodes = search->checker->nodes;
    const bool is_there = node == to || ag_contains_node(nodes, search->transition->to, node);
    return !ag_is_final(nodes, node) && nodes[to].priority >= nodes[node].priority &&
           (!is_there || search->transition->self);
}

static ag_jump jump_from_node(const ag_jump_search *search, uint32_t node, bool by_any) {
    ag_motion_checker *checker = search->checker;
    const ag_destinations *ends = &checker->destinations;
    /* A layer leaves an entry without a motion before anything is seen. */
    const bool is_seen = checker->nodes[node].kind == AG_NODE_PLAIN ||
                         (checker->nodes[node].kind == AG_NODE_ENTRY && checker->nodes[node].may_play_clips);
    if (!is_seen || !ag_can_be_current(&checker->nodes[node])) return (ag_jump){0};
    ag_jump best = AG_WORST_JUMP;
    for (uint32_t i = 0; i < ends->count && ag_haste_of(best) > 1; i++, checker->steps++)
        if (!by_any || applies_from_any(search, node, ends->nodes[i]))
            best = ag_better_jump(best, jump_between_nodes(search, node, ends->nodes[i]));
    return isinf(best.needed) ? (ag_jump){0} : best;
}

static ag_jump jump_from_source(const ag_jump_search *search, uint32_t source) {
    ag_motion_checker *checker = search->checker;
    const ag_node_def *any = &checker->nodes[source];
    if (any->kind != AG_NODE_ANY) return jump_from_node(search, source, false);
    ag_jump worst = {0};
    for (uint32_t id = source - AG_ANY_AFTER_ENTRY; ag_is_under(checker->graph, id, any) && !ag_must_stop(checker);
         id++) {
        checker->steps++;
        worst = ag_worse_jump(worst, jump_from_node(search, id, true));
    }
    return worst;
}

static void note_term(ag_jump_search *search, const ag_term *term) {
    const ag_graph *graph = search->checker->graph;
    const ag_call *call = ag_state_call_of(graph, term);
    search->tests_window |= call && call->function == AG_FUNCTION_WINDOW;
    uint32_t variables[4];
    for (uint32_t i = ag_variables_of_term(graph, term, variables); i-- > 0;)
        search->tested_by[variables[i]] = search->transition;
}

static ag_jump jump_of_transition(ag_jump_search *search, const ag_transition_def *transition) {
    ag_motion_checker *checker = search->checker;
    const ag_graph *graph = checker->graph;
    search->transition = transition;
    search->tests_window = false;
    for (uint32_t i = 0; i < transition->terms.count; i++)
        note_term(search, &ag_graph_terms(graph)[transition->terms.first + i]);
    ag_find_destinations(&checker->destinations, transition);
    checker->steps += checker->destinations.steps;
    ag_jump worst = {0};
    for (uint32_t i = 0; i < transition->sources.count && !ag_must_stop(checker); i++)
        worst = ag_worse_jump(worst, jump_from_source(search, ag_graph_indices(graph)[transition->sources.first + i]));
    return worst;
}

/* ---- The message ---- */

static void write_side(const ag_motion_checker *checker, ag_played_clip clip, ag_text *text) {
    const char *node = ag_node_path(checker->graph, clip.choice->node);
    ag_text_printf(text, "'%s'", node);
    if (clip.motion && strcmp(node, ag_name_of_clip(checker, clip)) != 0)
        ag_text_printf(text, " (clip '%s')", ag_name_of_clip(checker, clip));
}

/* Advises twice the least, in twentieths of a second, and no less than any jump at all would need to look smooth. */
static void write_jump_cure(const ag_transition_def *transition, ag_jump found, ag_text *text) {
    enum { STEPS_PER_SECOND = 20, LEAST_STEPS = 2 };
    const double seconds = ag_max(floor(2 * found.needed * STEPS_PER_SECOND) + 1, LEAST_STEPS) / STEPS_PER_SECOND;
    if (transition->implied)
        ag_text_printf(text, "in place of 'next', list a transition with 'exitTime: 1, duration: %s'",
                       ag_format_double(seconds).text);
    else
        ag_text_printf(text, "give the transition 'duration: %s'%s", ag_format_double(seconds).text,
                       transition->relative ? ", without 'relativeDuration'" : "");
}

static void report_jump(const ag_motion_checker *checker, uint32_t id, ag_jump found) {
    const ag_transition_def *transition = &ag_graph_transitions(checker->graph)[id];
    ag_text text = {checker->memory, {0}};
    ag_text_add(&text, "from ");
    write_side(checker, found.from, &text);
    ag_text_add(&text, " to ");
    write_side(checker, found.to, &text);
    const bool source_is_replaced = found.from.choice != &ag_graph_choices(checker->graph)[found.from.choice->original];
    ag_write_variant(checker, source_is_replaced ? found.from.choice : found.to.choice, &text);
    ag_text_printf(&text, ", '%s' jumps ", ag_name_of_joint(checker, found.joint));
    ag_write_distance(checker, found.distance, &text);
    if (found.fade > 0)
        ag_text_printf(&text, " in %s s, much faster than the clips move it: ", ag_format_measure(found.fade).text);
    else
        ag_text_add(&text, " with no fade: ");
    write_jump_cure(transition, found, &text);
    ag_diagnose(checker->reporter, AG_CODE_POSE_JUMP, transition->metadata.place, "%s", ag_text_string(&text));
    ag_attach_ids(checker->reporter, AG_NONE, id);
    ag_text_free(&text);
}

uint32_t ag_check_pose_jumps(ag_motion_checker *checker) {
    const ag_graph *graph = checker->graph;
    ag_jump_search search = {.checker = checker};
    ag_vector **const lists[] = {&search.from, &search.to, &search.before, &search.after};
    for (size_t i = 0; i < AG_COUNT(lists); i++)
        *lists[i] = AG_TAKE(checker->memory, &checker->arena, ag_vector, checker->body.count);
    search.speeds = AG_TAKE(checker->memory, &checker->arena, double, checker->body.count);
    search.tested_by = AG_TAKE(checker->memory, &checker->arena, const ag_transition_def *, graph->variables.count);
    for (uint32_t id = 0; id < graph->transitions.count && !checker->memory->failed; id++) {
        const ag_transition_def *transition = &ag_graph_transitions(graph)[id];
        if (transition->terms.first == AG_FAILS) continue;
        const ag_jump worst = jump_of_transition(&search, transition);
        if (ag_must_stop(checker)) return transition->metadata.place;
        if (ag_haste_of(worst) > 1) report_jump(checker, id, worst);
    }
    return AG_NOWHERE;
}
