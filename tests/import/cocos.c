/* Awkward and damaged animation graphs. tests/engines has whole ones, with their behaviour. */
#include "imported.h"

TestSuite(cocos, .fini = forget);

#define A(type, fields) "{__type__: 'cc.animation." type "', " fields "}, "
#define ID(index) "{__id__: " #index "}"
/* In this graph the entry is object 2, the Any state is 3, and the first state is 4. */
#define GRAPH(layer, states, transitions, objects)                                                                 \
    "[" A("AnimationGraph", "_variables: {x: " A("PlainVariable", "_value: 0.5") "}, _layers: [" A(                \
                                "Layer", layer "_stateMachine: " ID(1)) "]")                                       \
        A("StateMachine", "_entryState: " ID(2) ", _anyState: " ID(3) ", _states: [" ID(2) ", " ID(3) ", " ID(     \
                              4) ", " states "], "                                                                 \
                                 "_transitions: [" A("Transition", "from: " ID(2) ", to: " ID(4)) transitions "]") \
            A("State", "") A("State", "") objects "]"
#define PLAYING(motion) GRAPH("", "", "", A("Motion", "name: 'a', motion: " motion))
#define CLIP(uuid) A("ClipMotion", "clip: {__uuid__: '" uuid "'}")
#define TWO_STATES                                                                                   \
    A("Motion", "name: 'a', speedMultiplier: 'x', speedMultiplierEnabled: true, motion: " CLIP("c")) \
    A("Motion", "name: 'b'")
#define LEAVING(fields) \
    GRAPH("", ID(5), A("AnimationTransition", "from: " ID(4) ", to: " ID(5) ", " fields), TWO_STATES)
#define BOUND(binding, fields) "conditions: [" A("BinaryCondition", fields ", lhsBinding: " A(binding, "")) "]"

Test(cocos, tells_its_version_by_its_keys_and_then_by_its_meta_file) {
    import_text(GRAPH("blending: 1, additive: false, ", "", "", A("EmptyState", "")));
    assert_written("'rules':'Cocos 3.8'");
    import_text(LEAVING(""));
    assert_written("'exitTime':1,'duration':0.3}");
    add_to_disk((file)named("art/hero.txt.meta", "{\"ver\": \"1.1.0\"}"));
    import_text(LEAVING(""));
    assert_written("'duration':0.3,'interruptible':false}");
    options.era = ERA_NEW;
    import_text(LEAVING("interruptionSource: 0"));
    assert_written("'duration':0.3}");
}

Test(cocos, says_when_an_old_file_is_in_a_new_project) {
    add_to_disk((file)named("art/hero.txt.meta", "{\"ver\": \"1.2.0\"}"));
    import_text(LEAVING("interruptionSource: 0"));
    assert_reported("'--era new'");
}

Test(cocos, carries_over_the_conditions_that_it_can) {
    import_text(LEAVING("exitConditionEnabled: false, " BOUND("TCStateMotionTimeBinding", "operator: 5, rhs: 0.4")));
    assert_written("'to':'b','exitTime':0.4,");
    import_text(LEAVING(BOUND("TCVariableBinding", "operator: 2, lhs: 3, rhs: 1")));
    assert_written("'when':'false'");
    import_text(LEAVING("conditions: [" A("TriggerCondition", "trigger: 'go'") "]"));
    assert_written("'go':{'type':'trigger','lifetime':'forever'}");
    import_text(LEAVING(BOUND("TCAuxiliaryCurveBinding", "rhs: 1")));
    assert_not_written("'to':'b'");
    assert_reported("transition 'a' -> 'b': it is left out, since a condition cannot test a TCAuxiliaryCurveBinding");
}

Test(cocos, gives_a_relative_duration_in_seconds_where_the_speed_varies) {
    add_to_disk((file)named(
        "c", "[{_name: 'sway', _duration: 4, wrapMode: 22, _events: [{frame: 1, func: 'say', params: ['hi']}]}]"));
    import_text(LEAVING("duration: 0.25, relativeDuration: true"));
    assert_written("'exitTime':1,'duration':1}");
    assert_written("'meta':{'pingPong':true}");
    assert_reported("goes there and back");
}

