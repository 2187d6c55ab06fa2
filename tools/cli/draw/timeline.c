/* Draws a scenario over time: its steps, variants and variables, and each layer's nodes, weights, windows and events. A
 * column of the data is one pixel wide. */
#include "base/maths.h"
#include "common/graph_info.h"
#include "draw.h"
#include "plot.h"
#include "timeline_data.h"

#include <string.h>

enum { ROW_HEIGHT = 16, ROW_GAP = 3, ID_ROW_HEIGHT = 20, SECTION_GAP = 12, WIDEST_NAME = 230 };
enum { TITLE_HEIGHT = 26, SEGMENT_PADDING = 2, BAR_INSET = 3, BOTTOM_MARGIN = 12 };

#define NEUTRAL "#818b98"
#define PALE "#9aa4b1"
/* Bold type, and the title's large bold type, are at most this much wider than the usual. */
#define BOLD_SCALE 1.1
#define TITLE_SCALE 1.3

typedef struct timeline_drawing {
    const ag_graph *graph;
    const scenario *script;
    timeline_data played;
    ag_text rows, backgrounds; /* two layers of shapes, since the grid lines go between them */
    double left, y;            /* the pixels at which the rows start, and down to which they are filled */
} timeline_drawing;

/* Consecutive columns in which one step, variant or visit to a node is current, or a window is open. `end` is the
 * column after the last. */
typedef struct lane_segment {
    int first, end;
    uint32_t id;
} lane_segment;

static lane_segment segment_from(const id_lane *lane, int column) {
    if (column == COLUMN_COUNT) return (lane_segment){column, column, AG_NONE};
    lane_segment result = {column, column + 1, lane->ids[column]};
    while (result.end < COLUMN_COUNT && lane->ids[result.end] == result.id && !lane->restarts[result.end]) result.end++;
    return result;
}

static void add_segment(ag_text *data, rectangle row, lane_segment segment) {
    const int width = segment.end - segment.first, gap = width > 2 && segment.end < COLUMN_COUNT;
    ag_text_printf(data, "M%g %gh%dV%gh-%dz", row.left + segment.first, row.top, width - gap, row.bottom, width - gap);
}

/* Returns false if the text does not fit. */
static bool add_segment_text(ag_text *shapes, rectangle row, lane_segment segment, const char *text) {
    if (label_width(text) * SMALL_TYPE + SEGMENT_PADDING > segment.end - segment.first) return false;
    const point middle = {row.left + (segment.first + segment.end - 1) / 2.0,
                          (row.top + row.bottom) / 2 + SMALL_BASELINE};
    svg_text(shapes, middle, "small middle", text);
    return true;
}

/* Fills the area between the lane's values and 0. The row runs from `low` up to `high`. */
static void add_values(ag_text *shapes, rectangle row, const timeline_lane *lane, double low, double high,
                       const char *colour) {
    const plot_axis y_axis = {low, high, row.bottom, row.top, false};
    point points[COLUMN_COUNT + 2];
    for (int i = 0; i < COLUMN_COUNT; i++)
        points[i + 1] = (point){row.left + i + 0.5, axis_place(&y_axis, lane->values[i])};
    points[0] = (point){row.left, points[1].y};
    points[COLUMN_COUNT + 1] = (point){row.right, points[COLUMN_COUNT].y};
    ag_text data = console_text();
    add_curve(&data, points, AG_COUNT(points), axis_place(&y_axis, 0), AS_AREA);
    svg_path(shapes, &data, "fill=\"%s\"", colour);
}

/* A diamond is 8 pixels wide and 10 high, and its path starts at its top. */
static void add_diamonds(ag_text *shapes, rectangle row, const timeline_lane *lane) {
    ag_text data = console_text();
    for (int i = 0; i < COLUMN_COUNT; i++)
        if (lane->values[i] != 0)
            ag_text_printf(&data, "M%g %gl4 5-4 5-4-5z", row.left + i, (row.top + row.bottom) / 2 - 5);
    svg_path(shapes, &data, "fill=\"" NEUTRAL "\"");
}

