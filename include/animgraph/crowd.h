/* A crowd is many characters of one graph, which are called its members. It keeps what a frame touches in columns,
 * takes variables as arrays, and updates whole vectors of members at once. Each member gives the same bits as an
 * instance that gets the same calls.
 *
 * Members are numbered from 0. Most calls take a range of them: `count` members from `first` on, with arrays that have
 * an item for each. A range or an index that is not within the crowd gives AG_ERROR_ARGUMENT. If a call fails for any
 * member, it changes none.
 *
 * Threads may make calls on ranges that do not overlap, each with its own output. The calls that take no range or
 * index, and those that add or remove a member, need the whole crowd to themselves. Destroy a crowd before its graph.
 */
#ifndef ANIMGRAPH_CROWD_H
#define ANIMGRAPH_CROWD_H

#include <animgraph/pose.h>
#include <animgraph/sprite.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ag_crowd ag_crowd;

/* Ranges that start and end at multiples of this, or at the crowd's end, are the quickest. */
#define AG_CROWD_TILE 64

/* ---- The crowd and its members ---------------------------------------------------------------------------------- */

/* Each member starts as a new instance does. `count` may be 0. Returns NULL if memory runs out. */
AG_API ag_crowd *ag_crowd_create(const ag_graph *graph, size_t count);
AG_API void ag_crowd_destroy(ag_crowd *crowd);
/* These two may be called at any time at which no thread changes the number of members. */
AG_API size_t ag_crowd_count(const ag_crowd *crowd);
AG_API const ag_graph *ag_crowd_graph(const ag_crowd *crowd);

/* Adds new members at the end, or drops the last ones. A crowd keeps its memory, and allocates only to grow larger than
 * it has ever been. If memory runs out then, the status is AG_ERROR_NO_ROOM, here and in the next two. */
AG_API ag_status ag_crowd_resize(ag_crowd *crowd, size_t count);
/* Adds a member at the end: a copy of `instance`, or a new one if that is NULL. `index` may be NULL. */
AG_API ag_status ag_crowd_add(ag_crowd *crowd, const ag_instance *instance, size_t *index);
/* Takes a snapshot, or rolls back to one. Both must be crowds of the same graph. `to` gets the count of `from`. */
AG_API ag_status ag_crowd_copy(ag_crowd *to, const ag_crowd *from);
/* The last member takes the place and the index of the removed one. No other index changes. */
AG_API ag_status ag_crowd_remove(ag_crowd *crowd, size_t index);
/* Puts members back as they were when they were created. */
AG_API ag_status ag_crowd_reset(ag_crowd *crowd, size_t first, size_t count);

/* These copy a member to an instance of the same graph, and an instance to a member. */
AG_API ag_status ag_crowd_get_instance(const ag_crowd *crowd, size_t index, ag_instance *instance);
AG_API ag_status ag_crowd_set_instance(ag_crowd *crowd, size_t index, const ag_instance *instance);
/* Shows a member as an instance, for any call that only reads one: ag_get_layer, ag_is_in, ag_get_window,
 * ag_instance_pack, ag_resample, ag_explain and so on. It lasts until the next call that changes that member or the
 * number of members. For threads, this counts as changing the member. Returns NULL if there is no such member. */
AG_API const ag_instance *ag_crowd_member(ag_crowd *crowd, size_t index);

/* ---- Variables -------------------------------------------------------------------------------------------------- */

/* These are ag_set_float, ag_snap_float, ag_set_int, ag_set_bool and ag_face for each member of a range. */
AG_API ag_status ag_crowd_set_floats(ag_crowd *crowd, ag_variable variable, size_t first, size_t count,
                                     const float *values);
AG_API ag_status ag_crowd_snap_floats(ag_crowd *crowd, ag_variable variable, size_t first, size_t count,
                                      const float *values);
