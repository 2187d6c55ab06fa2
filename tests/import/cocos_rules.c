/* The rules by which Cocos runs a graph, beyond the graphs of tests/engines/cocos_measured. The expected values follow
 * from the engine's source, and were not measured. */
#include "imported.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are texts to be joined

TestSuite(cocos_rules, .fini = forget);

/* Objects are written in place, except for states, which transitions refer to by their places in the file. */
#define A(type, fields) "{__type__: 'cc.animation." type "', " fields "}, "
#define ID(index) "{__id__: " #index "}, "
#define VARIABLES                                                                                                   \
    "go: " A("TriggerVariable", "") "back: " A("TriggerVariable", "") "b: " A("PlainVariable", "_type: 1") "c: " A( \
        "PlainVariable", "_type: 1") "x: " A("PlainVariable", "")
#define MACHINE(entry, exit, any, states, transitions)                                    \
    A("StateMachine", "_entryState: " ID(entry) "_exitState: " ID(exit) "_anyState: " ID( \
                          any) "_states: [" states "], _transitions: [" transitions "]")
#define BUILT_IN A("State", "") A("State", "") A("State", "")
/* The layer's entry, exit and any are 1, 2 and 3; those of SUB_MACHINE are 4, 5 and 6; the objects start at 7. */
#define GRAPH_WITH(layer, states, transitions, objects)                                                      \
    "[" A("AnimationGraph", "_variables: {" VARIABLES "}, _layers: [" A(                                     \
                                "Layer", layer "_stateMachine: " MACHINE(1, 2, 3, states, transitions)) "]") \
        BUILT_IN BUILT_IN objects "]"
#define GRAPH(states, transitions, objects) GRAPH_WITH("", states, transitions, objects)
#define SUB_MACHINE(states, transitions) \
    A("SubStateMachine", "name: 's', _stateMachine: " MACHINE(4, 5, 6, states, transitions))
#define CLIP(uuid) A("ClipMotion", "clip: {__uuid__: '" uuid "'}")
#define STATE_WITH(name, fields) A("Motion", "name: '" name "', " fields "motion: " CLIP(name))
#define STATE(name) STATE_WITH(name, "")
#define EMPTY(name) A("EmptyState", "name: '" name "'")

#define IS(name) A("UnaryCondition", "operand: {variable: '" name "'}")
#define IS_NOT(name) A("UnaryCondition", "operator: 1, operand: {variable: '" name "'}")
#define FIRED(name) A("TriggerCondition", "trigger: '" name "'")
#define HOP(from, to, conditions) A("Transition", "from: " ID(from) "to: " ID(to) "conditions: [" conditions "]")
#define WAY(from, to, conditions, fields) \
    A("AnimationTransition", "from: " ID(from) "to: " ID(to) "conditions: [" conditions "], " fields)
#define AT_ONCE(from, to, conditions) WAY(from, to, conditions, "exitConditionEnabled: false, duration: 0")
#define AT_END(from, to, conditions) WAY(from, to, conditions, "duration: 0")

/* p, q and r loop in 2 s. */
static void import_with_clips(const char *text) {
    add_to_disk((file)named("p", "{_duration: 2, wrapMode: 2}"));
    add_to_disk((file)named("q", "{_duration: 2, wrapMode: 2}"));
    add_to_disk((file)named("r", "{_duration: 2, wrapMode: 2}"));
    import_text(text);
    step(0);
}

Test(cocos_rules, an_exit_time_holds_back_the_later_ones_from_any) {
    import_with_clips(GRAPH(ID(7) ID(8) ID(9), HOP(1, 7, "") AT_END(3, 8, IS("c")) AT_ONCE(3, 9, IS("b")),
                            STATE("p") STATE("q") STATE("r")));
    set_bool("b", true);
    step(1.5);
    assert_node("p");
    step(1);
    assert_time("r", 0.5);
}

