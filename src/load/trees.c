/* Blend trees. */
#include "blend/prepare.h"
#include "load/loader.h"

#include <math.h>
#include <string.h>

typedef struct reading {
    ag_loader *loader;
    const cJSON *value;
    ag_fields fields;
    ag_tree_def tree;
    ag_point *points;
    uint32_t arguments;
    uint16_t variables[2];
} reading;

static const char *algorithm_of(const reading *it) { return ag_algorithm_words[it->tree.algorithm]; }

static bool read_algorithm(reading *it) {
    const cJSON *argument = it->fields.values[AG_TREE_ARGUMENT], *named = it->fields.values[AG_TREE_ALGORITHM];
    if (!argument || (!named && ag_is_given(&it->fields, AG_TREE_ALGORITHM))) return false;
    it->arguments = cJSON_IsArray(argument) ? ag_json_count(argument) : 1;
    it->tree.algorithm =
        (uint8_t)ag_word_or(named, ag_algorithm_words, it->arguments == 1 ? AG_BLEND_1D : AG_BLEND_DIRECTIONAL);
    const uint32_t needed = it->tree.algorithm == AG_BLEND_DIRECT ? it->tree.motions.count
                            : it->tree.algorithm == AG_BLEND_1D   ? 1
                                                                  : 2;
    if (it->arguments == needed) return true;
    if (named)
        ag_complain(it->loader, AG_CODE_BAD_BLEND, argument, "this %s tree needs %u variable%s in 'argument', not %u",
                    algorithm_of(it), (unsigned)needed, needed == 1 ? "" : "s", (unsigned)it->arguments);
    else
        ag_complain(it->loader, AG_CODE_BAD_BLEND, argument,
                    "'argument' names %u variables: give one or two, or one per motion with algorithm 'direct'",
                    (unsigned)it->arguments);
    return false;
}

static void read_argument(reading *it, const cJSON *name, uint32_t index) {
    if (!ag_check_type(it->loader->reporter, name, AG_JSON_TEXT, "an argument")) return;
    const uint32_t id = ag_use_variable(it->loader, name, 1U << AG_TYPE_FLOAT | 1U << AG_TYPE_INT, AG_CODE_WRONG_TYPE,
                                        "an argument must be a float or an int");
    if (id == AG_NONE) return;
    const ag_variable_def *variable = &ag_loaded_variables(it->loader)[id];
    const uint16_t slot = (uint16_t)(variable->slot + (variable->type == AG_TYPE_INT)); /* holds it as a float */
    if (it->tree.algorithm == AG_BLEND_DIRECT) {
        it->points[index].at[0] = slot;
        it->points[index].variable = (uint16_t)id;
    } else {
        *(index ? &it->tree.y_slot : &it->tree.x_slot) = slot;
        it->variables[index] = (uint16_t)id;
    }
}

static void read_arguments(reading *it) {
    const cJSON *argument = it->fields.values[AG_TREE_ARGUMENT];
    uint32_t i = 0;
    for (const cJSON *name = ag_first_of(argument); name; name = ag_next_of(argument, name))
        read_argument(it, name, i++);
}

static bool read_coordinate(ag_loader *loader, const cJSON *value, float *coordinate) {
    if (!ag_check_number(loader->reporter, value, AG_ANY_NUMBER, "a threshold")) return false;
    *coordinate = (float)value->valuedouble;
    if (fabs(value->valuedouble) <= AG_LARGEST_THRESHOLD) return true;
    ag_complain(loader, AG_CODE_OUT_OF_RANGE, value, "a threshold must be from -1e15 to 1e15");
    return false;
}

static bool read_threshold(const reading *it, const cJSON *value, ag_point *point) {
    const bool is_pair = cJSON_IsArray(value) && ag_json_count(value) == 2;
    if (it->tree.algorithm == AG_BLEND_1D && !cJSON_IsArray(value))
        return read_coordinate(it->loader, value, point->at);
    if (it->tree.algorithm != AG_BLEND_1D && is_pair)
        return read_coordinate(it->loader, value->child, point->at) &&
               read_coordinate(it->loader, value->child->next, point->at + 1);
    ag_complain(it->loader, AG_CODE_WRONG_TYPE, value, "a threshold of a %s tree must be %s%s", algorithm_of(it),
                it->tree.algorithm == AG_BLEND_1D ? "a number" : "a pair [x, y]", ag_list_hint(value, 2));
    return false;
}

static bool read_thresholds(const reading *it) {
    const cJSON *thresholds = it->fields.values[AG_TREE_THRESHOLDS];
    if (it->tree.algorithm == AG_BLEND_DIRECT) {
        if (thresholds) ag_complain(it->loader, AG_CODE_BAD_BLEND, thresholds, "a direct tree has no thresholds");
        return !thresholds;
    }
    if (!ag_is_given(&it->fields, AG_TREE_THRESHOLDS))
        ag_report_missing(it->loader->reporter, it->value, &ag_tree_keys, AG_TREE_THRESHOLDS);
    if (!thresholds) return false;
    if (ag_json_count(thresholds) != it->tree.motions.count) {
        ag_complain(it->loader, AG_CODE_BAD_BLEND, thresholds,
                    "each motion needs one threshold, but there are %u for %u%s", (unsigned)ag_json_count(thresholds),
                    (unsigned)it->tree.motions.count, ag_list_hint(thresholds, it->tree.motions.count));
        return false;
    }
    ag_point *point = it->points;
    for (const cJSON *item = thresholds->child; item; item = item->next)
        if (!read_threshold(it, item, point++)) return false;
    return true;
}

