/* animgraph: load an animation graph, set its variables, and get weighted clip samples every frame.
 *
 *   ag_graph     what a file describes. Immutable, so any number of threads may share it.
 *   ag_instance  one character's state: a flat block of bytes. One thread at a time may change it.
 *   ag_output    the samples and events of the last update, and its working memory. One per thread.
 *
 * Destroy a graph's instances and outputs before the graph. A string or an array that a function returns belongs to the
 * object that it came from. Text is UTF-8 and times are in seconds. Only the functions that load, create or make a
 * report allocate. A call that fails changes nothing. Zeroed options, or NULL in their place, mean the defaults. */
#ifndef ANIMGRAPH_ANIMGRAPH_H
#define ANIMGRAPH_ANIMGRAPH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define AG_VERSION_MAJOR 0
#define AG_VERSION_MINOR 2
#define AG_VERSION_PATCH 0

#if defined(_WIN32) && defined(AG_BUILD_SHARED)
#define AG_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(AG_BUILD_SHARED)
#define AG_API __attribute__((visibility("default")))
#else
#define AG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ag_graph ag_graph;
typedef struct ag_instance ag_instance;
typedef struct ag_output ag_output;
typedef struct ag_report ag_report;

/* Ids count from 0 and belong to one loaded graph. Look them up once. */
typedef uint32_t ag_variable;
typedef uint32_t ag_clip;
typedef uint32_t ag_node;
typedef uint32_t ag_layer;
typedef uint32_t ag_transition;
typedef uint32_t ag_event_name;
typedef uint32_t ag_tag;
typedef uint32_t ag_variant;

/* The id of what was not found. It is safe to pass on: the call then returns AG_ERROR_UNKNOWN_ID, NULL, 0 or false. */
#define AG_NONE 0xFFFFFFFFu
/* The first layer, which holds the `nodes` and `transitions` at the top of the file. */
#define AG_BASE_LAYER 0u
/* Stands for the graph's own clips, which an instance plays until it is given a variant. */
#define AG_NO_VARIANT 0xFFFFFFFEu

typedef enum ag_status {
    AG_OK = 0,
    AG_ERROR_ARGUMENT = 1,      /* a NULL pointer, an instance twice in a batch, or a range outside a crowd */
    AG_ERROR_UNKNOWN_ID = 2,    /* AG_NONE, or an id that this graph or model does not have */
    AG_ERROR_WRONG_TYPE = 3,    /* a variable of another type, or a node that cannot be played */
    AG_ERROR_BAD_VALUE = 4,     /* NaN, infinity, a negative time, or an offset outside the cycle */
    AG_ERROR_WRONG_GRAPH = 5,   /* objects of different graphs or models, or a packed state of another graph */
    AG_ERROR_NO_ROOM = 6,       /* an output or a buffer that is too small, or no memory for a crowd to grow */
    AG_ERROR_DAMAGED_STATE = 7, /* not a whole saved or packed state */
    AG_ERROR_NEWER_STATE = 8,   /* a state saved or packed in a later format */
    AG_ERROR_WRONG_BASELINE = 9 /* a packed difference from another state than the one that is given */
} ag_status;

/* A short English phrase for a status. */
AG_API const char *ag_status_text(ag_status status);
/* The version of the library that is linked, such as "0.2.0". */
AG_API const char *ag_version(void);

/* ---- Reports ---------------------------------------------------------------------------------------------------- */

typedef enum ag_severity { AG_SEVERITY_ERROR = 0, AG_SEVERITY_WARNING = 1, AG_SEVERITY_NOTE = 2 } ag_severity;

typedef struct ag_diagnostic {
    const char *code; /* such as "unknown-key" */
    const char *message;
    const char *file;
    const char *excerpt;                 /* its line of the text, with "..." where a long one is cut; or "" */
    const struct ag_diagnostic *related; /* a note on another place, such as a repeated key's first; or NULL */
    uint32_t line, column;               /* from 1, columns in characters; 0 if it concerns no place in the text */
    uint32_t excerpt_offset;             /* the bytes of `excerpt` that come before the place */
    ag_severity severity;                /* AG_SEVERITY_NOTE occurs only in a `related` diagnostic */
    ag_node node;                        /* the node that a warning is about, or AG_NONE */
    ag_transition transition;            /* the transition that a warning is about, or AG_NONE */
} ag_diagnostic;

