/* Awkward and damaged controllers. tests/engines has whole ones, with their behaviour. */
#include "imported.h"

TestSuite(unity, .fini = forget);

#define OBJECT(class, id, name, fields) "--- !u!" #class " &" #id "\n" name ": {" fields "}\n"
#define TO(id) "{fileID: " #id "}"
#define CONTROLLER_WITH(parameters, layers)           \
    "%YAML 1.1\n" OBJECT(91, 9, "AnimatorController", \
                         "m_AnimatorParameters: [" parameters "], m_AnimatorLayers: [" layers "]")
#define LAYER "{m_Name: Base, m_StateMachine: " TO(1) "}, "
#define MACHINE(id, fields) OBJECT(1107, id, "AnimatorStateMachine", fields)
#define CHILD(id) "{m_State: " TO(id) "}, "
#define STATE(id, fields) OBJECT(1102, id, "AnimatorState", fields)
#define TREE(id, fields) OBJECT(206, id, "BlendTree", "m_BlendParameter: x, m_BlendParameterY: y, " fields)
#define FLOATS "{m_Name: x, m_Type: 1}, {m_Name: y, m_Type: 1}, "
#define ONE_STATE(parameters, fields)  \
    CONTROLLER_WITH(parameters, LAYER) \
    MACHINE(1, "m_DefaultState: " TO(2) ", m_ChildStates: [" CHILD(2) "]") STATE(2, "m_Name: a, " fields)
#define CLIP(id, name) \
    OBJECT(74, id, "AnimationClip", "m_Name: " name ", m_AnimationClipSettings: {m_StopTime: 1, m_LoopTime: 1}")
#define BLENDING(fields) ONE_STATE(FLOATS, "m_Motion: " TO(3)) TREE(3, fields) CLIP(4, "p") CLIP(5, "q")
#define AT(id, x, y) "{m_Motion: " TO(id) ", m_Threshold: " #x ", m_Position: {x: " #x ", y: " #y "}}, "
#define LEAVING(parameters, fields)                     \
    ONE_STATE(parameters, "m_Transitions: [" TO(3) "]") \
    OBJECT(1101, 3, "AnimatorStateTransition", "m_DstState: " TO(2) ", " fields)
#define TEST(mode, name, number) \
    "{m_ConditionMode: " #mode ", m_ConditionEvent: " name ", m_EventTreshold: " #number "}, "
#define MASKED(fields)                                                                       \
    CONTROLLER_WITH("", LAYER "{m_Name: top, m_StateMachine: " TO(1) ", m_Mask: " TO(2) "}") \
    MACHINE(1, "") OBJECT(319, 2, "AvatarMask", fields)

/* A controller, with a part of the graph that it gives and a part of the warnings; "" for no warning. */
typedef struct repair {
    const char *text, *written, *reported;
} repair;

static void expect_repairs(const repair *all, size_t count) {
    for (const repair *it = all; it < all + count; it++) {
        import_text(it->text);
        cr_expect(strstr(written(), it->written), "%s\nlacks %s", written(), it->written);
        cr_expect(*it->reported ? strstr(reported(), it->reported) != NULL : !*reported(), "%s\nis not %s", reported(),
                  it->reported);
    }
}

Test(unity, makes_names_valid_and_distinct) {
    import_text(
        CONTROLLER_WITH("{m_Name: 'a`b', m_Type: 4}, {m_Name: x, m_Type: 3, m_DefaultInt: 7}, {m_Name: x, m_Type: 1}",
                        LAYER "{m_Name: base, m_StateMachine: " TO(1) "}")
            MACHINE(1, "m_ChildStates: [" CHILD(2) CHILD(3) CHILD(4) CHILD(5) CHILD(6) CHILD(3)
                           CHILD(0) "], m_DefaultState: " TO(4)) STATE(2, "m_Name: in/out") STATE(3, "m_Name: hop")
                STATE(4, "m_Name: hop") STATE(5, "m_Name: exit") STATE(6, "m_Name: \"\\uD83D\\uDE00 <b>\""));
    assert_written("'variables':{'a_b':false,'x':{'type':'int','value':7}}");
    assert_written("'nodes':{'in_out':{},'hop':{},'hop_2':{},'exit_':{},'\xF0\x9F\x98\x80 <b>':{}}");
    assert_written("{'from':'entry','to':'hop_2'}");
    assert_written("'name':'base_2'");
    assert_reported("layer 'Base', state 'in/out': it is called 'in_out'");
    assert_reported("parameter 'x': it is declared again");
    assert_reported("'hop' is listed again");
    assert_reported("a state or a state machine of its own is not to be found");
}

