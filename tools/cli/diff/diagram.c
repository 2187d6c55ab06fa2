/* Draws the nodes and transitions that have changed, as a Mermaid flowchart. The transitions around them are drawn too,
 * for as long as the picture stays small. So its size follows the change, and not the graph. */
#include "draw/diagram.h"
#include "report.h"

/* Changes are drawn up to the first two limits, and their surroundings up to the third. */
enum { MOST_ITEMS = 20, MOST_BYTES = 20000, MOST_ARROWS_WITH_SURROUNDINGS = 10 };
enum { MOST_DETAILS = 2, DETAIL_WIDTH = 260 };

typedef struct drawn_box {
    const graph_part *layer; /* in the new graph, if that has it */
    const char *title;
    const graph_part *node; /* NULL for a built-in node, a tag or a list of sources */
} drawn_box;

typedef struct drawn_arrow {
    const graph_part *transition;
    uint32_t from, to; /* indices of boxes */
} drawn_arrow;

typedef struct change_diagram {
    const diff_report *report;
    drawn_box boxes[2 * MOST_ITEMS];
    drawn_arrow arrows[MOST_ITEMS];
    uint32_t box_count, arrow_count;
    uint32_t item_count, left_out; /* of nodes and transitions that were asked for */
    diagram_caption words;
} change_diagram;

/* ---- What is drawn ---- */

static const graph_part *latest(const graph_part *part) { return part->is_old && part->partner ? part->partner : part; }

/* The node or the transition that a change lies in, or NULL. */
static const graph_part *item_of(const graph_change *change) {
    const graph_part *part = change->kind == CHANGE_REMOVED ? change->old : change->new;
    while (part && !is_node(part) && !is_transition(part)) part = part->parent;
    return part ? latest(part) : NULL;
}

static uint32_t find_box(const change_diagram *diagram, drawn_box box) {
    for (uint32_t i = 0; i < diagram->box_count; i++)
        if (diagram->boxes[i].layer == box.layer && !strcmp(diagram->boxes[i].title, box.title)) return i;
    return AG_NONE;
}

static uint32_t add_box(change_diagram *diagram, drawn_box box) {
    const uint32_t index = find_box(diagram, box);
    if (index != AG_NONE) return index;
    diagram->boxes[diagram->box_count] = box;
    return diagram->box_count++;
}

static drawn_box box_of_node(const graph_part *node) {
    return (drawn_box){latest(layer_of(node)), path_of_node(node, true), latest(node)};
}

/* `end` is the transition's `to`, or an item of its `from`. */
static drawn_box box_of_end(const graph_part *transition, const graph_part *end) {
    const graph_part *layer = latest(layer_of(transition)), *scope = transition->parent->parent;
    if (end->table) return (drawn_box){layer, LASTING_TEXT("tag %s", end->first->written->valuestring), NULL};
    const text_piece *piece = end->pieces;
    for (; piece->next; piece = piece->next) scope = piece->target;
    if (piece->target) return box_of_node(piece->target);
    const char *path = is_node(scope) ? LASTING_TEXT("%s/%s", path_of_node(scope, true), piece->text) : piece->text;
    return (drawn_box){layer, path, NULL};
}

static drawn_box box_of_destination(const graph_part *transition) {
    return box_of_end(transition, part_at(transition, key_name(&ag_transition_keys, AG_TRANSITION_TO)));
}

/* Several sources share one box, so that a transition is one arrow. */
static drawn_box box_of_sources(const graph_part *transition) {
    const graph_part *from = part_at(transition, key_name(&ag_transition_keys, AG_TRANSITION_FROM));
    drawn_box box = box_of_end(transition, from->first);
    for (const graph_part *source = from->first->next; source && strlen(box.title) < LABEL_BYTES; source = source->next)
        box = (drawn_box){box.layer, LASTING_TEXT("%s, %s", box.title, box_of_end(transition, source).title), NULL};
    return box;
}

