/* Loads each graph of a table with only one warning switched on. */
#include "check/warnings.h"

#include "base/codes.h"
#include "graph/instance.h"
#include "support/allocator.h"

#include <string.h>

void expect_warnings(const char *code, const mistake *cases, size_t count) {
    buffer others = {0};
    for (const char *const *word = ag_warning_words; *word; word++)
        if (strcmp(*word, code) != 0 && strcmp(*word, "not-checked") != 0) buffer_printf(&others, "%s,", *word);
    for (const mistake *tested = cases; tested < cases + count; tested++) {
        ledger memory = {0};
        buffer text = without_marks(tested->marked), codes = {0};
        buffer_extend(&codes, 0);
        for (size_t marks = strlen(tested->marked) - text.size; marks; marks--) buffer_printf(&codes, "%s ", code);
        ag_report *report = NULL;
        const ag_load_options options = {.allocator = ledger_allocator(&memory), .allow = others.bytes};
        ag_graph_destroy(ag_graph_load_memory(text.bytes, text.size, &options, &report));
        expect_report(report, &(mistake){tested->marked, codes.bytes, tested->says});
        ag_report_destroy(report);
        cr_expect_eq(memory.live_blocks, 0, "a leak in %s", tested->marked);
        buffer_free(&text);
        buffer_free(&codes);
    }
    buffer_free(&others);
}

void start_at(ag_instance *instance, ag_node node) {
    cr_assert_lt(node, ag_node_count(ag_instance_graph(instance)));
    const ag_node_def *def = &ag_graph_nodes(ag_instance_graph(instance))[node];
    ag_edit_layer(instance, def->layer)->playbacks[0].choice = (uint16_t)def->choices.first;
}
