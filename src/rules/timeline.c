#include "rules/timeline.h"

#include "base/sort.h"
#include "eval/candidates.h"
#include "eval/playback.h"

static const ag_choice_def *choice_in(const ag_graph *graph, const ag_timeline *timeline, uint32_t variant_number) {
    return &ag_graph_choices(graph)[ag_choice_in_variant(graph, timeline->choice, variant_number)];
}

static const ag_node_def *node_of(const ag_graph *graph, const ag_timeline *timeline) {
    return &ag_graph_nodes(graph)[ag_graph_choices(graph)[timeline->choice].node];
}

static void widen(ag_value_range *range, double value) {
    *range = (ag_value_range){ag_min(range->low, value), ag_max(range->high, value)};
}

/* ---- How it moves ---- */

/* Widens `factors` by what each facing of a sprite clip does to the rate, in each of its steps. See eval/pace.h. */
static void add_paces(const ag_graph *graph, const ag_flipbook *flipbook, ag_value_range *factors) {
    for (uint32_t i = 0; flipbook->has_paces && i < flipbook->facings; i++) {
        const ag_facing_def facing = ag_facing_at(graph, flipbook, i);
        const double *starts = ag_graph_bounds(graph) + facing.starts,
                     *own = ag_graph_bounds(graph) + facing.own_starts;
        widen(factors, 1 / facing.length);
        for (uint32_t step = 0; starts != own && step < facing.steps; step++) {
            const double seconds = (own[step + 1] - own[step]) * facing.length;
            widen(factors, seconds > 0 ? (starts[step + 1] - starts[step]) / seconds : (double)INFINITY);
        }
    }
}

/* A blend's cycle is a mean of those of its clips, so it lies between the shortest and the longest. */
static ag_tempo find_tempo(const ag_graph *graph, const ag_choice_def *choice) {
    ag_value_range cycles = {(double)INFINITY, 0}, paces = {1, 1};
    for (uint32_t i = 0; i < choice->motions.count; i++) {
        const ag_motion_def *motion = &ag_graph_motions(graph)[choice->motions.first + i];
        if (motion->kind != AG_MOTION_CLIP) continue;
        widen(&cycles, (double)motion->cycle);
        if (choice->has_paces) add_paces(graph, &ag_graph_clips(graph)[motion->sample.clip].flipbook, &paces);
    }
    if (!choice->trees.count) cycles.low = cycles.high = (double)choice->frequency; /* its rate has the clip's cycle */
    if (cycles.high == 0) return (ag_tempo){{0, 0}, AG_FALSE};
    const double rate = fabs(choice->rate);
    ag_tempo tempo = {{0, 0}, choice->trees.count && choice->may_lack_cycle ? AG_EITHER : AG_TRUE};
    if (rate == 0) return tempo;
    tempo.rate.low = ag_min(rate * paces.low / cycles.high, AG_FASTEST);
    tempo.rate.high = cycles.low > 0 ? ag_min(rate * paces.high / cycles.low, AG_FASTEST) : AG_FASTEST;
    return tempo;
}

static void find_tempos(const ag_graph *graph, ag_timeline *timeline) {
    ag_tempo *any = &timeline->any_tempo;
    *any = (ag_tempo){{AG_FASTEST, 0}, (ag_truth)0};
    for (uint32_t number = 0; number <= graph->variants.count; number++) {
        const ag_tempo tempo = timeline->tempos[number] = find_tempo(graph, choice_in(graph, timeline, number));
        any->has_cycle = (ag_truth)(any->has_cycle | tempo.has_cycle);
        if (tempo.has_cycle == AG_FALSE) continue;
        widen(&any->rate, tempo.rate.low);
        widen(&any->rate, tempo.rate.high);
    }
    if (any->has_cycle == AG_FALSE) any->rate = (ag_value_range){0, 0};
}

/* A playback that starts at a rate of 0 counts as going forwards, and so turns round if its rate is negative later. */
static ag_truth find_direction(const ag_graph *graph, const ag_timeline *timeline) {
    const ag_node_def *node = node_of(graph, timeline);
    ag_value_range factor = {1, 1};
    if (node->multiplier != AG_NO_ID) factor = ag_declared_domain(ag_variable_at(graph, node->multiplier)).value;
    const double one_end = node->rate * factor.low, other_end = node->rate * factor.high;
    if (ag_min(one_end, other_end) >= 0) return AG_FALSE;
    return ag_max(one_end, other_end) < 0 && timeline->any_tempo.has_cycle == AG_TRUE ? AG_TRUE : AG_EITHER;
}

static bool has_read_window(const ag_graph *graph, const ag_choice_def *choice, const ag_subject_layer *layer) {
    for (uint32_t i = 0; i < choice->windows.count; i++)
        if (layer->reads_window[ag_graph_windows(graph)[choice->windows.first + i].name]) return true;
    return false;
}

