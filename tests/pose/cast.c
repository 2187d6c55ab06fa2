/* The actor and the puppet that the tests of retargeting share. */
#include "pose/cast.h"

#include "model/lanes.h"

figure actor, puppet;
ag_report *cast_report;
const char *cast_root;

static void drop_models(void) {
    clear_fixture();
    ag_model_destroy(actor.model);
    ag_model_destroy(puppet.model);
    ag_report_destroy(cast_report);
    actor.model = puppet.model = NULL;
    cast_report = NULL;
}

void dismiss_cast(void) {
    drop_models();
    free(actor.made);
    free(puppet.made);
    actor.made = puppet.made = NULL;
    cast_root = NULL;
}

void design_cast(humanoid_design source, humanoid_design target) {
    dismiss_cast();
    actor.made = make_humanoid(source);
    puppet.made = make_humanoid(target);
    puppet.made->source.animation_count = 0;
}

bool try_combining_cast(ag_library library) {
    drop_models();
    library.model = actor.model = ag_model_create(&actor.made->source, NULL, NULL);
    ag_model *body = ag_model_create(&puppet.made->source, NULL, NULL);
    cr_assert_not_null(actor.model);
    cr_assert_not_null(body);
    puppet.model = ag_model_combine(&(ag_combination){body, &library, .library_count = 1, .root_joint = cast_root},
                                    NULL, &cast_report);
    ag_model_destroy(body);
    return puppet.model != NULL;
}

void combine_cast(void) {
    const bool is_combined = try_combining_cast((ag_library){0});
    cr_assert(is_combined, "%s", ag_report_text(cast_report));
}

static void pose_figure(figure *who, double time) {
    ag_pose *pose = ag_pose_create(who->model, NULL);
    REQUIRE(ag_pose_sample(pose, ag_find_animation(who->model, "walk"), (float)time) == AG_OK);
    REQUIRE(ag_pose_matrices(pose, who->matrices, COUNT(who->matrices)) == AG_OK);
    ag_pose_destroy(pose);
}

void pose_cast(double time) {
    pose_figure(&actor, time);
    pose_figure(&puppet, time);
}

ag_vector position_of_part(const figure *who, uint32_t part) {
    const ag_vector position = ag_position_of(&who->matrices[who->made->parts[part]]);
    return ag_scaled(ag_rotate(ag_conjugate(who->made->turn), position), 1 / who->made->design.units);
}

ag_quaternion rotation_of_part(const figure *who, uint32_t part) {
    const ag_joint joint = who->made->parts[part];
    ag_transform transform;
    REQUIRE(ag_decompose(&who->matrices[joint], &transform));
    return ag_product(ag_product(ag_conjugate(who->made->turn), ag_quaternion_of(transform.rotation)),
                      ag_conjugate(who->made->designed[joint].axes));
}

double bone_error(uint32_t from, uint32_t to) {
    const ag_vector a = ag_minus(position_of_part(&actor, to), position_of_part(&actor, from)),
                    b = ag_minus(position_of_part(&puppet, to), position_of_part(&puppet, from));
    return atan2(ag_length(ag_cross(a, b)), ag_dot(a, b)) * 180 / PI;
}

double rotation_error(uint32_t part) {
    const ag_quaternion apart =
        ag_product(rotation_of_part(&actor, part), ag_conjugate(rotation_of_part(&puppet, part)));
    return 2 * atan2(ag_length(apart.xyz), fabs(apart.w)) * 180 / PI;
}

/* The times fall on keys and between them. */
double worst_limb_error(void) {
    static const uint32_t bones[] = {THIGH, SHIN, UPPER_ARM, FOREARM};
    double worst = 0;
    for (unsigned step = 0; step <= 12; step++) {
        pose_cast(step / 12.0);
        for (size_t i = 0; i < 2 * COUNT(bones); i++) {
            const uint32_t part = bones[i / 2] + (i % 2 ? SIDED_PARTS : 0);
            const double error = bone_error(part, part + 1);
            if (!(error <= worst)) worst = error;
        }
    }
    return worst;
}
