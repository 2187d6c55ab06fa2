/* Reads animations. Each channel, with its sampler, becomes a track. */
#include "gltf/reader.h"

const char *const ag_gltf_paths[] = {"translation", "rotation", "scale", "weights", NULL};

/* Returns false for a channel that only an unknown extension gives a meaning. glTF says to ignore those. */
static bool read_target(ag_gltf *file, const cJSON *object, ag_gltf_target *target) {
    if (!ag_gltf_check_extensions(file, object)) return false;
    const cJSON *extensions = ag_gltf_get(file, object, "extensions", AG_JSON_OBJECT);
    const cJSON *extension = ag_gltf_get(file, extensions, "KHR_animation_pointer", AG_JSON_OBJECT);
    *target =
        (ag_gltf_target){ag_gltf_require(file, extension, "pointer", AG_JSON_TEXT), AG_NONE, AG_TRACK_CURVE, AG_NONE};
    if (target->pointer) {
        ag_gltf_read_node_pointer(file, target->pointer->valuestring, target);
        return true;
    }
    target->node = ag_gltf_index(file, ag_gltf_get(file, object, "node", AG_JSON_NUMBER), &file->nodes);
    const cJSON *path = target->node == AG_NONE ? NULL : ag_gltf_require(file, object, "path", AG_JSON_TEXT);
    if (!path || (extensions && ag_word_or(path, ag_gltf_paths, AG_NONE) == AG_NONE)) return false;
    const uint32_t kind = ag_gltf_enum(file, path, ag_gltf_paths);
    if (kind != AG_NONE) target->kind = (ag_track_kind)kind;
    return kind != AG_NONE;
}

static const ag_gltf_accessor *read_values(ag_gltf *file, const cJSON *index, const ag_gltf_target *target) {
    static const char *const types[] = {"VEC3", "VEC4", "VEC3", "SCALAR"};
    const bool may_be_normalized = target->kind == AG_TRACK_ROTATION || target->kind == AG_TRACK_CURVE;
    const ag_gltf_numbers numbers = may_be_normalized ? AG_GLTF_FLOATS_OR_NORMALIZED : AG_GLTF_FLOATS;
    return ag_gltf_read_accessor(file, index, target->node == AG_NONE ? NULL : types[target->kind],
                                 target->pointer ? AG_GLTF_ANY_NUMBERS : numbers);
}

static ag_interpolation read_interpolation(ag_gltf *file, const cJSON *sampler) {
    static const char *const words[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    const uint32_t word = ag_gltf_enum(file, ag_gltf_get(file, sampler, "interpolation", AG_JSON_TEXT), words);
    return word == AG_NONE ? AG_INTERPOLATION_LINEAR : (ag_interpolation)word;
}

static bool read_keys(ag_gltf *file, const cJSON *sampler, const ag_gltf_target *target, ag_track_source *track) {
    ag_gltf_check_extensions(file, sampler);
    const cJSON *input = ag_gltf_require(file, sampler, "input", AG_JSON_NUMBER);
    const cJSON *output = ag_gltf_require(file, sampler, "output", AG_JSON_NUMBER);
    const ag_gltf_accessor *times = ag_gltf_read_accessor(file, input, "SCALAR", AG_GLTF_FLOATS);
    const ag_gltf_accessor *values = read_values(file, output, target);
    if (!times || !values) return false;
    *track = (ag_track_source){.times = times->values,
                               .values = values->values,
                               .key_count = times->count,
                               .target = target->node,
                               .kind = target->kind,
                               .interpolation = read_interpolation(file, sampler)};
    uint64_t wanted = (uint64_t)times->count * (track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE ? 3 : 1);
    if (target->node == AG_NONE) {
        track->target = ag_gltf_curve_of_pointer(file, target->pointer, values->width);
    } else if (target->kind == AG_TRACK_CURVE) {
        track->target = file->weights_of_node[target->node];
        const uint32_t width = AG_ITEMS(file->curves, ag_curve_source)[track->target].width;
        if (target->weight == AG_NONE) {
            wanted *= width;
        } else if (target->weight < width) {
            track->first_part = target->weight;
            track->part_count = 1;
        } else {
            return ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, target->pointer,
                                  " is '%s', but that node's morph targets count from 0 to %u",
                                  target->pointer->valuestring, (unsigned)width - 1);
        }
    }
    return values->count == wanted ||
           ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, output,
                          " must have %llu elements for %u keys, but accessors[%u] has %u", (unsigned long long)wanted,
                          (unsigned)times->count, (unsigned)output->valuedouble, (unsigned)values->count);
}

static bool read_channel(ag_gltf *file, const cJSON *channel, const ag_gltf_list *samplers, ag_track_source *track) {
    ag_gltf_target target;
    ag_gltf_check_extensions(file, channel);
    if (!read_target(file, ag_gltf_require(file, channel, "target", AG_JSON_OBJECT), &target)) return false;
    if (target.node != AG_NONE && target.kind == AG_TRACK_CURVE && file->weights_of_node[target.node] == AG_NONE)
        return ag_gltf_report(file, AG_CODE_NO_EFFECT, channel,
                              " moves the weights of nodes[%u], which has no morph targets", (unsigned)target.node);
    const uint32_t index = ag_gltf_index(file, ag_gltf_require(file, channel, "sampler", AG_JSON_NUMBER), samplers);
    return index != AG_NONE && read_keys(file, samplers->items[index], &target, track);
}

static void read_animation(ag_gltf *file, const cJSON *animation, ag_animation_source *into) {
    ag_gltf_check_extensions(file, animation);
    const ag_gltf_list samplers = ag_gltf_index_list(file, animation, "samplers", 0);
    const ag_gltf_list channels = ag_gltf_index_list(file, animation, "channels", sizeof(ag_track_source));
    ag_track_source *tracks = channels.records;
    for (uint32_t i = 0; i < channels.count; i++)
        into->track_count += read_channel(file, channels.items[i], &samplers, &tracks[into->track_count]);
    into->tracks = tracks;
    into->name = ag_gltf_name(file, animation);
}

void ag_gltf_read_animations(ag_gltf *file) {
    const ag_gltf_list list = ag_gltf_index_list(file, file->document.root, "animations", sizeof(ag_animation_source));
    for (ag_animation id = 0; id < list.count; id++)
        read_animation(file, list.items[id], (ag_animation_source *)list.records + id);
    file->model.animations = list.records;
    file->model.animation_count = list.count;
}