Test(unity, repairs_trees) {
    static const repair all[] = {
        {BLENDING("m_Childs: [" AT(4, 1, 0) AT(5, 1, 0) AT(4, 1, 0) "]"), "[1,1.00001,1.00002]", "one threshold"},
        {BLENDING("m_BlendType: 3, m_Childs: [" AT(4, 0, 0) AT(5, 0, 0) "]"), "[[0,0],[0.001,0]]", "one threshold"},
        {BLENDING("m_BlendType: 1, m_Childs: [" AT(4, 1, 1) AT(5, 2, 2) "]"), "'angleScale':2", "one direction"},
        {BLENDING("m_Childs: [" AT(0, 0, 0) AT(5, 1, 0) "]"), "'motions':['empty','q']", "a stand-in pose"},
        {BLENDING("m_Childs: [" AT(0, 0, 0) "]"), "'a':{}", "has no motion"},
        {BLENDING("m_Childs: [{m_Motion: " TO(4) ", m_TimeScale: 0}]"), "'speed':0.01", "cannot be 0"},
        {BLENDING("m_BlendType: 4, m_Childs: [" AT(0, 0, 0) "{m_Motion: " TO(4) ", m_DirectBlendParameter: w}]"),
         "'argument':['w'],'normalize':'never','motions':['p']", "'w' is not declared, so it is added as a float"},
        {ONE_STATE("{m_Name: x, m_Type: 4}", "m_Motion: " TO(3)) TREE(3, "m_Childs: [" AT(4, 0, 0) "]") CLIP(4, "p"),
         "'argument':'x as float'", "is a bool, where a float is needed"},
        {ONE_STATE(FLOATS, "m_Mirror: 1, m_CycleOffset: .75, m_Motion: " TO(3))
             TREE(3, "m_Childs: [{m_Motion: " TO(4) ", m_Mirror: 1, m_CycleOffset: .5}, " AT(5, 1, 0) "]") CLIP(4, "p")
                 CLIP(5, "q"),
         "[{'clip':'p','cycleOffset':0.25},{'clip':'q','cycleOffset':0.75,'mirror':true}]", ""},
        {ONE_STATE("{m_Name: o, m_Type: 1, m_DefaultFloat: .25}",
                   "m_CycleOffsetParameterActive: 1, m_CycleOffsetParameter: o, m_Motion: " TO(4)) CLIP(4, "p"),
         "'cycleOffset':0.25},'meta':{'cycleOffset':'o'}", "keeps the first value of the parameter 'o'"},
    };
    expect_repairs(all, COUNT(all));
}

#define BY(id, name) "{m_Motion: " TO(id) ", m_DirectBlendParameter: " name "}, "

Test(unity, a_direct_tree_that_is_not_normalised_adds_up) {
    import_text(BLENDING("m_BlendType: 4, m_Childs: [" BY(4, "x") BY(5, "y") "]"));
    assert_silent();
    set_float("x", 1);
    set_float("y", 1.5);
    step(0);
    assert_weight("p", 1);
    assert_weight("q", 1.5);
}

Test(unity, an_empty_slot_takes_its_share_of_a_normalised_direct_tree) {
    import_text(BLENDING("m_BlendType: 4, m_NormalizedBlendValues: 1, m_Childs: [" BY(0, "x") BY(5, "y") "]"));
    set_float("x", 3);
    set_float("y", 1);
    step(0);
    assert_weight("q", 0.25);
}

