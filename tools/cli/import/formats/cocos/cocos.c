/* Reads an animation graph: its version, its variables and its layers, and the variants that lead to it. */
#include "cocos.h"
#include "import/formats/formats.h"
#include "json/keys.h"

#include <string.h>

/* A variable's `_type`, of which the last two are vectors and quaternions; and the bits of a trigger's `_flags`. */
enum { TYPE_FLOAT, TYPE_BOOL, TYPE_TRIGGER, TYPE_INT, TYPE_COUNT = 6 };
enum { FIRED_AT_FIRST = 1, LASTS_ONE_UPDATE = 2, FLAG_COMBINATIONS = 8 };

/* The `ver` of a graph's .meta file is below this if Cocos 3.7 or earlier wrote it. */
#define FIRST_NEW_META_VERSION "1.2"

enum { HAS_OLD_KEYS = 1, HAS_NEW_KEYS = 2 };

/* Returns which versions' keys there are in a value, at any depth. */
static unsigned version_keys(const cJSON *value) {
    const char *new_keys = "_algorithm|lhsBinding|additive|_stashes|startEventBinding|transitionInEventBinding";
    const char *type = cJSON_GetStringValue(member_of(value, "__type__"));
    const bool is_part = type && ag_starts_with(type, strlen(type), TYPE_PREFIX);
    const bool is_old = is_part && (cJSON_IsObject(member_of(value, "lhs")) || !strcmp(type, TYPE_PREFIX "Variable"));
    unsigned found = is_old ? HAS_OLD_KEYS : 0;
    for (const cJSON *item = value->child; item; item = item->next) {
        if (is_part && ag_is_listed(item->string, new_keys)) found |= HAS_NEW_KEYS;
        if (is_part && ag_is_listed(item->string, "algorithm|blending|interruptionSource")) found |= HAS_OLD_KEYS;
        found |= version_keys(item);
    }
    return found;
}

/* A file has no version number, and 3.8 leaves older keys in place. So a key of 3.8 decides, then an older key. */
static bool follows_old_rules(cocos_reader *reader, const cocos_file *file) {
    if (reader->job->options.era != ERA_BY_CONTENT) return reader->job->options.era == ERA_OLD;
    const unsigned found = version_keys(file->source->json);
    if (found & HAS_NEW_KEYS) return false;
    const bool is_old = found & HAS_OLD_KEYS;
    const cJSON *meta = peek_json(reader, job_printf(reader->job, "%s.meta", file->source->path));
    const char *version = cJSON_GetStringValue(member_of(meta, "ver"));
    const bool is_saved_as_old = version && strcmp(version, FIRST_NEW_META_VERSION) < 0;
    if (is_old && version && !is_saved_as_old)
        part_changed(
            reader->machine->origin,
            "it was last saved before 3.8, and gets the rules of that time, though its project is newer; '--era "
            "new' gives it those of 3.8");
    return is_old || is_saved_as_old;
}

static void read_variable(state_machine *machine, cocos_object graph, const cJSON *member) {
    static const ag_type types[] = {AG_TYPE_FLOAT, AG_TYPE_BOOL, AG_TYPE_TRIGGER, AG_TYPE_INT};
    const cocos_object object = object_in(graph, member);
    const place at = place_of(graph.file->source, member);
    const bool is_plain = is_a(object, "PlainVariable") || is_a(object, "Variable");
    const unsigned type = is_plain                          ? choice_in(object, "_type", TYPE_COUNT)
                          : is_a(object, "TriggerVariable") ? TYPE_TRIGGER
                                                            : TYPE_COUNT;
    if (type > TYPE_INT) {
        warn_of_variable_type(at, member->string);
        return;
    }
    machine_variable *variable = declare_variable(machine, at, member->string, types[type]);
    if (!variable) return;
    const unsigned flags = is_plain ? 0 : choice_in(object, "_flags", FLAG_COMBINATIONS);
    variable->waits = !(flags & LASTS_ONE_UPDATE);
    variable->value = !is_plain                                        ? flags & FIRED_AT_FIRST
                      : cJSON_IsBool(member_of(object.json, "_value")) ? flag_in(object, "_value", false)
                                                                       : number_in(object, "_value", 0);
}

