/* Reads a motion, which is a clip or a blend tree of further motions. */
#include "base/maths.h"
#include "blend/prepare.h"
#include "load/choices.h"
#include "load/clips.h"
#include "load/variables.h"

/* Where a motion goes. */
typedef struct motion_site {
    uint32_t first;  /* its choice's first in `motions` */
    uint32_t index;  /* in the choice */
    uint32_t listed; /* the index that it would have if trees kept the file's order */
    uint32_t depth;  /* the number of trees around it */
} motion_site;

static void load_motion(ag_loader *loader, motion_site site, const cJSON *motion);

/* ---- The rows of blend trees ---- */

/* Preparing the rows takes most of the time of a large graph. So it is deferred to the end, and a graph that is past a
 * limit is refused without it. */
typedef struct deferred_tree {
    const cJSON *thresholds;
    double angle_scale;
    uint32_t tree, first_point; /* indices into the loader's `trees` and `points` */
    bool normalize;
} deferred_tree;

static void report_clash(ag_loader *loader, const cJSON *thresholds, const ag_tree_job *job) {
    ag_diagnose_at(loader, AG_CODE_BAD_BLEND, cJSON_GetArrayItem(thresholds, (int)job->clash[1]),
                   "thresholds %u and %u %s", (unsigned)job->clash[0] + 1, (unsigned)job->clash[1] + 1,
                   job->tree->algorithm == AG_BLEND_SIMPLE
                       ? "have the same direction, which simple-directional cannot blend; freeform-directional can"
                       : "are equal, or too close to tell apart");
    ag_relate(loader->reporter, ag_json_offset(cJSON_GetArrayItem(thresholds, (int)job->clash[0])),
              "this is threshold %u", (unsigned)job->clash[0] + 1);
}

void ag_prepare_trees(ag_loader *loader) {
    for (uint32_t i = 0; i < loader->deferred.count && !ag_stopped(loader); i++) {
        const deferred_tree *deferred = &AG_ITEMS(loader->deferred, deferred_tree)[i];
        ag_tree_job job = {.memory = loader->memory,
                           .floats = &loader->floats,
                           .indices = &loader->indices,
                           .tree = &ag_loaded_trees(loader)[deferred->tree],
                           .points = AG_ITEMS(loader->points, ag_point) + deferred->first_point,
                           .angle_scale = deferred->angle_scale,
                           .normalize = deferred->normalize};
        if (!ag_prepare_tree(&job) && !ag_stopped(loader)) report_clash(loader, deferred->thresholds, &job);
    }
    ag_array_free(loader->memory, &loader->points);
}

/* ---- Blend trees ---- */

typedef struct tree_reader {
    ag_loader *loader;
    ag_fields fields;
    ag_tree_def tree;
    ag_point *points;      /* one for each motion, at the end of the loader's `points`; an inner tree moves them */
    uint16_t variables[2]; /* its arguments, or AG_NO_ID */
} tree_reader;

static const char *algorithm_of(const tree_reader *reader) { return ag_algorithm_words[reader->tree.algorithm]; }

static bool read_algorithm(tree_reader *reader) {
    const cJSON *argument = reader->fields.values[AG_TREE_ARGUMENT], *named = reader->fields.values[AG_TREE_ALGORITHM];
    if (!argument || (!named && ag_is_given(&reader->fields, AG_TREE_ALGORITHM))) return false;
    const uint32_t arguments = cJSON_IsArray(argument) ? ag_json_count(argument) : 1;
    reader->tree.algorithm =
        (uint8_t)ag_word_or(named, ag_algorithm_words, arguments == 1 ? AG_BLEND_1D : AG_BLEND_DIRECTIONAL);
    const uint32_t needed = reader->tree.algorithm == AG_BLEND_DIRECT ? reader->tree.motions.count
                            : reader->tree.algorithm == AG_BLEND_1D   ? 1
                                                                      : 2;
    if (arguments == needed) return true;
    if (named)
        return ag_diagnose_at(reader->loader, AG_CODE_BAD_BLEND, argument,
                              "this %s tree needs %u variable%s in 'argument', not %u", algorithm_of(reader),
                              (unsigned)needed, needed == 1 ? "" : "s", (unsigned)arguments);
    return ag_diagnose_at(reader->loader, AG_CODE_BAD_BLEND, argument,
                          "'argument' names %u variables: give one or two, or one per motion with algorithm 'direct'",
                          (unsigned)arguments);
}

