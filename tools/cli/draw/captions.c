/* Writes the captions of a diagram: what it says about a layer, a node or a transition. */
#include "common/graph_info.h"
#include "diagram.h"

#include <string.h>

/* Words wrap at this many pixels, though a single word may be as wide as WIDEST_LABEL. */
enum { WRAP_WIDTH = 150, MOST_WRAPPED_LINES = 6 };

static void add_line(diagram_caption *caption, label line) {
    if (caption->line_count < MOST_CAPTION_LINES) caption->lines[caption->line_count++] = line;
}

static void start_caption(diagram_caption *caption, label title) {
    caption->lines[0] = title;
    caption->line_count = caption->title_count = 1;
}

/* Adds a word to the paragraph that starts at the line `first`. Returns false once that is full. */
static bool add_word(diagram_caption *caption, uint32_t first, label word) {
    const bool is_full = caption->line_count == first + MOST_WRAPPED_LINES;
    label *last = caption->line_count > first ? &caption->lines[caption->line_count - 1] : NULL;
    if (last && label_width(last->text) + label_width(word.text) <= WRAP_WIDTH)
        *last = FORMAT_LABEL("%s %s", last->text, word.text);
    else
        add_line(caption, is_full ? (label){"…"} : word);
    return caption->line_count <= first + MOST_WRAPPED_LINES;
}

static label with_comma(label item, bool is_last) { return FORMAT_LABEL("%s%s", item.text, is_last ? "" : ","); }

static label variable_label(const ag_graph *graph, ag_variable variable) {
    return name_label(WIDEST_LABEL, ag_variable_name(graph, variable));
}

void caption_layer(diagram_caption *caption, const ag_graph *graph, ag_layer layer) {
    ag_layer_info info;
    ag_describe_layer(graph, layer, &info);
    start_caption(caption, name_label(WIDEST_LABEL, info.name));
    if (info.additive) add_line(caption, (label){"additive"});
    if (info.weight_variable != AG_NONE)
        add_line(caption, FORMAT_LABEL("weight: %s", variable_label(graph, info.weight_variable).text));
    const uint32_t first = caption->line_count;
    if (info.masked) add_word(caption, first, info.mask_count ? (label){"mask:"} : (label){"mask: no joint"});
    for (uint32_t i = 0; i < info.mask_count; i++) {
        const label joint = name_label(WIDEST_LABEL, ag_mask_joint(graph, layer, i));
        if (!add_word(caption, first, with_comma(joint, i + 1 == info.mask_count))) return;
    }
    for (uint32_t i = 0; i < info.excluded_count; i++) {
        const label joint = name_label(WIDEST_LABEL, ag_excluded_joint(graph, layer, i));
        const label word = FORMAT_LABEL("%s%s", i ? "" : "without ", joint.text);
        if (!add_word(caption, first, with_comma(word, i + 1 == info.excluded_count))) return;
    }
}

static label tree_label(const ag_graph *graph, const ag_motion_info *tree) {
    if (tree->arguments[0] == AG_NONE) return (label){"direct blend:"};
    const label x = variable_label(graph, tree->arguments[0]);
    if (tree->arguments[1] == AG_NONE) return FORMAT_LABEL("by %s:", x.text);
    return FORMAT_LABEL("by %s, %s:", x.text, variable_label(graph, tree->arguments[1]).text);
}

static void add_tree(diagram_caption *caption, const ag_graph *graph, ag_node node, const ag_motion_info *tree) {
    add_line(caption, tree_label(graph, tree));
    const uint32_t first = caption->line_count;
    ag_motion_info motion, next;
    for (uint32_t i = 1; ag_describe_motion(graph, node, i, &motion) == AG_OK; i++) {
        const bool is_last = ag_describe_motion(graph, node, i + 1, &next) != AG_OK; /* The last is always a clip. */
        if (!motion.algorithm &&
            !add_word(caption, first, with_comma(clip_label(WIDEST_LABEL, graph, &motion), is_last)))
            break;
    }
}

