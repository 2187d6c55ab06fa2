/* Joints that are named by their roles, and roles that are found from a skeleton's shape. */
#include "pose/cast.h"

#include <animgraph/ik.h>
#include <stdio.h>

TestSuite(roles, .fini = dismiss_cast);

static const char *const limb_names[SIDED_PARTS] = {"UpperLeg",
                                                    "LowerLeg",
                                                    "Foot",
                                                    "Toes",
                                                    "Shoulder",
                                                    "UpperArm",
                                                    "LowerArm",
                                                    "Hand",
                                                    "ThumbMetacarpal",
                                                    "ThumbProximal",
                                                    "ThumbDistal",
                                                    "IndexProximal",
                                                    "IndexIntermediate",
                                                    "IndexDistal",
                                                    "MiddleProximal",
                                                    "MiddleIntermediate",
                                                    "MiddleDistal",
                                                    "LittleProximal",
                                                    "LittleIntermediate",
                                                    "LittleDistal"};

static ag_joint skinned[MOST_HUMANOID_JOINTS];
static ag_skin_source skin;

static void give_skin(humanoid *made) {
    for (ag_joint id = 0; id < made->source.joint_count; id++) skinned[id] = id;
    skin = (ag_skin_source){.joints = skinned, .joint_count = made->source.joint_count};
    made->source.skins = &skin;
    made->source.skin_count = 1;
}

static void design_actor(humanoid_design design) { design_cast(design, design); }

static const ag_model *build_actor(void) {
    actor.model = ag_model_create(&actor.made->source, NULL, NULL);
    cr_assert_not_null(actor.model);
    return actor.model;
}

/* Checks the trunk, and the limbs' parts up to `last`. */
static void assert_roles(body_part last, unsigned trial) {
    const ag_joint *parts = actor.made->parts;
    cr_assert_eq(ag_find_joint(actor.model, "@hips"), parts[HIPS], "trial %u", trial);
    cr_assert_eq(ag_find_joint(actor.model, "@chest"), parts[CHEST], "trial %u", trial);
    cr_assert_eq(ag_find_joint(actor.model, "@head"), parts[HEAD], "trial %u", trial);
    for (unsigned side = 0; side < 2; side++) {
        for (unsigned part = THIGH; part <= last; part++) {
            char name[32];
            snprintf(name, sizeof name, "@%s%s", side ? "right" : "left", limb_names[part - THIGH]);
            cr_assert_eq(ag_find_joint(actor.model, name), parts[part + side * SIDED_PARTS], "trial %u: %s", trial,
                         name);
        }
    }
}

Test(roles, are_found_in_every_naming) {
    for (naming names = MIXAMO; names < NUMBERED; names++) {
        design_actor(plain_design(names));
        build_actor();
        assert_roles(LITTLE + 2, names);
        cr_assert_eq(ag_find_joint(actor.model, "@root"), actor.made->parts[ROOT]);
    }
}

Test(roles, the_spine_and_the_neck_are_the_first_joints_of_theirs) {
    humanoid_design design = plain_design(MIXAMO);
    design.spine_joints = design.neck_joints = 2;
    design_actor(design);
    const ag_model *model = build_actor();
    cr_assert_eq(actor.made->joints[ag_find_joint(model, "@spine")].parent, actor.made->parts[HIPS]);
    cr_assert_eq(actor.made->joints[ag_find_joint(model, "@neck")].parent, actor.made->parts[CHEST]);
}

Test(roles, the_hips_stand_in_for_a_root_and_the_chest_for_a_spine) {
    humanoid_design design = plain_design(UNREAL);
    design.has_root = false;
    design.spine_joints = design.neck_joints = 0;
    design_actor(design);
    const ag_model *model = build_actor();
    cr_assert_eq(ag_find_joint(model, "@root"), actor.made->parts[HIPS]);
    cr_assert_eq(ag_find_joint(model, "@spine"), actor.made->parts[CHEST]);
    cr_assert_eq(ag_find_joint(model, "@neck"), AG_NONE);
}

Test(roles, a_joints_own_name_wins) {
    design_actor(plain_design(UNREAL));
    actor.made->joints[actor.made->parts[LITTLE + 2]].name = "@hips";
    cr_assert_eq(ag_find_joint(build_actor(), "@hips"), actor.made->parts[LITTLE + 2]);
}

static double length_up_to(body_part part) { return ag_length(actor.made->designed[actor.made->parts[part]].offset); }

