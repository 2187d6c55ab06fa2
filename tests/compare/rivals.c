#include "compare/rivals.h"

#include "graph/graph.h"
#include "support/random_play.h"

#include <string.h>

enum { UPDATES_PER_GAME = 150 };

typedef struct rivals {
    const ag_graph *graphs[2];
    ag_instance *instances[2];
    ag_output *outputs[2];
    double tolerance;
} rivals;

static rivals start_rivals(const ag_graph *old_graph, const ag_graph *new_graph, double tolerance) {
    rivals both = {{old_graph, new_graph}, .tolerance = tolerance};
    for (int i = 0; i < 2; i++) {
        both.instances[i] = ag_instance_create(both.graphs[i]);
        both.outputs[i] = ag_output_create_with(both.graphs[i], 1, &(ag_output_options){.max_events = 256});
        REQUIRE(both.instances[i] && both.outputs[i]);
    }
    return both;
}

static void restart(const rivals *both, uint32_t seed) {
    for (int i = 0; i < 2; i++) {
        ag_instance_reset(both->instances[i]);
        ag_set_seed(both->instances[i], seed);
    }
}

static void end_rivals(const rivals *both) {
    for (int i = 0; i < 2; i++) {
        ag_instance_destroy(both->instances[i]);
        ag_output_destroy(both->outputs[i]);
    }
}

static void give(const rivals *both, ag_input input) {
    for (int i = 0; i < 2; i++) ag_apply_input(both->instances[i], &input, both->outputs[i]);
}

/* ---- Results ---- */

static bool texts_differ(const char *a, const char *b) { return strcmp(a ? a : "", b ? b : "") != 0; }
static bool numbers_differ(const rivals *both, double a, double b) { return fabs(a - b) > both->tolerance; }

static bool events_differ(const rivals *both, ag_layer layer) {
    size_t counts[2], i = 0, k = 0;
    const ag_event *a = ag_events(both->outputs[0], 0, &counts[0]), *b = ag_events(both->outputs[1], 0, &counts[1]);
    for (;; i++, k++) {
        while (i < counts[0] && a[i].layer != layer) i++;
        while (k < counts[1] && b[k].layer != layer) k++;
        if (i == counts[0] || k == counts[1]) return i < counts[0] || k < counts[1];
        if (a[i].kind != b[k].kind || texts_differ(a[i].name, b[k].name) || texts_differ(a[i].text, b[k].text) ||
            a[i].inertial != b[k].inertial || numbers_differ(both, a[i].time, b[k].time) ||
            numbers_differ(both, a[i].fade, b[k].fade) || numbers_differ(both, a[i].value, b[k].value) ||
            numbers_differ(both, a[i].weight, b[k].weight))
            return true;
    }
}

/* One number for all that a layer plays of a clip. */
static double played_of(const rivals *both, int version, ag_layer layer, const char *clip) {
    size_t count;
    const ag_sample *samples = ag_samples(both->outputs[version], 0, &count);
    double sum = 0;
    for (const ag_sample *sample = samples; sample < samples + count; sample++) {
        if (sample->layer != layer || texts_differ(ag_clip_name(both->graphs[version], sample->clip), clip)) continue;
        ag_sprite sprite = {0};
        ag_sample_sprite(both->instances[version], sample, &sprite);
        const double shown = 1.3 * sprite.frame + 1.5 * sprite.index + 1.7 * sprite.facing + 1.9 * sprite.flip_x +
                             2.3 * sprite.flip_y + 1.1 * sprite.opacity + 0.37 * sprite.target.x +
                             0.41 * sprite.target.y + 0.043 * sprite.source.x + 0.047 * sprite.source.y;
        sum += sample->weight * (1 + 1.13 * sample->time + 1.27 * sample->delta + 1.31 * sample->layer_weight +
                                 1.41 * sample->mirror + shown);
    }
    return sum;
}

static bool differ_for(const rivals *both, int version) {
    const ag_graph *graph = both->graphs[version], *other = both->graphs[!version];
    size_t count;
    const ag_sample *samples = ag_samples(both->outputs[version], 0, &count);
    for (size_t i = 0; i < count; i++) {
        const char *clip = ag_clip_name(graph, samples[i].clip);
        if (numbers_differ(both, played_of(both, 0, samples[i].layer, clip),
                           played_of(both, 1, samples[i].layer, clip)))
            return true;
    }
    for (ag_layer layer = 0; layer < ag_layer_count(graph); layer++) {
        if (texts_differ(ag_layer_name(graph, layer), ag_layer_name(other, layer)) || events_differ(both, layer))
            return true;
        for (ag_tag tag = 0; tag < ag_tag_count(graph); tag++)
            if (ag_has_tag(both->instances[version], layer, tag) !=
                ag_has_tag(both->instances[!version], layer, ag_find_tag(other, ag_tag_name(graph, tag))))
                return true;
    }
    return false;
}

