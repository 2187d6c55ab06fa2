#include "recording.h"

#include "base/maths.h"
#include "base/sort.h"
#include "common/console.h"
#include "common/scenario/player.h"

#include <string.h>

enum { SLOT_COUNT = 256 };
_Static_assert((int)MOST_LANES < SLOT_COUNT, "a search ends at an empty slot");

typedef struct recorder {
    recording *into;
    player real;
    player ghost; /* replays part of an update, to see the instants inside it */
    ag_instance *before;
    uint8_t slots[SLOT_COUNT]; /* a hash table of lanes, plus 1 */
    int next_column;
} recorder;

static bool is_recorded(const recording *it, ag_layer layer) { return layer - it->first_layer < it->layer_count; }

/* Adds it if it is new. NULL if there is no room for that. */
static lane *find_lane(recorder *it, lane_key key, uint32_t most) {
    recording *into = it->into;
    uint32_t slot = (key.id * 31 + key.clip * 17 + key.layer * 7 + key.kind) % SLOT_COUNT;
    for (; it->slots[slot]; slot = (slot + 1) % SLOT_COUNT)
        if (!memcmp(&into->lanes[it->slots[slot] - 1].key, &key, sizeof key)) return &into->lanes[it->slots[slot] - 1];
    into->is_cut |= into->lane_count >= most;
    if (into->lane_count >= most) return NULL;
    into->lanes[into->lane_count].key = key;
    it->slots[slot] = (uint8_t)++into->lane_count;
    return &into->lanes[into->lane_count - 1];
}

static lane *variable_lane(recorder *it, ag_variable variable) {
    return find_lane(it, (lane_key){LANE_VARIABLE, AG_NONE, variable, AG_NONE}, MOST_VARIABLE_LANES);
}

static double in_columns(const recorder *it, double time) {
    return it->into->seconds > 0 ? time / it->into->seconds * COLUMN_COUNT : 0;
}

static int clamp_column(double column) { return (int)ag_clamp(column, 0, COLUMN_COUNT - 1); }

/* A column keeps the most that a clip weighed in it, so that a short playback still shows in a long scenario. */
static void note_weights(recorder *it, const ag_output *output, int column) {
    float sums[MOST_LANES] = {0};
    size_t count;
    const ag_sample *samples = ag_samples(output, 0, &count);
    for (size_t i = 0; i < count; i++) {
        const ag_sample *sample = &samples[i];
        if (!is_recorded(it->into, sample->layer)) continue;
        lane *own = find_lane(it, (lane_key){LANE_WEIGHT, sample->layer, sample->node, sample->clip}, MOST_LANES);
        if (own) own->values[column] = ag_max_float(own->values[column], sums[own - it->into->lanes] += sample->weight);
    }
}

static void note_variable(lane *own, const ag_instance *instance, int column) {
    ag_variable_info info;
    ag_describe_variable(ag_instance_graph(instance), own->key.id, &info);
    int32_t whole;
    bool truth;
    if (info.type == AG_TYPE_FLOAT) ag_get_float(instance, own->key.id, &own->values[column]);
    if (info.type == AG_TYPE_INT && !ag_get_int(instance, own->key.id, &whole)) own->values[column] = (float)whole;
    if (info.type == AG_TYPE_BOOL && !ag_get_bool(instance, own->key.id, &truth)) own->values[column] = truth;
}

static void note_column(recorder *it, const player *from) {
    recording *into = it->into;
    const int column = it->next_column++;
    into->steps.ids[column] = it->real.step ? it->real.step->number : 0;
    for (uint32_t i = 0; i < into->layer_count; i++)
        into->nodes[i].ids[column] = ag_current_node(from->instance, into->first_layer + i);
    for (uint32_t i = 0; i < into->lane_count && into->lanes[i].key.kind == LANE_VARIABLE; i++)
        note_variable(&into->lanes[i], from->instance, column);
    note_weights(it, from->output, column);
}

static void replay(recorder *it, double seconds) {
    player_rewind_update(&it->ghost, &it->real, it->before);
    ag_update(it->ghost.instance, (float)seconds, it->ghost.output);
    it->real.cost += cost_of_output(it->ghost.output);
}