Test(unity, repairs_transitions) {
    static const repair all[] = {
        {LEAVING(FLOATS, "m_Conditions: [" TEST(3, "x", -.5) TEST(4, "y", 4.0656905e-11) "]"),
         "'x > -0.5 && y < 4.0656905e-11'", ""},
        {LEAVING("", "m_Conditions: [" TEST(2, "is on", 0) TEST(7, "true", 2) "]"), "'!`is on` && `true` != 2'",
         "added as an int"},
        {LEAVING(FLOATS, "m_Conditions: [" TEST(1, "x", 9) "]"), "'x != 0'", "as if that were a bool"},
        {LEAVING("{m_Name: b, m_Type: 4}", "m_Conditions: [" TEST(4, "b", .5) "]"), "'when':'!b'",
         "as if that were a number"},
        {LEAVING("{m_Name: b, m_Type: 4}", "m_Conditions: [" TEST(3, "b", 5) "]"), "'when':'false'", "as if"},
        {LEAVING("{m_Name: t, m_Type: 9}", "m_Conditions: [" TEST(2, "t", 0) "]"), "'when':'t'", "cannot be negated"},
        {LEAVING("", "m_HasExitTime: 1, m_ExitTime: 3, m_TransitionDuration: Infinity"),
         "'exitTime':3,'everyLoop':true,'until':4}", "is Infinity"},
        {LEAVING("", "m_HasExitTime: 1, m_ExitTime: 1e-11, m_TransitionOffset: -1e-9"),
         "'exitTime':0.0001,'everyLoop':true}", ""},
        {LEAVING("", "m_HasExitTime: 1, m_ExitTime: -1, m_TransitionOffset: 1"), "'offset':0.9999", "below 0"},
        {LEAVING("", "m_HasExitTime: 1, m_TransitionDuration: 2, m_Atomic: 1"),
         "'relativeDuration':true,'interruptible':'any'", ""},
        {ONE_STATE("", "m_Transitions: [" TO(3) ", " TO(4) "]")
             OBJECT(1101, 3, "T", "m_HasExitTime: 1, m_DstState: " TO(8)),
         "[{'from':'entry','to':'a'}]", "'a' -> '?': it is left out, since it leads to no state"},
        {ONE_STATE("", "m_Transitions: [" TO(3) ", " TO(3) "]")
             OBJECT(1101, 3, "T", "m_HasExitTime: 1, m_IsExit: 1, m_TransitionDuration: 1, m_InterruptionSource: 3"),
         "'from':'a','to':'a'", "its source's other transitions do not interrupt it"},
    };
    expect_repairs(all, COUNT(all));
}

Test(unity, keeps_an_any_transition_without_a_trigger_from_interrupting_itself) {
    import_text(CONTROLLER_WITH("{m_Name: b, m_Type: 4, m_DefaultBool: 1}", LAYER) MACHINE(
        1, "m_DefaultState: " TO(2) ", m_ChildStates: [" CHILD(2) "], m_AnyStateTransitions: [" TO(3) "]")
                    STATE(2, "m_Name: a")
                        OBJECT(1101, 3, "T",
                               "m_DstState: " TO(2) ", m_TransitionDuration: 1, m_Conditions: [" TEST(1, "b", 0) "]"));
    for (int i = 0; i < 3; i++) step(0.25);
    assert_events("");
}

/* The states a and b loop p and q, and a is the default. */
#define TWO_STATES(of_machine, of_a, of_b)                                                       \
    CONTROLLER_WITH("{m_Name: go, m_Type: 9}, {m_Name: back, m_Type: 9}", LAYER)                 \
    MACHINE(1, "m_DefaultState: " TO(2) ", m_ChildStates: [" CHILD(2) CHILD(3) "], " of_machine) \
    STATE(2, "m_Name: a, m_Motion: " TO(4) ", " of_a)                                            \
    STATE(3, "m_Name: b, m_Motion: " TO(5) ", " of_b) CLIP(4, "p") CLIP(5, "q")
#define FADE(id, to, trigger, fields) \
    OBJECT(1101, id, "T",             \
           "m_DstState: " TO(to) ", m_HasFixedDuration: 1, m_Conditions: [" TEST(1, trigger, 0) "], " fields)