Test(cocos_rules, up_to_3_7_an_exit_time_holds_nothing_back) {
    options.era = ERA_OLD;
    import_with_clips(GRAPH(ID(7) ID(8) ID(9), HOP(1, 7, "") AT_END(7, 8, "") AT_ONCE(7, 9, IS("b")),
                            STATE("p") STATE("q") STATE("r")));
    set_bool("b", true);
    step(0);
    assert_node("r");
}

Test(cocos_rules, a_transition_to_the_layers_exit_holds_back_the_later_ones) {
    import_with_clips(GRAPH(ID(7) ID(8), HOP(1, 7, "") AT_ONCE(7, 2, IS("b") IS_NOT("c")) AT_ONCE(7, 8, FIRED("go")),
                            STATE("p") STATE("q")));
    assert_written("'when':'go && !(b && !c)'");
    set_bool("b", true);
    fire("go");
    step(0);
    assert_node("p");
    set_bool("c", true);
    step(0);
    assert_node("q");
}

Test(cocos_rules, a_route_does_not_turn_back_from_a_closed_entry) {
    import_with_clips(GRAPH(ID(7) ID(8), HOP(1, 8, IS_NOT("c")) HOP(1, 7, ""),
                            STATE("p") SUB_MACHINE(ID(9), HOP(4, 9, IS("b"))) STATE("q")));
    assert_node("entry");
    set_bool("b", true);
    step(0);
    assert_node("s/q");
}

Test(cocos_rules, says_where_a_closed_route_cannot_hold_the_others_back) {
#define CLOSED_BY(conditions, others)                                   \
    GRAPH(ID(7) ID(8), HOP(1, 7, "") AT_ONCE(7, 8, FIRED("go")) others, \
          STATE("p") SUB_MACHINE(ID(9), HOP(4, 9, IS("b")) conditions) STATE("q"))
    import_with_clips(CLOSED_BY("", AT_ONCE(7, 7, IS("c"))));
    assert_reported("here some are still taken");
    import_text(CLOSED_BY("", AT_ONCE(3, 7, IS("c"))));
    assert_reported("here some are still taken");
    import_text(CLOSED_BY(HOP(4, 9, IS_NOT("b")), AT_ONCE(7, 7, IS("c"))));
    assert_silent();
    options.era = ERA_OLD;
    import_text(CLOSED_BY("", ""));
    assert_reported("Cocos 3.7 takes it and waits");
}

Test(cocos_rules, a_route_that_tests_what_its_transition_did_is_open) {
    import_with_clips(GRAPH(ID(7) ID(8), HOP(1, 8, "") HOP(8, 7, FIRED("go")) AT_ONCE(3, 7, IS("c")),
                            STATE("p") SUB_MACHINE(ID(9), HOP(4, 9, "") AT_ONCE(6, 5, FIRED("go") IS("b")))
                                STATE("q")));
    assert_silent();
    assert_not_written("sync");
}

#define ROUND_TRIP(way_out)                   \
    GRAPH(ID(7), HOP(1, 7, "") HOP(7, 7, ""), \
          SUB_MACHINE(ID(8) ID(9), HOP(4, 9, IS("b")) HOP(4, 8, "") way_out) STATE("p") STATE("q"))

Test(cocos_rules, a_route_is_taken_only_while_it_leads_to_another_state) {
    import_with_clips(ROUND_TRIP(AT_ONCE(8, 5, IS("c"))));
    step(0.5);
    set_bool("c", true);
    step(0.5);
    assert_time("p", 1);
    set_bool("b", true);
    step(0);
    assert_node("s/q");
}

Test(cocos_rules, a_route_back_to_its_source_uses_up_its_trigger) {
    import_with_clips(ROUND_TRIP(AT_ONCE(8, 5, FIRED("go"))));
    step(0.5);
    fire("go");
    step(0.5);
    assert_time("p", 1);
    set_bool("b", true);
    step(0);
    assert_node("s/p");
}