static void read_argument(tree_reader *reader, const cJSON *name, uint32_t index) {
    if (!ag_check_type(reader->loader->reporter, name, AG_JSON_TEXT, "an argument")) return;
    const uint32_t id = ag_use_number(reader->loader, name, true, "an argument must be a float or an int");
    if (id == AG_NONE) return;
    const ag_variable_def *variable = &ag_loaded_variables(reader->loader)[id];
    /* An int's second cell holds it as a float. */
    const uint16_t cell = (uint16_t)(variable->cell + (variable->type == AG_TYPE_INT));
    if (reader->tree.algorithm == AG_BLEND_DIRECT) {
        reader->points[index].at[0] = cell;
        reader->points[index].variable = (uint16_t)id;
    } else {
        AG_ASSERT(index < 2);
        *(index ? &reader->tree.y_cell : &reader->tree.x_cell) = cell;
        reader->variables[index] = (uint16_t)id;
    }
}

static bool read_coordinate(ag_loader *loader, const cJSON *value, float *coordinate) {
    if (!ag_check_number(loader->reporter, value, AG_ANY_NUMBER, "a threshold")) return false;
    *coordinate = (float)value->valuedouble;
    if (fabs(value->valuedouble) <= AG_LARGEST_THRESHOLD) return true;
    return ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, value, "a threshold must be from -1e15 to 1e15");
}

static bool read_threshold(const tree_reader *reader, const cJSON *value, ag_point *point) {
    const bool is_pair = cJSON_IsArray(value) && ag_json_count(value) == 2;
    if (reader->tree.algorithm == AG_BLEND_1D && !cJSON_IsArray(value))
        return read_coordinate(reader->loader, value, point->at);
    if (reader->tree.algorithm != AG_BLEND_1D && is_pair)
        return read_coordinate(reader->loader, value->child, point->at) &&
               read_coordinate(reader->loader, value->child->next, point->at + 1);
    return ag_diagnose_at(reader->loader, AG_CODE_WRONG_TYPE, value, "a threshold of a %s tree must be %s%s",
                          algorithm_of(reader), reader->tree.algorithm == AG_BLEND_1D ? "a number" : "a pair [x, y]",
                          ag_list_hint(value, 2));
}

static bool read_thresholds(const tree_reader *reader) {
    const cJSON *thresholds = reader->fields.values[AG_TREE_THRESHOLDS];
    if (reader->tree.algorithm == AG_BLEND_DIRECT)
        return !thresholds ||
               ag_diagnose_at(reader->loader, AG_CODE_BAD_BLEND, thresholds, "a direct tree has no thresholds");
    if (!ag_is_given(&reader->fields, AG_TREE_THRESHOLDS))
        ag_report_missing(reader->loader->reporter, reader->fields.object, &ag_tree_keys, AG_TREE_THRESHOLDS);
    if (!thresholds) return false;
    if (ag_json_count(thresholds) != reader->tree.motions.count)
        return ag_diagnose_at(reader->loader, AG_CODE_BAD_BLEND, thresholds,
                              "each motion needs one threshold, but there are %u for %u%s",
                              (unsigned)ag_json_count(thresholds), (unsigned)reader->tree.motions.count,
                              ag_list_hint(thresholds, reader->tree.motions.count));
    ag_point *point = reader->points;
    for (const cJSON *item = thresholds->child; item; item = item->next)
        if (!read_threshold(reader, item, point++)) return false;
    return true;
}

static void order_and_defer(tree_reader *reader) {
    ag_loader *loader = reader->loader;
    const cJSON *normalize = reader->fields.values[AG_TREE_NORMALIZE],
                *scale = reader->fields.values[AG_TREE_ANGLE_SCALE];
    if (reader->tree.algorithm != AG_BLEND_DIRECT) ag_warn_no_effect(loader, normalize, "outside a direct tree");
    if (reader->tree.algorithm != AG_BLEND_DIRECTIONAL)
        ag_warn_no_effect(loader, scale, "outside a freeform-directional tree");
    ag_order_tree(&reader->tree, reader->points);
    const deferred_tree deferred = {reader->fields.values[AG_TREE_THRESHOLDS], ag_number_or(scale, 1),
                                    loader->trees.count, loader->points.count - reader->tree.motions.count,
                                    ag_bool_or(normalize, false)};
    AG_PUSH(loader->memory, &loader->deferred, deferred);
}

