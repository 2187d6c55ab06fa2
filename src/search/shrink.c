/* Makes a path simpler by trial: it drops inputs, joins updates and rounds numbers, and keeps each change with which a
 * new game still reaches the goal. */
#include "base/maths.h"
#include "search/searcher.h"

#include <float.h>

/* One change can make another possible, so all are tried this often. */
enum { ROUNDS = 3, SMALL_SEEDS = 16 };

typedef struct shrinker {
    ag_searcher *searcher;
    ag_array edited, trial; /* of ag_input: the path with one change, and the same in the order of a scenario */
} shrinker;

static ag_input input_at(const shrinker *work, uint32_t index) {
    return AG_ITEMS(work->searcher->path, ag_input)[index];
}

static bool is_update(const shrinker *work, uint32_t index) { return input_at(work, index).kind == AG_INPUT_UPDATE; }

/* Returns a copy of the path to change, or NULL. */
static ag_input *begin_edit(shrinker *work) {
    const ag_array *path = &work->searcher->path;
    work->edited.count = 0;
    if (ag_is_game_over_budget(&work->searcher->game)) return NULL;
    work->searcher->game.steps += path->count;
    return ag_array_extend(work->searcher->memory, &work->edited, path->items, sizeof(ag_input), path->count)
               ? work->edited.items
               : NULL;
}

static void drop_inputs(shrinker *work, uint32_t first, uint32_t count) {
    ag_input *inputs = work->edited.items;
    work->edited.count -= count;
    memmove(inputs + first, inputs + first + count, (work->edited.count - first) * sizeof *inputs);
}

static bool is_replaced(const ag_input *input, const ag_input *update) {
    for (const ag_input *later = input + 1; later < update; later++)
        if (later->kind == input->kind && (input->kind != AG_INPUT_SET || !strcmp(later->name, input->name)))
            return true;
    return false;
}

/* Dropping an update joins two steps, whose inputs must then be put in the order that ag_input_list promises. */
static void put_in_order(shrinker *work) {
    const ag_input *first = work->edited.items, *const end = first + work->edited.count;
    work->trial.count = 0;
    for (const ag_input *update = first; update < end; update++) {
        if (update->kind != AG_INPUT_UPDATE) continue;
        for (unsigned kind = AG_INPUT_SET; kind <= AG_INPUT_UPDATE; kind++)
            for (const ag_input *input = first; input <= update; input++)
                if ((unsigned)input->kind == kind && !is_replaced(input, update))
                    AG_PUSH(work->searcher->memory, &work->trial, *input);
        work->searcher->game.steps += (uint64_t)(update - first) * (uint64_t)(update - first) / 4;
        first = update + 1;
    }
}

/* If the edited path reaches the goal, it becomes the path, as far as that. */
static bool try_edit(shrinker *work, uint32_t seed) {
    ag_searcher *searcher = work->searcher;
    put_in_order(work);
    ag_restart_game(&searcher->game, seed);
    work->trial.count = ag_play_to_goal(&searcher->game, work->trial.items, work->trial.count);
    if (!work->trial.count || searcher->memory->failed) return false;
    const ag_array old = searcher->path;
    searcher->path = work->trial;
    searcher->seed = seed;
    work->trial = old;
    return true;
}

/* ---- Fewer inputs ---- */

static void drop_runs(shrinker *work) {
    const ag_array *path = &work->searcher->path;
    for (uint32_t length = path->count / 2; length; length -= length > 8 ? length / 2 : 1) {
        for (uint32_t first = 0; first + length < path->count && begin_edit(work);) {
            drop_inputs(work, first, length);
            if (!try_edit(work, work->searcher->seed)) first += length > 8 ? length : 1;
        }
    }
}

/* Gives the time of the update `dropped` to another. */
static bool try_to_join(shrinker *work, uint32_t dropped, uint32_t kept) {
    ag_input *inputs = begin_edit(work);
    if (!inputs) return false;
    inputs[kept].value = (float)(inputs[kept].value + inputs[dropped].value);
    drop_inputs(work, dropped, 1);
    return try_edit(work, work->searcher->seed);
}

