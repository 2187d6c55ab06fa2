/* From samples to joints: clips are sampled, blended and put in model space. A game that calls nothing of this header
 * links none of it.
 *
 *   ag_model    joints, skins, curves and animations, from glTF, the game's arrays or other models. Immutable.
 *   ag_rig      a graph together with its model. Immutable.
 *   ag_pose     the last pose that was blended, and working memory. One per thread is enough.
 *   ag_inertia  a character's recent poses, for transitions that are `inertial`: a flat block of bytes.
 *
 * A pose depends on its samples alone, so there is no cache to keep, and every platform gives the same bits.
 * The conventions of animgraph.h hold here too. A `capacity` counts items, not bytes. If it is too small, the call
 * returns AG_ERROR_NO_ROOM. */
#ifndef ANIMGRAPH_POSE_H
#define ANIMGRAPH_POSE_H

#include <animgraph/animgraph.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ag_model ag_model;
typedef struct ag_model_cache ag_model_cache;
typedef struct ag_rig ag_rig;
typedef struct ag_pose ag_pose;
typedef struct ag_inertia ag_inertia;

/* Ids are the indices that the file or the arrays gave. Every node of a glTF file is a joint. */
typedef uint32_t ag_joint;
typedef uint32_t ag_skin;
typedef uint32_t ag_curve;
typedef uint32_t ag_animation;

/* Scales, then rotates, then translates. The rotation is a quaternion: x, y, z, w. */
typedef struct ag_transform {
    float translation[3], rotation[4], scale[3];
} ag_transform;

/* Column by column, as in glTF and OpenGL: the translation is m[12], m[13], m[14]. */
typedef struct ag_matrix {
    float m[16];
} ag_matrix;

/* ---- Models from glTF ------------------------------------------------------------------------------------------- */

typedef struct ag_model_options {
    ag_allocator allocator;     /* for the model, its report and its poses; default: malloc and free */
    ag_file_system files;       /* default: the disk */
    const char *file_name;      /* names the file in the report; for bytes from memory, buffers are found beside it */
    uint32_t max_megabytes;     /* the limit on keyframes, both as read and as stored; default 256 */
    ag_meshopt_decoder meshopt; /* default: none, so a compressed file needs a fallback */
    /* Trades accuracy for memory: how far a joint, or a point 3 cm from one, may stray on a figure of 2 m. It scales
     * with the figure, whatever its units. At most 100; default: the graph's `maxErrorMm`, or else 0.2. */
    float max_error_mm;
} ag_model_options;

/* These read the nodes, skins and animations of a .gltf or .glb file. They return NULL on any error. Nothing that
 * they are given need outlive the call. */
AG_API ag_model *ag_model_load_file(const char *path, const ag_model_options *options, ag_report **report);
AG_API ag_model *ag_model_load_memory(const void *bytes, size_t size, const ag_model_options *options,
                                      ag_report **report);
AG_API void ag_model_destroy(ag_model *model);

/* ---- Models from the game's arrays ------------------------------------------------------------------------------ */

/* Any name may be NULL, and becomes "node3", "skin3", "curve3" or "animation3". A repeated one becomes "name_1". */
typedef struct ag_joint_source {
    const char *name;
    ag_joint parent; /* AG_NONE for a root. It may come before or after its children */
    ag_transform rest;
} ag_joint_source;

typedef struct ag_skin_source {
    const char *name;
    const ag_joint *joints;
    const ag_matrix *inverse_binds; /* one for each of `joints`, or NULL for identities */
    uint32_t joint_count;
} ag_skin_source;

/* Named numbers that are animated and blended like joints: morph weights, a light's colour, a door's angle. */
typedef struct ag_curve_source {
    const char *name;
    const float *rest;             /* `width` numbers, or NULL for zeros */
    const char *const *part_names; /* `width` names, such as those of morph targets; or NULL */
    uint32_t width;
    ag_joint joint; /* with `has_joint`: the joint whose morph weights these are, and whose masks cover them */
    bool has_joint;
} ag_curve_source;

typedef enum ag_track_kind {
    AG_TRACK_TRANSLATION = 0,
    AG_TRACK_ROTATION = 1,
    AG_TRACK_SCALE = 2,
    AG_TRACK_CURVE = 3
} ag_track_kind;

/* As in glTF. A linear rotation is a slerp, the short way. */
typedef enum ag_interpolation {
    AG_INTERPOLATION_LINEAR = 0,
    AG_INTERPOLATION_STEP = 1,
    AG_INTERPOLATION_CUBIC_SPLINE = 2
} ag_interpolation;

