/* Bends a humanoid's survey into the pose in which its mesh was bound. Many exporters write the pose that happened to
 * be showing as the rest pose, and that does not tell which way the head looks or how a forearm is rolled. */
#include "model/retarget.h"

/* For each joint, its inverse bind matrix or NULL. Skins may differ in their space, so only one with the hips counts.
 */
static const ag_matrix **find_inverse_binds(ag_pool *pool, const ag_survey *survey) {
    typedef const ag_matrix *bind;
    const ag_skin_source *largest = NULL;
    for (const ag_skin_source *skin = survey->model->skins; skin < survey->model->skins + ag_skin_count(survey->model);
         skin++)
        for (uint32_t i = 0; i < skin->joint_count; i++)
            if (skin->joints[i] == survey->roles[AG_ROLE_HIPS] &&
                (!largest || skin->joint_count > largest->joint_count))
                largest = skin;
    bind *binds = largest ? AG_POOL_TAKE(pool, bind, survey->count) : NULL;
    for (uint32_t i = 0; binds && i < largest->joint_count; i++) binds[largest->joints[i]] = &largest->inverse_binds[i];
    return binds;
}

/* In the mesh's space. */
static ag_quaternion bound_rotation(const ag_matrix *inverse_bind) {
    ag_transform transform;
    ag_decompose(inverse_bind, &transform);
    return ag_conjugate(ag_placement_of(&transform).rotation);
}

static ag_quaternion nearest_cube_rotation(ag_quaternion rotation) {
    ag_quaternion nearest = ag_cube_rotation(0);
    for (uint32_t i = 1; i < AG_CUBE_ROTATIONS; i++)
        if (fabs(ag_quaternion_dot(ag_cube_rotation(i), rotation)) > fabs(ag_quaternion_dot(nearest, rotation)))
            nearest = ag_cube_rotation(i);
    return nearest;
}

/* A joint of the body that follows nothing stays at rest in every animation, and so it does here. */
ag_survey ag_survey_bind_pose(const ag_matches *matches, const ag_survey *survey) {
    ag_survey bound = *survey;
    const ag_joint hips = survey->roles[AG_ROLE_HIPS];
    const ag_matrix **binds = find_inverse_binds(&matches->job->per_library, survey);
    bound.joints = binds ? AG_POOL_TAKE(&matches->job->per_library, ag_surveyed_joint, survey->count) : NULL;
    if (!bound.joints) return *survey;
    const ag_quaternion from_mesh = nearest_cube_rotation(
        ag_product(survey->joints[hips].rest.rotation, ag_conjugate(bound_rotation(binds[hips]))));
    for (uint32_t n = 0; n < survey->count; n++) {
        const ag_joint id = ag_nth_joint(survey, n);
        ag_surveyed_joint *joint = &bound.joints[id];
        *joint = survey->joints[id];
        const bool is_below_hips = ag_is_below(survey, id, hips),
                   is_moved = survey == &matches->library || matches->of_body[id].source != AG_NONE;
        const ag_placement local = ag_placement_of(&survey->model->joints[id].rest);
        if (is_below_hips) joint->rest = ag_compose(&bound.joints[joint->parent].rest, &local);
        if ((is_below_hips || id == hips) && is_moved && binds[id])
            joint->rest.rotation = ag_product(from_mesh, bound_rotation(binds[id]));
    }
    return bound;
}