static void note_event(recorder *it, const ag_event *event) {
    if (!is_recorded(it->into, event->layer) || event->kind == AG_EVENT_LEAVE) return;
    const double column = in_columns(it, ag_min(it->real.update_start + event->time, it->real.time));
    if (event->kind == AG_EVENT_ENTER) {
        it->into->nodes[event->layer - it->into->first_layer].restarts[clamp_column(ceil(column - 0.5))] = true;
        return;
    }
    const lane_kind kind = event->kind == AG_EVENT_CLIP ? LANE_EVENT : LANE_FINISH;
    lane *own = find_lane(it, (lane_key){kind, event->layer, event->name_id, AG_NONE}, MOST_LANES);
    if (own) own->values[clamp_column(column)] = 1;
}

static void note_update(recorder *it) {
    const player *real = &it->real;
    while (it->next_column < COLUMN_COUNT && it->next_column + 0.5 < in_columns(it, real->time) &&
           !player_is_over_budget(real)) {
        replay(it, ag_max((it->next_column + 0.5) / COLUMN_COUNT * it->into->seconds - real->update_start, 0));
        note_column(it, &it->ghost);
    }
    note_weights(it, real->output, clamp_column(ceil(in_columns(it, real->time)) - 1));
    size_t count;
    const ag_event *events = ag_events(real->output, 0, &count);
    for (size_t i = 0; i < count; i++) note_event(it, &events[i]);
    it->into->overflow |= ag_overflow(real->output, 0);
}

static void note_step(recorder *it, const step *next) {
    player_begin_step(&it->real, next);
    for (uint32_t i = 0; i < next->assignment_count; i++) {
        const assignment *set = &next->assignments[i];
        lane *own = set->type == AG_TYPE_TRIGGER && set->value != 0 ? variable_lane(it, set->variable) : NULL;
        if (own) own->values[clamp_column(in_columns(it, it->real.time))] = 1;
    }
    for (ag_instance_copy(it->before, it->real.instance);
         !player_is_over_budget(&it->real) && player_update(&it->real);) {
        note_update(it);
        ag_instance_copy(it->before, it->real.instance);
    }
}

static bool lane_before(const void *first, const void *second) {
    const lane_key *a = &((const lane *)first)->key, *b = &((const lane *)second)->key;
    if (a->layer != b->layer) return a->layer < b->layer;
    return a->kind != b->kind ? a->kind < b->kind : a->id != b->id ? a->id < b->id : a->clip < b->clip;
}

static void note_scenario(recorder *it, const scenario *script) {
    for (uint32_t index = 0; index < script->step_count; index++) {
        const step *at = &script->steps[index];
        it->into->seconds += at->update_count * at->dt;
        for (uint32_t i = 0; i < at->assignment_count; i++) variable_lane(it, at->assignments[i].variable);
    }
    for (uint32_t i = 0; i < script->step_count && !player_is_over_budget(&it->real); i++)
        note_step(it, &script->steps[i]);
    it->into->is_spent = player_is_over_budget(&it->real);
    if (it->into->is_spent) return;
    ag_resample(it->real.instance, it->real.output);
    while (it->next_column < COLUMN_COUNT) note_column(it, &it->real); /* if no time has passed */
    ag_sort(it->into->lanes, it->into->lane_count, sizeof(lane), lane_before);
}

void record_scenario(recording *into, const ag_graph *graph, ag_layer layer, const scenario *script) {
    into->first_layer = layer == AG_NONE ? 0 : layer;
    into->is_cut = layer == AG_NONE && ag_layer_count(graph) > MOST_BANDS;
    into->layer_count = layer != AG_NONE ? 1 : into->is_cut ? MOST_BANDS : ag_layer_count(graph);
    recorder it = {.into = into, .before = ag_instance_create(graph)};
    if (!it.before) console_memory()->failed = true;
    if (it.before && player_start(&it.real, graph, false) && player_start(&it.ghost, graph, false))
        note_scenario(&it, script);
    player_free(&it.ghost);
    player_free(&it.real);
    ag_instance_destroy(it.before);
}
