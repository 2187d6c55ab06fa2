#include "eval/pace.h"

#include "graph/facings.h"

ag_pace ag_pace_of(const ag_instance *instance, const ag_choice_def *choice, uint32_t motion) {
    const ag_graph *graph = instance->of.graph;
    const ag_motion_def *def = &ag_graph_motions(graph)[choice->motions.first + motion];
    const ag_flipbook *flipbook = &ag_graph_clips(graph)[def->sample.clip].flipbook;
    if (!flipbook->has_paces) return (ag_pace){.length = 1};
    const float degrees = instance->cells[flipbook->facing_cell].number;
    const ag_facing_def facing = ag_facing_at(graph, flipbook, ag_find_facing(graph, flipbook, degrees));
    /* In a blend that follows markers, those decide how fast each part of the cycle passes. */
    if (facing.own_starts == facing.starts || def->sync_phases != AG_NO_SYNC_PHASES)
        return (ag_pace){.length = facing.length};
    return (ag_pace){.starts = ag_graph_bounds(graph) + facing.starts,
                     .own_starts = ag_graph_bounds(graph) + facing.own_starts,
                     .length = facing.length,
                     .offset = def->offset,
                     .steps = facing.steps,
                     .is_reversed = ag_is_reversed(def),
                     .loops = choice->loops};
}

ag_pace ag_pace_of_blend(const ag_instance *instance, const ag_choice_def *choice, const ag_blend *blend) {
    const uint32_t motion = ag_heaviest_motion(instance->of.graph, choice, blend);
    return motion == AG_NONE ? (ag_pace){.length = 1} : ag_pace_of(instance, choice, motion);
}

/* Takes a value that lies among one list of starts to the same place among the other. Beyond the ends of a one-shot,
 * the two agree. */
static double convert(const ag_pace *pace, const double *from, const double *to, double value) {
    const double whole = pace->loops ? floor(value) : 0, rest = value - whole;
    if (!(rest > 0 && rest < 1)) return value;
    const uint32_t step = ag_find_start(from, pace->steps, pace->steps, rest);
    const double share = (rest - from[step]) / (from[step + 1] - from[step]);
    return whole + (to[step] + share * (to[step + 1] - to[step]));
}

static double phase_at(const ag_pace *pace, double position) {
    const double forwards = pace->loops ? ag_fraction(position + (double)pace->offset) : position;
    return pace->is_reversed ? 1 - forwards : forwards;
}

static double convert_distance(const ag_pace *pace, const double *from, const double *to, double start, double cycles) {
    const double end = pace->is_reversed ? start - cycles : start + cycles;
    return copysign(convert(pace, from, to, end) - convert(pace, from, to, start), cycles);
}

double ag_to_even_cycles(const ag_pace *pace, double position, double cycles) {
    if (!pace->starts || isinf(cycles)) return cycles;
    return convert_distance(pace, pace->starts, pace->own_starts, phase_at(pace, position), cycles);
}

double ag_from_even_cycles(const ag_pace *pace, double position, double even_cycles) {
    if (!pace->starts || !isfinite(even_cycles)) return even_cycles;
    const double start = convert(pace, pace->starts, pace->own_starts, phase_at(pace, position));
    return convert_distance(pace, pace->own_starts, pace->starts, start, even_cycles);
}
