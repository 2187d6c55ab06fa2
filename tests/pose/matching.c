/* How a library's joints, curves and animations find their places in the body, and what is said when they do not. */
#include "model/joint_words.h"
#include "pose/cast.h"

TestSuite(matching, .fini = dismiss_cast);

Test(matching, names_are_read_in_the_forms_that_tools_leave) {
    static const struct {
        const char *name;
        ag_joint_word word;
        ag_side side;
    } cases[] = {
        {"mixamorig7:LeftUpLeg_055", AG_WORD_UPPER_LEG, AG_SIDE_LEFT},
        {"mixamorigRightForeArm", AG_WORD_LOWER_ARM, AG_SIDE_RIGHT},
        {"MIXAMORIG_LEFTHANDINDEX1", AG_WORD_INDEX, AG_SIDE_LEFT},
        {"Armature|Hips", AG_WORD_PELVIS, AG_SIDE_NONE},
        {"ValveBiped.Bip01_R_Calf", AG_WORD_LOWER_LEG, AG_SIDE_RIGHT},
        {"Bip001 L Finger0", AG_WORD_THUMB, AG_SIDE_LEFT},
        {"Bip001 L Finger32", AG_WORD_RING, AG_SIDE_LEFT},
        {"CC_Base_L_Upperarm", AG_WORD_UPPER_ARM, AG_SIDE_LEFT},
        {"Skeleton_arm_joint_R__2_", AG_WORD_ARM, AG_SIDE_RIGHT},
        {"rfemur", AG_WORD_UPPER_LEG, AG_SIDE_RIGHT},
        {"leg_l", AG_WORD_LEG, AG_SIDE_LEFT},
        {"ring_01_l", AG_WORD_RING, AG_SIDE_LEFT},
        {"leftThumbMetacarpal", AG_WORD_THUMB, AG_SIDE_LEFT},
        {"upperChest", AG_WORD_SPINE, AG_SIDE_NONE},
        {"index_metacarpal_l", AG_WORD_NONE, AG_SIDE_LEFT},
        {"handslot.r", AG_WORD_NONE, AG_SIDE_RIGHT},
        {"upperarm_twist_01_l", AG_WORD_HELPER, AG_SIDE_LEFT},
        {"ik_foot_r", AG_WORD_HELPER, AG_SIDE_RIGHT},
        {"mixamorig:HeadTop_End", AG_WORD_HELPER, AG_SIDE_NONE},
        {"LeftArm_$AssimpFbx$_PreRotation", AG_WORD_HELPER, AG_SIDE_LEFT},
        {"\xE5\xB7\xA6:", AG_WORD_NONE, AG_SIDE_NONE},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const ag_name_reading reading = ag_read_joint_name(cases[i].name);
        cr_expect_eq(reading.word, cases[i].word, "%s", cases[i].name);
        cr_expect_eq(reading.side, cases[i].side, "%s", cases[i].name);
    }
}

Test(matching, every_naming_drives_every_other_with_no_warning) {
    for (unsigned i = 0; i < NUMBERED * NUMBERED; i++) {
        humanoid_design target = plain_design((naming)(i % NUMBERED));
        target.seed += NAMING_COUNT;
        target.spine_joints = i % 4;
        design_cast(plain_design((naming)(i / NUMBERED)), target);
        combine_cast();
        cr_assert_str_empty(ag_report_text(cast_report), "%u: %s", i, ag_report_text(cast_report));
        assert_within(worst_limb_error(), 0, 1);
        assert_within(rotation_error(HEAD), 0, 0.1);
        assert_within(rotation_error(CHEST), 0, 0.1);
    }
}

static const char *name_of(const figure *who, uint32_t part) {
    return who->made->designed[who->made->parts[part]].name;
}

static void rename_part(const figure *who, uint32_t part, const char *name) {
    who->made->joints[who->made->parts[part]].name = name;
}