/* Returns a line of "file:line:column: error: message [code]" for each diagnostic. A NULL report gives "". */
AG_API const char *ag_report_text(const ag_report *report);
/* Returns the diagnostics, in the order of their places in the file. */
AG_API const ag_diagnostic *ag_report_diagnostics(const ag_report *report, size_t *count);
/* A report holds at most 1,000 warnings. This returns how many more there were. */
AG_API size_t ag_report_left_out(const ag_report *report);
/* Returns the path of each file that the load opened or tried to open, once and in that order: the graph, its model,
 * their buffers and so on. To reload a graph when it is edited, watch these, also after a load that failed. */
AG_API const char *const *ag_report_files(const ag_report *report, size_t *count);
AG_API void ag_report_destroy(ag_report *report);

/* ---- Loading ---------------------------------------------------------------------------------------------------- */

/* Provides the memory for a graph, its report, and its instances and outputs. Give both functions or neither.
 * `allocate` returns memory aligned as malloc's is, or NULL. `release` gets the size that was asked for. */
typedef struct ag_allocator {
    void *(*allocate)(size_t size, void *user);
    void (*release)(void *memory, size_t size, void *user);
    void *user;
} ag_allocator;

/* The game's own file system. `open` returns false if there is no such file. The bytes must last until `close`, which
 * is called before the load returns, and may be NULL. A path arrives decoded, and joined to the folder of the file
 * that names it. */
typedef struct ag_file_system {
    bool (*open)(const char *path, const void **bytes, size_t *size, void *user);
    void (*close)(const void *bytes, size_t size, void *user);
    void *user;
} ag_file_system;

/* Two functions of the meshoptimizer library, with which animations that `gltfpack -c` has compressed are read. A game
 * that has such files includes <meshoptimizer.h>, links that library, and gives AG_MESHOPT_DECODER. */
typedef struct ag_meshopt_decoder {
    int (*attributes)(void *destination, size_t count, size_t stride, const unsigned char *bytes, size_t size);
    int (*indices)(void *destination, size_t count, size_t stride, const unsigned char *bytes, size_t size);
} ag_meshopt_decoder;

#define AG_MESHOPT_DECODER \
    { meshopt_decodeVertexBuffer, meshopt_decodeIndexSequence }

typedef enum ag_looping { AG_LOOP_AS_IN_FILE = 0, AG_LOOP = 1, AG_PLAY_ONCE = 2 } ag_looping;

/* What the game knows about a clip. It wins over the file, whose events and markers keep their fractions of the
 * duration. Clips that the graph does not name are ignored. A clip that neither the game nor the file lists is an
 * error. */
typedef struct ag_clip_details {
    const char *name;
    float duration; /* seconds; 0 keeps the file's duration */
    ag_looping loop;
    bool pose; /* the clip is a single pose, with no duration */
} ag_clip_details;

/* Wherever the graph plays the clip `name`, play `replacement`. A replacement that the file does not declare takes
 * over the original's details, with its events and markers at the same fractions of its duration. If it replaces
 * several clips in that way, it has a clip id for each, and ag_find_clip returns the first. */
typedef struct ag_clip_replacement {
    const char *name;
    const char *replacement;
} ag_clip_replacement;

typedef struct ag_load_options {
    ag_allocator allocator; /* default: malloc and free */
    const ag_clip_details *clips;
    size_t clip_count;
    const ag_clip_replacement *replacements;
    size_t replacement_count;
    /* What the report calls the text; default: the path, or "<memory>". For a text in memory it is also the path that
     * an `atlas` is relative to. */
    const char *file_name;
    const char *allow; /* warnings to leave out, as in "dead-end,unused-clip" */
    /* How many nodes a layer can play at once during fades, from 1 to 8; default 8. With 1, fades are shown as cuts.
     * Fewer make an instance smaller, but never change which transitions are taken: a graph with an exit time on a
     * looping node needs all 8 for that, and keeps room for them. */
    uint32_t max_playbacks;
    uint32_t check_budget; /* millions of steps that the search for warnings may take; default 100 */
    bool skip_checks;      /* skip the search for warnings, as a load without a report does */
    ag_file_system files;  /* for the graph and its atlases; default: the disk */
} ag_load_options;

