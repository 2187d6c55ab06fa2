/* Sets and reads the variables of a crowd's members. A setter only fills a column. The next update finds out which
 * changes matter (batch/wide_variables.h). The loops are kept plain, so that the compiler turns them into vector code.
 */
#include "base/float_mode.h"
#include "crowd/crowd.h"

/* One call: a variable, a range, and the game's array for it. */
typedef struct request {
    ag_variable variable;
    size_t first, count;
    bool has_array;
} request;

static ag_status check(const ag_crowd *crowd, request call, ag_type type, ag_type or_type,
                       const ag_variable_def **found) {
    if (!ag_has_range(crowd, call.first, call.count) || (call.count && !call.has_array)) return AG_ERROR_ARGUMENT;
    if (call.variable >= crowd->graph->variables.count) return AG_ERROR_UNKNOWN_ID;
    *found = ag_variable_at(crowd->graph, call.variable);
    return (*found)->type == type || (*found)->type == or_type ? AG_OK : AG_ERROR_WRONG_TYPE;
}

/* The part of a range that lies in one tile:  for (piece at = {0}; next_piece(&at, first, count);) */
typedef struct piece {
    size_t done; /* members of the range that come before it */
    size_t count;
} piece;

static bool next_piece(piece *at, size_t first, size_t count) {
    at->done += at->count;
    at->count = ag_count_in_tile(first + at->done, count - at->done);
    return at->count > 0;
}

/* ---- Floats ---- */

static void clamp_floats(ag_cell *restrict cells, const float *restrict values, size_t count, float min, float max) {
    for (size_t i = 0; i < count; i++) cells[i].number = ag_clamp_float(values[i], min, max);
}

