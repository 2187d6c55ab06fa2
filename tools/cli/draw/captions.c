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

void caption_layer(diagram_caption *caption, const ag_graph *graph, ag_variant variant, ag_layer layer) {
    ag_layer_info info;
    ag_describe_layer(graph, layer, &info);
    start_caption(caption, name_label(WIDEST_LABEL, info.name));
    if (variant != AG_NO_VARIANT)
        add_line(caption, FORMAT_LABEL("variant: %s", name_label(WIDEST_LABEL, ag_variant_name(graph, variant)).text));
    if (info.additive) add_line(caption, (label){"additive"});
    if (info.model_space) add_line(caption, (label){"in model space"});
    if (info.weight_variable != AG_NONE)
        add_line(caption, FORMAT_LABEL("weight: %s", variable_label(graph, info.weight_variable).text));
    const uint32_t first = caption->line_count;
    if (info.masked) add_word(caption, first, info.mask_count ? (label){"mask:"} : (label){"mask: no joint"});
    for (uint32_t i = 0; i < info.mask_count; i++) {
        label joint = name_label(WIDEST_LABEL, ag_mask_joint(graph, layer, i));
        const float weight = ag_mask_weight(graph, layer, i);
        if (weight != 1) joint = FORMAT_LABEL("%s at %s", joint.text, ag_format_float(weight).text);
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

/* A node whose caption is being written. */
typedef struct captioned_node {
    const ag_graph *graph;
    ag_variant variant;
    ag_node id;
} captioned_node;

static ag_motion_info motion_at(const captioned_node *node, uint32_t index) {
    ag_motion_info motion = {0};
    ag_describe_motion(node->graph, node->id, index, &motion);
    return motion;
}

static label label_of_clip(const captioned_node *node, const ag_motion_info *motion) {
    return clip_label(WIDEST_LABEL, node->graph, node->variant, motion);
}

static void add_tree(diagram_caption *caption, const captioned_node *node, uint32_t motion_count) {
    const ag_motion_info tree = motion_at(node, 0);
    add_line(caption, tree_label(node->graph, &tree));
    const uint32_t first = caption->line_count;
    for (uint32_t i = 1; i < motion_count; i++) {
        const ag_motion_info motion = motion_at(node, i);
        const bool is_last = i + 1 == motion_count; /* The last is always a clip. */
        if (!motion.algorithm && !add_word(caption, first, with_comma(label_of_clip(node, &motion), is_last))) break;
    }
}

/* A tree has one line, with as many of its clips as fit. */
static label option_label(const captioned_node *node, const ag_option_info *option) {
    const ag_motion_info own = motion_at(node, option->motion);
    if (!own.algorithm) return label_of_clip(node, &own);
    label line = tree_label(node->graph, &own);
    for (uint32_t i = 1; i < option->motion_count; i++) {
        const ag_motion_info motion = motion_at(node, option->motion + i);
        if (motion.algorithm) continue;
        if (label_width(line.text) > WRAP_WIDTH) return FORMAT_LABEL("%s …", line.text);
        const label clip = with_comma(label_of_clip(node, &motion), i + 1 == option->motion_count);
        line = FORMAT_LABEL("%s %s", line.text, clip.text);
    }
    return line;
}

/* Each option has a line, which starts with its share of the weights. */
static void add_options(diagram_caption *caption, const captioned_node *node, const ag_node_info *info) {
    add_line(caption, info->repeats ? (label){"random:"} : (label){"random, no repeat:"});
    double total = 0;
    ag_option_info option;
    for (uint32_t i = 0; ag_describe_option(node->graph, node->id, i, &option) == AG_OK; i++)
        total += (double)option.weight;
    for (uint32_t i = 0; i < MOST_WRAPPED_LINES && ag_describe_option(node->graph, node->id, i, &option) == AG_OK; i++)
        add_line(caption,
                 FORMAT_LABEL("%.3g%% %s", 100 * (double)option.weight / total, option_label(node, &option).text));
    if (info->option_count > MOST_WRAPPED_LINES)
        add_line(caption, FORMAT_LABEL("and %u more", (unsigned)(info->option_count - MOST_WRAPPED_LINES)));
}

/* A clip that has the name of its node is left out. */
static void add_motion(diagram_caption *caption, const captioned_node *node, const ag_node_info *info) {
    if (info->slot) add_line(caption, info->motion_count ? (label){"slot, or else:"} : (label){"slot"});
    if (info->option_count) {
        add_options(caption, node, info);
    } else if (info->motion_count > 1) {
        add_tree(caption, node, info->motion_count);
    } else if (info->motion_count) {
        const ag_motion_info motion = motion_at(node, 0);
        const label clip = label_of_clip(node, &motion);
        if (info->slot || strcmp(clip.text, caption->lines[0].text) != 0) add_line(caption, clip);
    }
}

/* Lists the tags of a node or a transition after the heading. */
static void add_tags(diagram_caption *caption, const ag_graph *graph, uint32_t id,
                     ag_tag (*tag_at)(const ag_graph *, uint32_t, uint32_t), const char *heading) {
    const uint32_t first = caption->line_count;
    for (uint32_t i = 0; tag_at(graph, id, i) != AG_NONE; i++) {
        const label name = name_label(WIDEST_LABEL, ag_tag_name(graph, tag_at(graph, id, i)));
        const label word = FORMAT_LABEL("%s%s", i ? "" : heading, name.text);
        if (!add_word(caption, first, with_comma(word, tag_at(graph, id, i + 1) == AG_NONE))) return;
    }
}

void caption_node(diagram_caption *caption, const ag_graph *graph, ag_variant variant, ag_node node) {
    const ag_node_info info = node_info(graph, node);
    const char *slash = strrchr(info.path, '/');
    start_caption(caption, name_label(WIDEST_LABEL, slash ? slash + 1 : info.path));
    add_motion(caption, &(captioned_node){graph, variant, node}, &info);
    if (info.speed != 1) add_line(caption, FORMAT_LABEL("speed %g", (double)info.speed));
    if (info.speed_variable != AG_NONE)
        add_line(caption, FORMAT_LABEL("speed × %s", variable_label(graph, info.speed_variable).text));
    if (info.cycle > 0) add_line(caption, FORMAT_LABEL("cycle %g s", (double)info.cycle));
    if (info.position_variable != AG_NONE)
        add_line(caption, FORMAT_LABEL("position: %s", variable_label(graph, info.position_variable).text));
    if (info.priority != 0) add_line(caption, FORMAT_LABEL("priority %g", (double)info.priority));
    add_tags(caption, graph, node, ag_node_tag, "tags: ");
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
    if (transition->after[0] < transition->after[1])
        add_line(caption, FORMAT_LABEL("after %g to %g s", transition->after[0], transition->after[1]));
    else if (transition->after[0] >= 0)
        add_line(caption, FORMAT_LABEL("after %g s", transition->after[0]));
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

void caption_transition(diagram_caption *caption, const ag_graph *graph, ag_transition id, uint32_t number) {
    const ag_transition_info transition = transition_info(graph, id);
    caption->line_count = 0;
    for (const char *rest = transition.when; rest && *rest;)
        if (!add_word(caption, 0, take_term(&rest))) break;
    caption->title_count = caption->line_count;
    add_timing(caption, &transition);
    add_tags(caption, graph, id, ag_transition_tag, "from tag ");
    add_details(caption, &transition, number);
}