static void join_updates(shrinker *work) {
    for (uint32_t i = 0, previous = AG_NONE; i < work->searcher->path.count; i++) {
        if (!is_update(work, i)) continue;
        const bool is_joined =
            previous != AG_NONE && (try_to_join(work, previous, i) || try_to_join(work, i, previous));
        previous = is_joined ? AG_NONE : i;
        if (is_joined) i = AG_NONE; /* the path has changed, so the loop starts again */
    }
}

/* ---- Rounder numbers ---- */

/* A value that the variable would clamp plays the same, but misleads the reader. */
static bool is_within_limits(const shrinker *work, const char *name, double value) {
    ag_merged *merged = &work->searcher->merged;
    work->searcher->game.steps += merged->input_count;
    for (uint32_t id = 0; id < merged->input_count; id++) {
        const ag_variable_def *def = ag_variable_at(merged->graph, id);
        if (ag_is_numeric(def->type) && !strcmp(merged->variables[id].name, name))
            return ag_fit_value(def, value) == value;
    }
    return true;
}

/* Returns whether the input has this value afterwards. */
static bool try_number(shrinker *work, uint32_t index, double value) {
    const ag_input input = input_at(work, index);
    const bool is_whole = input.kind == AG_INPUT_SET && input.type == AG_TYPE_INT;
    if (fabs(value) > (double)FLT_MAX || (is_whole && value != floor(value))) return false;
    if (!is_whole) value = (float)value;
    if (value == input.value) return true;
    if (input.kind == AG_INPUT_SET && !is_within_limits(work, input.name, value)) return false;
    ag_input *inputs = begin_edit(work);
    if (!inputs) return true;
    inputs[index].value = value + 0.0;
    return try_edit(work, work->searcher->seed);
}

/* Tries the nearest numbers on both sides that have one digit, then two, and so on. */
static void round_digits(shrinker *work, uint32_t index) {
    const double value = input_at(work, index).value;
    double unit = 1;
    while (unit * 10 <= fabs(value)) unit *= 10;
    while (unit > fabs(value)) unit /= 10;
    for (int digits = 1; digits < FLT_DECIMAL_DIG; digits++) {
        const double nearest = floor(value / unit + 0.5), other = nearest * unit > value ? nearest - 1 : nearest + 1;
        if (try_number(work, index, nearest * unit) || try_number(work, index, other * unit)) return;
        unit /= 10;
    }
}

static void round_number(shrinker *work, uint32_t index) {
    static const double values[] = {0, 1, -1, 0.5, 0.1, 0.01, 0.001, -0.5, -0.1, -0.01, -0.001};
    static const double seconds[] = {0, 0.1, 0.2, 0.5, 1, 2, 5, 10};
    const bool is_time = is_update(work, index);
    const double value = input_at(work, index).value;
    for (size_t i = 0; !is_time && i < AG_COUNT(values); i++)
        if (try_number(work, index, values[i])) return;
    for (size_t i = 0; is_time && i < AG_COUNT(seconds) && seconds[i] <= ag_max(2 * value, 0.1); i++)
        if (try_number(work, index, seconds[i])) return;
    round_digits(work, index);
}

static void simplify_input(shrinker *work, uint32_t index) {
    const ag_input input = input_at(work, index);
    if (input.kind == AG_INPUT_UPDATE || (input.kind == AG_INPUT_SET && ag_is_numeric(input.type)))
        round_number(work, index);
    ag_input *inputs = input.force ? begin_edit(work) : NULL;
    if (!inputs) return;
    inputs[index].force = false;
    try_edit(work, work->searcher->seed);
}

static void lower_seed(shrinker *work) {
    for (uint32_t seed = 0; seed < SMALL_SEEDS && seed < work->searcher->seed && begin_edit(work); seed++)
        try_edit(work, seed);
}

void ag_shrink_path(ag_searcher *searcher) {
    shrinker work = {.searcher = searcher};
    if (begin_edit(&work)) try_edit(&work, searcher->seed);
    for (int round = 0; round < ROUNDS; round++) {
        drop_runs(&work);
        join_updates(&work);
        lower_seed(&work);
        for (uint32_t i = 0; i < searcher->path.count; i++) simplify_input(&work, i);
    }
    ag_array_free(searcher->memory, &work.edited);
    ag_array_free(searcher->memory, &work.trial);
}
