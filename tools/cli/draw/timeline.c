/* Draws a scenario over time: its steps and variables, and each layer's nodes, weights and events. A column of the data
 * is one pixel wide. */
#include "base/maths.h"
#include "draw.h"
#include "plot.h"
#include "timeline_data.h"

#include <string.h>

enum { ROW_HEIGHT = 16, ROW_GAP = 3, ID_ROW_HEIGHT = 20, SECTION_GAP = 12, WIDEST_NAME = 230 };

#define NEUTRAL "#818b98"
#define PALE "#9aa4b1"
/* Bold type, and the title's large bold type, are at most this much wider than the usual. */
#define BOLD_SCALE 1.1
#define TITLE_SCALE 1.3

typedef struct timeline {
    const ag_graph *graph;
    const scenario *script;
    timeline_data played;
    ag_text rows, backgrounds; /* two layers of shapes, since the grid lines go between them */
    double left, y;            /* the pixels at which the rows start, and down to which they are filled */
} timeline;

/* Consecutive columns in which one step or one visit to a node is current. `end` is the column after the last. */
typedef struct segment {
    int first, end;
    uint32_t id;
} segment;

static segment segment_from(const id_lane *it, int column) {
    if (column == COLUMN_COUNT) return (segment){column, column, AG_NONE};
    segment result = {column, column + 1, it->ids[column]};
    while (result.end < COLUMN_COUNT && it->ids[result.end] == result.id && !it->restarts[result.end]) result.end++;
    return result;
}

static void add_segment(ag_text *data, rectangle row, segment it) {
    const int width = it.end - it.first, gap = width > 2 && it.end < COLUMN_COUNT;
    ag_text_printf(data, "M%g %gh%dV%gh-%dz", row.left + it.first, row.top, width - gap, row.bottom, width - gap);
}

/* Returns false if the text does not fit. */
static bool add_segment_text(ag_text *shapes, rectangle row, segment it, const char *text) {
    if (label_width(text) * SMALL_TYPE + 2 > it.end - it.first) return false;
    const point middle = {row.left + (it.first + it.end - 1) / 2.0, (row.top + row.bottom) / 2 + SMALL_BASELINE};
    svg_text(shapes, middle, "small middle", text);
    return true;
}

/* Fills the area between the lane's values and 0. The row runs from `low` up to `high`. */
static void add_values(ag_text *shapes, rectangle row, const lane *it, double low, double high, const char *colour) {
    const axis y_axis = {low, high, row.bottom, row.top, false};
    point points[COLUMN_COUNT + 2];
    for (int i = 0; i < COLUMN_COUNT; i++)
        points[i + 1] = (point){row.left + i + 0.5, axis_place(&y_axis, it->values[i])};
    points[0] = (point){row.left, points[1].y};
    points[COLUMN_COUNT + 1] = (point){row.right, points[COLUMN_COUNT].y};
    ag_text data = console_text();
    add_curve(&data, points, AG_COUNT(points), axis_place(&y_axis, 0), AS_AREA);
    svg_path(shapes, &data, "fill=\"%s\"", colour);
}

static void add_diamonds(ag_text *shapes, rectangle row, const lane *it) {
    ag_text data = console_text();
    for (int i = 0; i < COLUMN_COUNT; i++)
        if (it->values[i] != 0)
            ag_text_printf(&data, "M%g %gl4 5-4 5-4-5z", row.left + i, (row.top + row.bottom) / 2 - 5);
    svg_path(shapes, &data, "fill=\"" NEUTRAL "\"");
}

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
    return FORMAT_LABEL("%s%s", name_label(WIDEST_NAME - label_width(range.text), name.text).text, range.text);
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
        width = ag_max(width, label_width(layer_label(it->graph, it->played.first_layer + i).text) * BOLD_SCALE);
    return ceil(width);
}

/* Colours go to the nodes that have lanes, in turn. Returns COLOUR_COUNT for a node that has none. */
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
    svg_rectangle(&it->backgrounds, row, "lane");
    double low, high;
    find_range(own, &low, &high);
    if (kind == LANE_WEIGHT)
        add_values(&it->rows, row, own, 0, 1, palette_colour(colour_of(it, own->key.id)));
    else if (kind != LANE_VARIABLE || type_of(it->graph, own) == AG_TYPE_TRIGGER)
        add_diamonds(&it->rows, row, own);
    else if (low < high)
        add_values(&it->rows, row, own, low, high, PALE);
}

