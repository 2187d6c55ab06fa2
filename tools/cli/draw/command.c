/* animgraph draw */
#include "common/diagnostics.h"
#include "common/output.h"
#include "common/scenario/player.h"
#include "draw.h"
#include "options.h"

static size_t count_arrows(const ag_graph *graph) {
    size_t count = 0;
    ag_transition_info info;
    for (ag_transition id = 0; ag_describe_transition(graph, id, &info) == AG_OK; id++) count += info.source_count;
    return count;
}

static exit_status add_picture(ag_text *text, const input *file, const picture *wanted) {
    if (wanted->format != PICTURE_SVG && count_arrows(file->graph) > MOST_ARROWS)
        return report_past_limit(file->path, MOST_ARROWS, "arrows in a diagram");
    if (wanted->format == PICTURE_DOT)
        draw_dot(text, file->graph, wanted->layer);
    else if (wanted->format == PICTURE_MERMAID)
        draw_mermaid(text, file->graph, wanted->layer);
    else if (wanted->node != AG_NONE)
        draw_blend_map(text, file->graph, wanted->node);
    else if (!draw_timeline(text, file->graph, wanted->layer, &file->scenario))
        return report_past_limit(file->path, MOST_COST, COST_IN_WORDS);
    return STATUS_FINE;
}

static exit_status draw_input(const command_line *line, const input *file) {
    if (file->status != STATUS_FINE) {
        input_write_diagnostics(file, stderr);
        return file->status;
    }
    picture wanted;
    if (!choose_picture(line, file, &wanted)) return STATUS_TROUBLE;
    ag_text text = console_text();
    const exit_status status = add_picture(&text, file, &wanted);
    return status == STATUS_FINE ? write_output(option_value(line, &output_option), &text) : status;
}

static exit_status draw(const command_line *line) {
    if (!check_output(line, &output_option, &picture_output)) return STATUS_TROUBLE;
    input file = input_open(line->files[0], INPUT_TO_RUN);
    const exit_status status = draw_input(line, &file);
    input_close(&file);
    return status;
}

const command draw_command = {
    .name = "draw",
    .summary = "Draw a graph, a blend tree's weights or a scenario's timeline",
    .details = "A graph is drawn as Graphviz DOT or as Mermaid. A blend tree (--node) and a scenario are drawn as SVG.",
    .example = "hero.json | dot -Tsvg -o hero.svg",
    .perform = draw,
    .options = (const option *const[]){&output_option, &force_option, &picture_format_option, &layer_option,
                                       &node_option, NULL},
};