static void add_bars(ag_text *shapes, rectangle row, const timeline_lane *lane) {
    const rectangle bar = {row.left, row.top + BAR_INSET, row.right, row.bottom - BAR_INSET};
    ag_text data = console_text();
    for (int first = 0; first < COLUMN_COUNT; first++) {
        if (lane->values[first] != WINDOW_OPENS) continue;
        lane_segment open = {first, first + 1, lane->key.id};
        while (open.end < COLUMN_COUNT && lane->values[open.end] == WINDOW_STAYS_OPEN) open.end++;
        add_segment(&data, bar, open);
    }
    svg_path(shapes, &data, "fill=\"" NEUTRAL "\"");
}

static const char *own_name(const char *path) { return strrchr(path, '/') ? strrchr(path, '/') + 1 : path; }

static label weight_label(const ag_graph *graph, const lane_key *key) {
    const char *path = ag_node_path(graph, key->id), *clip = ag_clip_name(graph, key->clip);
    if (!strcmp(own_name(path), clip)) return name_label(WIDEST_NAME, path);
    return make_label(WIDEST_NAME, "%s: %s", name_label(WIDEST_NAME, path).text, name_label(WIDEST_NAME, clip).text);
}

static void find_range(const timeline_lane *lane, double *low, double *high) {
    *low = *high = 0;
    for (int i = 0; i < COLUMN_COUNT; i++) {
        *low = ag_min(*low, lane->values[i]);
        *high = ag_max(*high, lane->values[i]);
    }
}

static label variable_label(const ag_graph *graph, const timeline_lane *lane) {
    const label name = name_label(WIDEST_NAME, ag_variable_name(graph, lane->key.id));
    const ag_type type = variable_info(graph, lane->key.id).type;
    if (type != AG_TYPE_FLOAT && type != AG_TYPE_INT) return name;
    double low, high;
    find_range(lane, &low, &high);
    const label range = make_label(WIDEST_NAME, " (%.3g to %.3g)", low, high);
    return FORMAT_LABEL("%s%s", name_label(WIDEST_NAME - label_width(range.text), name.text).text, range.text);
}

static label lane_label(const ag_graph *graph, const timeline_lane *lane) {
    if (lane->key.kind == LANE_VARIABLE) return variable_label(graph, lane);
    if (lane->key.kind == LANE_WEIGHT) return weight_label(graph, &lane->key);
    if (lane->key.kind == LANE_FINISH) return (label){"finish"};
    const label name = name_label(WIDEST_NAME, ag_event_name_text(graph, lane->key.id));
    return make_label(WIDEST_NAME, "%s %s", lane->key.kind == LANE_WINDOW ? "window" : "event", name.text);
}

static label layer_label(const ag_graph *graph, ag_layer layer) {
    return make_label(WIDEST_NAME, "layer %s", name_label(WIDEST_NAME, ag_layer_name(graph, layer)).text);
}

static double widest_name(const timeline_drawing *drawing) {
    double width = 0;
    for (uint32_t i = 0; i < drawing->played.lane_count; i++)
        width = ag_max(width, label_width(lane_label(drawing->graph, &drawing->played.lanes[i]).text));
    for (uint32_t i = 0; i < drawing->played.layer_count; i++)
        width =
            ag_max(width, label_width(layer_label(drawing->graph, drawing->played.first_layer + i).text) * BOLD_SCALE);
    return ceil(width);
}

/* Colours go to the nodes that have lanes, in turn. Returns COLOUR_COUNT for a node that has none. */
static uint32_t colour_of(const timeline_drawing *drawing, ag_node node) {
    uint32_t rank = 0;
    ag_node last = AG_NONE;
    for (const timeline_lane *at = drawing->played.lanes; at < drawing->played.lanes + drawing->played.lane_count;
         at++) {
        if (at->key.kind != LANE_WEIGHT || at->key.id == last) continue;
        if (at->key.id == node) return rank % COLOUR_COUNT;
        last = at->key.id;
        rank++;
    }
    return COLOUR_COUNT;
}