Test(matching, a_shoulder_or_a_hip_starts_a_limb_if_an_elbow_or_a_knee_follows) {
    static const struct {
        uint32_t part;
        const char *names[2];
    } names[] = {{THIGH, {"left_hip", "right_hip"}},          {SHIN, {"left_knee", "right_knee"}},
                 {FOOT, {"left_ankle", "right_ankle"}},       {TOES, {"left_foot", "right_foot"}},
                 {CLAVICLE, {"left_collar", "right_collar"}}, {UPPER_ARM, {"left_shoulder", "right_shoulder"}},
                 {FOREARM, {"left_elbow", "right_elbow"}},    {HAND, {"left_wrist", "right_wrist"}}};
    design_cast(plain_design(MIXAMO), plain_design(UNREAL));
    for (size_t i = 0; i < 2 * COUNT(names); i++)
        rename_part(&puppet, names[i / 2].part + (i % 2 ? SIDED_PARTS : 0), names[i / 2].names[i % 2]);
    combine_cast();
    cr_assert_str_empty(ag_report_text(cast_report));
    assert_within(worst_limb_error(), 0, 1);
}

Test(matching, a_mesh_with_a_joints_name_is_left_alone) {
    design_cast(plain_design(UNREAL), plain_design(KAYKIT));
    humanoid *made = puppet.made;
    ag_joint skinned[MOST_HUMANOID_JOINTS];
    const ag_skin_source skin = {.joints = skinned, .joint_count = made->source.joint_count};
    for (ag_joint id = 0; id < skin.joint_count; id++) skinned[id] = id;
    made->source.skins = &skin;
    made->source.skin_count = 1;
    const ag_joint mesh = made->source.joint_count++;
    made->joints[mesh] = (ag_joint_source){"hand_l", AG_NONE, {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
    combine_cast();
    pose_cast(0.3);
    assert_within(rotation_error(HAND), 0, 0.1);
    assert_near(puppet.matrices[mesh].m[0], 1);
}

Test(matching, moving_joints_without_a_match_are_named_with_the_cure) {
    humanoid_design target = plain_design(KAYKIT);
    target.has_fingers = target.has_root = false;
    target.neck_joints = 0;
    design_cast(plain_design(UNREAL), target);
    cr_assert(try_combining_cast((ag_library){.file_name = "moves.glb"}));
    assert_report_has("warning: in 'moves.glb': these moving joints have no match in the model: 'thumb_01_l', ");
    assert_report_has("'pinky_03_r'; in this item's 'joints', pair each");
    assert_report_has("[unmatched-joint]");
    assert_report_lacks("neck");
    assert_report_lacks("root");
}

Test(matching, a_joint_that_is_paired_with_nothing_is_left_out_in_silence) {
    design_cast(plain_design(UNREAL), plain_design(KAYKIT));
    cr_assert(try_combining_cast((ag_library){.joints = &(ag_joint_match){"hand_l", ""}, .joint_count = 1}));
    cr_assert_str_empty(ag_report_text(cast_report));
    pose_cast(0.25);
    assert_within(rotation_error(HAND), 40, 0.5);
}

Test(matching, a_library_of_which_nothing_matches_is_an_error) {
    design_cast(plain_design(NUMBERED), plain_design(UNREAL));
    cr_assert(!try_combining_cast((ag_library){0}));
    assert_report_has("error: in libraries[0]: no moving joint has a match in the model: 'os0', 'os1', ");
    assert_report_has("in this item's 'joints' [unknown-joint]");
}

Test(matching, pairs_for_the_limbs_and_the_head_are_enough_for_a_skeleton_of_unknown_names) {
    static const uint32_t limbs[] = {THIGH, SHIN, FOOT, UPPER_ARM, FOREARM, HAND};
    for (unsigned way = 0; way < 2; way++) {
        humanoid_design unknown = plain_design(NUMBERED), known = plain_design(MIXAMO);
        unknown.rest = A_POSE;
        unknown.is_z_up = true;
        unknown.spine_joints = 3;
        design_cast(way ? known : unknown, way ? unknown : known);
        ag_joint_match pairs[1 + 2 * COUNT(limbs)];
        for (size_t i = 0; i < COUNT(pairs); i++) {
            const uint32_t part = i / 2 < COUNT(limbs) ? limbs[i / 2] + (i % 2 ? SIDED_PARTS : 0) : HEAD;
            pairs[i] = (ag_joint_match){name_of(&actor, part), name_of(&puppet, part)};
        }
        cr_assert(try_combining_cast((ag_library){.joints = pairs, .joint_count = COUNT(pairs)}));
        assert_within(worst_limb_error(), 0, 1);
        assert_within(rotation_error(CHEST), 0, 0.1);
        assert_within(position_of_part(&puppet, HIPS).z, WALK_STRIDE * puppet.made->leg_length, 1e-3);
    }
}

Test(matching, a_forearm_ends_at_a_wrist_that_comes_before_the_hand) {
    design_cast(plain_design(KAYKIT), plain_design(MIXAMO));
    rename_part(&actor, HAND, "wrist.l");
    rename_part(&actor, THUMB, "hand.l");
    combine_cast();
    assert_within(worst_limb_error(), 0, 1);
}

Test(matching, a_helper_whose_name_ends_in_that_of_a_bone_does_not_take_its_role) {
    design_cast(plain_design(MIXAMO), plain_design(UNREAL));
    rename_part(&actor, CLAVICLE, "offset_mixamorig:LeftArm");
    combine_cast();
    assert_within(worst_limb_error(), 0, 1);
}

Test(matching, the_users_pairs_win_over_names_and_roles) {
    design_cast(plain_design(MIXAMO), plain_design(MIXAMO));
    const ag_joint_match pairs[] = {{"leftupleg", "RightUpLeg"}, {"mixamorig:RightUpLeg", "mixamorig:LeftUpLeg"}};
    cr_assert(try_combining_cast((ag_library){.joints = pairs, .joint_count = COUNT(pairs)}));
    pose_cast(0.25);
    const ag_quaternion left = rotation_of_part(&actor, THIGH), right = rotation_of_part(&puppet, THIGH + SIDED_PARTS);
    assert_within(fabs(ag_quaternion_dot(left, right)), 1, 1e-5);
    assert_within(rotation_error(HEAD), 0, 0.1);
}

Test(matching, mistakes_in_the_pairs_are_named) {
    static const struct {
        ag_joint_match pair;
        const char *says;
    } mistakes[] = {
        {{"hand_x", "hand.l"}, "this file has no joint 'hand_x'; did you mean 'hand_l'? [unknown-joint]"},
        {{"hand_l", "hnad.l"}, "the model has no joint 'hnad.l'; did you mean 'hand.l'? [unknown-joint]"},
        {{"hand.l", "hand_l"}, "'joints' goes from this file's names to the model's"},
        {{"HEAD", "hand.l"}, "'HEAD' is in two pairs"},
        {{"hand_l", "head"}, "'head' is in two pairs"},
        {{NULL, "hips"}, "this file has no joint ''"},
    };
    design_cast(plain_design(UNREAL), plain_design(KAYKIT));
    for (size_t i = 0; i < COUNT(mistakes); i++) {
        const ag_joint_match pairs[] = {{"head", "head"}, mistakes[i].pair};
        cr_assert(!try_combining_cast((ag_library){.joints = pairs, .joint_count = COUNT(pairs)}));
        assert_report_has(mistakes[i].says);
    }
}

Test(matching, a_skeleton_that_is_no_humanoid_is_retargeted_by_its_names) {
    humanoid_design source = plain_design(NUMBERED), target = source;
    target.seed++;
    target.rest = A_POSE;
    target.units = 100;
    design_cast(source, target);
    combine_cast();
    assert_within(worst_limb_error(), 0, 1);
    assert_within(position_of_part(&puppet, HIPS).z / puppet.made->leg_length, WALK_STRIDE, 0.15);
}