AG_API ag_status ag_crowd_set_ints(ag_crowd *crowd, ag_variable variable, size_t first, size_t count,
                                   const int32_t *values);
AG_API ag_status ag_crowd_set_bools(ag_crowd *crowd, ag_variable variable, size_t first, size_t count,
                                    const bool *values);
AG_API ag_status ag_crowd_face(ag_crowd *crowd, ag_variable facing, size_t first, size_t count, const float *xs,
                               const float *ys);
/* These are ag_fire and ag_clear_trigger for the members whose item of `which` is true, or for all if it is NULL. */
AG_API ag_status ag_crowd_fire(ag_crowd *crowd, ag_variable variable, size_t first, size_t count, const bool *which);
AG_API ag_status ag_crowd_clear_triggers(ag_crowd *crowd, ag_variable variable, size_t first, size_t count,
                                         const bool *which);

/* These are ag_get_float, ag_get_int and ag_get_bool for each member of a range. */
AG_API ag_status ag_crowd_get_floats(const ag_crowd *crowd, ag_variable variable, size_t first, size_t count,
                                     float *values);
AG_API ag_status ag_crowd_get_ints(const ag_crowd *crowd, ag_variable variable, size_t first, size_t count,
                                   int32_t *values);
AG_API ag_status ag_crowd_get_bools(const ag_crowd *crowd, ag_variable variable, size_t first, size_t count,
                                    bool *values);

/* ---- Play ------------------------------------------------------------------------------------------------------- */

/* These are ag_play, ag_play_clip, ag_stop, ag_set_variant and ag_set_seed for one member. */
AG_API ag_status ag_crowd_play(ag_crowd *crowd, size_t index, ag_node node, const ag_play_options *options);
AG_API ag_status ag_crowd_play_clip(ag_crowd *crowd, size_t index, ag_node slot, ag_clip clip,
                                    const ag_play_options *options);
AG_API ag_status ag_crowd_stop(ag_crowd *crowd, size_t index, ag_layer layer, float fade);
AG_API ag_status ag_crowd_set_variant(ag_crowd *crowd, size_t index, ag_variant variant, float fade);
AG_API ag_status ag_crowd_set_seed(ag_crowd *crowd, size_t index, uint32_t seed);

/* This is ag_current_node for each member of a range. ag_crowd_member tells all else about where a member is. */
AG_API ag_status ag_crowd_current_nodes(const ag_crowd *crowd, ag_layer layer, size_t first, size_t count,
                                        ag_node *nodes);

/* ---- Updates ---------------------------------------------------------------------------------------------------- */

/* Advances a range by `dt` seconds. The output needs a capacity of `count`. ag_samples and ag_events read it as after
 * ag_update_many, with index 0 for `first`. It never allocates, locks or calls back. */
AG_API ag_status ag_crowd_update(ag_crowd *crowd, size_t first, size_t count, float dt, ag_output *output);
/* The same, with `dts[i]` seconds for the member `first + i`. */
AG_API ag_status ag_crowd_update_each(ag_crowd *crowd, size_t first, size_t count, const float *dts, ag_output *output);
/* These two also give each member's root motion, with the same bits as ag_update_with_root_motion. */
AG_API ag_status ag_crowd_update_with_root_motion(ag_crowd *crowd, size_t first, size_t count, float dt,
                                                  ag_output *output, const ag_rig *rig, ag_root_motion *motions);
AG_API ag_status ag_crowd_update_each_with_root_motion(ag_crowd *crowd, size_t first, size_t count, const float *dts,
                                                       ag_output *output, const ag_rig *rig, ag_root_motion *motions);
/* This is ag_get_sprites for the range that the output has last updated, or for the first `count` members of that. */
AG_API ag_status ag_crowd_get_sprites(ag_crowd *crowd, size_t first, size_t count, ag_layer layer,
                                      const ag_output *output, ag_sprite *sprites);

#ifdef __cplusplus
}
#endif

#endif