static bool is_drawn(const change_diagram *diagram, const graph_part *item) {
    if (is_node(item)) return find_box(diagram, box_of_node(item)) != AG_NONE;
    for (uint32_t i = 0; i < diagram->arrow_count; i++)
        if (diagram->arrows[i].transition == item) return true;
    return false;
}

static void add_item(change_diagram *diagram, const graph_part *item, uint32_t most_items) {
    if (!item || is_drawn(diagram, item)) return;
    if (diagram->item_count >= most_items) {
        diagram->left_out++;
        return;
    }
    diagram->item_count++;
    if (is_node(item)) {
        add_box(diagram, box_of_node(item));
        return;
    }
    const uint32_t from = add_box(diagram, box_of_sources(item)), to = add_box(diagram, box_of_destination(item));
    diagram->arrows[diagram->arrow_count++] = (drawn_arrow){item, from, to};
}

/* Adds transitions that touch one of the first `box_count` boxes. */
static void add_surroundings(change_diagram *diagram, const graph_part *part, uint32_t box_count) {
    if (diagram->arrow_count >= MOST_ARROWS_WITH_SURROUNDINGS || diagram->item_count == MOST_ITEMS) return;
    if (!is_transition(part)) {
        FOR_PARTS (child, part) add_surroundings(diagram, child, box_count);
    } else if (find_box(diagram, box_of_sources(part)) < box_count ||
               find_box(diagram, box_of_destination(part)) < box_count) {
        add_item(diagram, part, MOST_ITEMS);
    }
}

static void choose_items(change_diagram *diagram, uint32_t most_items) {
    const diff_report *report = diagram->report;
    for (uint32_t i = 0; i < report->change_count; i++) {
        const graph_change *change = &report->changes[i];
        add_item(diagram, item_of(change), most_items);
        if (change->rival && is_transition(change->rival)) add_item(diagram, change->rival, most_items);
    }
    if (!diagram->left_out) add_surroundings(diagram, report->new_root, diagram->box_count);
}

/* ---- How it is drawn ---- */

static void add_line(diagram_caption *words, const char *line) {
    if (words->line_count < MOST_CAPTION_LINES)
        words->lines[words->line_count++] = make_label(DETAIL_WIDTH, "%s", line);
}

static const char *mark_of(const graph_change *change) {
    if (change->kind == CHANGE_RENAMED) return LASTING_TEXT("renamed from %s", change->old->name);
    const bool had_condition =
        is_key(change->old, &ag_transition_keys, AG_TRANSITION_WHEN) && cJSON_IsString(change->old->written);
    if (had_condition) return LASTING_TEXT("was %s", change->old->written->valuestring);
    if (change->kind == CHANGE_CHANGED) return change->detail;
    const graph_part *own = change->kind == CHANGE_REMOVED ? change->old : change->new;
    if (is_node(own) || (is_transition(own) && change->kind != CHANGE_REORDERED)) return change_words[change->kind];
    if (!is_transition(own)) return LASTING_TEXT("%s %s", change_words[change->kind], short_subject_of(own));
    return !change->rival                      ? "listed elsewhere"
           : own->index < change->rival->index ? "now tried sooner"
                                               : "now tried later";
}

/* Adds a line for each of the item's changes, so that no mark depends on colour. Returns the kind that shows them. */
static box_kind add_marks(change_diagram *diagram, const graph_part *item) {
    const diff_report *report = diagram->report;
    uint32_t count = 0;
    for (uint32_t i = 0; i < report->change_count; i++) {
        const graph_change *change = &report->changes[i];
        if (item && item_of(change) == item && count++ < MOST_DETAILS) add_line(&diagram->words, mark_of(change));
    }
    if (count > MOST_DETAILS) add_line(&diagram->words, LASTING_TEXT("and %u more", (unsigned)count - MOST_DETAILS));
    return !count ? BOX_UNCHANGED : item->partner ? BOX_CHANGED : item->is_old ? BOX_REMOVED : BOX_ADDED;
}

static void start_words(change_diagram *diagram, const char *title) {
    diagram->words.lines[0] = name_label(DETAIL_WIDTH, title);
    diagram->words.line_count = diagram->words.title_count = 1;
}