Test(roles, are_found_from_the_shape_of_a_skin_whose_names_say_nothing) {
    for (unsigned trial = 0; trial < 128; trial++) {
        humanoid_design design = plain_design(NUMBERED);
        design.seed = trial;
        design.rest = trial & 1 ? A_POSE : T_POSE;
        design.quarter_turns = trial / 64 + (trial & 2);
        design.has_clavicles = trial & 4;
        design.has_fingers = trial & 8;
        design.neck_joints = trial & 16 ? 1 : 0;
        design.units = trial & 32 ? 100 : 1;
        design_actor(design);
        /* The longest two bones of such an arm are the wrong ones. */
        if (design.has_clavicles && length_up_to(UPPER_ARM) > length_up_to(HAND)) continue;
        give_skin(actor.made);
        build_actor();
        assert_roles(HAND, trial);
    }
}

Test(roles, a_shape_that_does_not_stand_upright_gets_none) {
    humanoid_design design = plain_design(NUMBERED);
    design.is_z_up = true;
    design_actor(design);
    give_skin(actor.made);
    cr_assert_eq(ag_find_joint(build_actor(), "@leftFoot"), AG_NONE);
}

Test(roles, a_skin_whose_names_say_nothing_is_retargeted_with_no_pairs) {
    design_cast(plain_design(MIXAMO), plain_design(NUMBERED));
    give_skin(puppet.made);
    combine_cast();
    assert_within(worst_limb_error(), 0, 1);
    assert_within(rotation_error(HEAD), 0, 0.1);
}

Test(roles, tell_left_from_right_for_mirroring) {
    static const char graph[] = "{ nodes: { a: { motion: { clip: 'walk', mirror: true } } } }";
    design_actor(plain_design(NUMBERED));
    give_skin(actor.made);
    const ag_model *model = build_actor();
    ag_rig *rig = ag_rig_load_memory(graph, sizeof graph - 1, &(ag_rig_options){.model = model}, NULL);
    cr_assert_not_null(rig);
    ag_pose *pose = ag_pose_create(model, NULL);
    ag_transform left, right;
    REQUIRE(ag_pose_sample(pose, 0, 0.25F) == AG_OK);
    REQUIRE(ag_pose_get_model_joint(pose, actor.made->parts[FOOT], &left) == AG_OK);
    REQUIRE(ag_pose_blend(pose, rig, &(ag_sample){.weight = 1, .time = 0.25F, .layer_weight = 1, .mirror = true}, 1) ==
            AG_OK);
    REQUIRE(ag_pose_get_model_joint(pose, actor.made->parts[FOOT + SIDED_PARTS], &right) == AG_OK);
    assert_vector(right.translation, -left.translation[0], left.translation[1], left.translation[2], 1e-3);
    ag_pose_destroy(pose);
    ag_rig_destroy(rig);
}

Test(roles, tell_an_aim_which_way_the_head_faces) {
    for (unsigned trial = 0; trial < 8; trial++) {
        humanoid_design design = plain_design(UNREAL);
        design.quarter_turns = trial % 4;
        design.is_z_up = trial / 4;
        design_actor(design);
        ag_pose *pose = ag_pose_create(build_actor(), NULL);
        const ag_joint head = actor.made->parts[HEAD];
        ag_aim_ik ahead = {.joints = &head, .joint_count = 1};
        ag_store_vector(ahead.target, ag_rotate(actor.made->turn, (ag_vector){0, 0, 1e6}));
        ag_transform before, after;
        REQUIRE(ag_pose_get_joint(pose, head, &before) == AG_OK);
        REQUIRE(ag_pose_aim(pose, &ahead, 1) == AG_OK);
        REQUIRE(ag_pose_get_joint(pose, head, &after) == AG_OK);
        ag_pose_destroy(pose);
        cr_assert(ag_is_same_rotation(ag_quaternion_of(before.rotation), ag_quaternion_of(after.rotation)), "trial %u",
                  trial);
    }
}

Test(roles, serve_in_a_librarys_pairs) {
    design_cast(plain_design(MIXAMO), plain_design(UNREAL));
    const ag_joint_match pairs[] = {{"@head", ""}, {"@leftHand", "@leftHand"}};
    cr_assert(try_combining_cast((ag_library){.joints = pairs, .joint_count = COUNT(pairs)}));
    cr_assert(!try_combining_cast((ag_library){.joints = &(ag_joint_match){"@haed", ""}, .joint_count = 1}));
    assert_report_has("this file has no joint '@haed'; did you mean '@head'?");
}
