/* IK, masks with weights and layers in model space, for the golden hash. */
#include "support/compare.h"
#include "support/golden.h"
#include "support/random_model.h"

#include <animgraph/ik.h>
#include <string.h>

enum { FRAMES = 12 };

static uint64_t digest_joints(uint64_t digest, ag_pose *pose, uint32_t joints) {
    ag_transform transforms[DRAWN_JOINTS];
    REQUIRE(ag_pose_transforms(pose, transforms, joints) == AG_OK);
    return digest_words(digest, transforms, joints * sizeof *transforms);
}

static uint64_t play(dice *random, const ag_rig *rig, ag_pose *pose, ag_pose *last) {
    static const float numbers[] = {-1, -0.7F, -0.1F, 0, 1e-40F, 0.3F, 0.9F, 1, 40};
    const uint32_t joints = ag_joint_count(ag_rig_model(rig));
    ag_instance *instance = ag_instance_create(ag_rig_graph(rig));
    ag_output *output = ag_output_create(ag_rig_graph(rig), 1);
    uint64_t digest = 0;
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        for (ag_variable id = 0; id < 2; id++) REQUIRE(!ag_set_float(instance, id, ROLL_ONE_OF(random, numbers)));
        REQUIRE(!ag_update(instance, 0.11F, output));
        size_t count;
        const ag_sample *samples = ag_samples(output, 0, &count);
        REQUIRE(!ag_pose_blend(pose, rig, samples, count));
        REQUIRE(!ag_pose_apply_ik(pose, rig, instance));
        digest = digest_joints(digest, pose, joints);

        ag_transform joint;
        REQUIRE(!ag_pose_get_model_joint(pose, roll_below(random, joints), &joint));
        digest = digest_number(digest, ag_pose_set_model_joint(pose, roll_below(random, joints), &joint));
        REQUIRE(!ag_pose_mix(last, pose, 0.3F, NULL));
        digest = digest_joints(digest, last, joints);
    }
    ag_output_destroy(output);
    ag_instance_destroy(instance);
    return digest;
}

uint64_t golden_ik(unsigned index, ag_isa isa) {
    dice random = {index};
    drawn_model *drawn = draw_model(&random);
    ag_model *model = ag_model_create(&drawn->source, NULL, NULL);
    buffer graph = draw_ik_graph(&random, drawn);
    ag_rig *rig = ag_rig_load_memory(graph.bytes, graph.size, &(ag_rig_options){.model = model}, NULL);
    ag_pose *pose = ag_pose_create(model, &(ag_pose_options){.isa = isa}),
            *last = ag_pose_create(model, &(ag_pose_options){.isa = isa});
    REQUIRE(rig);
    REQUIRE(pose);
    REQUIRE(last);
    const uint64_t digest = play(&random, rig, pose, last);
    ag_pose_destroy(last);
    ag_pose_destroy(pose);
    ag_rig_destroy(rig);
    ag_model_destroy(model);
    buffer_free(&graph);
    free(drawn);
    return digest;
}