static bool check_size(const tree_reader *reader, const cJSON *motions) {
    const bool is_2d = reader->tree.algorithm != AG_BLEND_1D && reader->tree.algorithm != AG_BLEND_DIRECT;
    ag_loader *loader = reader->loader;
    const uint32_t place = ag_json_offset(motions), count = reader->tree.motions.count;
    loader->motions_in_2d += is_2d ? count : 0;
    return ag_within_limit(loader, place, count, is_2d ? AG_MAX_2D_MOTIONS : AG_MAX_TREE_MOTIONS,
                           is_2d ? "motions in a 2D tree" : "motions in a tree") &&
           ag_within_limit(loader, place, loader->motions_in_2d, AG_MAX_ALL_2D_MOTIONS, "motions in all 2D trees");
}

/* Reads the children in the order of the file, each into the index to which its threshold was sorted. */
static void load_children(const tree_reader *reader, motion_site site) {
    ag_loader *loader = reader->loader;
    const uint32_t base = site.first, first = reader->tree.motions.first;
    ag_motion_detail *details = ag_loaded_motion_details(loader) + base + first;
    for (uint32_t i = 0; i < reader->tree.motions.count; i++) {
        details[reader->points[i].listed].listed = first + i;
        details[i].parent = site.listed;
        details[i].weight_variable = reader->points[i].variable;
        if (reader->tree.algorithm != AG_BLEND_DIRECT) memcpy(details[i].threshold, reader->points[i].at, sizeof(vec2));
    }
    uint32_t listed = first;
    AG_EACH (loader, child, reader->fields.values[AG_TREE_MOTIONS]) {
        const uint32_t index = ag_loaded_motion_details(loader)[base + listed].listed;
        load_motion(loader, (motion_site){site.first, index, listed++, site.depth + 1}, child);
    }
}

static void add_tree(tree_reader *reader, motion_site site, bool has_algorithm) {
    ag_loader *loader = reader->loader;
    const cJSON *const *values = reader->fields.values;
    const uint32_t count = reader->tree.motions.count, base = site.first;
    ag_motion_detail *own = &ag_loaded_motion_details(loader)[base + site.index];
    own->metadata = ag_read_metadata(loader, &reader->fields, ag_json_offset(reader->fields.object));
    own->metadata.name = ag_store_text(loader, algorithm_of(reader));
    own->speed = 1;
    own->angle_scale = (float)ag_number_or(values[AG_TREE_ANGLE_SCALE], 1);
    own->normalize = ag_bool_or(values[AG_TREE_NORMALIZE], false);
    own->adds_up = reader->tree.adds_up =
        reader->tree.algorithm == AG_BLEND_DIRECT && cJSON_IsString(values[AG_TREE_NORMALIZE]);
    ag_loaded_layers(loader)[loader->layers.count - 1].adds_up |= own->adds_up;
    for (uint32_t i = 0; i < count; i++) reader->points[i] = (ag_point){.listed = i, .variable = AG_NO_ID};
    uint32_t index = 0;
    const cJSON *arguments = has_algorithm ? values[AG_TREE_ARGUMENT] : NULL;
    for (const cJSON *name = arguments ? ag_first_of(arguments) : NULL; name; name = ag_next_of(arguments, name))
        read_argument(reader, name, index++);
    memcpy(own->arguments, reader->variables, sizeof own->arguments);
    if (has_algorithm && read_thresholds(reader)) order_and_defer(reader);

    reader->tree.motion = site.index;
    reader->tree.motions.first = loader->motions.count - base;
    ag_tree_def *added = ag_add_trees(loader, 1);
    if (!added || !ag_add_motions(loader, count) || !ag_add_motion_details(loader, count)) return;
    *added = reader->tree;
    load_children(reader, site);
}

static void load_tree(ag_loader *loader, motion_site site, const cJSON *tree) {
    if (!ag_within_limit(loader, ag_json_offset(tree), site.depth + 1, AG_MAX_TREE_DEPTH, "trees inside each other"))
        return;
    tree_reader reader = {.loader = loader, .variables = {AG_NO_ID, AG_NO_ID}};
    ag_read_fields(loader->reporter, tree, &ag_tree_keys, &reader.fields);
    const cJSON *motions = reader.fields.values[AG_TREE_MOTIONS];
    if (motions && !motions->child)
        ag_diagnose_at(loader, AG_CODE_BAD_BLEND, motions, "a tree needs at least one motion");
    if (!motions || !motions->child) return;
    reader.tree.motions.count = ag_json_count(motions);
    const bool has_algorithm = read_algorithm(&reader);
    if (!has_algorithm) reader.tree.algorithm = AG_BLEND_1D;
    if (!check_size(&reader, motions)) return;
    reader.points = AG_APPEND(loader->memory, &loader->points, ag_point, reader.tree.motions.count);
    if (reader.points) add_tree(&reader, site, has_algorithm);
}

