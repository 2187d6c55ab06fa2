/* ag_visit_model_file, which shows a tool the arrays that a file is read into. */
#include "fixture.h"

#include <animgraph/debug.h>

TestSuite(visit, .fini = forget_model);

/* Counts its calls, and keeps a model of its own that is made from the arrays. */
static void copy_model(const ag_model_source *source, const ag_model *model, void *calls) {
    ++*(int *)calls;
    cr_assert_eq(source->joint_count, ag_joint_count(model));
    cr_assert_eq(source->animation_count, 1);
    expect_floats(source->animations[0].tracks[0].times, FLOATS(0, 2));
    loaded.model = ag_model_create(source, NULL, NULL);
}

Test(visit, the_arrays_make_the_same_model) {
    SCALARS(0, 2);
    VECTORS(3, 0, 0, 0, 2, 4, 6);
    buffer glb = built_glb("nodes: [{name: 'hip'}], " ANIMATION("{node: 0, path: 'translation'}", ""));
    put_file("lift.glb", glb.bytes, glb.size);
    const ag_model_options options = fixture_options();
    int calls = 0;
    cr_assert(ag_visit_model_file("lift.glb", &options, copy_model, &calls, NULL));
    cr_assert_eq(calls, 1);
    cr_expect_str_eq(joint_info(0).name, "hip");
    const ag_transform halfway = joint_at(0, 1);
    expect_floats(halfway.translation, FLOATS(1, 2, 3));
    buffer_free(&glb);
}

Test(visit, a_file_with_errors_is_not_visited) {
    put_file("bad.gltf", "{", 1);
    const ag_model_options options = fixture_options();
    int calls = 0;
    cr_expect_not(ag_visit_model_file("bad.gltf", &options, copy_model, &calls, &loaded.report));
    cr_expect_str_not_empty(ag_report_text(loaded.report));
    cr_expect_not(ag_visit_model_file(NULL, NULL, copy_model, &calls, NULL));
    cr_expect_eq(calls, 0);
}