typedef struct ag_track_source {
    const float *times; /* seconds, in order; two equal ones make a jump; times before 0 are not played */
    /* Each key has 3 numbers, 4 for a rotation, or one for each part of a curve that the track animates. A spline's
     * key has three such values: the tangent in, the value and the tangent out. */
    const float *values;
    uint32_t key_count;
    uint32_t target; /* a joint, or a curve */
    ag_track_kind kind;
    ag_interpolation interpolation;
    uint32_t first_part, part_count; /* the range of a curve's numbers that it animates; 0 and 0 stand for all */
} ag_track_source;

typedef struct ag_animation_source {
    const char *name;
    const ag_track_source *tracks; /* no two may animate the same number */
    uint32_t track_count;
    float duration; /* seconds; 0 stands for the time of the last key */
} ag_animation_source;

/* Any of the lists may be empty: curves need no skeleton. */
typedef struct ag_model_source {
    const ag_joint_source *joints;
    const ag_skin_source *skins;
    const ag_curve_source *curves;
    const ag_animation_source *animations;
    uint32_t joint_count, skin_count, curve_count, animation_count;
} ag_model_source;

AG_API ag_model *ag_model_create(const ag_model_source *source, const ag_model_options *options, ag_report **report);

/* ---- Models from other models ----------------------------------------------------------------------------------- */

typedef struct ag_joint_match {
    const char *from; /* a joint of the library */
    const char *to;   /* the body's joint that follows it; NULL or "" for none */
} ag_joint_match;

/* A model whose animations are played on another, the body. */
typedef struct ag_library {
    const ag_model *model;
    const char *file_name;        /* names it in the report; may be NULL */
    const char *animation_name;   /* if it has exactly one animation, that takes this name; may be NULL */
    const char *prefix;           /* goes before the name of each of its animations; may be NULL */
    const ag_joint_match *joints; /* these win over the matches that are found by name */
    uint32_t joint_count;
} ag_library;

/* An animation that is made from another. It replaces any animation of the body or a library that has its name. */
typedef struct ag_derived_animation {
    const char *name;
    const char *animation; /* one of the body's or a library's, with its prefix; never another derived one */
    float start, end;      /* seconds of that animation; if they are equal, the result is a pose */
    bool has_end;          /* false: up to the animation's end */
    bool ping_pong;        /* there and back, which takes twice as long */
} ag_derived_animation;

typedef struct ag_combination {
    const ag_model *body;
    const ag_library *libraries;
    const ag_derived_animation *derived;
    uint32_t library_count, derived_count;
    /* The body's joint that root motion will be taken from, or NULL. Retargeted animations then travel on that joint,
     * whether their library moves its root or its hips. */
    const char *root_joint;
} ag_combination;

/* Makes a model with the joints, skins, curves and animations of the body, under the same ids. The libraries'
 * animations follow in order, retargeted where the skeletons differ, and then the derived ones. It returns NULL on any
 * error. The models that it is given are only read, and need not outlive the call. */
AG_API ag_model *ag_model_combine(const ag_combination *combination, const ag_model_options *options,
                                  ag_report **report);

/* ---- What a model holds ----------------------------------------------------------------------------------------- */

AG_API uint32_t ag_joint_count(const ag_model *model);
AG_API uint32_t ag_skin_count(const ag_model *model);
AG_API uint32_t ag_curve_count(const ag_model *model);
AG_API uint32_t ag_animation_count(const ag_model *model);

/* A humanoid's joint is also found by its role, such as "@hips" or "@leftFoot", whatever the model calls it. */
AG_API ag_joint ag_find_joint(const ag_model *model, const char *name);
AG_API ag_skin ag_find_skin(const ag_model *model, const char *name);
AG_API ag_curve ag_find_curve(const ag_model *model, const char *name);
AG_API ag_animation ag_find_animation(const ag_model *model, const char *name);

typedef struct ag_joint_info {
    const char *name;
    ag_joint parent;  /* or AG_NONE */
    ag_curve weights; /* its morph weights, or AG_NONE */
    ag_transform rest;
} ag_joint_info;

typedef struct ag_skin_info {
    const char *name;
    const ag_joint *joints;
    const ag_matrix *inverse_binds;
    uint32_t joint_count;
} ag_skin_info;

typedef struct ag_curve_info {
    const char *name;
    const float *rest;
    const char *const *part_names; /* or NULL */
    uint32_t width;
    ag_joint joint; /* or AG_NONE */
} ag_curve_info;

typedef struct ag_animation_info {
    const char *name;
    size_t bytes; /* of memory that it takes, apart from its name */
    float duration;
    bool moves; /* false: every track holds one value, to within an exporter's noise */
} ag_animation_info;