Test(unity, a_loop_that_is_still_fading_out_starts_again) {
    static const char *const controllers[] = {
        TWO_STATES("m_AnyStateTransitions: [" TO(7) "]", "m_Transitions: [" TO(6) "]", "")
            FADE(6, 3, "go", "m_TransitionDuration: 1") FADE(7, 2, "back", "m_TransitionDuration: .25"),
        TWO_STATES("", "m_Transitions: [" TO(6) "]", "m_Transitions: [" TO(7) "]")
            FADE(6, 3, "go", "m_TransitionDuration: 1, m_InterruptionSource: 2")
                FADE(7, 2, "back", "m_TransitionDuration: .25"),
    };
    for (size_t i = 0; i < COUNT(controllers); i++) {
        import_text(controllers[i]);
        step(0.125);
        fire("go");
        step(0.25);
        fire("back");
        step(0.5);
        assert_time("p", 0.5);
    }
}

Test(unity, an_exit_time_that_is_passed_during_a_fade_is_missed) {
    import_text(TWO_STATES("", "m_Transitions: [" TO(6) "]", "m_Transitions: [" TO(7) "]")
                    FADE(6, 3, "go", "m_TransitionDuration: 2")
                        OBJECT(1101, 7, "T", "m_DstState: " TO(2) ", m_HasExitTime: 1, m_ExitTime: 1.5"));
    fire("go");
    step(5);
    assert_node("b");
}

Test(unity, no_later_one_interrupts_the_first_transition_from_any_state) {
    import_text(TWO_STATES("m_AnyStateTransitions: [" TO(6) ", " TO(7) "]", "", "")
                    FADE(6, 3, "go", "m_TransitionDuration: 1, m_CanTransitionToSelf: 0") FADE(7, 2, "back", ""));
    step(0);
    fire("go");
    fire("back");
    step(0.5);
    assert_node("b");
    step(1);
    assert_node("a");
}

Test(unity, any_state_leads_into_the_state_machine_that_holds_the_current_state) {
    import_text(CONTROLLER_WITH("{m_Name: go, m_Type: 9}", LAYER)
                    MACHINE(1, "m_DefaultState: " TO(3) ", m_ChildStateMachines: [{m_StateMachine: " TO(
                                   8) "}], m_AnyStateTransitions: [" TO(6) "]")
                        MACHINE(8, "m_Name: s, m_DefaultState: " TO(2) ", m_ChildStates: [" CHILD(2) CHILD(3) "]")
                            STATE(2, "m_Name: a") STATE(3, "m_Name: b")
                                OBJECT(1101, 6, "T",
                                       "m_DstStateMachine: " TO(8) ", m_CanTransitionToSelf: 0, m_Conditions: [" TEST(
                                           1, "go", 0) "]"));
    step(0);
    fire("go");
    step(0);
    assert_events("leave s/b, enter s/a");
    fire("go");
    step(0);
    assert_events("");
}

Test(unity, lists_the_entry_of_a_state_machine_that_has_no_state) {
    import_text(CONTROLLER_WITH("", LAYER) MACHINE(1, "m_ChildStateMachines: [{m_StateMachine: " TO(8) "}]")
                    MACHINE(8, "m_Name: s"));
    assert_written("{'from':'entry','to':'s','when':'false'}");
}

Test(unity, mirror_follows_a_parameter) {
    import_text(ONE_STATE("{m_Name: left, m_Type: 4, m_DefaultBool: 1}",
                          "m_MirrorParameterActive: 1, m_MirrorParameter: left, m_Motion: " TO(4)) CLIP(4, "p"));
    step(0);
    cr_assert(sample_of("p").mirror);
    set_float("left as float", 0);
    step(0);
    cr_assert_not(sample_of("p").mirror);
}

#define ANIM(curves, settings)                                                                                      \
    "%YAML 1.1\n--- !u!74 &7400000\nAnimationClip:\n" curves "  m_AnimationClipSettings: {m_StopTime: 1, " settings \
    "}\n"
#define CURVE(class) "  m_FloatCurves:\n  - attribute: x\n    path: \n    classID: " #class "\n"
#define IN_ANIM(guid) "{fileID: 7400000, guid: " guid ", type: 2}"
#define IN_MODEL(guid) "{fileID: 1, guid: " guid ", type: 3}"
#define RIGGED(type, take) \
    "ModelImporter: {animationType: " #type ", animations: {clipAnimations: [{name: take, lastFrame: 40, " take "}]}}"