static ag_status set_floats(ag_crowd *crowd, request call, const float *values, bool snaps) {
    const ag_variable_def *def;
    const ag_status status = check(crowd, call, AG_TYPE_FLOAT, AG_TYPE_FLOAT, &def);
    if (status) return status;
    if (!ag_are_finite(values, call.count)) return AG_ERROR_BAD_VALUE;
    const ag_float_mode host = ag_enter_float_mode();
    for (piece at = {0}; next_piece(&at, call.first, call.count);) {
        ag_cell *set = ag_cell_of(crowd, call.first + at.done, def->set_cell);
        clamp_floats(set, values + at.done, at.count, def->min.number, def->max.number);
        if (snaps) memmove(ag_cell_of(crowd, call.first + at.done, def->cell), set, at.count * sizeof *set);
    }
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_crowd_set_floats(ag_crowd *crowd, ag_variable variable, size_t first, size_t count, const float *values) {
    return set_floats(crowd, (request){variable, first, count, values != NULL}, values, false);
}

ag_status ag_crowd_snap_floats(ag_crowd *crowd, ag_variable variable, size_t first, size_t count, const float *values) {
    return set_floats(crowd, (request){variable, first, count, values != NULL}, values, true);
}

/* ag_face works on an instance, so the variable is copied there and back. */
static void face_member(ag_crowd *crowd, size_t member, ag_variable facing, float x, float y) {
    const ag_variable_def *def = ag_variable_at(crowd->graph, facing);
    ag_instance *instance = ag_instance_of(crowd, member);
    ag_cell *value = ag_cell_of(crowd, member, def->cell), *set = ag_cell_of(crowd, member, def->set_cell);
    instance->cells[def->cell] = *value;
    instance->cells[def->set_cell] = *set;
    ag_face(instance, facing, x, y);
    *value = instance->cells[def->cell];
    *set = instance->cells[def->set_cell];
}

ag_status ag_crowd_face(ag_crowd *crowd, ag_variable facing, size_t first, size_t count, const float *xs,
                        const float *ys) {
    const ag_variable_def *def;
    const ag_status status =
        check(crowd, (request){facing, first, count, xs && ys}, AG_TYPE_FLOAT, AG_TYPE_FLOAT, &def);
    if (status) return status;
    if (!ag_are_finite(xs, count) || !ag_are_finite(ys, count)) return AG_ERROR_BAD_VALUE;
    for (size_t i = 0; i < count; i++) face_member(crowd, first + i, facing, xs[i], ys[i]);
    return AG_OK;
}

/* ---- Ints and bools ---- */

static void clamp_ints(ag_cell *restrict wholes, ag_cell *restrict numbers, const int32_t *restrict values,
                       size_t count, const ag_variable_def *def) {
    const int32_t min = def->min.whole, max = def->max.whole;
    for (size_t i = 0; i < count; i++) {
        const int32_t raised = values[i] < min ? min : values[i], value = raised > max ? max : raised;
        wholes[i].whole = value;
        numbers[i].number = (float)value;
    }
}

ag_status ag_crowd_set_ints(ag_crowd *crowd, ag_variable variable, size_t first, size_t count, const int32_t *values) {
    const ag_variable_def *def;
    const ag_status status =
        check(crowd, (request){variable, first, count, values != NULL}, AG_TYPE_INT, AG_TYPE_INT, &def);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    for (piece at = {0}; next_piece(&at, first, count);)
        clamp_ints(ag_cell_of(crowd, first + at.done, def->cell), ag_cell_of(crowd, first + at.done, def->cell + 1U),
                   values + at.done, at.count, def);
    ag_leave_float_mode(host);
    return AG_OK;
}

/* It reads the bools as bytes, since GCC makes no vector code for them. */
static void widen_bools(ag_cell *restrict cells, const unsigned char *restrict values, size_t count) {
    for (size_t i = 0; i < count; i++) cells[i].bits = values[i] != 0;
}

ag_status ag_crowd_set_bools(ag_crowd *crowd, ag_variable variable, size_t first, size_t count, const bool *values) {
    _Static_assert(sizeof(bool) == 1, "bools are read as bytes");
    const ag_variable_def *def;
    const ag_status status =
        check(crowd, (request){variable, first, count, values != NULL}, AG_TYPE_BOOL, AG_TYPE_BOOL, &def);
    for (piece at = {0}; !status && next_piece(&at, first, count);)
        widen_bools(ag_cell_of(crowd, first + at.done, def->cell), (const unsigned char *)values + at.done, at.count);
    return status;
}

/* ---- Triggers, which are kept in the instances ---- */

/* The first item from `start` on that is true, or `count` if there is none. */
static size_t find_chosen(const bool *which, size_t start, size_t count) {
    if (!which || start == count) return start;
    const bool *found = memchr(which + start, true, count - start);
    return found ? (size_t)(found - which) : count;
}

static ag_status set_triggers(ag_crowd *crowd, request call, const bool *which,
                              ag_status (*set)(ag_instance *, ag_variable)) {
    const ag_variable_def *def;
    const ag_status status = check(crowd, call, AG_TYPE_TRIGGER, AG_TYPE_TRIGGER, &def);
    for (size_t i = 0; !status && (i = find_chosen(which, i, call.count)) < call.count; i++) {
        set(ag_instance_of(crowd, call.first + i), call.variable);
        ag_note_input(crowd, call.first + i);
    }
    return status;
}

ag_status ag_crowd_fire(ag_crowd *crowd, ag_variable variable, size_t first, size_t count, const bool *which) {
    return set_triggers(crowd, (request){variable, first, count, true}, which, ag_fire);
}

ag_status ag_crowd_clear_triggers(ag_crowd *crowd, ag_variable variable, size_t first, size_t count,
                                  const bool *which) {
    return set_triggers(crowd, (request){variable, first, count, true}, which, ag_clear_trigger);
}

/* ---- Reading ---- */

static ag_status get_cells(const ag_crowd *crowd, request call, ag_type type, void *values) {
    const ag_variable_def *def;
    const ag_status status = check(crowd, call, type, type, &def);
    for (piece at = {0}; !status && next_piece(&at, call.first, call.count);)
        memcpy((ag_cell *)values + at.done, ag_cell_of(crowd, call.first + at.done, def->cell),
               at.count * sizeof(ag_cell));
    return status;
}

ag_status ag_crowd_get_floats(const ag_crowd *crowd, ag_variable variable, size_t first, size_t count, float *values) {
    return get_cells(crowd, (request){variable, first, count, values != NULL}, AG_TYPE_FLOAT, values);
}

ag_status ag_crowd_get_ints(const ag_crowd *crowd, ag_variable variable, size_t first, size_t count, int32_t *values) {
    return get_cells(crowd, (request){variable, first, count, values != NULL}, AG_TYPE_INT, values);
}

ag_status ag_crowd_get_bools(const ag_crowd *crowd, ag_variable variable, size_t first, size_t count, bool *values) {
    const ag_variable_def *def;
    const ag_status status =
        check(crowd, (request){variable, first, count, values != NULL}, AG_TYPE_BOOL, AG_TYPE_TRIGGER, &def);
    for (size_t i = 0; !status && i < count; i++) {
        const ag_cell *cell = def->type == AG_TYPE_BOOL ? ag_cell_of(crowd, first + i, def->cell)
                                                        : &ag_instance_of(crowd, first + i)->cells[def->cell];
        values[i] = cell->bits != 0;
    }
    return status;
}