static void prepare(reading *it) {
    ag_loader *loader = it->loader;
    const cJSON *normalize = it->fields.values[AG_TREE_NORMALIZE], *scale = it->fields.values[AG_TREE_ANGLE_SCALE];
    if (it->tree.algorithm != AG_BLEND_DIRECT) ag_warn_no_effect(loader, normalize, "outside a direct tree");
    if (it->tree.algorithm != AG_BLEND_DIRECTIONAL)
        ag_warn_no_effect(loader, scale, "outside a freeform-directional tree");
    ag_order_tree(&it->tree, it->points);
    ag_defer_rows(loader, &it->fields, it->points, it->tree.motions.count);
}

static bool check_size(const reading *it, const cJSON *motions) {
    const bool is_2d = it->tree.algorithm != AG_BLEND_1D && it->tree.algorithm != AG_BLEND_DIRECT;
    ag_loader *loader = it->loader;
    const uint32_t place = ag_json_offset(motions), count = it->tree.motions.count;
    loader->plane_motions += is_2d ? count : 0;
    return ag_within_limit(loader, place, count, is_2d ? AG_MAX_2D_MOTIONS : AG_MAX_TREE_MOTIONS,
                           is_2d ? "motions in a 2D tree" : "motions in a tree") &&
           ag_within_limit(loader, place, loader->plane_motions, AG_MAX_ALL_2D_MOTIONS, "motions in all 2D trees");
}

/* In file order, each into the place that its threshold was sorted to. */
static void load_children(const reading *it, ag_motion_site site) {
    ag_loader *loader = it->loader;
    const uint32_t base = ag_loaded_nodes(loader)[site.node].motions.first, first = it->tree.motions.first;
    ag_motion_detail *details = ag_loaded_motion_details(loader) + base + first;
    for (uint32_t i = 0; i < it->tree.motions.count; i++) {
        details[it->points[i].listed].listed = first + i;
        details[i].parent = site.listed;
        details[i].weight_variable = it->points[i].variable;
        if (it->tree.algorithm != AG_BLEND_DIRECT) memcpy(details[i].threshold, it->points[i].at, sizeof(vec2));
    }
    uint32_t listed = first;
    AG_EACH (loader, child, it->fields.values[AG_TREE_MOTIONS]) {
        const uint32_t index = ag_loaded_motion_details(loader)[base + listed].listed;
        ag_load_motion(loader, (ag_motion_site){site.node, index, listed++, site.depth + 1}, child);
    }
}

static void load_with_points(reading *it, ag_motion_site site, bool has_algorithm) {
    ag_loader *loader = it->loader;
    const uint32_t count = it->tree.motions.count, base = ag_loaded_nodes(loader)[site.node].motions.first;
    ag_motion_detail *own = &ag_loaded_motion_details(loader)[base + site.index];
    own->metadata = ag_read_metadata(loader, &it->fields, ag_json_offset(it->value));
    own->metadata.name = ag_store_text(loader, algorithm_of(it));
    own->speed = 1;
    own->angle_scale = (float)ag_number_or(it->fields.values[AG_TREE_ANGLE_SCALE], 1);
    own->normalize = ag_bool_or(it->fields.values[AG_TREE_NORMALIZE], false);
    own->adds_up = it->tree.adds_up =
        it->tree.algorithm == AG_BLEND_DIRECT && cJSON_IsString(it->fields.values[AG_TREE_NORMALIZE]);
    ag_loaded_layers(loader)[loader->layers.count - 1].adds_up |= own->adds_up;
    for (uint32_t i = 0; i < count; i++) it->points[i] = (ag_point){.listed = i, .variable = AG_NO_ID};
    if (has_algorithm) read_arguments(it);
    memcpy(own->arguments, it->variables, sizeof own->arguments);
    if (has_algorithm && read_thresholds(it)) prepare(it);

    it->tree.motion = site.index;
    it->tree.motions.first = loader->motions.count - base;
    ag_tree_def *added = ag_add_trees(loader, 1);
    if (!added || !ag_add_motions(loader, count) || !ag_add_motion_details(loader, count)) return;
    *added = it->tree;
    load_children(it, site);
}

void ag_load_tree(ag_loader *loader, ag_motion_site site, const cJSON *tree) {
    if (!ag_within_limit(loader, ag_json_offset(tree), site.depth + 1, AG_MAX_TREE_DEPTH, "trees inside each other"))
        return;
    reading it = {.loader = loader, .value = tree, .variables = {AG_NO_ID, AG_NO_ID}};
    ag_read_fields(loader->reporter, tree, &ag_tree_keys, &it.fields);
    const cJSON *motions = it.fields.values[AG_TREE_MOTIONS];
    if (motions && !motions->child) ag_complain(loader, AG_CODE_BAD_BLEND, motions, "a tree needs at least one motion");
    if (!motions || !motions->child) return;
    it.tree.motions.count = ag_json_count(motions);
    const bool has_algorithm = read_algorithm(&it);
    if (!has_algorithm) it.tree.algorithm = AG_BLEND_1D;
    ag_array points = {0};
    it.points = check_size(&it, motions) ? AG_APPEND(loader->memory, &points, ag_point, it.tree.motions.count) : NULL;
    if (it.points) load_with_points(&it, site, has_algorithm);
    ag_array_free(loader->memory, &points);
}