Test(cocos_rules, any_into_a_state_machine_follows_its_entry_and_restarts_nothing) {
    import_with_clips(GRAPH(ID(7), HOP(1, 7, "") AT_ONCE(3, 7, FIRED("go")),
                            SUB_MACHINE(ID(8) ID(9), HOP(4, 9, IS("b")) HOP(4, 8, "")) STATE("p") STATE("q")));
    step(0.5);
    fire("go");
    step(0.5);
    assert_time("p", 1);
    set_bool("b", true);
    step(0);
    assert_node("s/p");
    for (int i = 1; i <= 2; i++) {
        fire("go");
        step(0.25);
        assert_time("q", 0.25 * i);
    }
}

Test(cocos_rules, any_to_the_current_state_holds_back_those_further_out) {
    import_with_clips(GRAPH(ID(7) ID(8), HOP(1, 8, "") AT_ONCE(3, 7, IS("c")),
                            STATE("p") SUB_MACHINE(ID(9), HOP(4, 9, "") AT_ONCE(6, 9, IS("b"))) STATE("q")));
    set_bool("b", true);
    set_bool("c", true);
    step(0);
    assert_node("s/q");
    set_bool("b", false);
    step(0);
    assert_node("p");
}

Test(cocos_rules, any_does_not_lead_from_one_empty_state_to_another) {
    import_with_clips(GRAPH(ID(7) ID(8) ID(9), HOP(1, 7, "") AT_ONCE(7, 9, IS("c")) AT_ONCE(3, 8, IS("b")),
                            EMPTY("off") EMPTY("out") STATE("p")));
    set_bool("b", true);
    step(0);
    assert_node("off");
    set_bool("c", true);
    step(0);
    assert_node("out");
}

Test(cocos_rules, an_entry_that_nothing_leaves_is_written_as_closed) {
    import_with_clips(GRAPH(ID(7) ID(8), AT_ONCE(3, 7, IS("b")), STATE("p") SUB_MACHINE(ID(9), "") STATE("q")));
    assert_written("{'from':'entry','to':'p','when':'false'}");
    assert_written("{'from':'entry','to':'q','when':'false'}");
    set_bool("b", true);
    step(0);
    assert_node("entry");
}

#define STARTING_AT(seconds) "exitConditionEnabled: false, duration: 0, destinationStart: " #seconds

Test(cocos_rules, a_start_in_seconds_reaches_into_a_state_machine) {
    import_with_clips(GRAPH(ID(7) ID(8), HOP(1, 7, "") WAY(7, 8, IS("b"), STARTING_AT(0.5)),
                            STATE("p") SUB_MACHINE(ID(9), HOP(4, 9, "")) STATE("q")));
    assert_silent();
    set_bool("b", true);
    step(0);
    assert_time("q", 0.5);
}

Test(cocos_rules, a_start_is_a_time_in_the_clip_for_a_state_that_plays_backwards) {
    import_with_clips(GRAPH(ID(7) ID(8), HOP(1, 7, "") WAY(7, 8, IS("b"), STARTING_AT(0.5)),
                            STATE("p") STATE_WITH("q", "speed: -1, ")));
    set_bool("b", true);
    step(0.25);
    assert_time("q", 0.25);
}

