/* A scenario over time: its steps and variables, and each layer's nodes, weights and events. */
#include "axis.h"
#include "base/maths.h"
#include "draw.h"
#include "timeline_rows.h"

#include <string.h>

enum { ROW_HEIGHT = 16, ROW_GAP = 3, BAND_HEIGHT = 20, SECTION_GAP = 12, WIDEST_NAME = 230 };

#define NEUTRAL "#818b98"
#define PALE "#9aa4b1"

typedef struct timeline {
    const ag_graph *graph;
    const scenario *script;
    recording played;
    ag_text rows, backs; /* the grid's lines go between the rows' backs and what is in them */
    double left, y;
} timeline;

static const char *own_name(const char *path) { return strrchr(path, '/') ? strrchr(path, '/') + 1 : path; }

static label weight_label(const ag_graph *graph, const lane_key *key) {
    const char *path = ag_node_path(graph, key->id), *clip = ag_clip_name(graph, key->clip);
    if (!strcmp(own_name(path), clip)) return name_label(WIDEST_NAME, path);
    return make_label(WIDEST_NAME, "%s: %s", name_label(WIDEST_NAME, path).text, name_label(WIDEST_NAME, clip).text);
}

static void find_range(const lane *it, double *low, double *high) {
    *low = *high = 0;
    for (int i = 0; i < COLUMN_COUNT; i++) {
        *low = ag_min(*low, it->values[i]);
        *high = ag_max(*high, it->values[i]);
    }
}

static ag_type type_of(const ag_graph *graph, const lane *it) {
    ag_variable_info info;
    ag_describe_variable(graph, it->key.id, &info);
    return info.type;
}

static label variable_label(const ag_graph *graph, const lane *it) {
    const label name = name_label(WIDEST_NAME, ag_variable_name(graph, it->key.id));
    if (type_of(graph, it) != AG_TYPE_FLOAT && type_of(graph, it) != AG_TYPE_INT) return name;
    double low, high;
    find_range(it, &low, &high);
    const label range = make_label(WIDEST_NAME, " (%.3g to %.3g)", low, high);
    return make_label(WIDEST_LABEL, "%s%s", name_label(WIDEST_NAME - label_width(range.text), name.text).text,
                      range.text);
}

static label lane_label(const ag_graph *graph, const lane *it) {
    if (it->key.kind == LANE_VARIABLE) return variable_label(graph, it);
    if (it->key.kind == LANE_WEIGHT) return weight_label(graph, &it->key);
    if (it->key.kind == LANE_FINISH) return (label){"finish"};
    return make_label(WIDEST_NAME, "event %s", name_label(WIDEST_NAME, ag_event_name_text(graph, it->key.id)).text);
}

static label layer_label(const ag_graph *graph, ag_layer layer) {
    return make_label(WIDEST_NAME, "layer %s", name_label(WIDEST_NAME, ag_layer_name(graph, layer)).text);
}

static double widest_name(const timeline *it) {
    double width = 0;
    for (uint32_t i = 0; i < it->played.lane_count; i++)
        width = ag_max(width, label_width(lane_label(it->graph, &it->played.lanes[i]).text));
    for (uint32_t i = 0; i < it->played.layer_count; i++)
        width = ag_max(width, label_width(layer_label(it->graph, it->played.first_layer + i).text) * 1.1);
    return ceil(width);
}

/* A node's place among those that have lanes, or COLOUR_COUNT if it has none. */
static uint32_t colour_of(const timeline *it, ag_node node) {
    uint32_t rank = 0;
    ag_node last = AG_NONE;
    for (const lane *at = it->played.lanes; at < it->played.lanes + it->played.lane_count; at++) {
        if (at->key.kind != LANE_WEIGHT || at->key.id == last) continue;
        if (at->key.id == node) return rank % COLOUR_COUNT;
        last = at->key.id;
        rank++;
    }
    return COLOUR_COUNT;
}

static rectangle start_row(timeline *it, double height, const char *classes, const char *name) {
    const rectangle row = {it->left, it->y, it->left + COLUMN_COUNT, it->y + height};
    svg_text(&it->rows, (point){row.left - 8, it->y + height / 2 + 4}, classes, name);
    it->y = row.bottom + ROW_GAP;
    return row;
}

static void add_lane(timeline *it, const lane *own) {
    const lane_kind kind = own->key.kind;
    const char *classes = kind == LANE_EVENT || kind == LANE_FINISH ? "dim end" : "end";
    const rectangle row = start_row(it, ROW_HEIGHT, classes, lane_label(it->graph, own).text);
    svg_rectangle(&it->backs, row, "lane");
    double low, high;
    find_range(own, &low, &high);
    if (kind == LANE_WEIGHT)
        add_values(&it->rows, row, own, 0, 1, palette_colour(colour_of(it, own->key.id)));
    else if (kind != LANE_VARIABLE || type_of(it->graph, own) == AG_TYPE_TRIGGER)
        add_marks(&it->rows, row, own, NEUTRAL);
    else if (low < high)
        add_values(&it->rows, row, own, low, high, PALE);
}