Test(cocos, gives_an_event_its_first_number_and_its_first_text) {
    add_to_disk((file)named("c", "[{_name: 'sway', _duration: 4, _events: [{func: 'a', params: ['hi', '3']},"
                                 "{func: 'b', params: [2, 'ho']}, {func: 'c', params: ['one', 'two']}]}]"));
    import_text(LEAVING(""));
    assert_written("{'time':0,'name':'a','value':3,'text':'hi'}");
    assert_written("{'time':0,'name':'b','value':2,'text':'ho'}");
    assert_written("{'time':0,'name':'c','text':'one'}],'meta':{'eventArguments':{'2':['one','two']}}");
    assert_reported("the event 'c' of the clip 'sway' carries one number and one text");
}

Test(cocos, keeps_the_rules_of_any_beside_an_empty_state) {
#define FROM_ANY(state)                                                                          \
    A("AnimationTransition", "from: " ID(3) ", to: " ID(state) ", exitConditionEnabled: false, " \
                                                               "conditions: [" A("BinaryCondition", "") "]")
    import_text(GRAPH("", ID(5) ", " ID(6), FROM_ANY(4) FROM_ANY(5), TWO_STATES A("EmptyState", "name: 'off'")));
    step(1);
    step(1);
    assert_node("a");
    assert_events("");
    play("off", (ag_play_options){0});
    step(1);
    assert_node("off");
}

Test(cocos, repairs_blends) {
#define ITEM(threshold, motion) A("AnimationBlend1DItem", "threshold: " #threshold ", motion: " motion)
    import_text(
        PLAYING(A("AnimationBlend1D", "param: {value: 2}, _items: [" ITEM(1, CLIP("c@1")) ITEM(1, "null") "]")));
    assert_written("{'argument':'constant 2','thresholds':[1,1.00001],'motions':['a 1','empty']}");
    assert_reported("no .meta file has the uuid c@1");
}

Test(cocos, refuses_what_is_damaged) {
    static const mistake mistakes[] = {
        {GRAPH("", "", "", A("Motion", "^motion: " ID(9))), "bad-reference", "from 0 to 4"},
        {GRAPH("", "", "", A("Motion", "^speed: 'fast'")), "wrong-type", "'speed' must be a number"},
        {GRAPH("", "", "",
               A("Motion",
                 "motion: " ID(5)) "{^__type__: 'cc.animation.AnimationBlend1D', _items: [{motion: " ID(5) "}]}"),
         "bad-reference", "contains itself"},
        {GRAPH("", "", "", A("Motion", "motion: {^__type__: 'cc.Vec2'}")), "bad-reference", "where a motion should be"},
        {GRAPH("", "", "{^__type__: 'Transition', from: " ID(4) ", to: " ID(0) "}", A("Motion", "")), "bad-reference",
         "its own state machine"},
        {"[{^__type__: 'cc.animation.AnimationGraphVariant', _graph: null}]", "bad-reference", "names no graph"},
        {"{^__type__: 'cc.animation.AnimationMask'}", "unknown-format", "'AnimationMask'"},
        {"[{__type__: 'cc.animation.AnimationGraph' ^]", "syntax", NULL},
    };
    expect_import_mistakes(mistakes, COUNT(mistakes));
    import_text(GRAPH("", "", "", A("SubStateMachine", "_stateMachine: " ID(1))));
    assert_reported("this StateMachine contains itself");
}

Test(cocos, refuses_what_is_too_deep) {
    buffer text = {0};
    buffer_printf(&text, "%s", PLAYING(ID(5)));
    text.size--;
    for (unsigned i = 6; i < 1000; i++)
        buffer_printf(&text, A("AnimationBlend1D", "_items: [{motion: {__id__: %u}}]"), i);
    buffer_printf(&text, CLIP("c") "]");
    cr_assert_eq(import_text(text.bytes)->graphs.count, 0);
    assert_reported("the limit is 16 blend trees inside each other");
    buffer_free(&text);
}