/* Returns whether it has windows that are read, and that come again in every loop. */
static bool find_traits(const ag_graph *graph, const ag_subject_layer *layer, ag_timeline *timeline) {
    bool may_loop = false, may_end = false, has_windows = false;
    for (uint32_t number = 0; number <= graph->variants.count; number++) {
        const ag_choice_def *choice = choice_in(graph, timeline, number);
        may_loop |= choice->loops;
        may_end |= !choice->loops;
        has_windows |= has_read_window(graph, choice, layer);
    }
    const bool is_driven = node_of(graph, timeline)->driver != AG_NO_ID, may_turn = timeline->is_backward == AG_EITHER;
    timeline->may_rewind = !is_driven && may_end && (may_turn || may_loop);
    timeline->has_loose_windows = has_windows && (is_driven || (may_loop && (may_turn || may_end)));
    timeline->may_loop = may_loop;
    timeline->may_end = may_end;
    return has_windows && may_loop && !timeline->has_loose_windows;
}

/* ---- Its sections ---- */

typedef struct cut_list {
    ag_memory *memory;
    ag_array cuts; /* of double: played counts, in no order */
    double end;    /* cycles: what repeats is listed up to here. 0 if nothing does */
} cut_list;

static void cut_at(cut_list *list, double played, bool repeats) {
    do AG_PUSH(list->memory, &list->cuts, played);
    while (repeats && ++played < list->end && list->cuts.count <= AG_MAX_SECTIONS && !list->memory->failed);
}

static void cut_at_windows(cut_list *list, const ag_graph *graph, const ag_subject_layer *layer,
                           const ag_timeline *timeline, const ag_choice_def *choice) {
    for (uint32_t i = 0; i < choice->windows.count && list->cuts.count <= AG_MAX_SECTIONS; i++) {
        const ag_window_def *window = &ag_graph_windows(graph)[choice->windows.first + i];
        if (!layer->reads_window[window->name]) continue;
        const double edges[] = {window->from, window->to};
        for (size_t k = 0; k < AG_COUNT(edges); k++) {
            if (timeline->is_backward & AG_FALSE) cut_at(list, edges[k], choice->loops);
            if (timeline->is_backward & AG_TRUE) cut_at(list, 1 - edges[k], choice->loops);
        }
    }
}

/* Where anything repeats, the last cycle of the timeline stands for all later ones. */
static double find_end(const ag_graph *graph, const ag_node_def *node, bool repeats) {
    double last = 0;
    ag_candidate_iterator candidates = {graph, node, 0};
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&candidates));) {
        repeats |= transition->every_loop;
        last = ag_max(last, ag_max(transition->exit_time, isinf(transition->until) ? 0 : transition->until));
    }
    return repeats ? floor(last + AG_WIDEST_TOLERANCE) + 2 : 0;
}

static void find_cuts(cut_list *list, const ag_graph *graph, const ag_subject_layer *layer,
                      const ag_timeline *timeline) {
    cut_at(list, 0, list->end > 0);
    cut_at(list, list->end > 0 ? list->end : (double)INFINITY, false);
    ag_candidate_iterator candidates = {graph, node_of(graph, timeline), 0};
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&candidates));) {
        if (transition->exit_time >= 0) cut_at(list, transition->exit_time, transition->every_loop);
        if (!isinf(transition->until)) cut_at(list, transition->until, false);
    }
    for (uint32_t number = 0; number <= graph->variants.count && !timeline->has_loose_windows; number++) {
        const ag_choice_def *choice = choice_in(graph, timeline, number);
        if (!number || choice != choice_in(graph, timeline, 0)) cut_at_windows(list, graph, layer, timeline, choice);
    }
}

static bool is_lower(const void *a, const void *b) { return *(const double *)a < *(const double *)b; }

static bool make_sections(cut_list *list, ag_timeline *timeline, ag_arena *arena) {
    if (list->cuts.count > AG_MAX_SECTIONS) return false;
    timeline->starts = AG_TAKE(list->memory, arena, double, list->cuts.count);
    if (list->memory->failed) return false;
    double *cuts = list->cuts.items;
    ag_sort(cuts, list->cuts.count, sizeof *cuts, is_lower);
    for (uint32_t i = 1; i < list->cuts.count; i++)
        if (!ag_has_played(timeline, timeline->section_count, cuts[i]))
            timeline->starts[++timeline->section_count] = cuts[i];
    if (list->end > 0) timeline->repeats_from = ag_section_at(timeline, list->end - 1);
    return true;
}