/* These return NULL on any error. If `report` is not NULL it receives all errors and warnings, whether or not the
 * graph loads, and you must destroy it. The text and the options need not outlive the call. */
AG_API ag_graph *ag_graph_load_file(const char *path, const ag_load_options *options, ag_report **report);
AG_API ag_graph *ag_graph_load_memory(const void *text, size_t size, const ag_load_options *options,
                                      ag_report **report);
AG_API void ag_graph_destroy(ag_graph *graph);

/* ---- What a graph holds ----------------------------------------------------------------------------------------- */

/* These return AG_NONE for a name that the graph does not have. A node's path is its name, after those of the
 * sub-graphs that hold it, as in "combat/slash". */
AG_API ag_variable ag_find_variable(const ag_graph *graph, const char *name);
AG_API ag_clip ag_find_clip(const ag_graph *graph, const char *name);
AG_API ag_layer ag_find_layer(const ag_graph *graph, const char *name);
AG_API ag_node ag_find_node(const ag_graph *graph, ag_layer layer, const char *path);
AG_API ag_event_name ag_find_event_name(const ag_graph *graph, const char *name);
AG_API ag_tag ag_find_tag(const ag_graph *graph, const char *name);
AG_API ag_variant ag_find_variant(const ag_graph *graph, const char *name);

AG_API const char *ag_variable_name(const ag_graph *graph, ag_variable variable);
AG_API const char *ag_clip_name(const ag_graph *graph, ag_clip clip);
AG_API const char *ag_layer_name(const ag_graph *graph, ag_layer layer);
AG_API const char *ag_node_path(const ag_graph *graph, ag_node node);
AG_API const char *ag_event_name_text(const ag_graph *graph, ag_event_name name);
AG_API const char *ag_tag_name(const ag_graph *graph, ag_tag tag);
AG_API const char *ag_variant_name(const ag_graph *graph, ag_variant variant);

/* Every id below its count is valid. The nodes are those of all layers, and include sub-graphs, entry, exit and any. */
AG_API uint32_t ag_variable_count(const ag_graph *graph);
AG_API uint32_t ag_clip_count(const ag_graph *graph);
AG_API uint32_t ag_layer_count(const ag_graph *graph);
AG_API uint32_t ag_node_count(const ag_graph *graph);
AG_API uint32_t ag_event_name_count(const ag_graph *graph);
AG_API uint32_t ag_tag_count(const ag_graph *graph);
AG_API uint32_t ag_variant_count(const ag_graph *graph);

/* Whether the node, or a sub-graph that holds it, has the tag. */
AG_API bool ag_node_has_tag(const ag_graph *graph, ag_node node, ag_tag tag);
/* Returns the clip that the variant plays in place of `clip`, which is `clip` itself if it is not replaced. */
AG_API ag_clip ag_variant_clip(const ag_graph *graph, ag_variant variant, ag_clip clip);

/* Returns a hash of every id with its name, and of the variables' types. Two graphs with the same fingerprint have the
 * same ids. `animgraph header` writes it down, so that a game can check that its header is up to date. */
AG_API uint64_t ag_graph_fingerprint(const ag_graph *graph);

/* The parts of the root joint's motion that move the character. The others stay in the pose. */
typedef struct ag_root_parts {
    bool travel;   /* over the ground */
    bool turn;     /* about `up` */
    bool vertical; /* along `up` */
} ag_root_parts;

/* In these structs, `meta` is the value from the file as strict JSON. It and `description` are NULL if absent. */
typedef struct ag_clip_info {
    const char *name, *description, *meta;
    float duration;                     /* seconds */
    uint32_t frame_count, facing_count; /* of a sprite clip, whose first facing has those frames; otherwise 0 */
    bool loop;
    ag_root_parts root; /* its own `root`, laid over the graph's */
} ag_clip_info;

/* One of a clip's events. If it is a window, it is open from `time` until just before `end`. */
typedef struct ag_clip_event_info {
    const char *name;
    const char *text; /* NULL if it has none */
    ag_event_name name_id;
    float time; /* seconds into the clip */
    float end;  /* the same as `time` unless it is a window; past the clip's duration if the window wraps round */
    float value;
    bool window;
} ag_clip_event_info;

