#include <animgraph/pose.h>
#include <stdio.h>

int main(void) {
    ag_rig *rig = ag_rig_load_file("graphs/mannequin.json", NULL, NULL);
    if (!rig) return 1;
    const ag_graph *graph = ag_rig_graph(rig);
    const ag_model *model = ag_rig_model(rig);
    ag_instance *hero = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);
    ag_pose *pose = ag_pose_create(model, NULL);
    enum { MOST_JOINTS = 256 }; /* every node of the file is one: see ag_joint_count */
    ag_matrix joints[MOST_JOINTS], skinning[MOST_JOINTS];

    /* In every frame: */
    ag_update(hero, 1.0f / 60, output);
    size_t count;
    const ag_sample *samples = ag_samples(output, 0, &count);
    ag_pose_blend(pose, rig, samples, count);
    if (ag_pose_matrices(pose, joints, MOST_JOINTS) != AG_OK) return 1; /* in model space */
    ag_pose_skin(pose, 0, joints, skinning, MOST_JOINTS);               /* for the vertex shader */
    printf("The head is %.1f m up\n", joints[ag_find_joint(model, "head")].m[13]);

    ag_pose_destroy(pose);
    ag_output_destroy(output);
    ag_instance_destroy(hero);
    ag_rig_destroy(rig);
}