Test(unity, mirrors_only_the_clips_of_a_humanoid) {
#define MIRRORED(motion) ONE_STATE("", "m_Mirror: 1, m_Motion: " motion)
    add_to_disk((file)named("sprite", ANIM(CURVE(212), "")));
    add_to_disk((file)named("muscles", ANIM(CURVE(95), "")));
    add_to_disk((file)named("generic.meta", RIGGED(2, "")));
    add_to_disk((file)named("human.meta", RIGGED(3, "")));
    options.frames_per_second = 20;
    static const repair all[] = {
        {MIRRORED(IN_ANIM("sprite")), "'motion':'sprite'", ""},
        {MIRRORED(IN_ANIM("muscles")), "'mirror':true", ""},
        {MIRRORED(IN_MODEL("generic")), "'motion':'take'", ""},
        {MIRRORED(IN_MODEL("human")), "'mirror':true", ""},
    };
    expect_repairs(all, COUNT(all));
}

Test(unity, what_is_not_baked_into_the_pose_becomes_root_motion) {
#define PLAYING(motion) ONE_STATE("", "m_Motion: " motion)
#define MUSCLE "  m_FloatCurves:\n  - path: \n    attribute: Spine Front-Back\n    classID: 95\n"
    add_to_disk((file)named("sprite", ANIM(CURVE(212), "m_LoopBlendPositionXZ: 0")));
    add_to_disk((file)named("muscles", ANIM(MUSCLE, "m_LoopBlendPositionXZ: 1, m_LoopBlendPositionY: 1")));
    add_to_disk((file)named("human.meta", RIGGED(3, "loopBlendPositionXZ: 0, loopBlendOrientation: 1")));
    add_to_disk((file)named("feet.meta", RIGGED(3, "loopTime: 1, loopBlendPositionXZ: 0, heightFromFeet: 1")));
    add_to_disk((file)named("rootless.meta", RIGGED(2, "loopBlendPositionXZ: 0")));
    add_to_disk((file)named(
        "generic.meta", "ModelImporter:\n  animationType: 2\n  humanDescription:\n    rootMotionBoneName: Rig/Base\n"
                        "  animations: {clipAnimations: [{name: crawl, lastFrame: 40, loopBlendPositionXZ: 0}]}\n"));
    options.frames_per_second = 20;
    static const repair all[] = {
        {PLAYING(IN_ANIM("sprite")), "{'clips':{'sprite':{'duration':1,'loop':false}}", ""},
        {PLAYING(IN_MODEL("rootless")), "{'clips':{'take':{'duration':2,'loop':false}}", ""},
        {PLAYING(IN_ANIM("muscles")), "'loop':false,'root':{'travel':false}}", ""},
        {PLAYING(IN_MODEL("human")), "'root':{'turn':false,'vertical':true}", ""},
        {PLAYING(IN_MODEL("feet")), "'root':{'joint':'@root'},'clips':{'take':2}", ""},
        {PLAYING(IN_MODEL("generic")), "'root':{'joint':'Base'}", ""},
        {BLENDING("m_Childs: [{m_Motion: " IN_MODEL("human") "}, {m_Threshold: 1, m_Motion: " IN_MODEL("generic") "}]"),
         "'root':{'joint':'@root'}", "takes root motion from 'Base', but a graph has one root joint"},
    };
    expect_repairs(all, COUNT(all));
}