/* A path may be long, so the node's own name gets a line to itself. */
static void start_words_of_box(change_diagram *diagram, const drawn_box *box) {
    const char *slash = box->node ? strrchr(box->title, '/') : NULL;
    start_words(diagram, slash ? slash + 1 : box->title);
    if (slash) add_line(&diagram->words, LASTING_TEXT("in %.*s", (int)(slash - box->title), box->title));
}

static void write_layer(ag_text *text, change_diagram *diagram, uint32_t first_box, bool has_frame) {
    const graph_part *layer = diagram->boxes[first_box].layer;
    start_words(diagram, layer->name);
    if (has_frame) {
        open_mermaid_group(text, make_box_id("layer", first_box), &diagram->words);
        ag_text_add(text, "direction LR\n");
    }
    for (uint32_t i = first_box; i < diagram->box_count; i++) {
        if (diagram->boxes[i].layer != layer) continue;
        start_words_of_box(diagram, &diagram->boxes[i]);
        const box_kind kind = add_marks(diagram, diagram->boxes[i].node);
        mermaid_syntax.add_box(text, make_box_id("node", i), kind, &diagram->words);
    }
    if (has_frame) ag_text_add(text, mermaid_syntax.group_end);
}

static void write_boxes(ag_text *text, change_diagram *diagram) {
    bool has_frames = false;
    for (uint32_t i = 0; i < diagram->box_count; i++) has_frames |= diagram->boxes[i].layer->parent != NULL;
    for (uint32_t i = 0; i < diagram->box_count; i++) {
        uint32_t first = 0;
        while (diagram->boxes[first].layer != diagram->boxes[i].layer) first++;
        if (first == i) write_layer(text, diagram, i, has_frames);
    }
}

/* An arrow says when it is taken, and what has changed. */
static void write_arrow(ag_text *text, change_diagram *diagram, uint32_t index) {
    const drawn_arrow *arrow = &diagram->arrows[index];
    const graph_version *version = arrow->transition->is_old ? diagram->report->old : diagram->report->new;
    caption_transition(&diagram->words, version->loaded->graph, arrow->transition->transition, 0);
    diagram->words.line_count = diagram->words.title_count;
    const box_kind kind = add_marks(diagram, arrow->transition);
    const diagram_arrow line = {make_box_id("node", arrow->from), make_box_id("node", arrow->to), .has_head = true,
                                .dashed = box_styles[kind].dashed};
    mermaid_syntax.add_arrow(text, &line, diagram->words.line_count ? &diagram->words : NULL);
    ag_text_printf(text, "linkStyle %u stroke:%s,stroke-width:%dpx\n", (unsigned)index, box_styles[kind].line,
                   kind == BOX_UNCHANGED ? 1 : 3);
}

static void write_diagram(ag_text *text, change_diagram *diagram) {
    ag_text_add(text, "```mermaid\nflowchart LR\n");
    write_boxes(text, diagram);
    for (uint32_t i = 0; i < diagram->arrow_count; i++) write_arrow(text, diagram, i);
    add_mermaid_classes(text, BOX_ADDED, BOX_UNCHANGED);
    ag_text_add(text, "```\n\nGreen is added, red is removed and amber is changed.");
    ag_text_add(text, diagram->left_out ? " There are too many changes to draw them all.\n\n"
                                        : " Only the surroundings of the changes are drawn.\n\n");
}

void add_change_diagram(ag_text *text, const diff_report *report) {
    const uint32_t start = text->bytes.count;
    change_diagram *diagram = NEW_ITEMS(change_diagram, 1);
    for (uint32_t most_items = MOST_ITEMS; most_items; most_items /= 2) {
        *diagram = (change_diagram){.report = report};
        choose_items(diagram, most_items);
        if (diagram->box_count) write_diagram(text, diagram);
        if (text->bytes.count - start <= MOST_BYTES) return;
        ag_text_truncate(text, start);
    }
}
