/* A 3D character: one object, and one call in every frame.
 *
 *   ag_rig *rig = ag_rig_load_file("hero.json", NULL, NULL);
 *   ag_character *hero = ag_character_create(rig, NULL);
 *
 *   ag_frame frame;
 *   ag_set_float(ag_character_instance(hero), speed, 3);
 *   ag_character_update(hero, dt, &frame);     gives root motion, events and matrices
 *
 * A character holds an instance, and what inertialization needs. The conventions of animgraph.h hold here too. Destroy
 * a rig's characters and workspaces before the rig. */
#ifndef ANIMGRAPH_CHARACTER_H
#define ANIMGRAPH_CHARACTER_H

#include <animgraph/ik.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ag_character ag_character;
typedef struct ag_workspace ag_workspace;

/* ---- Characters ------------------------------------------------------------------------------------------------- */

typedef struct ag_character_options {
    ag_workspace *workspace;  /* working memory that it shares with others; default: it has its own */
    ag_output_options output; /* for its own working memory */
    bool no_inertialization;  /* saves memory: inertial transitions are cuts, and ag_character_smooth does nothing */
} ag_character_options;

/* Returns NULL if memory runs out, if the workspace is another rig's, or if this machine lacks the instruction set. A
 * rig without a model gives a character without a pose. */
AG_API ag_character *ag_character_create(const ag_rig *rig, const ag_character_options *options);
/* Use this only for a character from ag_character_create. */
AG_API void ag_character_destroy(ag_character *character);

/* ag_character_init makes a character in your own memory, as ag_instance_init makes an instance. Any character may be
 * moved or copied with memcpy for as long as its rig lives. If an argument is invalid, the size is 0. */
AG_API size_t ag_character_size(const ag_rig *rig, const ag_character_options *options);
AG_API ag_character *ag_character_init(void *memory, size_t size, const ag_rig *rig,
                                       const ag_character_options *options);
/* Puts the character back as it was when it was created. */
AG_API ag_status ag_character_reset(ag_character *character);

/* Set variables, play nodes and ask where the character is through this. It lies within the character, and so moves
 * with it. Do not update or destroy it yourself. */
AG_API ag_instance *ag_character_instance(ag_character *character);
AG_API const ag_rig *ag_character_rig(const ag_character *character);

/* ---- Frames ----------------------------------------------------------------------------------------------------- */

/* The matrices for a vertex shader: one for each of a skin's joints, times its inverse bind matrix. */
typedef struct ag_skinning {
    const ag_matrix *matrices;
    size_t count;
} ag_skinning;

/* What a character gives. The arrays lie in its working memory, and last until a call uses that again. Copying, saving
 * and packing do not use it. */
typedef struct ag_frame {
    /* The update. */
    ag_root_motion root_motion; /* none unless the graph or the rig's options name a root joint */
    const ag_event *events;
    const ag_sample *samples;
    size_t event_count, sample_count;
    const ag_output *output; /* for ag_overflow and ag_trace, with the index 0 */

    /* The pose, with inertialization and IK applied. */
    const ag_matrix *joints; /* in model space, by joint id */
    size_t joint_count;
    ag_skinning skinning;     /* of the first skin; empty if the model has none */
    const ag_skinning *skins; /* by skin id */
    size_t skin_count;
    const float *const *curves; /* by curve id: its `width` numbers, such as a mesh's morph weights */
    size_t curve_count;
    ag_pose *pose; /* the local transforms, for the calls of pose.h and ik.h */
} ag_frame;

/* Advances the character by `dt` seconds and poses it. It never allocates, locks or calls back. */
AG_API ag_status ag_character_update(ag_character *character, float dt, ag_frame *frame);

/* The first half of ag_character_update. It leaves the frame's pose empty, and `frame` may be NULL. On a server or off
 * screen, call only this: the character's state, and so every later pose, is the same either way. */
AG_API ag_status ag_character_advance(ag_character *character, float dt, ag_frame *frame);
/* The second half. It writes only the frame's pose, and does not change the character. The pose is that of the last
 * update, but IK reads its variables now. So a game can move the character, probe the ground, and then plant the feet.
 */
AG_API ag_status ag_character_pose(ag_character *character, ag_frame *frame);

/* ag_character_pose in two steps, between which the game may change `frame->pose`. The first makes no matrices. The
 * second gives AG_ERROR_ARGUMENT if the working memory no longer holds this character's pose. */
AG_API ag_status ag_character_begin_pose(ag_character *character, ag_frame *frame);
AG_API ag_status ag_character_end_pose(ag_character *character, ag_frame *frame);

/* Gives the samples and the pose for the variables as they stand, as ag_resample does. It does not change the
 * character, so an editor can call it while time stands still. */
AG_API ag_status ag_character_resample(ag_character *character, ag_frame *frame);

/* ---- Snapshots, saves and the network --------------------------------------------------------------------------- */

/* These do for a character what the calls of the same names do for an instance. A character that is copied, restored or
 * unpacked goes on to give the same matrices, bit for bit, even in the middle of an inertial transition. */

/* Both must be of the same rig, but their options may differ. It copies only the bytes that are in use. */
AG_API ag_status ag_character_copy(ag_character *to, const ag_character *from);

AG_API ag_status ag_character_save(const ag_character *character, void *buffer, size_t capacity, size_t *size);
/* Joints and curves are found by name, so the model may have been edited too. It also takes what ag_instance_save
 * wrote. */
AG_API ag_status ag_character_restore(ag_character *character, const void *state, size_t size, ag_report **report);

AG_API ag_status ag_character_pack(const ag_character *character, const ag_character *baseline, void *buffer,
                                   size_t capacity, size_t *size);
/* It also takes what ag_instance_pack wrote. */
AG_API ag_status ag_character_unpack(ag_character *character, const ag_character *baseline, const void *bytes,
                                     size_t size);
AG_API size_t ag_character_max_packed_size(const ag_rig *rig);

/* Hides a jump, such as a network correction or a hot reload. The character's pose starts where that of `before` is,
 * and catches up within `seconds`. `before` is a copy from before the jump, or the character that this one replaces. It
 * may be of another rig and model, whose joints and curves are matched by name, and it is not needed afterwards.
 * Events, root motion and the instance are not affected. The call uses the working memory of both. */
AG_API ag_status ag_character_smooth(ag_character *character, ag_character *before, float seconds);

/* ---- Shared working memory -------------------------------------------------------------------------------------- */

/* Most of a character is working memory, which all characters of a rig on one thread can share. A frame then lasts
 * only until the next of them is updated or posed. A workspace must not be moved while characters use it. */
AG_API ag_workspace *ag_workspace_create(const ag_rig *rig, const ag_output_options *options);
AG_API void ag_workspace_destroy(ag_workspace *workspace);
AG_API size_t ag_workspace_size(const ag_rig *rig, const ag_output_options *options);
AG_API ag_workspace *ag_workspace_init(void *memory, size_t size, const ag_rig *rig, const ag_output_options *options);

/* Makes the character use this workspace from now on, as when it goes to another thread. NULL stands for its own
 * working memory, and gives AG_ERROR_ARGUMENT if it was made without any. */
AG_API ag_status ag_character_set_workspace(ag_character *character, ag_workspace *workspace);

#ifdef __cplusplus
}
#endif

#endif