Test(unity, an_additive_layer_gets_the_reference_pose_of_its_clips) {
#define ADDING(first, second)                                                                                   \
    CONTROLLER_WITH(FLOATS,                                                                                     \
                    "{m_StateMachine: " TO(8) "}, {m_Name: top, m_BlendingMode: 1, m_StateMachine: " TO(1) "}") \
    MACHINE(8, "")                                                                                              \
    MACHINE(1, "m_DefaultState: " TO(2) ", m_ChildStates: [" CHILD(2) "]")                                      \
    STATE(2, "m_Name: a, m_Motion: " TO(3))                                                                     \
    TREE(3, "m_Childs: [{m_Motion: " first "}, {m_Threshold: 1, m_Motion: " second "}]")
    add_to_disk((file)named("ahead", ANIM("", "")));
    add_to_disk(
        (file)named("up", ANIM("", "m_HasAdditiveReferencePose: 1, m_AdditiveReferencePoseClip: " IN_ANIM("ahead"))));
    add_to_disk((file)named("model.meta",
                            RIGGED(3, "firstFrame: 10, hasAdditiveReferencePose: 1, additiveReferencePoseFrame: 20")));
    add_to_disk((file)named("cut.meta",
                            RIGGED(3, "firstFrame: 10, hasAdditiveReferencePose: 1, additiveReferencePoseFrame: 0")));
    add_to_disk((file)named("odd", ANIM("", "m_HasAdditiveReferencePose: 1, m_AdditiveReferencePoseClip: " TO(1))
                                       STATE(1, "m_Name: a")));
    options.frames_per_second = 20;
    static const repair all[] = {
        {ADDING(IN_ANIM("odd"), IN_ANIM("odd")), "'standIn':true", "a stand-in"},
        {ADDING(IN_ANIM("ahead"), IN_ANIM("up")), "'reference':{'clip':'ahead','time':0}", ""},
        {ADDING(IN_MODEL("model"), IN_MODEL("model")), "'reference':{'clip':'take','time':0.5}", ""},
        {ADDING(IN_MODEL("model"), IN_ANIM("up")), "'additive':true,'nodes'", "different reference poses"},
        {ADDING(IN_MODEL("cut"), IN_MODEL("cut")), "'additive':true,'nodes'", "lies outside it"},
    };
    expect_repairs(all, COUNT(all));
}

Test(unity, turns_masks_into_joints) {
#define ON "01000000"
#define OFF "00000000"
    static const repair all[] = {
        {MASKED("m_Mask: " OFF OFF OFF OFF OFF ON OFF ON OFF), "'mask':['LeftShoulder'],'nodes'", "for a humanoid"},
        {MASKED("m_Mask: " ON ON OFF), "'name':'top','exclude':['Neck'],'nodes'", "for a humanoid"},
        {MASKED("m_Mask: " ON ON ON), "'name':'top','nodes'", ""},
        {MASKED("m_Elements: [{m_Path: a, m_Weight: 0}]"), "'mask':[]", ""},
        {MASKED("m_Elements: [{m_Path: a/x, m_Weight: 0}, {m_Path: b/x}]"), "'exclude':['x']",
         "called 'x' on and another off"},
        {CONTROLLER_WITH("", "{m_StateMachine: " TO(1) ", m_Mask: " TO(2) "}") MACHINE(1, "")
             OBJECT(319, 2, "AvatarMask", "m_Mask: " ON OFF),
         "'nodes':{},'layers':[{'name':'layer 0','mask':", "lies above an empty 'base'"},
        {CONTROLLER_WITH("", "{m_StateMachine: " TO(1) ", m_Mask: {fileID: 3, guid: 00e1}}") MACHINE(1, ""),
         "'missingMask':'00e1:3'", "not to be found"},
    };
    expect_repairs(all, COUNT(all));
}

#define FROM(guid, id, type) "{m_Threshold: " #id ", m_Motion: {fileID: " #id ", guid: " guid ", type: " #type "}}, "
#define MODEL(clips) "ModelImporter: {animations: {clipAnimations: [" clips "]}}"

Test(unity, finds_what_it_can_of_clips) {
    static const char fbx[] = "Kaydara FBX Binary  \0S\10\0\0\0TimeModeS\4\0\0\0enumS\0\0\0\0S\0\0\0\0I\3\0\0\0";
    add_to_disk((file){"run", fbx, sizeof fbx});
    add_to_disk((file)named(
        "run.meta", MODEL("{name: take, lastFrame: 30, mirror: 1, events: [{time: 2, functionName: say, data: hi}]}")));
    add_to_disk(
        (file)named("walk.meta", MODEL("{name: other}, {name: take, internalID: 2, lastFrame: 30, loopTime: 1}")));
    add_to_disk((file)named("bare.meta", MODEL("")));
    add_to_disk((file)named("torn", "%YAML 1.1\n--- !u!74 &4\nAnimationClip: [*a]\n"));
    import_text(ONE_STATE(FLOATS, "m_Motion: " TO(3))
                    TREE(3, "m_Childs: [" FROM("run", 1, 3) FROM("walk", 2, 3) FROM("bare", 3, 3) FROM("torn", 4, 2)
                                FROM("gone", 5, 2) "]"));
    assert_written("'run':{'duration':0.5,'loop':false,'events':[{'time':0.5,'name':'say','text':'hi'}]}");
    assert_written("'walk':1,'bare':{'duration':1,'meta':{'standIn':true,'id':'bare:3'}}");
    assert_written("[{'clip':'run','mirror':true},'walk','bare','torn','a 5']");
    assert_reported("several clips are called 'take'");
    assert_reported("it is in 'torn', but it is missing, damaged or not saved as text");
    assert_reported("lies outside the clip");
}