typedef struct ag_layer_info {
    const char *name, *description, *meta;
    ag_variable weight_variable; /* AG_NONE if the weight is a number */
    uint32_t mask_count;         /* see ag_mask_joint */
    uint32_t excluded_count;     /* see ag_excluded_joint */
    bool masked;                 /* false: the layer moves every joint that is not excluded */
    bool model_space;            /* its rotations are blended in model space */
    bool additive;
    /* An additive layer adds its clips' difference from a reference pose. That is the rest pose if `from_rest` is set,
     * or else `reference_clip` at `reference_time` seconds. If that clip is AG_NONE, it is each clip's own start. */
    bool from_rest;
    ag_clip reference_clip;
    float reference_time;
} ag_layer_info;

AG_API ag_status ag_describe_clip(const ag_graph *graph, ag_clip clip, ag_clip_info *info);
/* Lists the events that are reported for `clip` in a variant, or with AG_NO_VARIANT its own, in the order of the file.
 * The status is AG_ERROR_UNKNOWN_ID past the last. */
AG_API ag_status ag_describe_clip_event(const ag_graph *graph, ag_variant variant, ag_clip clip, uint32_t index,
                                        ag_clip_event_info *info);
AG_API ag_status ag_describe_layer(const ag_graph *graph, ag_layer layer, ag_layer_info *info);
/* These list the joints that the layer moves, and those that it leaves alone. They return NULL past the last one. A
 * joint that is in neither list does as its parent does. */
AG_API const char *ag_mask_joint(const ag_graph *graph, ag_layer layer, uint32_t index);
AG_API const char *ag_excluded_joint(const ag_graph *graph, ag_layer layer, uint32_t index);
/* The weight that the mask gives that joint of ag_mask_joint, from 0 to 1. It is 1 unless the `mask` is an object. */
AG_API float ag_mask_weight(const ag_graph *graph, ag_layer layer, uint32_t index);

/* ---- Instances -------------------------------------------------------------------------------------------------- */

/* A new instance has the variables' initial values, and is in each layer's entry until its first update.
 * Returns NULL if memory runs out. */
AG_API ag_instance *ag_instance_create(const ag_graph *graph);
/* Use this only for an instance from ag_instance_create. */
AG_API void ag_instance_destroy(ag_instance *instance);

/* ag_instance_init makes an instance in your own memory, such as an ECS column. It needs ag_instance_size bytes, which
 * is a multiple of AG_ALIGNMENT, at an address that is aligned to AG_ALIGNMENT. It returns `memory`, or NULL if that is
 * too small or misaligned. Such an instance need not be destroyed.
 * Any instance may be moved or copied with memcpy for as long as its graph lives. */
#define AG_ALIGNMENT 8
AG_API size_t ag_instance_size(const ag_graph *graph);
AG_API ag_instance *ag_instance_init(void *memory, size_t size, const ag_graph *graph);

/* Takes a snapshot, or rolls back to one. Both must be instances of the same graph. */
AG_API ag_status ag_instance_copy(ag_instance *to, const ag_instance *from);
/* Puts the instance back as it was when it was created. */
AG_API ag_status ag_instance_reset(ag_instance *instance);
AG_API const ag_graph *ag_instance_graph(const ag_instance *instance);

/* Writes the state in a versioned form that is keyed by names, and the same on every platform. `*size` receives the
 * bytes needed; if they exceed `capacity`, nothing is written and the status is AG_ERROR_NO_ROOM. */
AG_API ag_status ag_instance_save(const ag_instance *instance, void *buffer, size_t capacity, size_t *size);
/* In the graph that it was saved from, the instance continues bit for bit. In an edited graph it keeps every variable
 * and playback that still exists, and an open window still gets its AG_EVENT_CLOSE if any clip has one of its name.
 * If `report` is not NULL it receives what was dropped, or why the state is refused. */
AG_API ag_status ag_instance_restore(ag_instance *instance, const void *state, size_t size, ag_report **report);

/* Writes the state in a few dozen bytes, for the network. They are the same on every platform, but only the same graph
 * and the same version of the library can read them. With a `baseline`, which is an earlier state of an instance of
 * this graph, it writes only the difference from that. `*size` is as for ag_instance_save. */
AG_API ag_status ag_instance_pack(const ag_instance *instance, const ag_instance *baseline, void *buffer,
                                  size_t capacity, size_t *size);