/* ---- Clips, and the motion as a whole ---- */

void ag_set_motion_clip(ag_loader *loader, uint32_t motion, uint32_t clip) {
    ag_loaded_motions(loader)[motion].kind = AG_MOTION_CLIP;
    ag_loaded_motions(loader)[motion].sample.clip = (uint16_t)clip;
    ag_motion_detail *detail = &ag_loaded_motion_details(loader)[motion];
    detail->events = ag_loaded_clips(loader)[clip].events;
    detail->markers = ag_loaded_clips(loader)[clip].markers;
    detail->arguments[0] = detail->arguments[1] = AG_NO_ID;
}

static void check_cycle_offset(ag_loader *loader, const cJSON *offset, const ag_clip_def *clip) {
    if (ag_number_or(offset, 0) == 0) return;
    if (!clip->loop)
        ag_warn_no_effect(loader, offset, "on a clip that does not loop: give the transition an 'offset'");
    else if (clip->markers.count)
        ag_warn_no_effect(loader, offset, "on a clip that is placed by its markers");
}

static void load_clip_motion(ag_loader *loader, motion_site site, const cJSON *value) {
    ag_fields fields = {.values[AG_CLIP_MOTION_CLIP] = value};
    if (cJSON_IsObject(value)) ag_read_fields(loader->reporter, value, &ag_clip_motion_keys, &fields);
    const cJSON *name = fields.values[AG_CLIP_MOTION_CLIP], *offset = fields.values[AG_CLIP_MOTION_CYCLE_OFFSET];
    const uint32_t clip = name ? ag_use_clip(loader, name) : AG_NONE, id = site.first + site.index;
    if (clip == AG_NONE) return;
    ag_loaded_clips(loader)[clip].used = true;
    check_cycle_offset(loader, offset, &ag_loaded_clips(loader)[clip]);
    ag_set_motion_clip(loader, id, clip);
    ag_loaded_motions(loader)[id].sample.mirror = ag_bool_or(fields.values[AG_CLIP_MOTION_MIRROR], false);
    ag_motion_detail *detail = &ag_loaded_motion_details(loader)[id];
    detail->metadata = ag_read_metadata(loader, &fields, ag_json_offset(value));
    detail->speed = ag_number_or(fields.values[AG_CLIP_MOTION_SPEED], 1);
    detail->cycle_offset = (float)ag_number_or(offset, 0);
}

/* Any key of the table counts, so that a tree with a misspelt `motions` is still read as a tree. */
static bool has_key_of(const cJSON *value, const ag_key_table *table) {
    if (!cJSON_IsObject(value) || cJSON_GetObjectItemCaseSensitive(value, "clip")) return false;
    for (size_t key = AG_OWN_KEYS; key < table->count; key++)
        if (cJSON_GetObjectItemCaseSensitive(value, table->keys[key].name)) return true;
    return false;
}

bool ag_is_random_motion(const cJSON *motion) {
    return has_key_of(motion, &ag_random_keys) &&
           (cJSON_GetObjectItemCaseSensitive(motion, "random") || !has_key_of(motion, &ag_tree_keys));
}

static void load_motion(ag_loader *loader, motion_site site, const cJSON *motion) {
    ag_loaded_motions(loader)[site.first + site.index] =
        (ag_motion_def){.sync_phases = AG_NO_SYNC_PHASES, .kind = AG_MOTION_TREE};
    if (!ag_check_type(loader->reporter, motion, AG_JSON_TEXT | AG_JSON_OBJECT, "a motion")) return;
    if (ag_is_random_motion(motion))
        ag_diagnose_at(loader, AG_CODE_BAD_BLEND, motion,
                       "only a node's own motion may be random: list whole trees or clips in one 'random'");
    else
        (has_key_of(motion, &ag_tree_keys) ? load_tree : load_clip_motion)(loader, site, motion);
}

void ag_load_choice_motion(ag_loader *loader, uint32_t id, const cJSON *motion) {
    ag_choice_def *choice = &ag_loaded_choices(loader)[id];
    choice->motions.first = loader->motions.count;
    choice->trees.first = loader->trees.count;
    ag_motion_detail *detail = ag_add_motions(loader, 1) ? ag_add_motion_details(loader, 1) : NULL;
    if (!detail) return;
    detail->parent = AG_NONE;
    detail->weight_variable = AG_NO_ID;
    load_motion(loader, (motion_site){.first = choice->motions.first}, motion);
    choice->motions.count = loader->motions.count - choice->motions.first;
    choice->trees.count = loader->trees.count - choice->trees.first;
}