Test(unity, keeps_in_meta_the_arguments_that_an_event_cannot_carry) {
    add_to_disk(
        (file)named("run.meta", MODEL("{name: run, lastFrame: 30, events: ["
                                      "{functionName: say, data: hi, floatParameter: 0.5, intParameter: 2}]}")));
    import_text(ONE_STATE("", "m_Motion: {fileID: 1, guid: run, type: 3}"));
    assert_written("'name':'say','value':0.5,'text':'hi'}],'meta':{'eventArguments':{'0':{'string':'hi','int':2}}}");
    assert_reported("one number and one text");
}

Test(unity, does_not_take_another_clip_for_one_that_is_deleted) {
    add_to_disk((file)named("old.meta", "ModelImporter: {fileIDToRecycleName: {7400002: wave},"
                                        "animations: {clipAnimations: [{name: wave, lastFrame: 30}]}}"));
    import_text(ONE_STATE("", "m_Motion: {fileID: 7400004, guid: old, type: 3}"));
    assert_written("'old':{'duration':1,'meta':{'standIn':true");
}

Test(unity, an_override_may_lead_to_a_controller_whose_first_object_is_a_clip) {
    add_to_disk((file)named("base", "%YAML 1.1\n" CLIP(4, "p")
                                        OBJECT(91, 9, "AnimatorController", "m_AnimatorLayers: [" LAYER "]")
                                            MACHINE(1, "m_DefaultState: " TO(2) ", m_ChildStates: [" CHILD(2) "]")
                                                STATE(2, "m_Name: a, m_IKOnFeet: 1, m_Motion: " TO(4))));
    import_text("%YAML 1.1\n" OBJECT(221, 1, "AnimatorOverrideController", "m_Controller: {fileID: 9, guid: base}"));
    assert_written("'a':{'motion':'p'");
    assert_reported("base:9:");
    assert_reported("foot IK");
}

Test(unity, the_copies_of_a_transition_through_exit_do_not_interrupt_each_other) {
    import_text(CONTROLLER_WITH("{m_Name: b, m_Type: 4}", LAYER) MACHINE(
        1, "m_DefaultState: " TO(2) ", m_ChildStates: [" CHILD(2) "], m_EntryTransitions: [" TO(4) "]")
                    STATE(2, "m_Name: a, m_Transitions: [" TO(3) "]") OBJECT(
                        1101, 3, "T", "m_HasExitTime: 1, m_IsExit: 1, m_TransitionDuration: 1, m_InterruptionSource: 1")
                        OBJECT(1109, 4, "T", "m_DstState: " TO(2) ", m_Conditions: [" TEST(1, "b", 0) "]"));
    assert_written("'from':'a','to':'a','when':'b'");
    assert_silent();
}

