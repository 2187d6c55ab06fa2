/* Plays a scenario, and samples it at the middle of each of the timeline's columns. */
#include "timeline_data.h"

#include "base/maths.h"
#include "base/sort.h"
#include "common/console.h"
#include "common/graph_info.h"
#include "common/scenario/player.h"

#include <string.h>

enum { SLOT_COUNT = 256 };
_Static_assert((int)MOST_LANES < SLOT_COUNT, "a search ends at an empty slot");

typedef struct timeline_collector {
    timeline_data *into;
    probed_player probed;      /* its probe shows the instants inside an update */
    uint8_t slots[SLOT_COUNT]; /* a hash table of the lanes' indices plus 1; 0 is an empty slot */
    int next_column;
} timeline_collector;

static bool is_shown(const timeline_data *data, ag_layer layer) {
    return layer - data->first_layer < data->layer_count;
}

/* Adds the lane if it is new. Returns NULL if that would make more than `most` lanes. */
static timeline_lane *find_lane(timeline_collector *collector, lane_key key, uint32_t most) {
    timeline_data *into = collector->into;
    uint32_t slot = (key.id * 31 + key.clip * 17 + key.layer * 7 + key.kind) % SLOT_COUNT;
    for (; collector->slots[slot]; slot = (slot + 1) % SLOT_COUNT)
        if (!memcmp(&into->lanes[collector->slots[slot] - 1].key, &key, sizeof key))
            return &into->lanes[collector->slots[slot] - 1];
    into->is_cut |= into->lane_count >= most;
    if (into->lane_count >= most) return NULL;
    into->lanes[into->lane_count].key = key;
    collector->slots[slot] = (uint8_t)++into->lane_count;
    return &into->lanes[into->lane_count - 1];
}

static timeline_lane *variable_lane(timeline_collector *collector, ag_variable variable) {
    return find_lane(collector, (lane_key){LANE_VARIABLE, AG_NONE, variable, AG_NONE}, MOST_VARIABLE_LANES);
}

static double in_columns(const timeline_collector *collector, double time) {
    return collector->into->seconds > 0 ? time / collector->into->seconds * COLUMN_COUNT : 0;
}

static int clamp_column(double column) { return (int)ag_clamp(column, 0, COLUMN_COUNT - 1); }

/* A column keeps the most that a clip weighed in it, so that a short playback still shows in a long scenario. */
static void collect_weights(timeline_collector *collector, const ag_output *output, int column) {
    float sums[MOST_LANES] = {0};
    size_t count;
    const ag_sample *samples = ag_samples(output, 0, &count);
    for (size_t i = 0; i < count; i++) {
        const ag_sample *sample = &samples[i];
        if (!is_shown(collector->into, sample->layer)) continue;
        timeline_lane *own =
            find_lane(collector, (lane_key){LANE_WEIGHT, sample->layer, sample->node, sample->clip}, MOST_LANES);
        if (own)
            own->values[column] =
                ag_max_float(own->values[column], sums[own - collector->into->lanes] += sample->weight);
    }
}

static void collect_column(timeline_collector *collector, const scenario_player *from) {
    timeline_data *into = collector->into;
    const int column = collector->next_column++;
    into->steps.ids[column] = collector->probed.player.step ? collector->probed.player.step->number : 0;
    into->variants.ids[column] = ag_get_variant(from->instance);
    for (uint32_t i = 0; i < into->layer_count; i++)
        into->nodes[i].ids[column] = ag_current_node(from->instance, into->first_layer + i);
    /* The lanes of variables are added first. Those of triggers are filled in by collect_step. */
    for (timeline_lane *own = into->lanes; own < into->lanes + into->lane_count && own->key.kind == LANE_VARIABLE;
         own++) {
        ag_variable_state state;
        ag_get_variable(from->instance, own->key.id, &state);
        if (variable_info(from->graph, own->key.id).type != AG_TYPE_TRIGGER) own->values[column] = (float)state.value;
    }
    collect_weights(collector, from->output, column);
}

static void replay(timeline_collector *collector, double seconds) {
    ag_update(rewind_probe(&collector->probed), (float)seconds, collector->probed.probe.own_output);
    collector->probed.player.cost += cost_of_output(collector->probed.probe.output);
}

/* A window takes the columns whose middles it covers, or else one, so that the shortest still shows. */
static void fill_window(timeline_lane *lane, double closed_at) {
    const int first = clamp_column(ceil(lane->opened_at - 0.5));
    lane->values[first] = WINDOW_OPENS;
    for (int column = first + 1; column < COLUMN_COUNT && column + 0.5 < closed_at; column++)
        lane->values[column] = WINDOW_STAYS_OPEN;
}

