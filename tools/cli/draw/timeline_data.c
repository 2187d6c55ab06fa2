/* Plays a scenario, and samples it at the middle of each of the timeline's columns. */
#include "timeline_data.h"

#include "base/maths.h"
#include "base/sort.h"
#include "common/console.h"
#include "common/scenario/player.h"

#include <string.h>

enum { SLOT_COUNT = 256 };
_Static_assert((int)MOST_LANES < SLOT_COUNT, "a search ends at an empty slot");

typedef struct collector {
    timeline_data *into;
    player playing;
    player replayer;           /* replays part of an update, to see the instants inside it */
    ag_instance *before;       /* the instance as it was before the last update */
    uint8_t slots[SLOT_COUNT]; /* a hash table of the lanes' indices plus 1; 0 is an empty slot */
    int next_column;
} collector;

static bool is_shown(const timeline_data *it, ag_layer layer) { return layer - it->first_layer < it->layer_count; }

/* Adds the lane if it is new. Returns NULL if that would make more than `most` lanes. */
static lane *find_lane(collector *it, lane_key key, uint32_t most) {
    timeline_data *into = it->into;
    uint32_t slot = (key.id * 31 + key.clip * 17 + key.layer * 7 + key.kind) % SLOT_COUNT;
    for (; it->slots[slot]; slot = (slot + 1) % SLOT_COUNT)
        if (!memcmp(&into->lanes[it->slots[slot] - 1].key, &key, sizeof key)) return &into->lanes[it->slots[slot] - 1];
    into->is_cut |= into->lane_count >= most;
    if (into->lane_count >= most) return NULL;
    into->lanes[into->lane_count].key = key;
    it->slots[slot] = (uint8_t)++into->lane_count;
    return &into->lanes[into->lane_count - 1];
}

static lane *variable_lane(collector *it, ag_variable variable) {
    return find_lane(it, (lane_key){LANE_VARIABLE, AG_NONE, variable, AG_NONE}, MOST_VARIABLE_LANES);
}

static double in_columns(const collector *it, double time) {
    return it->into->seconds > 0 ? time / it->into->seconds * COLUMN_COUNT : 0;
}

static int clamp_column(double column) { return (int)ag_clamp(column, 0, COLUMN_COUNT - 1); }

/* A column keeps the most that a clip weighed in it, so that a short playback still shows in a long scenario. */
static void collect_weights(collector *it, const ag_output *output, int column) {
    float sums[MOST_LANES] = {0};
    size_t count;
    const ag_sample *samples = ag_samples(output, 0, &count);
    for (size_t i = 0; i < count; i++) {
        const ag_sample *sample = &samples[i];
        if (!is_shown(it->into, sample->layer)) continue;
        lane *own = find_lane(it, (lane_key){LANE_WEIGHT, sample->layer, sample->node, sample->clip}, MOST_LANES);
        if (own) own->values[column] = ag_max_float(own->values[column], sums[own - it->into->lanes] += sample->weight);
    }
}

static void collect_column(collector *it, const player *from) {
    timeline_data *into = it->into;
    const int column = it->next_column++;
    into->steps.ids[column] = it->playing.step ? it->playing.step->number : 0;
    for (uint32_t i = 0; i < into->layer_count; i++)
        into->nodes[i].ids[column] = ag_current_node(from->instance, into->first_layer + i);
    /* The lanes of variables are added first. Those of triggers are filled in by collect_step. */
    for (lane *own = into->lanes; own < into->lanes + into->lane_count && own->key.kind == LANE_VARIABLE; own++) {
        ag_variable_info info;
        ag_variable_state state;
        ag_describe_variable(from->graph, own->key.id, &info);
        ag_get_variable(from->instance, own->key.id, &state);
        if (info.type != AG_TYPE_TRIGGER) own->values[column] = (float)state.value;
    }
    collect_weights(it, from->output, column);
}

static void replay(collector *it, double seconds) {
    player_rewind_update(&it->replayer, &it->playing, it->before);
    ag_update(it->replayer.instance, (float)seconds, it->replayer.output);
    it->playing.cost += cost_of_output(it->replayer.output);
}