static void add_lanes(timeline *it, ag_layer layer) {
    for (uint32_t i = 0; i < it->played.lane_count; i++)
        if (it->played.lanes[i].key.layer == layer) add_lane(it, &it->played.lanes[i]);
    it->y += SECTION_GAP;
}

static void add_steps(timeline *it) {
    const rectangle row = start_row(it, BAND_HEIGHT, "bold end", "steps");
    const band *steps = &it->played.steps;
    ag_text data = console_text();
    for (stretch at = stretch_from(steps, 0); at.first < COLUMN_COUNT && at.id; at = stretch_from(steps, at.end)) {
        add_stretch(&data, row, at);
        const char *description = it->script->steps[at.id - 1].description;
        if (!description || !add_stretch_text(&it->rows, row, at, name_label(COLUMN_COUNT, description).text))
            add_stretch_text(&it->rows, row, at, make_label(COLUMN_COUNT, "%u", (unsigned)at.id).text);
    }
    svg_path(&it->backs, &data, "fill=\"" NEUTRAL "\" fill-opacity=\".25\"");
}

static void add_nodes(timeline *it, ag_layer layer) {
    const rectangle row = start_row(it, BAND_HEIGHT, "bold end", layer_label(it->graph, layer).text);
    const band *nodes = &it->played.nodes[layer - it->played.first_layer];
    ag_text data[COLOUR_COUNT + 1];
    for (uint32_t i = 0; i <= COLOUR_COUNT; i++) data[i] = console_text();
    for (stretch at = stretch_from(nodes, 0); at.first < COLUMN_COUNT; at = stretch_from(nodes, at.end)) {
        add_stretch(&data[colour_of(it, at.id)], row, at);
        const char *path = ag_node_path(it->graph, at.id);
        if (!add_stretch_text(&it->rows, row, at, name_label(COLUMN_COUNT, path).text))
            add_stretch_text(&it->rows, row, at, name_label(COLUMN_COUNT, own_name(path)).text);
    }
    for (uint32_t i = 0; i < COLOUR_COUNT; i++)
        svg_path(&it->backs, &data[i], "fill=\"%s\" fill-opacity=\".45\"", palette_colour(i));
    svg_path(&it->backs, &data[COLOUR_COUNT], "fill=\"" NEUTRAL "\" fill-opacity=\".25\"");
}

static void add_footnote(timeline *it, const char *text) {
    it->y += LINE_HEIGHT;
    svg_text(&it->rows, (point){it->left, it->y}, "small dim", text);
}

static void add_picture(ag_text *text, timeline *it) {
    const recording *played = &it->played;
    const char *description = it->script->description;
    const label title = name_label(COLUMN_COUNT / 1.3, description ? description : "A scenario's timeline");
    it->left = PAGE_MARGIN + widest_name(it) + 8;
    it->y = PAGE_MARGIN + (description ? 26 : 0);
    if (description) svg_text(&it->rows, (point){it->left, PAGE_MARGIN + 12}, "large bold", title.text);

    const double top = it->y;
    add_steps(it);
    add_lanes(it, AG_NONE);
    for (ag_layer layer = played->first_layer; layer < played->first_layer + played->layer_count; layer++) {
        add_nodes(it, layer);
        add_lanes(it, layer);
    }
    const rectangle plot = {it->left, top, it->left + COLUMN_COUNT, it->y - SECTION_GAP};
    const axis clock = {0, played->seconds, plot.left, plot.right, false};
    if (played->seconds > 0) add_bottom_ticks(&it->backs, &clock, plot, " s");
    it->y = plot.bottom + LINE_HEIGHT;
    if (played->seconds == 0) add_footnote(it, "No time passes: this is how the scenario ends.");
    if (played->is_cut) add_footnote(it, "There are more layers or lanes than are shown. Choose a layer with --layer.");
    if (played->overflow) add_footnote(it, "An update overflowed, so some events or transitions are missing.");
    ag_text_add(&it->backs, ag_text_string(&it->rows));
    ag_text_free(&it->rows);
    svg_finish(text, &it->backs, (point){plot.right + PAGE_MARGIN + 8, it->y + PAGE_MARGIN - 4}, title.text);
}

bool draw_timeline(ag_text *text, const ag_graph *graph, ag_layer layer, const scenario *script) {
    ag_arena arena = {0};
    timeline *it = ag_arena_take(console_memory(), &arena, sizeof *it);
    if (!it) return true;
    it->graph = graph;
    it->script = script;
    it->rows = it->backs = console_text();
    record_scenario(&it->played, graph, layer, script);
    const bool is_whole = !it->played.is_spent;
    if (is_whole && !console_memory()->failed) add_picture(text, it);
    ag_arena_free(console_memory(), &arena);
    return is_whole;
}