/* Windows of one name that overlap, as in a fade, make one bar. */
static void collect_window_edge(timeline_collector *collector, const ag_event *event, double column) {
    timeline_lane *own =
        find_lane(collector, (lane_key){LANE_WINDOW, event->layer, event->name_id, AG_NONE}, MOST_LANES);
    if (!own) return;
    if (event->kind == AG_EVENT_OPEN) {
        if (!own->open_count++) own->opened_at = column;
    } else if (own->open_count && !--own->open_count) {
        fill_window(own, column);
    }
}

static void collect_event(timeline_collector *collector, const ag_event *event) {
    if (!is_shown(collector->into, event->layer) || event->kind == AG_EVENT_LEAVE) return;
    const double column = in_columns(
        collector, ag_min(collector->probed.player.update_start + event->time, collector->probed.player.time));
    if (event->kind == AG_EVENT_ENTER) {
        collector->into->nodes[event->layer - collector->into->first_layer].restarts[clamp_column(ceil(column - 0.5))] =
            true;
        return;
    }
    if (event->kind == AG_EVENT_OPEN || event->kind == AG_EVENT_CLOSE) {
        collect_window_edge(collector, event, column);
        return;
    }
    const lane_kind kind = event->kind == AG_EVENT_CLIP ? LANE_EVENT : LANE_FINISH;
    timeline_lane *own = find_lane(collector, (lane_key){kind, event->layer, event->name_id, AG_NONE}, MOST_LANES);
    if (own) own->values[clamp_column(column)] = 1;
}

static void collect_update(timeline_collector *collector) {
    const scenario_player *playing = &collector->probed.player;
    while (collector->next_column < COLUMN_COUNT &&
           collector->next_column + 0.5 < in_columns(collector, playing->time) && !player_is_over_budget(playing)) {
        replay(collector,
               ag_max((collector->next_column + 0.5) / COLUMN_COUNT * collector->into->seconds - playing->update_start,
                      0));
        collect_column(collector, &collector->probed.probe);
    }
    collect_weights(collector, playing->output, clamp_column(ceil(in_columns(collector, playing->time)) - 1));
    size_t count;
    const ag_event *events = ag_events(playing->output, 0, &count);
    for (size_t i = 0; i < count; i++) collect_event(collector, &events[i]);
    collector->into->overflow |= ag_overflow(playing->output, 0);
}

static void collect_step(timeline_collector *collector, const scenario_step *next) {
    player_begin_step(&collector->probed.player, next);
    for (uint32_t i = 0; i < next->assignment_count; i++) {
        const variable_assignment *set = &next->assignments[i];
        timeline_lane *own =
            set->type == AG_TYPE_TRIGGER && set->value != 0 ? variable_lane(collector, set->variable) : NULL;
        if (own) own->values[clamp_column(in_columns(collector, collector->probed.player.time))] = 1;
    }
    while (!player_is_over_budget(&collector->probed.player) && probed_update(&collector->probed))
        collect_update(collector);
}

static bool lane_before(const void *first, const void *second) {
    const lane_key *a = &((const timeline_lane *)first)->key, *b = &((const timeline_lane *)second)->key;
    if (a->layer != b->layer) return a->layer < b->layer;
    return a->kind != b->kind ? a->kind < b->kind : a->id != b->id ? a->id < b->id : a->clip < b->clip;
}

static void collect_scenario(timeline_collector *collector, const scenario *script) {
    for (uint32_t index = 0; index < script->step_count; index++) {
        const scenario_step *at = &script->steps[index];
        collector->into->seconds += step_seconds(at);
        for (uint32_t i = 0; i < at->assignment_count; i++) variable_lane(collector, at->assignments[i].variable);
    }
    for (uint32_t i = 0; i < script->step_count && !player_is_over_budget(&collector->probed.player); i++)
        collect_step(collector, &script->steps[i]);
    collector->into->is_over_budget = player_is_over_budget(&collector->probed.player);
    if (collector->into->is_over_budget) return;
    ag_resample(collector->probed.player.instance, collector->probed.player.own_output);
    while (collector->next_column < COLUMN_COUNT)
        collect_column(collector, &collector->probed.player); /* These are left if no time has passed. */
    for (uint32_t i = 0; i < collector->into->lane_count; i++)
        if (collector->into->lanes[i].open_count) fill_window(&collector->into->lanes[i], COLUMN_COUNT);
    ag_sort(collector->into->lanes, collector->into->lane_count, sizeof(timeline_lane), lane_before);
}

void collect_timeline(timeline_data *into, const ag_graph *graph, ag_layer layer, const scenario *script) {
    into->first_layer = layer == AG_NONE ? 0 : layer;
    into->is_cut = layer == AG_NONE && ag_layer_count(graph) > MOST_SHOWN_LAYERS;
    into->layer_count = layer != AG_NONE ? 1 : into->is_cut ? MOST_SHOWN_LAYERS : ag_layer_count(graph);
    timeline_collector collector = {.into = into};
    if (probed_start(&collector.probed, graph, script->seed, false)) collect_scenario(&collector, script);
    probed_free(&collector.probed);
}
