/* Reads a controller: its parameters and its layers, and the override controller that may lead to it. */
#include "unity.h"
#include "import/formats/formats.h"

#include <string.h>

static void read_parameter(machine *it, unity_value fields) {
    static const struct {
        double number; /* of m_Type */
        ag_type type;
        const char *default_key;
    } types[] = {{1, AG_TYPE_FLOAT, "m_DefaultFloat"},
                 {3, AG_TYPE_INT, "m_DefaultInt"},
                 {4, AG_TYPE_BOOL, "m_DefaultBool"},
                 {9, AG_TYPE_TRIGGER, "m_DefaultBool"}};
    const double number = number_at(fields, "m_Type", types[0].number);
    for (size_t i = 0; i < AG_COUNT(types); i++) {
        if (number != types[i].number) continue;
        machine_variable *added =
            declare_variable(it, place_of_value(fields), text_at(fields, "m_Name"), types[i].type);
        if (added) added->value = number_at(fields, types[i].default_key, 0);
        return;
    }
    warn_of_variable_type(it, place_of_value(fields), text_at(fields, "m_Name"));
}

typedef struct listed_layer {
    unity_value fields;
    machine_layer *layer;
    const struct listed_layer *leader; /* the layer that it is synced with, or NULL */
} listed_layer;

static const listed_layer *find_leader(import_job *job, const listed_layer *all, uint32_t count,
                                       const listed_layer *it) {
    const listed_layer *leader = it;
    for (uint32_t steps = 0; job_spend(job, place_of_value(it->fields), 1); steps++) {
        const double index = number_at(leader->fields, "m_SyncedLayerIndex", -1);
        if (index < 0) return leader == it ? NULL : leader;
        if (index >= count || steps == count) {
            refuse(job, AG_CODE_BAD_REFERENCE, place_of_value(field_of(leader->fields, "m_SyncedLayerIndex")),
                   steps == count ? "the layers that this one is synced with form a cycle"
                                  : "there is no such layer to be synced with");
            return NULL;
        }
        leader = &all[(uint32_t)index];
    }
    return NULL;
}

static void read_layer(unity_reader *reader, listed_layer *listed) {
    machine *it = reader->machine;
    const unity_value fields = listed->fields, name = field_of(fields, "m_Name");
    machine_layer *layer = listed->layer =
        add_layer(it, place_of_value(name.json ? name : fields), text_at(fields, "m_Name"));
    if (it->layers.count > 1) layer->weight = number_at(fields, "m_DefaultWeight", 1);
    layer->additive = choice_at(fields, "m_BlendingMode", 2) == 1;
    read_mask(reader, field_of(fields, "m_Mask"), layer);
    if (flag_at(fields, "m_IKPass")) {
        part_lost(it, (origin){place_of_value(field_of(fields, "m_IKPass")), layer->origin.what},
                  "its IK pass is only noted in 'meta'");
        put(it->job, layer->root->meta, "ikPass", new_bool(it->job, true));
    }
    unity_layer states = {reader, layer, fields, listed->leader != NULL, {0}};
    read_states(&states, field_of(listed->leader ? listed->leader->fields : fields, "m_StateMachine"));
    if (it->job->failed) return;
    read_transitions(&states);
    apply_unity_rules(it, layer);
}

static void read_layers(unity_reader *reader, unity_value list) {
    ag_array layers = {0};
    FOR_ITEMS (fields, list) JOB_PUSH(reader->job, &layers, listed_layer) = (listed_layer){.fields = fields};
    listed_layer *all = layers.items;
    for (uint32_t i = 0; i < layers.count && !reader->job->failed; i++) {
        all[i].leader = find_leader(reader->job, all, layers.count, &all[i]);
        if (job_spend(reader->job, place_of_value(all[i].fields), STEPS_OF_A_LAYER)) read_layer(reader, &all[i]);
    }
    for (uint32_t i = 0; i < layers.count && !reader->job->failed; i++)
        set_cycles(reader->machine, all[i].layer, all[i].leader ? all[i].leader->layer : NULL,
                   flag_at(all[i].fields, "m_SyncedLayerAffectsTiming"));
}