/* Makes the instance continue bit for bit as the packed one does. A difference needs a `baseline` in the state that it
 * was packed against, which may be `instance` itself. A whole state needs none, and ignores one. Any bytes are safe to
 * pass: the status is then AG_ERROR_DAMAGED_STATE, AG_ERROR_WRONG_GRAPH, AG_ERROR_WRONG_BASELINE or
 * AG_ERROR_NEWER_STATE. */
AG_API ag_status ag_instance_unpack(ag_instance *instance, const ag_instance *baseline, const void *bytes, size_t size);
/* No packed state of the graph, whole or as a difference, takes more bytes. */
AG_API size_t ag_max_packed_size(const ag_graph *graph);

/* ---- Variables and play ----------------------------------------------------------------------------------------- */

/* Numbers are clamped to the variable's `min` and `max`. A damped float starts to move towards the value. */
AG_API ag_status ag_set_float(ag_instance *instance, ag_variable variable, float value);
AG_API ag_status ag_set_int(ag_instance *instance, ag_variable variable, int32_t value);
AG_API ag_status ag_set_bool(ag_instance *instance, ag_variable variable, bool value);
/* Sets a float at once, whatever its damping. */
AG_API ag_status ag_snap_float(ag_instance *instance, ag_variable variable, float value);
/* A fired trigger waits for its `lifetime`, counted from the start of the next update, until a transition uses it. */
AG_API ag_status ag_fire(ag_instance *instance, ag_variable variable);
AG_API ag_status ag_clear_trigger(ag_instance *instance, ag_variable variable);

/* For a damped float, you get the value that it has reached. ag_get_bool also tells whether a trigger is waiting. */
AG_API ag_status ag_get_float(const ag_instance *instance, ag_variable variable, float *value);
AG_API ag_status ag_get_int(const ag_instance *instance, ag_variable variable, int32_t *value);
AG_API ag_status ag_get_bool(const ag_instance *instance, ag_variable variable, bool *value);

typedef struct ag_play_options {
    float fade;    /* seconds */
    bool restart;  /* enter the node even if it is the current one */
    bool force;    /* enter it even if the current node has a higher priority */
    bool inertial; /* use inertialization for `fade` seconds, in place of a cross-fade */
    float offset;  /* cycles into the node at which it starts: at least 0, and below 1 */
    float speed;   /* multiplies the rate of this one playback; negative plays backwards, and 0 stands for 1 */
} ag_play_options;

/* Asks for a plain node, which is entered at the start of the next update. Nothing happens then if it is the current
 * node or has a lower priority than that, so a game may ask in every frame. But if the current node ends within that
 * update, the layer goes to the requested node in place of its `next`.
 * A later request to the same layer replaces an earlier one, unless it has a lower priority and is not forced. */
AG_API ag_status ag_play(ag_instance *instance, ag_node node, const ag_play_options *options);
/* As ag_play, for a node that is a slot. It plays `clip` once, and counts as current only while it plays that clip.
 * ag_play gives AG_ERROR_WRONG_TYPE for a slot that has no motion of its own, and this does for any other node. */
AG_API ag_status ag_play_clip(ag_instance *instance, ag_node slot, ag_clip clip, const ag_play_options *options);
/* Asks for the layer's `exit`, whatever the current node's priority, so that the layer is finished after the next
 * update. A looping sprite fades out for `fade` seconds, or for its `fadeOut` if that is longer. ag_play starts the
 * layer again. */
AG_API ag_status ag_stop(ag_instance *instance, ag_layer layer, float fade);

/* Switches to a variant, or back with AG_NO_VARIANT. The playbacks keep their positions, and the old clips fade out
 * over `fade` seconds. Nothing happens if the instance has that variant already, so a game may ask in every frame. */
AG_API ag_status ag_set_variant(ag_instance *instance, ag_variant variant, float fade);
/* Returns the variant that was set last, or AG_NO_VARIANT. */
AG_API ag_variant ag_get_variant(const ag_instance *instance);

/* Random motions and random waits follow from the seed, which is 0 at first. Give each character its own, or else a
 * crowd fidgets in step. */
AG_API ag_status ag_set_seed(ag_instance *instance, uint32_t seed);
AG_API uint32_t ag_get_seed(const ag_instance *instance);

/* ---- Where an instance is --------------------------------------------------------------------------------------- */

