/* When a transition is taken, and how it fades. */
#include "base/maths.h"
#include "unity.h"

enum { MODE_IF = 1, MODE_IF_NOT, MODE_GREATER, MODE_LESS, MODE_EXIT_TIME, MODE_EQUALS, MODE_NOT_EQUAL, MODE_COUNT };
enum { BY_NONE, BY_SOURCE, BY_DESTINATION, BY_SOURCE_FIRST, BY_DESTINATION_FIRST, BY_COUNT };

/* Unity's first update passes any exit time above 0, and this is far enough from the start to be an instant of its own.
 */
#define SOONEST 1e-4

/* It holds only as it is passed: in every loop, or once if it lies beyond the first. */
static void set_exit_time(const machine *it, machine_transition *transition, double time) {
    if (time < -SOONEST) change(it, transition->origin, "its exit time is below 0, and is taken as 0");
    transition->exit_time = time > 0 ? ag_max(time, SOONEST) : 0;
    transition->every_loop = true;
    if (time > 1) transition->until = floor(time) + 1;
}

static void read_condition(machine *it, unity_value fields, unsigned mode, machine_transition *transition) {
    static const unsigned relations[MODE_COUNT] = {
        [MODE_IF] = AG_LESS | AG_GREATER, [MODE_IF_NOT] = AG_EQUAL,
        [MODE_GREATER] = AG_GREATER,      [MODE_LESS] = AG_LESS,
        [MODE_EQUALS] = AG_EQUAL,         [MODE_NOT_EQUAL] = AG_LESS | AG_GREATER};
    if (!mode) {
        refuse(it->job, AG_CODE_OUT_OF_RANGE, place_of_value(fields),
               "a condition needs an 'm_ConditionMode' from 1 to 7");
        return;
    }
    const bool as_flag = mode <= MODE_IF_NOT;
    const ag_type type = as_flag ? AG_TYPE_BOOL : mode >= MODE_EQUALS ? AG_TYPE_INT : AG_TYPE_FLOAT;
    const origin of = {
        place_of_value(field_of(fields, "m_ConditionEvent").json ? field_of(fields, "m_ConditionEvent") : fields),
        transition->origin.what};
    const machine_test test = {.left = use_variable(it, of, text_at(fields, "m_ConditionEvent"), type),
                               .relation = relations[mode],
                               .number = as_flag ? 0 : number_at(fields, "m_EventTreshold", 0)};
    add_test(it, transition, test, as_flag);
}

/* Before interruption had a source, a transition that was not atomic gave way to its siblings. */
static void read_interruption(unity_value fields, machine_transition *transition) {
    const bool is_old = !field_of(fields, "m_InterruptionSource").json;
    const unsigned by = !is_old                                 ? choice_at(fields, "m_InterruptionSource", BY_COUNT)
                        : number_at(fields, "m_Atomic", 1) == 0 ? BY_SOURCE
                                                                : BY_NONE;
    transition->gate = by >= BY_DESTINATION ? AG_INTERRUPTED_BY_ALL : AG_INTERRUPTED_FROM_ANY;
    transition->yields_to_source = by != BY_NONE && by != BY_DESTINATION;
    transition->is_ordered = number_at(fields, "m_OrderedInterruption", 1) != 0;
}

void read_condition_and_timing(machine *it, unity_value fields, machine_transition *transition) {
    bool has_exit_time = flag_at(fields, "m_HasExitTime");
    double exit_time = has_exit_time ? number_at(fields, "m_ExitTime", 1) : 0;
    FOR_ITEMS (condition, field_of(fields, "m_Conditions")) {
        const unsigned mode = choice_at(condition, "m_ConditionMode", MODE_COUNT);
        has_exit_time |= mode == MODE_EXIT_TIME;
        if (mode == MODE_EXIT_TIME)
            exit_time = number_at(condition, "m_ExitTime", 1);
        else
            read_condition(it, condition, mode, transition);
    }
    if (transition->from->kind != AG_NODE_PLAIN && transition->from->kind != AG_NODE_ANY) return;
    if (has_exit_time) set_exit_time(it, transition, exit_time);
    transition->duration = number_at(fields, "m_TransitionDuration", 0);
    transition->relative = !flag_at(fields, "m_HasFixedDuration");
    transition->offset = number_at(fields, "m_TransitionOffset", 0);
    transition->self = number_at(fields, "m_CanTransitionToSelf", 1) != 0;
    read_interruption(fields, transition);
}
