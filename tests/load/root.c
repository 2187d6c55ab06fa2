/* The keys for root motion, in a graph that is loaded without its model. */
#include "support/character_assert.h"
#include "support/report_assert.h"

TestSuite(root, .fini = stop);

#define PLAYING "nodes: { a: { motion: 'walk' } }"
#define WALK(root) "clips: { walk: { duration: 1, " root " } }, " PLAYING

Test(root, mistakes_are_reported_at_their_places) {
    const mistake mistakes[] = {
        {"{ root: { joint: 'hips', up: ^[0, 0, 0] }, " PLAYING " }", "out-of-range", "'up' needs a direction"},
        {"{ root: { joint: 'hips', up: ^[0, 1e-60, 0] }, " PLAYING " }", "out-of-range", "'up' needs a direction"},
        {"{ root: ^{ turn: false }, " WALK("root: false") " }", "missing-key", "'joint'"},
        {"{ root: ^'hips', " WALK("root: false") " }", "wrong-type", NULL},
        {"{ ^rootMotion: true, " PLAYING " }", "unknown-key", "root: { joint: 'hips' }"},
        {"{ root: { joint: 'hips', ^verticle: true }, " PLAYING " }", "unknown-key", "did you mean 'vertical'?"},
        {"{ " WALK("^root: false") " }", "no-effect", "until the graph names its root joint"},
        {"{ root: { joint: 'hips' }, " WALK("root: { ^joint: 'a' }") " }", "unknown-key", "the graph's own 'root'"},
        {"{ root: { joint: 'hips' }, " WALK("root: { turn: ^0 }") " }", "wrong-type", NULL},
        {"{ root: { joint: 'hips' }, sheets: { s: { grid: [2, 2] } }, " WALK("frames: 2, ^root: false") " }",
         "no-effect", "on a sprite clip"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

/* Travel, turn and vertical as letters. */
static const char *parts_text(ag_root_parts parts) {
    static char text[4];
    snprintf(text, sizeof text, "%c%c%c", parts.travel ? 'T' : '-', parts.turn ? 'R' : '-', parts.vertical ? 'V' : '-');
    return text;
}

static const char *parts_of(const char *clip) {
    ag_clip_info info;
    cr_assert_eq(ag_describe_clip(hero.graph, ag_find_clip(hero.graph, clip), &info), AG_OK);
    return parts_text(info.root);
}

Test(root, an_engine_with_its_own_poses_can_read_the_keys) {
    start("{ model: 'unread.glb', root: { joint: 'hips', up: [0, 0, 2], turn: false },"
          "  clips: { walk: 1, aim: { duration: 1, root: false },"
          "           climb: { duration: 1, root: { turn: true, vertical: true } } }, " PLAYING " }");
    ag_graph_info info;
    cr_assert_eq(ag_describe_graph(hero.graph, &info), AG_OK);
    cr_assert_str_eq(info.root_joint, "hips");
    cr_assert_eq(info.root_up[2], 2);
    cr_assert_str_eq(parts_text(info.root), "T--");
    cr_assert_str_eq(parts_of("walk"), "T--");
    cr_assert_str_eq(parts_of("aim"), "---");
    cr_assert_str_eq(parts_of("climb"), "TRV");
}

Test(root, without_the_key_there_is_no_joint_and_the_defaults_hold) {
    start("{ " PLAYING " }");
    ag_graph_info info;
    cr_assert_eq(ag_describe_graph(hero.graph, &info), AG_OK);
    cr_assert_null(info.root_joint);
    cr_assert_eq(info.root_up[1], 1);
    cr_assert_str_eq(parts_of("walk"), "TR-");
}