Test(unity, refuses_what_is_damaged) {
    static const mistake mistakes[] = {
        {ONE_STATE("", "m_Tag: &x a, m_Speed: ^*x"), "syntax", "YAML alias"},
        {ONE_STATE("", "m_Tag: 'gr\xC3\xB6\xC3\x9F"
                       "e' ^]"),
         "syntax", "this is not YAML"},
        {ONE_STATE("", "^[a]: b"), "syntax", "a key must be text"},
        {ONE_STATE("", "^m_Speed: fast"), "wrong-type", "'m_Speed' must be a number"},
        {ONE_STATE("", "^m_Transitions: 3"), "wrong-type", "must be a list"},
        {ONE_STATE("", "^m_Motion: " TO(1)), "bad-reference", "AnimatorStateMachine"},
        {ONE_STATE("", "") "^" STATE(2, ""), "duplicate-key", NULL},
        {ONE_STATE("", "") "^--- !u!1102 &3\n", "syntax", "cut short"},
        {ONE_STATE("", "") "^--- !u!x\n", "syntax", "'--- !u!CLASS &ID'"},
        {CONTROLLER_WITH("", "{^m_StateMachine: " TO(1) "}"), "bad-reference", "cut short"},
        {CONTROLLER_WITH("", LAYER) "^" MACHINE(1, "m_ObjectHideFlags: 1, m_ChildStates: []"), "syntax", "cut short"},
        {ONE_STATE("", "m_Speed: 1, ^m_Speed: 2"), "not-imported", "twice"},
        {ONE_STATE("", "m_StateMachineBehaviours: [^" TO(7) "]"), "not-imported", "scripts"},
        {"%YAML 1.1\n" OBJECT(221, 1, "AnimatorOverrideController", "^m_Controller: " TO(0)), "bad-reference",
         "names no controller"},
        {BLENDING("^m_BlendType: 5"), "out-of-range", "from 0 to 4"},
        {BLENDING("m_Name: self, m_Childs: [{^m_Motion: " TO(3) "}]"), "bad-reference", "'self' contains itself"},
        {CONTROLLER_WITH("", LAYER) MACHINE(1, "m_ChildStateMachines: [{^m_StateMachine: " TO(1) "}]"), "bad-reference",
         "cycle"},
        {CONTROLLER_WITH("", "{^m_SyncedLayerIndex: 0}"), "bad-reference", "cycle"},
        {CONTROLLER_WITH("", "{^m_SyncedLayerIndex: 1}"), "bad-reference", "no such layer"},
        {"%YAML 1.1\n" OBJECT(221, 1, "AnimatorOverrideController", "^m_Controller: " TO(1)), "bad-reference", NULL},
        {ONE_STATE(FLOATS, "m_Motion: " TO(3)) "^" TREE(3, "m_Childs: [" AT(4, 1e20, 0) "]") CLIP(4, "p"),
         "out-of-range", "layer 'Base', state 'a': a threshold must be"},
    };
    expect_import_mistakes(mistakes, COUNT(mistakes));
    import_text("%YAML 1.1\n" CLIP(1, "p"));
    assert_reported("holds no AnimatorController");
}

static void expect_limit(buffer *text, const char *words) {
    cr_expect_eq(import_text(text->bytes)->graphs.count, 0);
    assert_reported(words);
    assert_reported("[limit]");
    buffer_free(text);
}

Test(unity, refuses_what_is_too_deep_or_multiplies) {
    buffer text = {0};
    buffer_printf(&text, "%s", ONE_STATE("", "") "--- !u!1 &3\na: ");
    buffer_repeat(&text, "[", 100000);
    expect_limit(&text, "64 lists and maps");
    buffer_printf(&text, "%s", CONTROLLER_WITH("", LAYER));
    for (unsigned i = 1; i < 20; i++)
        buffer_printf(&text, "--- !u!1107 &%u\nM: {m_ChildStateMachines: [{m_StateMachine: {fileID: %u}}]}\n",
                      i == 9 ? 100 : i, i == 8 ? 100 : i + 1);
    expect_limit(&text, "8 state machines");
    for (unsigned width = 1; width <= 8; width += 7) {
        buffer_printf(&text, "%s", ONE_STATE(FLOATS, "m_Motion: " TO(10)) CLIP(40, "p"));
        for (unsigned i = 10, last = width == 1 ? 39 : 24; i <= last; i++) {
            buffer_printf(&text, "--- !u!206 &%u\nT: {m_BlendParameter: x, m_Childs: [", i);
            for (unsigned k = 0; k < width; k++)
                buffer_printf(&text, "{m_Threshold: %u, m_Motion: {fileID: %u}}, ", k, i == last ? 40 : i + 1);
            buffer_printf(&text, "]}\n");
        }
        expect_limit(&text, width == 1 ? "16 blend trees" : "grows past the limit");
    }
}