AG_API ag_status ag_describe_joint(const ag_model *model, ag_joint joint, ag_joint_info *info);
AG_API ag_status ag_describe_skin(const ag_model *model, ag_skin skin, ag_skin_info *info);
AG_API ag_status ag_describe_curve(const ag_model *model, ag_curve curve, ag_curve_info *info);
AG_API ag_status ag_describe_animation(const ag_model *model, ag_animation animation, ag_animation_info *info);

/* Samples one curve of one animation, with no graph and no pose. `time` is in seconds. Before its first key and
 * after its last, a track holds that key's value. */
AG_API ag_status ag_sample_curve(const ag_model *model, ag_animation animation, ag_curve curve, float time,
                                 float *values, size_t capacity);

/* ---- Models that rigs share ------------------------------------------------------------------------------------- */

typedef struct ag_model_cache_options {
    ag_allocator allocator; /* for the cache itself. A model comes from the options of the load that first needs it */
    /* Returns a text that is the same for all paths to one file, and lasts until the next call. If it returns NULL, the
     * path itself identifies the file. */
    const char *(*identify)(const char *path, void *user);
    void *user;
} ag_model_cache_options;

/* Rigs that are loaded with one cache read each glTF file once for each `max_error_mm`, and retarget the same files
 * once. The cache must outlive those rigs, and one thread at a time may load with it. It never reads a file again: to
 * reload, make a new one. */
AG_API ag_model_cache *ag_model_cache_create(const ag_model_cache_options *options);
AG_API void ag_model_cache_destroy(ag_model_cache *cache);
/* Lets the game's model stand for the file at `path`, as ag_file_system would get that. The model must outlive the
 * cache. Gives AG_ERROR_ARGUMENT if the cache has that file already, and AG_ERROR_NO_ROOM if memory runs out. */
AG_API ag_status ag_model_cache_add(ag_model_cache *cache, const char *path, const ag_model *model);

/* ---- Rigs ------------------------------------------------------------------------------------------------------- */

/* What is set here wins over the `root` of the graph and of every clip. */
typedef struct ag_root_options {
    const char *joint;    /* default: the graph's; without one there is no root motion */
    float up[3];          /* in model space; default: the graph's, or else +Y, as in glTF */
    float mirror_axis[3]; /* sideways, such as +X; default: the graph's, or else found from the rest pose */
    bool vertical;        /* take its rise and fall too */
    bool no_turn;         /* leave its turn in the pose */
    bool keep_in_pose;    /* report the motion, but do not take it out of the pose */
} ag_root_options;

typedef struct ag_rig_options {
    ag_load_options graph;
    ag_model_options model_file; /* for the files in the graph's `model` and `animations`. The graph is read through
                                    its `files` too, and its allocator defaults to the graph's */
    const ag_model *model;       /* use this in place of the graph's `model`. It must outlive the rig */
    ag_root_options root;
    bool optional_model;   /* a graph without a model loads too, as a rig that makes no poses */
    ag_model_cache *cache; /* keeps the models, to share them with other rigs; default: the rig has its own */
} ag_rig_options;

/* These load a graph whose clips are the animations of a model, and check its clips and masks against the model. */
AG_API ag_rig *ag_rig_load_file(const char *path, const ag_rig_options *options, ag_report **report);
AG_API ag_rig *ag_rig_load_memory(const void *text, size_t size, const ag_rig_options *options, ag_report **report);
/* Destroys its graph too, and the model if the rig loaded it. */
AG_API void ag_rig_destroy(ag_rig *rig);

AG_API const ag_graph *ag_rig_graph(const ag_rig *rig);
/* Make poses for this model. If the graph has `animations` or parts of one, it is a new model with the same joints. */
AG_API const ag_model *ag_rig_model(const ag_rig *rig);
/* Returns the joint that root motion is taken from, or AG_NONE. */
AG_API ag_joint ag_rig_root_joint(const ag_rig *rig);
/* Returns AG_NONE for a clip that is not one of the model's animations, such as a sprite clip. It moves no joint. */
AG_API ag_animation ag_clip_animation(const ag_rig *rig, ag_clip clip);

/* ---- Poses ------------------------------------------------------------------------------------------------------ */

typedef struct ag_pose_options {
    ag_isa isa;
} ag_pose_options;

/* A new pose is the rest pose. ag_pose_init makes one in the caller's memory, which must not be moved afterwards. */
AG_API ag_pose *ag_pose_create(const ag_model *model, const ag_pose_options *options);
AG_API void ag_pose_destroy(ag_pose *pose);
AG_API size_t ag_pose_size(const ag_model *model, const ag_pose_options *options);
AG_API ag_pose *ag_pose_init(void *memory, size_t size, const ag_model *model, const ag_pose_options *options);

