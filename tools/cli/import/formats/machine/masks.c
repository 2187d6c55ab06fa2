/* Converts masks. The engines switch each joint by itself, and a graph lists those that differ from their parents. */
#include "build.h"

#include <string.h>

typedef struct joint {
    const char *name;
    uint32_t parent; /* an index, or AG_NONE for a root */
    bool is_on, is_listed;
} joint;

typedef struct mask_skeleton {
    ag_array joints;
    ag_names names; /* from a joint's name to its index; the name space is its parent's index plus 1 */
} mask_skeleton;

static void add_path(import_job *job, mask_skeleton *skeleton, masked_path listed) {
    uint32_t index = AG_NONE;
    for (const char *at = listed.path; *(at += strspn(at, "/")); at += strcspn(at, "/")) {
        const joint added = {job_copy(job, at, strcspn(at, "/")), index, true, false};
        index = ag_names_intern(&job->memory, &skeleton->names, index + 1, added.name, skeleton->joints.count);
        if (index == skeleton->joints.count) JOB_PUSH(job, &skeleton->joints, joint) = added;
    }
    if (index == AG_NONE) return;
    AG_ITEMS(skeleton->joints, joint)[index].is_on = listed.is_on;
    AG_ITEMS(skeleton->joints, joint)[index].is_listed = true;
}

static void warn_of_ambiguity(origin of, const joint *joints, uint32_t count) {
    ag_names seen = {0};
    bool is_whole = true, has_off = false;
    for (uint32_t i = 0; i < count; i++) {
        is_whole &= joints[i].is_listed;
        has_off |= !joints[i].is_on;
        if (joints[ag_names_intern(&job_at(of.at)->memory, &seen, 0, joints[i].name, i)].is_on != joints[i].is_on)
            part_changed(of,
                         "its mask has one joint called '%.255s' on and another off, and a graph knows them by name",
                         joints[i].name);
    }
    if (has_off && !is_whole)
        part_changed(of, "its mask does not list every joint, and here those below a joint that is off are off too");
}

void set_mask(machine_layer *layer, origin of, const masked_path *paths, uint32_t count) {
    import_job *job = job_at(of.at);
    mask_skeleton all = {0};
    for (uint32_t i = 0; i < count; i++) add_path(job, &all, paths[i]);
    const joint *joints = all.joints.items;
    bool needs_mask = false;
    for (uint32_t i = 0; i < all.joints.count; i++)
        needs_mask |=
            joints[i].parent == AG_NONE ? !joints[i].is_on : joints[i].is_on && !joints[joints[i].parent].is_on;
    if (needs_mask) layer->mask = with_origin(new_list(job), &layer->origin);
    for (uint32_t i = 0; i < all.joints.count; i++) {
        if (joints[i].is_on == (joints[i].parent == AG_NONE ? !needs_mask : joints[joints[i].parent].is_on)) continue;
        if (!joints[i].is_on && !layer->exclude) layer->exclude = new_list(job);
        put_text(joints[i].is_on ? layer->mask : layer->exclude, NULL, joints[i].name);
    }
    warn_of_ambiguity(of, joints, all.joints.count);
}

void note_missing_mask(machine_layer *layer, origin of, const char *id) {
    part_lost(of, "its mask is not to be found, so it moves every joint; '--project FOLDER' says where to look");
    put_text(layer->root->meta, "missingMask", id);
}