static bool results_differ(const rivals *both) { return differ_for(both, 0) || differ_for(both, 1); }

bool replay_differs(const ag_graph *old_graph, const ag_graph *new_graph, const ag_input_list *list) {
    const rivals both = start_rivals(old_graph, new_graph, 1e-6);
    restart(&both, list->seed);
    for (uint32_t i = 0; i < list->count; i++) give(&both, list->inputs[i]);
    const bool differs = results_differ(&both);
    end_rivals(&both);
    return differs;
}

/* ---- Random play ---- */

static void set_variable(const rivals *both, dice *random, bool is_thorough) {
    static const double round_values[] = {-2, -1, -0.5, 0, 0, 0, 0.05, 0.1, 0.25, 0.5, 1, 1, 2, 3, 90};
    ag_variable_info info;
    if (ag_describe_variable(both->graphs[0], roll_below(random, ag_variable_count(both->graphs[0]) + 1), &info))
        return;
    const double reach = roll_percent(random, 10) ? 400 : 3;
    double value = roll_percent(random, 50) ? ROLL_ONE_OF(random, round_values) : roll_between(random, -reach, reach);
    if (info.type == AG_TYPE_INT) value = roll_percent(random, 90) ? fabs(floor(value)) + 1 : floor(value);
    if (info.type == AG_TYPE_BOOL) value = roll_percent(random, 50);
    if (info.type == AG_TYPE_TRIGGER) value = roll_percent(random, 90);
    give(both, (ag_input){.kind = AG_INPUT_SET, .name = info.name, .type = info.type, .value = value});
    const bool snaps = is_thorough && info.type == AG_TYPE_FLOAT && roll_percent(random, 30);
    for (int i = 0; snaps && i < 2; i++)
        ag_snap_float(both->instances[i], ag_find_variable(both->graphs[i], info.name), (float)value);
}

static void request(const rivals *both, dice *random, const bool *was_at, float fade) {
    const ag_graph *graph = both->graphs[0];
    const ag_node node = roll_below(random, ag_node_count(graph));
    const ag_node_def *def = &ag_graph_nodes(graph)[node];
    if (!was_at[node] && !def->for_play && !def->outgoing.count && ag_graph_layers(graph)[def->layer].lists_transitions)
        return;
    const char *clip = def->is_slot ? ag_clip_name(graph, roll_below(random, ag_clip_count(graph))) : NULL;
    if (clip && ag_find_clip(both->graphs[1], clip) == AG_NONE) return;
    const ag_play_options options = {.fade = fade, .force = roll_percent(random, 30), .restart = fade > 0.2F};
    for (int i = 0; i < 2; i++) {
        const ag_node own = ag_find_node(both->graphs[i], def->layer, ag_node_path(graph, node));
        if (clip)
            ag_play_clip(both->instances[i], own, ag_find_clip(both->graphs[i], clip), &options);
        else
            ag_play(both->instances[i], own, &options);
    }
}

static void give_random_inputs(const rivals *both, dice *random, const bool *was_at, bool is_thorough) {
    const float fade = is_thorough ? (float)roll_below(random, 3) / 8 : 0;
    const char *variant = ag_variant_name(both->graphs[0], roll_below(random, ag_variant_count(both->graphs[0]) + 1));
    const bool switches = roll_percent(random, 4), stops = is_thorough && roll_percent(random, 1);
    const ag_layer layer = roll_below(random, ag_layer_count(both->graphs[0]));
    while (roll_percent(random, 45)) set_variable(both, random, is_thorough);
    if (roll_percent(random, 10)) request(both, random, was_at, fade);
    for (int i = 0; i < 2; i++) {
        if (switches)
            ag_set_variant(both->instances[i], variant ? ag_find_variant(both->graphs[i], variant) : AG_NO_VARIANT,
                           fade);
        if (stops) ag_stop(both->instances[i], layer, fade);
    }
}

bool random_play_differs(const ag_graph *old_graph, const ag_graph *new_graph, dice *random, unsigned updates,
                         bool is_thorough) {
    const rivals both = start_rivals(old_graph, new_graph, 2e-3);
    bool *was_at = calloc(ag_node_count(old_graph), sizeof *was_at), differs = false;
    REQUIRE(was_at);
    for (unsigned i = 0; i < updates && !differs; i++) {
        if (i % UPDATES_PER_GAME == 0) restart(&both, roll_below(random, 1000));
        give_random_inputs(&both, random, was_at, is_thorough);
        give(&both, (ag_input){.kind = AG_INPUT_UPDATE, .value = random_dt(random), .count = 1});
        differs = results_differ(&both);
        for (ag_layer layer = 0; layer < ag_layer_count(old_graph); layer++)
            was_at[ag_current_node(both.instances[0], layer)] = true;
    }
    free(was_at);
    end_rivals(&both);
    return differs;
}