/* Returns the controller whose clips it replaces, or NULL after an error. */
static const unity_object *read_override(unity_reader *reader, const unity_object *override) {
    FOR_ITEMS (pair, field_of(override->fields, "m_Clips")) {
        const unity_value clip = field_of(pair, "m_OverrideClip");
        const char *original = reference_key(field_of(pair, "m_OriginalClip"));
        if (!is_null(clip) &&
            ag_names_claim(&reader->job->memory, &reader->overridden, 0, original, reader->overrides.count))
            JOB_PUSH(reader->job, &reader->overrides, unity_value) = clip;
    }
    const unity_value reference = field_of(override->fields, "m_Controller");
    const unity_object *controller = follow_to(reader, reference, CLASS_CONTROLLER);
    if (!controller && !reader->job->failed)
        refuse(reader->job, AG_CODE_BAD_REFERENCE, reference.json ? place_of_value(reference) : override->at, "%s",
               is_null(reference) ? "this override names no controller"
                                  : "the controller that this one overrides is not to be found as text; '--project "
                                    "FOLDER' says where to look");
    return controller;
}

static const unity_object *find_controller(unity_reader *reader, const unity_file *file) {
    const uint32_t count = file->objects.values.count;
    for (uint32_t i = 0; i < count; i++) {
        const unity_object *object = AG_ITEMS(file->objects.values, void *)[i];
        if (object->class_id == CLASS_CONTROLLER) return object;
        if (object->class_id == CLASS_OVERRIDE) return read_override(reader, object);
    }
    const unity_object *first = count ? AG_ITEMS(file->objects.values, void *)[0] : NULL;
    refuse(reader->job, AG_CODE_UNKNOWN_FORMAT, whole_of(file->source),
           "this Unity file holds no AnimatorController%s%.255s", first ? ": its first object is of the class " : "",
           first ? first->class_name : "");
    return NULL;
}

/* The header of a binary file has big-endian words with the file's size and the version of its format. */
static bool is_binary(const char *bytes, size_t size) {
    enum { SIZE_AT = 4, VERSION_AT = 8, HEADER_BYTES = 48, OLDEST = 6, FIRST_WITHOUT_SIZE = 22, NEWEST = 64 };
    if (size < HEADER_BYTES) return false;
    const uint32_t stated = big_endian(bytes + SIZE_AT), version = big_endian(bytes + VERSION_AT);
    return version >= OLDEST && version <= NEWEST && (stated == size || (version >= FIRST_WITHOUT_SIZE && !stated));
}

static void read_controller(machine *it, import_source *source) {
    unity_reader reader = {.machine = it, .job = it->job, .input = source};
    if (!source->text) {
        refuse(it->job, AG_CODE_UNKNOWN_FORMAT, whole_of(source),
               "this is a binary Unity file: save it as text, by setting Edit > Project Settings > Editor > Asset "
               "Serialization to Force Text");
        return;
    }
    const unity_file *file = read_unity_file(&reader, source);
    const unity_object *controller = file->is_damaged ? NULL : find_controller(&reader, file);
    if (!controller) return;
    it->origin =
        (origin){controller->at, job_printf(it->job, "controller '%.255s'", text_at(controller->fields, "m_Name"))};
    it->angle_scale = 2;
    if (!field_of(controller->fields, "m_AnimatorLayers").json)
        refuse(it->job, AG_CODE_MISSING_KEY, controller->at,
               "the controller has no 'm_AnimatorLayers': the file may be cut short");
    FOR_ITEMS (fields, field_of(controller->fields, "m_AnimatorParameters")) read_parameter(it, fields);
    read_layers(&reader, field_of(controller->fields, "m_AnimatorLayers"));
}

bool starts_like_unity(const char *bytes, size_t size) {
    const file_start start = start_of(bytes, size);
    return is_binary(bytes, size) || span_starts_with(span_of(start.text), "%YAML") ||
           span_starts_with(span_of(start.text), "---!u!");
}

static bool is_from_unity(const import_source *source) {
    if (!source->text) return is_binary(source->bytes, source->size);
    return starts_like_unity(source->bytes, source->size) && strstr(source->text, "!u!");
}

static void read_controllers(import_job *job) { import_machines(job, read_controller); }

const import_format unity_format = {.name = "a Unity controller",
                                    .recognise = is_from_unity,
                                    .read = read_controllers,
                                    .uses = USES_FPS | USES_PROJECT};