/* Blends the samples that ag_samples gave for an instance of the rig's graph. The game may change them, or make its
 * own, as long as they are sorted by layer. Where a track or some weight is missing, the lower layers show, and below
 * them the rest pose. A sample with `mirror` gives AG_ERROR_BAD_VALUE unless the graph has a mirrored motion or the
 * key `mirror`. */
AG_API ag_status ag_pose_blend(ag_pose *pose, const ag_rig *rig, const ag_sample *samples, size_t count);
/* Sets the pose to one animation at `time` seconds, with no graph. */
AG_API ag_status ag_pose_sample(ag_pose *pose, ag_animation animation, float time);

/* Writes every joint's transform relative to its parent, in the order of their ids. */
AG_API ag_status ag_pose_transforms(const ag_pose *pose, ag_transform *transforms, size_t capacity);
/* Get and set one joint's local transform. Set it before asking for matrices. ik.h has solvers, and the same in
 * model space. */
AG_API ag_status ag_pose_get_joint(const ag_pose *pose, ag_joint joint, ag_transform *transform);
AG_API ag_status ag_pose_set_joint(ag_pose *pose, ag_joint joint, const ag_transform *transform);
/* Writes the `width` numbers of one curve. */
AG_API ag_status ag_pose_curve(const ag_pose *pose, ag_curve curve, float *values, size_t capacity);
/* Writes every joint's matrix in model space, in the order of their ids. */
AG_API ag_status ag_pose_matrices(ag_pose *pose, ag_matrix *matrices, size_t capacity);
/* Writes the matrices for a vertex shader: that of each of the skin's joints, times its inverse bind matrix.
 * `matrices` is all that ag_pose_matrices wrote, and `capacity` is that of `skinning`. The arrays must not overlap. */
AG_API ag_status ag_pose_skin(const ag_pose *pose, ag_skin skin, const ag_matrix *matrices, ag_matrix *skinning,
                              size_t capacity);

/* ---- Root motion ------------------------------------------------------------------------------------------------ */

/* Move by `translation` along the character's own axes as they were before the update, and then turn. */
typedef struct ag_root_motion {
    float translation[3];
    float turn;        /* radians anticlockwise about `up`, whole turns included */
    float rotation[4]; /* the same turn as a quaternion */
} ag_root_motion;

/* Does what ag_update does, and gives the motion of the rig's root joint. It follows the fades and transitions within
 * the update, so the path does not depend on the frame rate. It needs no pose, so a server can do without one. If the
 * rig has no root joint, nothing moves. */
AG_API ag_status ag_update_with_root_motion(ag_instance *instance, float dt, ag_output *output, const ag_rig *rig,
                                            ag_root_motion *motion);
/* The same for ag_update_many and ag_update_each. `motions` has an item for each instance, which gets the same bits as
 * from a single update. */
AG_API ag_status ag_update_many_with_root_motion(ag_instance *const *instances, size_t count, float dt,
                                                 ag_output *output, const ag_rig *rig, ag_root_motion *motions);
AG_API ag_status ag_update_each_with_root_motion(ag_instance *const *instances, size_t count, const float *dts,
                                                 ag_output *output, const ag_rig *rig, ag_root_motion *motions);
/* Gives root motion from samples alone, such as the game's own. Their weights count for the whole update. */
AG_API ag_status ag_get_root_motion(const ag_rig *rig, const ag_sample *samples, size_t count, ag_root_motion *motion);

/* ---- Inertialization -------------------------------------------------------------------------------------------- */

/* Like an instance, an ag_inertia may be in the caller's memory, and may be moved or copied with memcpy. */
AG_API ag_inertia *ag_inertia_create(const ag_model *model);
AG_API void ag_inertia_destroy(ag_inertia *inertia);
AG_API size_t ag_inertia_size(const ag_model *model);
AG_API ag_inertia *ag_inertia_init(void *memory, size_t size, const ag_model *model);
/* Forgets the recent poses and any offset. Call it after a teleport or a jump in time. */
AG_API ag_status ag_inertia_reset(ag_inertia *inertia);

/* Does what ag_pose_blend does, for the instance at `index` in the output's last update, which took `dt` seconds.
 * After an `inertial` transition it adds the offset to the old pose, which decays. Call it once after every update. */
AG_API ag_status ag_pose_inertialize(ag_pose *pose, const ag_rig *rig, const ag_output *output, size_t index, float dt,
                                     ag_inertia *inertia);

#ifdef __cplusplus
}
#endif

#endif