Test(cocos_rules, the_motion_time_of_a_state_that_plays_backwards_falls) {
#define TIME_IS(relation, cycles) \
    A("BinaryCondition", "operator: " #relation ", rhs: " #cycles ", lhsBinding: " A("TCStateMotionTimeBinding", ""))
    import_with_clips(GRAPH(ID(7) ID(8) ID(9),
                            HOP(1, 7, "") AT_ONCE(7, 8, TIME_IS(4, 0.25)) AT_ONCE(7, 9, TIME_IS(2, -0.5)),
                            STATE_WITH("p", "speed: -1, ") STATE("q") STATE("r")));
    step(1.25);
    assert_time("r", 0.25);
}

Test(cocos_rules, up_to_3_7_a_loop_that_is_still_fading_out_starts_again) {
#define OPEN_FADE "exitConditionEnabled: false, duration: 0.5, interruptionSource: 2"
    import_with_clips(GRAPH(ID(7) ID(8),
                            HOP(1, 7, "") WAY(7, 8, FIRED("go"), OPEN_FADE) WAY(8, 7, FIRED("back"), OPEN_FADE),
                            STATE("p") STATE("q")));
    fire("go");
    step(0.25);
    fire("back");
    step(0.75);
    assert_time("p", 0.75);
}

#define BLENDING(type, fields) GRAPH(ID(7), HOP(1, 7, ""), A("Motion", "name: 'a', motion: " A(type, fields)))

Test(cocos_rules, both_neighbours_of_an_empty_slot_play_alone_and_faster) {
    import_with_clips(
        BLENDING("AnimationBlend1D", "param: {variable: 'x'}, _items: [{threshold: -1, motion: " CLIP(
                                         "p") "}, {threshold: 1}, {threshold: 5, motion: " CLIP("q") "}]"));
    step(0.25);
    assert_weight("p", 1);
    assert_within(sample_of("p").time, 0.5, 1e-4);
    set_float("x", 2);
    step(0.25);
    assert_weight("q", 1);
    assert_within(sample_of("q").time, 1.5, 1e-4);
}

Test(cocos_rules, fixed_weights_multiply_the_length_of_a_direct_blend) {
    import_with_clips(BLENDING("AnimationBlendDirect",
                               "_items: [{weight: 1, motion: " CLIP("p") "}, {weight: 3, motion: " CLIP("q") "}]"));
    step(1);
    assert_weight("p", 0.25);
    assert_time("p", 0.25);
}

Test(cocos_rules, a_direct_blend_reports_each_event_once) {
#define WEIGHED(uuid) "{weight: {variable: 'x'}, motion: " CLIP(uuid) "}, "
    add_to_disk((file)named("left", "{_duration: 2, wrapMode: 2, _events: [{frame: 0.5, func: 'l'}]}"));
    add_to_disk((file)named("right", "{_duration: 2, wrapMode: 2, _events: [{frame: 0.6, func: 'r'}]}"));
    import_with_clips(BLENDING("AnimationBlendDirect", "_items: [" WEIGHED("left") WEIGHED("p") "]"));
    set_float("x", 0.5);
    step(1);
    assert_events("clip l");
    import_text(BLENDING("AnimationBlendDirect", "_items: [" WEIGHED("left") WEIGHED("right") "]"));
    assert_reported("only if the weights sum to 1");
    step(0);
    set_float("x", 0.5);
    step(1);
    assert_events("clip l, clip r");
}

Test(cocos_rules, the_first_layer_keeps_its_weight) {
    import_with_clips(GRAPH_WITH("name: 'body', weight: 0.5, ", ID(7), HOP(1, 7, ""), STATE("p")));
    assert_written("'nodes':{},'layers':[{'name':'body','weight':0.5,");
    assert_reported("lies above an empty 'base'");
}

Test(cocos_rules, an_additive_layer_gets_the_reference_clip_of_its_clips) {
    add_to_disk((file)named("model.meta",
                            "{subMetas: {up: {userData: {span: {to: 1}, additive: {enabled: true, refClip: 'p'}}}}}"));
    add_to_disk((file)named(
        "down", "[{_duration: 1, _additiveSettings: {__id__: 1}}, {enabled: true, refClip: {__uuid__: 'p'}}]"));
#define ADDING(other) \
    GRAPH_WITH("additive: true, ", ID(7) ID(8) ID(9), HOP(1, 7, ""), STATE("model@up") STATE("down") STATE(other))
    import_with_clips(ADDING("p"));
    assert_written("'reference':{'clip':'p','time':0}");
    import_text(ADDING("q"));
    assert_not_written("'reference'");
    assert_reported("different reference poses");
}
// NOLINTEND(bugprone-macro-parentheses)