static rectangle start_row(timeline_drawing *drawing, double height, const char *classes, const char *name) {
    const rectangle row = {drawing->left, drawing->y, drawing->left + COLUMN_COUNT, drawing->y + height};
    svg_text(&drawing->rows, (point){row.left - TEXT_GAP, drawing->y + height / 2 + BASELINE}, classes, name);
    drawing->y = row.bottom + ROW_GAP;
    return row;
}

static void add_lane(timeline_drawing *drawing, const timeline_lane *own) {
    const lane_kind kind = own->key.kind;
    const char *classes = kind == LANE_VARIABLE || kind == LANE_WEIGHT ? "end" : "dim end";
    const rectangle row = start_row(drawing, ROW_HEIGHT, classes, lane_label(drawing->graph, own).text);
    svg_rectangle(&drawing->backgrounds, row, "lane");
    double low, high;
    find_range(own, &low, &high);
    if (kind == LANE_WEIGHT)
        add_values(&drawing->rows, row, own, 0, 1, palette_colour(colour_of(drawing, own->key.id)));
    else if (kind == LANE_WINDOW)
        add_bars(&drawing->rows, row, own);
    else if (kind != LANE_VARIABLE || variable_info(drawing->graph, own->key.id).type == AG_TYPE_TRIGGER)
        add_diamonds(&drawing->rows, row, own);
    else if (low < high)
        add_values(&drawing->rows, row, own, low, high, PALE);
}

static void add_lanes(timeline_drawing *drawing, ag_layer layer) {
    for (uint32_t i = 0; i < drawing->played.lane_count; i++)
        if (drawing->played.lanes[i].key.layer == layer) add_lane(drawing, &drawing->played.lanes[i]);
    drawing->y += SECTION_GAP;
}

static void add_steps(timeline_drawing *drawing) {
    const rectangle row = start_row(drawing, ID_ROW_HEIGHT, "bold end", "steps");
    const id_lane *steps = &drawing->played.steps;
    ag_text data = console_text();
    for (lane_segment at = segment_from(steps, 0); at.first < COLUMN_COUNT && at.id; at = segment_from(steps, at.end)) {
        add_segment(&data, row, at);
        const char *description = drawing->script->steps[at.id - 1].description;
        if (!description || !add_segment_text(&drawing->rows, row, at, name_label(COLUMN_COUNT, description).text))
            add_segment_text(&drawing->rows, row, at, make_label(COLUMN_COUNT, "%u", (unsigned)at.id).text);
    }
    svg_path(&drawing->backgrounds, &data, "fill=\"" NEUTRAL "\" fill-opacity=\".25\"");
}

/* The row is empty where the graph's own clips play, and is left out if they always do. */
static void add_variants(timeline_drawing *drawing) {
    const id_lane *variants = &drawing->played.variants;
    lane_segment at = segment_from(variants, 0);
    if (at.id == AG_NO_VARIANT && at.end == COLUMN_COUNT) return;
    const rectangle row = start_row(drawing, ROW_HEIGHT, "end", "variant");
    svg_rectangle(&drawing->backgrounds, row, "lane");
    ag_text data = console_text();
    for (; at.first < COLUMN_COUNT; at = segment_from(variants, at.end)) {
        if (at.id == AG_NO_VARIANT) continue;
        add_segment(&data, row, at);
        const double room = (at.end - at.first - SEGMENT_PADDING) / SMALL_TYPE;
        add_segment_text(&drawing->rows, row, at, name_label(room, ag_variant_name(drawing->graph, at.id)).text);
    }
    svg_path(&drawing->backgrounds, &data, "fill=\"" PALE "\" fill-opacity=\".6\"");
}

