/* Reads KHR_animation_pointer: a channel for any other number in the file becomes a curve, such as "Sun.intensity". */
#include "gltf/reader.h"

#include "base/maths.h"

#include <float.h>
#include <string.h>

/* In bytes, and in digits. Nine digits always fit in 32 bits. */
enum { LONGEST_POINTER = 255, LONGEST_INDEX = 9 };

/* The index that a text starts with, or AG_NONE. `end` is set past its digits. */
static uint32_t read_index(const char *text, const char **end) {
    uint32_t index = 0;
    for (*end = text; ag_is_digit(**end) && *end - text < LONGEST_INDEX; ++*end)
        index = index * 10 + (uint32_t)(**end - '0');
    return *end == text || (*text == '0' && *end - text > 1) ? AG_NONE : index;
}

void ag_gltf_read_node_pointer(const ag_gltf *file, const char *pointer, ag_gltf_target *target) {
    static const char start[] = "/nodes/";
    const uint32_t node =
        strncmp(pointer, start, strlen(start)) ? AG_NONE : read_index(pointer + strlen(start), &pointer);
    if (node >= file->nodes.count || *pointer++ != '/') return;
    for (unsigned kind = 0; ag_gltf_paths[kind]; kind++) {
        const size_t length = strlen(ag_gltf_paths[kind]);
        if (strncmp(pointer, ag_gltf_paths[kind], length) != 0) continue;
        const char *end = pointer + length;
        const bool has_index = kind == AG_TRACK_CURVE && *end == '/';
        const uint32_t weight = has_index ? read_index(end + 1, &end) : AG_NONE;
        if (*end || (has_index && weight == AG_NONE)) return;
        target->node = node;
        target->kind = (ag_track_kind)kind;
        target->weight = weight;
    }
}

/* The value that glTF gives a property that the file leaves out. */
static float default_of(const char *property) {
    static const struct {
        const char *name;
        float value;
    } defaults[] = {
        {"alphaCutoff", 0.5F},
        {"attenuationColor", 1},
        {"baseColorFactor", 1},
        {"color", 1},
        {"diffuseTransmissionColorFactor", 1},
        {"emissiveStrength", 1},
        {"hoverable", 1},
        {"intensity", 1},
        {"ior", 1.5F},
        {"iridescenceIor", 1.3F},
        {"iridescenceThicknessMaximum", 400},
        {"iridescenceThicknessMinimum", 100},
        {"metallicFactor", 1},
        {"outerConeAngle", AG_PI_FLOAT / 4},
        {"roughnessFactor", 1},
        {"scale", 1},
        {"selectable", 1},
        {"specularColorFactor", 1},
        {"specularFactor", 1},
        {"strength", 1},
        {"visible", 1},
    };
    for (size_t i = 0; i < AG_COUNT(defaults); i++)
        if (!strcmp(property, defaults[i].name)) return defaults[i].value;
    return 0;
}

/* Keys that only group others, and would make a name long. */
static bool is_grouping(const char *key) {
    return ag_is_listed(key, "extensions|pbrMetallicRoughness|perspective|orthographic|spot") ||
           !strncmp(key, "KHR_", 4) || !strncmp(key, "EXT_", 4);
}

/* How far a pointer has been followed. */
typedef struct pointer_walk {
    const cJSON *value;            /* NULL past the end of what the file has */
    ag_text name;                  /* of the curve, so far */
    char key[LONGEST_POINTER + 1]; /* the last part of the pointer that was taken */
    bool has_owner;                /* the name starts with that of a node, a light or the like */
} pointer_walk;

/* Takes "/key" off the pointer, in which ~0 is a tilde and ~1 a slash. */
static const char *take_key(const char *pointer, char *key) {
    for (pointer++; *pointer && *pointer != '/'; pointer++) {
        const bool is_escape = *pointer == '~' && (pointer[1] == '0' || pointer[1] == '1');
        *key++ = (char)(is_escape ? "~/"[*++pointer - '0'] : *pointer);
    }
    *key = '\0';
    return pointer;
}