typedef struct ag_layer_state {
    double position;     /* of the current node, in cycles; a loop counts on past 1 */
    double played;       /* cycles since it started, in either direction: what `exitTime` is compared with */
    ag_node node;        /* the current node: the one entered last */
    ag_node sub_graph;   /* the innermost sub-graph that holds it, or AG_NONE */
    float weight;        /* the layer's own, in [0, 1] */
    float fade_progress; /* the share of the fade's time that has passed; 1 if there is no fade */
    uint32_t playbacks;  /* how many nodes play: the current one, and those that are fading out */
    bool fading;
    bool over;     /* the current node is a one-shot, and has played to its end: see AG_EVENT_FINISH */
    bool finished; /* the whole layer has reached its exit */
} ag_layer_state;

AG_API ag_status ag_get_layer(const ag_instance *instance, ag_layer layer, ag_layer_state *state);
AG_API ag_node ag_current_node(const ag_instance *instance, ag_layer layer);
/* Whether `node` is its layer's current node, or a sub-graph that holds it at any depth. */
AG_API bool ag_is_in(const ag_instance *instance, ag_node node);
/* Whether the layer's current node, or a sub-graph that holds it, has the tag. */
AG_API bool ag_has_tag(const ag_instance *instance, ag_layer layer, ag_tag tag);

/* A window whose AG_EVENT_OPEN has been reported, and whose AG_EVENT_CLOSE has not. The fields are that event's. */
typedef struct ag_window_state {
    const char *name, *text;
    ag_event_name name_id;
    ag_node node;
    uint32_t playback;
    ag_clip clip;
    float value;
} ag_window_state;

/* Whether any playback of the layer has a window of this name open. */
AG_API bool ag_is_window_open(const ag_instance *instance, ag_layer layer, ag_event_name name);
/* Lists the layer's open windows, oldest playback first. The status is AG_ERROR_UNKNOWN_ID past the last. */
AG_API ag_status ag_get_window(const ag_instance *instance, ag_layer layer, uint32_t index, ag_window_state *state);

/* ---- Outputs ---------------------------------------------------------------------------------------------------- */

/* Every instruction set gives the same bits. Choosing one is for tests and benchmarks. */
typedef enum ag_isa {
    AG_ISA_BEST = 0,
    AG_ISA_PORTABLE = 1,
    AG_ISA_SSE2 = 2,
    AG_ISA_AVX2 = 3,
    AG_ISA_AVX512 = 4,
    AG_ISA_NEON = 5,
    AG_ISA_SIMD128 = 6 /* WebAssembly's, in a build with -msimd128 */
} ag_isa;

AG_API bool ag_isa_available(ag_isa isa);
/* "portable", "sse2", "avx2", "avx512", "neon" or "simd128"; "best" for AG_ISA_BEST; NULL past the last. */
AG_API const char *ag_isa_name(ag_isa isa);

typedef struct ag_output_options {
    uint32_t max_events; /* per instance and update; at least the default, 64 */
    uint32_t max_trace;  /* per instance and update, for ag_trace in debug.h; default 0, which records nothing */
    ag_isa isa;
} ag_output_options;

/* `capacity` is the most instances that one call will update. These return NULL if it is 0, if memory runs out, or if
 * this machine lacks the instruction set. */
AG_API ag_output *ag_output_create(const ag_graph *graph, size_t capacity);
AG_API ag_output *ag_output_create_with(const ag_graph *graph, size_t capacity, const ag_output_options *options);
/* Use this only for an output from the two functions above. */
AG_API void ag_output_destroy(ag_output *output);

/* ag_output_init makes an output in your own memory, which must be aligned to AG_ALIGNMENT. Such an output must not be
 * moved, and need not be destroyed. If an argument is invalid, the size is 0 and the output is NULL. */
AG_API size_t ag_output_size(const ag_graph *graph, size_t capacity, const ag_output_options *options);
AG_API ag_output *ag_output_init(void *memory, size_t size, const ag_graph *graph, size_t capacity,
                                 const ag_output_options *options);
/* The instruction set that the output uses. */
AG_API ag_isa ag_output_isa(const ag_output *output);

/* ---- Updates ---------------------------------------------------------------------------------------------------- */