static void add_nodes(timeline_drawing *drawing, ag_layer layer) {
    const rectangle row = start_row(drawing, ID_ROW_HEIGHT, "bold end", layer_label(drawing->graph, layer).text);
    const id_lane *nodes = &drawing->played.nodes[layer - drawing->played.first_layer];
    ag_text data[COLOUR_COUNT + 1];
    for (uint32_t i = 0; i <= COLOUR_COUNT; i++) data[i] = console_text();
    for (lane_segment at = segment_from(nodes, 0); at.first < COLUMN_COUNT; at = segment_from(nodes, at.end)) {
        add_segment(&data[colour_of(drawing, at.id)], row, at);
        const char *path = ag_node_path(drawing->graph, at.id);
        if (!add_segment_text(&drawing->rows, row, at, name_label(COLUMN_COUNT, path).text))
            add_segment_text(&drawing->rows, row, at, name_label(COLUMN_COUNT, own_name(path)).text);
    }
    for (uint32_t i = 0; i < COLOUR_COUNT; i++)
        svg_path(&drawing->backgrounds, &data[i], "fill=\"%s\" fill-opacity=\".45\"", palette_colour(i));
    svg_path(&drawing->backgrounds, &data[COLOUR_COUNT], "fill=\"" NEUTRAL "\" fill-opacity=\".25\"");
}

static void add_footnote(timeline_drawing *drawing, const char *text) {
    drawing->y += LINE_HEIGHT;
    svg_text(&drawing->rows, (point){drawing->left, drawing->y}, "small dim", text);
}

static void add_timeline(ag_text *text, timeline_drawing *drawing) {
    const timeline_data *played = &drawing->played;
    const char *description = drawing->script->description;
    const label title = name_label(COLUMN_COUNT / TITLE_SCALE, description ? description : "A scenario's timeline");
    drawing->left = PAGE_MARGIN + widest_name(drawing) + TEXT_GAP;
    drawing->y = PAGE_MARGIN + (description ? TITLE_HEIGHT : 0);
    if (description)
        svg_text(&drawing->rows, (point){drawing->left, PAGE_MARGIN + LARGE_ASCENT}, "large bold", title.text);

    const double top = drawing->y;
    add_steps(drawing);
    add_variants(drawing);
    add_lanes(drawing, AG_NONE);
    for (ag_layer layer = played->first_layer; layer < played->first_layer + played->layer_count; layer++) {
        add_nodes(drawing, layer);
        add_lanes(drawing, layer);
    }
    const rectangle plot = {drawing->left, top, drawing->left + COLUMN_COUNT, drawing->y - SECTION_GAP};
    const plot_axis clock = {0, played->seconds, plot.left, plot.right, false};
    if (played->seconds > 0) add_bottom_ticks(&drawing->backgrounds, &clock, plot, " s");
    drawing->y = plot.bottom + LINE_HEIGHT;
    if (played->seconds == 0) add_footnote(drawing, "No time passes: this is how the scenario ends.");
    if (played->is_cut)
        add_footnote(drawing, "There are more layers or lanes than are shown. Choose a layer with --layer.");
    if (played->overflow) add_footnote(drawing, "An update overflowed, so some events or transitions are missing.");
    ag_text_add(&drawing->backgrounds, ag_text_string(&drawing->rows));
    ag_text_free(&drawing->rows);
    svg_finish(text, &drawing->backgrounds, (point){plot.right + PAGE_MARGIN + TEXT_GAP, drawing->y + BOTTOM_MARGIN},
               title.text);
}

bool draw_timeline(ag_text *text, const ag_graph *graph, ag_layer layer, const scenario *script) {
    timeline_drawing *drawing = LASTING_ITEMS(timeline_drawing, 1);
    if (!drawing) return true;
    drawing->graph = graph;
    drawing->script = script;
    drawing->rows = drawing->backgrounds = console_text();
    collect_timeline(&drawing->played, graph, layer, script);
    const bool is_whole = !drawing->played.is_over_budget;
    if (is_whole && !console_memory()->failed) add_timeline(text, drawing);
    return is_whole;
}
