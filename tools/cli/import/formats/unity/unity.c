/* The controller itself: its parameters and its layers, and the override controller that may lead to it. */
#include "unity.h"
#include "import/formats/formats.h"

#include <string.h>

enum { TYPE_FLOAT = 1, TYPE_INT = 3, TYPE_BOOL = 4, TYPE_TRIGGER = 9 };

static void read_parameter(machine *it, unity_value fields) {
    const double type = number_at(fields, "m_Type", TYPE_FLOAT);
    const char *name = text_at(fields, "m_Name");
    const place at = place_of_value(fields);
    if (type != TYPE_FLOAT && type != TYPE_INT && type != TYPE_BOOL && type != TYPE_TRIGGER) {
        lose_variable(it, at, name);
        return;
    }
    const ag_type ours = type == TYPE_FLOAT  ? AG_TYPE_FLOAT
                         : type == TYPE_INT  ? AG_TYPE_INT
                         : type == TYPE_BOOL ? AG_TYPE_BOOL
                                             : AG_TYPE_TRIGGER;
    machine_variable *variable = declare_variable(it, at, name, ours);
    const char *key = type == TYPE_FLOAT ? "m_DefaultFloat" : type == TYPE_INT ? "m_DefaultInt" : "m_DefaultBool";
    if (variable) variable->value = number_at(fields, key, 0);
}

typedef struct listed_layer {
    unity_value fields;
    machine_layer *layer;
    const struct listed_layer *leader; /* that it is synced with, or NULL */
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
        lose(it, (origin){place_of_value(field_of(fields, "m_IKPass")), layer->origin.what},
             "its IK pass is only noted in 'meta'");
        keep_in(it, &layer->root->meta, "ikPass", new_bool(it->job, true));
    }
    unity_layer states = {reader, layer, fields, listed->leader != NULL, {0}};
    read_states(&states, field_of(listed->leader ? listed->leader->fields : fields, "m_StateMachine"));
    if (it->job->failed) return;
    read_transitions(&states);
    keep_rules(it, layer);
}

static void read_layers(unity_reader *reader, unity_value list) {
    ag_array layers = {0};
    FOR_ITEMS (fields, list) JOB_PUSH(reader->job, &layers, listed_layer) = (listed_layer){.fields = fields};
    listed_layer *all = layers.items;
    for (uint32_t i = 0; i < layers.count && !reader->job->failed; i++) {
        all[i].leader = find_leader(reader->job, all, layers.count, &all[i]);
        if (job_spend(reader->job, place_of_value(all[i].fields), 64)) read_layer(reader, &all[i]);
    }
    for (uint32_t i = 0; i < layers.count && !reader->job->failed; i++)
        set_cycles(reader->machine, all[i].layer, all[i].leader ? all[i].leader->layer : NULL,
                   flag_at(all[i].fields, "m_SyncedLayerAffectsTiming"));
}

/* Returns the controller whose clips it replaces, or NULL after an error. */
static const unity_object *read_override(unity_reader *reader, const unity_object *override) {
    FOR_ITEMS (pair, field_of(override->fields, "m_Clips")) {
        const unity_value clip = field_of(pair, "m_OverrideClip");
        const char *original = key_of(field_of(pair, "m_OriginalClip"));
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
    const unity_object *const *objects = file->objects.items;
    for (uint32_t i = 0; i < file->objects.count; i++) {
        if (objects[i]->class_id == CLASS_CONTROLLER) return objects[i];
        if (objects[i]->class_id == CLASS_OVERRIDE) return read_override(reader, objects[i]);
    }
    refuse(reader->job, AG_CODE_UNKNOWN_FORMAT, whole_of(file->source),
           "this Unity file holds no AnimatorController%s%.255s",
           file->objects.count ? ": its first object is of the class " : "",
           file->objects.count ? objects[0]->class_name : "");
    return NULL;
}

/* Its header is sizes and a version, as big-endian words; later versions leave the sizes at 0. */
static bool is_binary(const char *bytes, size_t size) {
    const unsigned char *at = (const unsigned char *)bytes;
    if (size < 48 || at[8] || at[9] || at[10] || at[11] < 6 || at[11] > 64) return false;
    const size_t stated = (size_t)at[4] << 24 | (size_t)at[5] << 16 | (size_t)at[6] << 8 | at[7];
    return stated == size || (at[11] >= 22 && !stated);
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
    return is_binary(bytes, size) || !strncmp(start.text, "%YAML", 5) || !strncmp(start.text, "---!u!", 6);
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