static void read_mask(cocos_reader *reader, cocos_object object, machine_layer *layer) {
    const char *uuid = uuid_in(object, "mask");
    if (!*uuid) return;
    const origin of = {place_of(object.file->source, member_of(object.json, "mask")), layer->origin.what};
    const cocos_object mask = open_asset(reader, uuid);
    if (!mask.json || !is_a(mask, "AnimationMask")) {
        note_missing_mask(layer, of, uuid);
        return;
    }
    ag_array paths = {0};
    FOR_VALUES (item, mask, "_jointMasks") {
        const cocos_object joint = object_in(mask, item);
        const masked_path path = {text_in(joint, "path"), flag_in(joint, "enabled", true)};
        JOB_PUSH(reader->job, &paths, masked_path) = path;
    }
    set_mask(layer, of, paths.items, paths.count);
}

static void read_layer(cocos_reader *reader, cocos_object object) {
    if (!object.json || (!is_a(object, "Layer") && !refuse_type(object, "a layer"))) return;
    if (!job_spend(place_of_object(object), STEPS_OF_A_LAYER)) return;
    machine_layer *layer = add_layer(reader->machine, place_of_object(object), text_in(object, "name"));
    layer->weight = number_in(object, "weight", 1);
    layer->additive = flag_in(object, "additive", false);
    read_mask(reader, object, layer);
    const cJSON *stashes = object_at(object, "_stashes").json, *stash;
    cJSON_ArrayForEach (stash, stashes)
        part_lost((origin){place_of(object.file->source, stash), layer->origin.what},
                  "the stashed pose graph '%.255s' is left out", stash->string);
    read_state_machine(reader, layer, object_at(object, "_stateMachine"), layer->root);
    if (!reader->job->failed) apply_cocos_rules(reader, layer);
}

static const char *read_uuid(import_source *source) {
    cocos_reader reader = {.job = source->job, .input = source};
    const cJSON *meta = peek_json(&reader, job_printf(source->job, "%s.meta", source->path));
    const char *uuid = cJSON_GetStringValue(member_of(meta, "uuid"));
    return uuid ? uuid : "";
}

static void read_variant(machine_file *file) {
    const cocos_object variant = first_object(file->source);
    if (!is_a(variant, "AnimationGraphVariant")) return;
    file->is_override = true;
    const cocos_object map = object_at(variant, "_clipOverrides");
    FOR_VALUES (item, map, "_entries") {
        const cocos_object entry = object_in(map, item);
        const clip_reference substitute = {.id = uuid_in(entry, "substitution"), .at = place_of_object(entry)};
        if (*substitute.id) add_replacement(file, uuid_in(entry, "original"), substitute);
    }
    file->parent_id = uuid_in(variant, "_graph");
    file->parent_at = place_of_object(variant);
}

static void read_graph(state_machine *machine, import_source *source) {
    cocos_reader reader = {.machine = machine, .job = machine->job, .input = machine->input};
    const cocos_object graph = first_object(source);
    if (machine->job->failed) return;
    if (!is_a(graph, "AnimationGraph")) {
        refuse(AG_CODE_UNKNOWN_FORMAT, place_of_object(graph),
               "this Cocos file holds '%.255s', and not an animation graph or a variant of one", type_of(graph));
        return;
    }
    machine->origin.at = place_of_object(graph);
    reader.is_old = follows_old_rules(&reader, graph.file);
    machine->angle_scale = reader.is_old ? 2 : 1;
    machine->resumes_loops = !reader.is_old;
    put_text(machine->meta, "rules", reader.is_old ? "Cocos 3.7" : "Cocos 3.8");
    const cJSON *variables = object_at(graph, "_variables").json, *member;
    cJSON_ArrayForEach (member, variables)
        if (!machine->job->failed) read_variable(machine, graph, member);
    FOR_VALUES (item, graph, "_layers") read_layer(&reader, object_in(graph, item));
    read_variants(machine, find_cocos_clip, &reader);
}

static bool is_from_cocos(const import_source *source) {
    const char *type = cJSON_GetStringValue(member_of(ag_first_of(source->json), "__type__"));
    return type && ag_starts_with(type, strlen(type), "cc.");
}

static void read_graphs(import_job *job) {
    static const machine_engine cocos = {
        .format = &cocos_format,
        .override_ending = ".animgraphvari",
        .no_parent = "this variant names no graph",
        .missing_parent =
            "the graph that this is a variant of is not to be found; '--project FOLDER' says where to look",
        .read_id = read_uuid,
        .read_override = read_variant,
        .read_base = read_graph};
    import_machines(job, &cocos);
}

const import_format cocos_format = {.name = "a Cocos animation graph",
                                    .recognise = is_from_cocos,
                                    .read = read_graphs,
                                    .uses = USES_ERA | USES_PROJECT};