/* Returns false if there are too many waits. */
static bool look_at_candidates(const ag_graph *graph, const ag_subject_layer *layer, ag_timeline *timeline) {
    bool may_fade_out = layer->request_count > 0;
    ag_candidate_iterator candidates = {graph, node_of(graph, timeline), 0};
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&candidates));) {
        may_fade_out |= transition->duration > 0 && !transition->inertial;
        if (transition->after[1] <= AG_SAME_INSTANT_SECONDS) continue;
        if (timeline->wait_count == AG_MAX_WAITS) return false;
        timeline->waits[timeline->wait_count++] = (uint32_t)(transition - ag_graph_transitions(graph));
    }
    timeline->may_be_resumed = timeline->may_loop && (may_fade_out || graph->has_opacity_timers);
    return true;
}

const ag_timeline *ag_make_timeline(const ag_subject *subject, uint32_t choice, ag_memory *memory, ag_arena *arena) {
    const ag_graph *graph = subject->graph;
    ag_timeline *timeline = AG_TAKE(memory, arena, ag_timeline, 1);
    ag_tempo *tempos = AG_TAKE(memory, arena, ag_tempo, graph->variants.count + 1);
    if (memory->failed) return NULL;
    *timeline = (ag_timeline){.choice = choice, .tempos = tempos, .repeats_from = AG_NONE};
    const ag_node_def *node = node_of(graph, timeline);
    const ag_subject_layer *layer = &subject->layers[subject->layer_indices[node->layer]];
    find_tempos(graph, timeline);
    timeline->is_backward = find_direction(graph, timeline);
    timeline->tolerance =
        ag_clamp(timeline->any_tempo.rate.high * AG_SAME_INSTANT_SECONDS, AG_ROUNDING_CYCLES, AG_WIDEST_TOLERANCE);
    cut_list list = {memory, {0}, find_end(graph, node, find_traits(graph, layer, timeline))};
    find_cuts(&list, graph, layer, timeline);
    const bool fits = make_sections(&list, timeline, arena) && look_at_candidates(graph, layer, timeline);
    ag_array_free(memory, &list.cuts);
    return fits ? timeline : NULL;
}

uint32_t ag_section_at(const ag_timeline *timeline, double played) {
    const double end = timeline->starts[timeline->section_count];
    if (played >= end) played -= floor(played - end) + 1;
    uint32_t section = 0;
    while (section + 1 < timeline->section_count && timeline->starts[section + 1] <= played) section++;
    return section;
}

bool ag_starts_at_loop_exit(const ag_timeline *timeline, uint32_t section, double exit_time) {
    const double beyond = timeline->starts[section] + timeline->tolerance - exit_time;
    return beyond >= 0 && ag_fraction(beyond) <= 2 * timeline->tolerance;
}

/* ---- Its windows ---- */

/* In a blend the weights decide which clip's windows count, so one is surely open only where all clips have it. A
 * window of a clip that plays once does not come again in a loop that is resumed. */
static ag_truth is_open_at(const ag_graph *graph, const ag_choice_def *choice, ag_event_name name, double played,
                           bool is_backward) {
    const double along = choice->loops ? ag_fraction(played) : played, phase = is_backward ? 1 - along : along;
    uint32_t sure_clips = 0, last_motion = AG_NONE;
    bool may_be_open = false;
    for (uint32_t i = 0; i < choice->windows.count; i++) {
        const ag_window_def *window = &ag_graph_windows(graph)[choice->windows.first + i];
        if (window->name != name || phase < window->from || phase >= window->to) continue;
        if (!window->loops && played >= 1) continue;
        may_be_open = true;
        if (window->loops != choice->loops || window->motion == last_motion) continue;
        last_motion = window->motion;
        sure_clips++;
    }
    if (!may_be_open) return AG_FALSE;
    const bool may_be_over = ag_graph_nodes(graph)[choice->node].may_lack_cycle;
    return sure_clips == choice->motions.count - choice->trees.count && !may_be_over ? AG_TRUE : AG_EITHER;
}

ag_truth ag_is_window_open_in(const ag_graph *graph, const ag_timeline *timeline, uint32_t section,
                              uint32_t variant_number, ag_event_name name) {
    const ag_choice_def *choice = choice_in(graph, timeline, variant_number);
    if (timeline->has_loose_windows) {
        for (uint32_t i = 0; i < choice->windows.count; i++)
            if (ag_graph_windows(graph)[choice->windows.first + i].name == name) return AG_EITHER;
        return AG_FALSE;
    }
    const double played = timeline->starts[section] + timeline->tolerance;
    unsigned results = 0;
    if (timeline->is_backward & AG_FALSE) results |= is_open_at(graph, choice, name, played, false);
    if (timeline->is_backward & AG_TRUE) results |= is_open_at(graph, choice, name, played, true);
    return (ag_truth)results;
}