static const cJSON *item_at(ag_gltf *file, const cJSON *list, uint32_t index) {
    if (file->nodes.count && list->child == file->nodes.items[0])
        return index < file->nodes.count ? file->nodes.items[index] : NULL;
    AG_GLTF_EACH (file, item, list)
        if (!index--) return item;
    return NULL;
}

/* Follows one key. The item of the first list on the way is the owner, and starts the curve's name with its own. An
 * owner without a name is called after its list and index, as in "lights2". */
static void follow_key(ag_gltf *file, pointer_walk *walk) {
    const char *end;
    const uint32_t index = read_index(walk->key, &end);
    const bool in_list = cJSON_IsArray(walk->value);
    walk->value =
        in_list ? item_at(file, walk->value, *end ? AG_NONE : index) : ag_gltf_peek(file, walk->value, walk->key);
    if (in_list && !walk->has_owner) {
        const char *name = ag_gltf_name(file, walk->value);
        if (name) ag_text_truncate(&walk->name, 0);
        ag_text_add(&walk->name, name ? name : walk->key);
        walk->has_owner = walk->value != NULL;
    } else if (!is_grouping(walk->key)) {
        ag_text_printf(&walk->name, "%s%s", walk->name.bytes.count ? "." : "", walk->key);
    }
}

static void read_rest(ag_gltf *file, const pointer_walk *walk, float *rest, uint32_t width) {
    const cJSON *value = walk->value;
    const bool is_number = value && cJSON_IsNumber(value) && fabs(value->valuedouble) <= FLT_MAX;
    for (uint32_t i = 0; i < width; i++)
        rest[i] = is_number ? (float)value->valuedouble : value ? (float)cJSON_IsTrue(value) : default_of(walk->key);
    if (cJSON_IsArray(value)) ag_gltf_floats(file, value, rest, width);
}

static ag_curve add_curve(ag_gltf *file, const cJSON *pointer, uint32_t width) {
    pointer_walk walk = {file->document.root, {file->reporter->memory, {0}}, "", false};
    for (const char *at = pointer->valuestring; *at; follow_key(file, &walk)) at = take_key(at, walk.key);
    if (!walk.value && !walk.has_owner)
        ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, pointer, " is '%s', which leads to nothing in the file",
                       pointer->valuestring);
    char *name = AG_GLTF_TAKE(file, pointer, char, walk.name.bytes.count + 1);
    float *rest = AG_GLTF_TAKE(file, pointer, float, width);
    ag_curve_source *curve = name && rest ? AG_APPEND(file->reporter->memory, &file->curves, ag_curve_source, 1) : NULL;
    if (curve) {
        memcpy(name, ag_text_string(&walk.name), walk.name.bytes.count);
        read_rest(file, &walk, rest, width);
        *curve = (ag_curve_source){.name = name, .rest = rest, .width = width};
        ag_names_add(file->reporter->memory, &file->pointers, 0, pointer->valuestring, file->curves.count - 1);
    }
    ag_text_free(&walk.name);
    return curve ? file->curves.count - 1 : AG_NONE;
}

ag_curve ag_gltf_curve_of_pointer(ag_gltf *file, const cJSON *pointer, uint32_t width) {
    const char *text = pointer->valuestring;
    if (*text != '/') ag_gltf_report(file, AG_CODE_SYNTAX, pointer, " must start with '/'");
    if (strlen(text) > LONGEST_POINTER)
        ag_gltf_report(file, AG_CODE_LIMIT, pointer, " is longer than the limit of %d bytes", LONGEST_POINTER);
    if (ag_gltf_failed(file)) return AG_NONE;
    const ag_curve known = ag_names_find(&file->pointers, 0, text);
    if (known == AG_NONE) return add_curve(file, pointer, width);
    const uint32_t earlier = AG_ITEMS(file->curves, ag_curve_source)[known].width;
    if (earlier != width)
        ag_gltf_report(file, AG_CODE_WRONG_TYPE, pointer, " gets %u numbers a key here, but %u from an earlier channel",
                       (unsigned)width, (unsigned)earlier);
    return known;
}