static void add_lanes(timeline *it, ag_layer layer) {
    for (uint32_t i = 0; i < it->played.lane_count; i++)
        if (it->played.lanes[i].key.layer == layer) add_lane(it, &it->played.lanes[i]);
    it->y += SECTION_GAP;
}

static void add_steps(timeline *it) {
    const rectangle row = start_row(it, ID_ROW_HEIGHT, "bold end", "steps");
    const id_lane *steps = &it->played.steps;
    ag_text data = console_text();
    for (segment at = segment_from(steps, 0); at.first < COLUMN_COUNT && at.id; at = segment_from(steps, at.end)) {
        add_segment(&data, row, at);
        const char *description = it->script->steps[at.id - 1].description;
        if (!description || !add_segment_text(&it->rows, row, at, name_label(COLUMN_COUNT, description).text))
            add_segment_text(&it->rows, row, at, make_label(COLUMN_COUNT, "%u", (unsigned)at.id).text);
    }
    svg_path(&it->backgrounds, &data, "fill=\"" NEUTRAL "\" fill-opacity=\".25\"");
}

static void add_nodes(timeline *it, ag_layer layer) {
    const rectangle row = start_row(it, ID_ROW_HEIGHT, "bold end", layer_label(it->graph, layer).text);
    const id_lane *nodes = &it->played.nodes[layer - it->played.first_layer];
    ag_text data[COLOUR_COUNT + 1];
    for (uint32_t i = 0; i <= COLOUR_COUNT; i++) data[i] = console_text();
    for (segment at = segment_from(nodes, 0); at.first < COLUMN_COUNT; at = segment_from(nodes, at.end)) {
        add_segment(&data[colour_of(it, at.id)], row, at);
        const char *path = ag_node_path(it->graph, at.id);
        if (!add_segment_text(&it->rows, row, at, name_label(COLUMN_COUNT, path).text))
            add_segment_text(&it->rows, row, at, name_label(COLUMN_COUNT, own_name(path)).text);
    }
    for (uint32_t i = 0; i < COLOUR_COUNT; i++)
        svg_path(&it->backgrounds, &data[i], "fill=\"%s\" fill-opacity=\".45\"", palette_colour(i));
    svg_path(&it->backgrounds, &data[COLOUR_COUNT], "fill=\"" NEUTRAL "\" fill-opacity=\".25\"");
}

static void add_footnote(timeline *it, const char *text) {
    it->y += LINE_HEIGHT;
    svg_text(&it->rows, (point){it->left, it->y}, "small dim", text);
}

static void add_timeline(ag_text *text, timeline *it) {
    const timeline_data *played = &it->played;
    const char *description = it->script->description;
    const label title = name_label(COLUMN_COUNT / TITLE_SCALE, description ? description : "A scenario's timeline");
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
    if (played->seconds > 0) add_bottom_ticks(&it->backgrounds, &clock, plot, " s");
    it->y = plot.bottom + LINE_HEIGHT;
    if (played->seconds == 0) add_footnote(it, "No time passes: this is how the scenario ends.");
    if (played->is_cut) add_footnote(it, "There are more layers or lanes than are shown. Choose a layer with --layer.");
    if (played->overflow) add_footnote(it, "An update overflowed, so some events or transitions are missing.");
    ag_text_add(&it->backgrounds, ag_text_string(&it->rows));
    ag_text_free(&it->rows);
    svg_finish(text, &it->backgrounds, (point){plot.right + PAGE_MARGIN + 8, it->y + PAGE_MARGIN - 4}, title.text);
}

bool draw_timeline(ag_text *text, const ag_graph *graph, ag_layer layer, const scenario *script) {
    ag_arena arena = {0};
    timeline *it = ag_arena_take(console_memory(), &arena, sizeof *it);
    if (!it) return true;
    it->graph = graph;
    it->script = script;
    it->rows = it->backgrounds = console_text();
    collect_timeline(&it->played, graph, layer, script);
    const bool is_whole = !it->played.is_over_budget;
    if (is_whole && !console_memory()->failed) add_timeline(text, it);
    ag_arena_free(console_memory(), &arena);
    return is_whole;
}