/* A clip that has the name of its node is left out. */
static void add_motion(diagram_caption *caption, const ag_graph *graph, ag_node node) {
    ag_motion_info motion;
    if (ag_describe_motion(graph, node, 0, &motion) != AG_OK) return;
    if (motion.algorithm) {
        add_tree(caption, graph, node, &motion);
        return;
    }
    const label clip = clip_label(WIDEST_LABEL, graph, &motion);
    if (strcmp(clip.text, caption->lines[0].text) != 0) add_line(caption, clip);
}

void caption_node(diagram_caption *caption, const ag_graph *graph, ag_node node) {
    const ag_node_info info = node_info(graph, node);
    const char *slash = strrchr(info.path, '/');
    start_caption(caption, name_label(WIDEST_LABEL, slash ? slash + 1 : info.path));
    add_motion(caption, graph, node);
    if (info.speed != 1) add_line(caption, FORMAT_LABEL("speed %g", (double)info.speed));
    if (info.speed_variable != AG_NONE)
        add_line(caption, FORMAT_LABEL("speed × %s", variable_label(graph, info.speed_variable).text));
    if (info.cycle > 0) add_line(caption, FORMAT_LABEL("cycle %g s", (double)info.cycle));
    if (info.position_variable != AG_NONE)
        add_line(caption, FORMAT_LABEL("position: %s", variable_label(graph, info.position_variable).text));
    if (info.priority != 0) add_line(caption, FORMAT_LABEL("priority %g", (double)info.priority));
}

/* Takes the text up to the next && or ||, with each run of white space outside backticks as one space. */
static label take_term(const char **rest) {
    ag_text term = console_text();
    const char *at = *rest;
    for (bool in_name = false, after_space = false; *at; at++) {
        if (!in_name && term.bytes.count && (*at == '&' || *at == '|') && at[1] == *at) break;
        const bool is_space = !in_name && strchr(" \t\r\n", *at);
        if (after_space && !is_space && term.bytes.count) ag_text_add(&term, " ");
        if (!is_space) ag_text_append(&term, at, 1);
        after_space = is_space;
        in_name ^= *at == '`';
    }
    *rest = at;
    const label result = FORMAT_LABEL("%s", ag_text_string(&term));
    ag_text_free(&term);
    return result;
}

static void add_timing(diagram_caption *caption, const ag_transition_info *transition) {
    if (transition->exit_time >= 0)
        add_line(caption, transition->implied ? (label){"next"}
                                              : FORMAT_LABEL("exit time %g%s", transition->exit_time,
                                                             transition->every_loop ? ", every loop" : ""));
    if (transition->until >= 0) add_line(caption, FORMAT_LABEL("until %g", transition->until));
    if (!caption->title_count) caption->title_count = caption->line_count;
}

static label ordinal(uint32_t number) {
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    const uint32_t digit = number / 10 % 10 == 1 ? 0 : number % 10;
    return FORMAT_LABEL("%u%s", (unsigned)number, endings[digit < AG_COUNT(endings) ? digit : 0]);
}

static void add_details(diagram_caption *caption, const ag_transition_info *transition, uint32_t number) {
    const uint32_t first = caption->line_count;
    const bool has_flags = transition->sync || transition->self;
    if (number) add_word(caption, first, with_comma(ordinal(number), transition->duration <= 0 && !has_flags));
    if (transition->duration > 0) {
        const char *unit = !transition->relative_duration ? "s" : transition->duration == 1 ? "cycle" : "cycles";
        const label fade =
            FORMAT_LABEL("%s %g %s", transition->inertial ? "inertia" : "fade", transition->duration, unit);
        add_word(caption, first, with_comma(fade, !has_flags));
    }
    if (transition->sync) add_word(caption, first, with_comma((label){"sync"}, !transition->self));
    if (transition->self) add_word(caption, first, (label){"self"});
}

void caption_transition(diagram_caption *caption, const ag_transition_info *transition, uint32_t number) {
    caption->line_count = 0;
    for (const char *rest = transition->when; rest && *rest;)
        if (!add_word(caption, 0, take_term(&rest))) break;
    caption->title_count = caption->line_count;
    add_timing(caption, transition);
    add_details(caption, transition, number);
}