static void collect_event(collector *it, const ag_event *event) {
    if (!is_shown(it->into, event->layer) || event->kind == AG_EVENT_LEAVE) return;
    const double column = in_columns(it, ag_min(it->playing.update_start + event->time, it->playing.time));
    if (event->kind == AG_EVENT_ENTER) {
        it->into->nodes[event->layer - it->into->first_layer].restarts[clamp_column(ceil(column - 0.5))] = true;
        return;
    }
    const lane_kind kind = event->kind == AG_EVENT_CLIP ? LANE_EVENT : LANE_FINISH;
    lane *own = find_lane(it, (lane_key){kind, event->layer, event->name_id, AG_NONE}, MOST_LANES);
    if (own) own->values[clamp_column(column)] = 1;
}

static void collect_update(collector *it) {
    const player *playing = &it->playing;
    while (it->next_column < COLUMN_COUNT && it->next_column + 0.5 < in_columns(it, playing->time) &&
           !player_is_over_budget(playing)) {
        replay(it, ag_max((it->next_column + 0.5) / COLUMN_COUNT * it->into->seconds - playing->update_start, 0));
        collect_column(it, &it->replayer);
    }
    collect_weights(it, playing->output, clamp_column(ceil(in_columns(it, playing->time)) - 1));
    size_t count;
    const ag_event *events = ag_events(playing->output, 0, &count);
    for (size_t i = 0; i < count; i++) collect_event(it, &events[i]);
    it->into->overflow |= ag_overflow(playing->output, 0);
}

static void collect_step(collector *it, const step *next) {
    player_begin_step(&it->playing, next);
    for (uint32_t i = 0; i < next->assignment_count; i++) {
        const assignment *set = &next->assignments[i];
        lane *own = set->type == AG_TYPE_TRIGGER && set->value != 0 ? variable_lane(it, set->variable) : NULL;
        if (own) own->values[clamp_column(in_columns(it, it->playing.time))] = 1;
    }
    for (ag_instance_copy(it->before, it->playing.instance);
         !player_is_over_budget(&it->playing) && player_update(&it->playing);) {
        collect_update(it);
        ag_instance_copy(it->before, it->playing.instance);
    }
}

static bool lane_before(const void *first, const void *second) {
    const lane_key *a = &((const lane *)first)->key, *b = &((const lane *)second)->key;
    if (a->layer != b->layer) return a->layer < b->layer;
    return a->kind != b->kind ? a->kind < b->kind : a->id != b->id ? a->id < b->id : a->clip < b->clip;
}

static void collect_scenario(collector *it, const scenario *script) {
    for (uint32_t index = 0; index < script->step_count; index++) {
        const step *at = &script->steps[index];
        it->into->seconds += at->update_count * at->dt;
        for (uint32_t i = 0; i < at->assignment_count; i++) variable_lane(it, at->assignments[i].variable);
    }
    for (uint32_t i = 0; i < script->step_count && !player_is_over_budget(&it->playing); i++)
        collect_step(it, &script->steps[i]);
    it->into->is_over_budget = player_is_over_budget(&it->playing);
    if (it->into->is_over_budget) return;
    ag_resample(it->playing.instance, it->playing.output);
    while (it->next_column < COLUMN_COUNT) collect_column(it, &it->playing); /* These are left if no time has passed. */
    ag_sort(it->into->lanes, it->into->lane_count, sizeof(lane), lane_before);
}

void collect_timeline(timeline_data *into, const ag_graph *graph, ag_layer layer, const scenario *script) {
    into->first_layer = layer == AG_NONE ? 0 : layer;
    into->is_cut = layer == AG_NONE && ag_layer_count(graph) > MOST_SHOWN_LAYERS;
    into->layer_count = layer != AG_NONE ? 1 : into->is_cut ? MOST_SHOWN_LAYERS : ag_layer_count(graph);
    collector it = {.into = into, .before = ag_instance_create(graph)};
    if (!it.before) console_memory()->failed = true;
    if (it.before && player_start(&it.playing, graph, false) && player_start(&it.replayer, graph, false))
        collect_scenario(&it, script);
    player_free(&it.replayer);
    player_free(&it.playing);
    ag_instance_destroy(it.before);
}