/* Advances the instance by `dt` seconds, which is 0 or more, and replaces what the output holds. It never allocates,
 * locks or calls back. */
AG_API ag_status ag_update(ag_instance *instance, float dt, ag_output *output);
/* Gives the same bits as ag_update on each instance, in less time. The instances must all be different, and must belong
 * to the output's graph. */
AG_API ag_status ag_update_many(ag_instance *const *instances, size_t count, float dt, ag_output *output);
/* As ag_update_many, with `dts[i]` seconds for `instances[i]`. */
AG_API ag_status ag_update_each(ag_instance *const *instances, size_t count, const float *dts, ag_output *output);
/* Gives the samples as things stand, without advancing: no transition is taken, and every `delta` is 0. */
AG_API ag_status ag_resample(const ag_instance *instance, ag_output *output);

/* One clip to be sampled. Within a layer the weights sum to 1, less the share of nodes that output nothing and what a
 * direct tree leaves unassigned. Only a tree with `normalize: 'never'` makes the sum larger.
 * The ids are stored in 16 bits, and are never AG_NONE. */
typedef struct ag_sample {
    float weight;       /* above 0 */
    float time;         /* seconds into the clip */
    float delta;        /* the signed clip time moved in this update, whole loops included: for root motion */
    float layer_weight; /* in [0, 1]; not multiplied into `weight` */
    uint32_t playback;  /* identifies one visit to a node, from entering it until it has faded out */
    uint16_t clip, node, layer;
    bool mirror; /* the motion asks for left and right to be swapped */
    bool once;   /* the clip is a loop, but a slot or a variant plays it once, so `time` does not wrap round */
    /* 1 more than the id of the variant that it is played in, if that changes the node's clips or the layer's
     * reference pose; otherwise 0. */
    uint16_t variant_number;
    /* Tells a pose which way round to cross-fade a clip that spins a joint of the rig's model. It is 0 for any other,
     * and in a sample that the game makes. */
    uint16_t mid_fade;
} ag_sample;

typedef enum ag_event_kind {
    AG_EVENT_CLIP = 0,   /* a clip's time passed one of its events */
    AG_EVENT_FINISH = 1, /* a one-shot played to its end */
    AG_EVENT_LEAVE = 2,
    AG_EVENT_ENTER = 3,
    AG_EVENT_OPEN = 4, /* a playback came into one of its clip's windows */
    AG_EVENT_CLOSE = 5 /* comes exactly once for each AG_EVENT_OPEN, with the same name, value and text */
} ag_event_kind;

/* The kinds `clip`, `open` and `close` are clip events. */
typedef struct ag_event {
    const char *name; /* a clip event's own name; for the other kinds, the node's path */
    const char *text; /* a clip event's `text`, or NULL */
    ag_event_kind kind;
    float time; /* seconds from the start of the update */
    ag_layer layer;
    ag_node node;
    uint32_t playback;
    ag_event_name name_id; /* clip events only; otherwise AG_NONE, since `node` is the id of their name */
    ag_clip clip;          /* clip events only; otherwise AG_NONE */
    float weight;          /* of the clip within its layer, at that instant; 0 for a `close` */
    float value;           /* a clip event's `value`, or 0 */
    float fade;            /* of `enter`: the seconds that its fade lasts */
    bool inertial;         /* of `enter`: the old playbacks are gone at once, and `fade` is for the pose to catch up */
} ag_event;

typedef enum ag_overflow_flag {
    AG_OVERFLOW_TRANSITIONS = 1, /* a layer took 256 transitions, and so took no more in this update */
    AG_OVERFLOW_EVENTS = 2,      /* only the earliest events were kept, and the `close` of each open window */
    AG_OVERFLOW_TRACE = 4        /* only the earliest steps of the trace were kept */
} ag_overflow_flag;

/* `index` is the instance's place in the last call: 0 after ag_update. The arrays last until the output's next update.
 * Samples come layer by layer, oldest playback first. Events come in order of time. */
AG_API const ag_sample *ag_samples(const ag_output *output, size_t index, size_t *count);
AG_API const ag_event *ag_events(const ag_output *output, size_t index, size_t *count);
/* Returns a sum of ag_overflow_flag values, which is 0 if nothing was left out. */
AG_API uint32_t ag_overflow(const ag_output *output, size_t index);

#ifdef __cplusplus
}
#endif

#endif
