/* Replacing clips changes no id other than those of clips, so one generated header serves every variant. */
#include <animgraph/animgraph.h>
#include <criterion/criterion.h>

static void expect_same(const ag_graph *a, const ag_graph *b, const char *(*name_of)(const ag_graph *, uint32_t)) {
    uint32_t id = 0;
    for (; name_of(a, id); id++) cr_expect_str_eq(name_of(b, id), name_of(a, id));
    cr_expect_gt(id, 0);
    cr_expect_not(name_of(b, id));
}

Test(replaced_ids, only_those_of_clips_change) {
    const ag_clip_replacement replacements[] = {{"walk", "throw"}, {"run", "sprint"}, {"jump", "idle"}};
    const ag_load_options options = {.replacements = replacements, .replacement_count = 3};
    ag_graph *plain = ag_graph_load_file("graphs/hero.json", NULL, NULL);
    ag_graph *variant = ag_graph_load_file("graphs/hero.json", &options, NULL);
    cr_assert(plain);
    cr_assert(variant);
    cr_expect_neq(ag_graph_fingerprint(variant), ag_graph_fingerprint(plain));
    expect_same(plain, variant, ag_variable_name);
    expect_same(plain, variant, ag_layer_name);
    expect_same(plain, variant, ag_node_path);
    expect_same(plain, variant, ag_event_name_text);
    ag_graph_destroy(variant);
    ag_graph_destroy(plain);
}
