/* Reads a controller: its parameters and its layers, and the override controllers that lead to it. */
#include "unity.h"
#include "import/formats/formats.h"

#include <string.h>

static void read_parameter(state_machine *machine, unity_value fields) {
    enum { TYPE_FLOAT = 1, TYPE_INT = 3, TYPE_BOOL = 4, TYPE_TRIGGER = 9 };
    static const ag_type types[] = {[TYPE_FLOAT] = AG_TYPE_FLOAT,
                                    [TYPE_INT] = AG_TYPE_INT,
                                    [TYPE_BOOL] = AG_TYPE_BOOL,
                                    [TYPE_TRIGGER] = AG_TYPE_TRIGGER};
    const double type = number_at(fields, "m_Type", TYPE_FLOAT);
    const char *name = text_at(fields, "m_Name");
    if (type != TYPE_FLOAT && type != TYPE_INT && type != TYPE_BOOL && type != TYPE_TRIGGER) {
        warn_of_variable_type(place_of_value(fields), name);
        return;
    }
    machine_variable *variable = declare_variable(machine, place_of_value(fields), name, types[(int)type]);
    const char *key = type == TYPE_FLOAT ? "m_DefaultFloat" : type == TYPE_INT ? "m_DefaultInt" : "m_DefaultBool";
    if (variable) variable->value = number_at(fields, key, 0);
}

static const unity_layer *find_leader(const unity_layer *all, uint32_t count, const unity_layer *layer) {
    const unity_layer *leader = layer;
    for (uint32_t steps = 0; job_spend(place_of_value(layer->fields), 1); steps++) {
        const double index = number_at(leader->fields, "m_SyncedLayerIndex", -1);
        if (index < 0) return leader == layer ? NULL : leader;
        if (index >= count || steps == count) {
            refuse(AG_CODE_BAD_REFERENCE, place_of_value(field_of(leader->fields, "m_SyncedLayerIndex")),
                   steps == count ? "the layers that this one is synced with form a cycle"
                                  : "there is no such layer to be synced with");
            return NULL;
        }
        leader = &all[(uint32_t)index];
    }
    return NULL;
}

static void read_layer(unity_reader *reader, unity_layer *listed) {
    enum { BLENDING_OVERRIDE, BLENDING_ADDITIVE, BLENDING_COUNT };
    state_machine *machine = reader->machine;
    const unity_value fields = listed->fields, name = field_of(fields, "m_Name");
    machine_layer *layer = listed->layer =
        add_layer(machine, place_of_value(name.json ? name : fields), text_at(fields, "m_Name"));
    if (machine->layers.count > 1) layer->weight = number_at(fields, "m_DefaultWeight", 1);
    layer->additive = choice_at(fields, "m_BlendingMode", BLENDING_COUNT) == BLENDING_ADDITIVE;
    read_mask(reader, field_of(fields, "m_Mask"), layer);
    if (flag_at(fields, "m_IKPass")) {
        part_lost((origin){place_of_value(field_of(fields, "m_IKPass")), layer->origin.what},
                  "its IK pass is only noted in 'meta'");
        put_bool(layer->root->meta, "ikPass", true);
    }
    read_states(listed);
    if (machine->job->failed) return;
    read_transitions(listed);
    apply_unity_rules(layer);
}

static void read_layers(unity_reader *reader, unity_value list) {
    ag_array layers = {0};
    FOR_ITEMS (fields, list)
        JOB_PUSH(reader->job, &layers, unity_layer) = (unity_layer){.reader = reader, .fields = fields};
    unity_layer *all = layers.items;
    for (uint32_t i = 0; i < layers.count && !reader->job->failed; i++) {
        all[i].leader = find_leader(all, layers.count, &all[i]);
        if (job_spend(place_of_value(all[i].fields), STEPS_OF_A_LAYER)) read_layer(reader, &all[i]);
    }
    for (uint32_t i = 0; i < layers.count && !reader->job->failed; i++) set_cycles(&all[i]);
}

static const char *read_guid(import_source *source) {
    unity_reader reader = {.job = source->job, .input = source};
    return text_at(meta_of(&reader, &(unity_asset){.path = source->path}), "guid");
}

/* Returns the first object that has one of the two classes, or NULL. */
static const unity_object *first_of_class(const unity_file *file, uint32_t class_id, uint32_t other_id) {
    for (uint32_t i = 0; i < file->objects.values.count; i++) {
        const unity_object *object = AG_ITEMS(file->objects.values, void *)[i];
        if (object->class_id == class_id || object->class_id == other_id) return object;
    }
    return NULL;
}

static void read_override(machine_file *file) {
    import_source *source = file->source;
    if (!strstr(source->text, "--- !u!221 ")) return; /* CLASS_OVERRIDE; this spares parsing a controller twice */
    unity_reader reader = {.job = source->job, .input = source};
    unity_file *objects = read_unity_file(&reader, source);
    const unity_object *override =
        objects->is_damaged ? NULL : first_of_class(objects, CLASS_OVERRIDE, CLASS_CONTROLLER);
    if (!override || override->class_id != CLASS_OVERRIDE) return;
    objects->guid = file->id;
    file->is_override = true;
    FOR_ITEMS (pair, field_of(override->fields, "m_Clips")) {
        const unity_value clip = field_of(pair, "m_OverrideClip");
        if (!is_null(clip))
            add_replacement(file, reference_key(field_of(pair, "m_OriginalClip")), reference_to_clip(clip));
    }
    const unity_value parent = field_of(override->fields, "m_Controller");
    const char *guid = is_null(parent) ? "" : text_at(parent, "guid");
    const bool holds_its_base = !*guid && follow_to(&reader, parent, CLASS_CONTROLLER);
    file->parent_id = holds_its_base || source->reporter.errors ? NULL : guid;
    file->parent_at = parent.json ? place_of_value(parent) : override->at;
}

static const unity_object *find_controller(const unity_file *file) {
    const unity_object *controller = first_of_class(file, CLASS_CONTROLLER, CLASS_CONTROLLER);
    if (controller) return controller;
    const uint32_t count = file->objects.values.count;
    const unity_object *first = count ? AG_ITEMS(file->objects.values, void *)[0] : NULL;
    refuse(AG_CODE_UNKNOWN_FORMAT, whole_of(file->source), "this Unity file holds no AnimatorController%s%.255s",
           first ? ": its first object is of the class " : "", first ? first->class_name : "");
    return NULL;
}

static void read_controller(state_machine *machine, import_source *source) {
    unity_reader reader = {.machine = machine, .job = machine->job, .input = machine->input};
    if (!source->is_text) {
        refuse(AG_CODE_UNKNOWN_FORMAT, whole_of(source),
               "this is a binary Unity file: save it as text, by setting Edit > Project Settings > Editor > Asset "
               "Serialization to Force Text");
        return;
    }
    unity_file *file = read_unity_file(&reader, source);
    file->guid = machine->id;
    const unity_object *controller = file->is_damaged ? NULL : find_controller(file);
    if (!controller) return;
    machine->origin = (origin){controller->at,
                               job_printf(machine->job, "controller '%.255s'", text_at(controller->fields, "m_Name"))};
    machine->angle_scale = 2;
    if (!field_of(controller->fields, "m_AnimatorLayers").json)
        refuse(AG_CODE_MISSING_KEY, controller->at,
               "the controller has no 'm_AnimatorLayers': the file may be cut short");
    FOR_ITEMS (fields, field_of(controller->fields, "m_AnimatorParameters")) read_parameter(machine, fields);
    read_layers(&reader, field_of(controller->fields, "m_AnimatorLayers"));
    read_variants(machine, find_unity_clip, &reader);
}

/* A controller that Unity saved as binary is known by its file's name, and only gets advice. */
static bool is_from_unity(const import_source *source) {
    const char *extension = strrchr(source->path, '.');
    if (source->is_text) return starts_like_unity(source->text, source->size) && strstr(source->text, "!u!");
    return extension && ag_is_listed(extension, ".controller|.overrideController") &&
           memchr(source->text, 0, source->size);
}

static void read_controllers(import_job *job) {
    static const machine_engine unity = {
        .format = &unity_format,
        .override_ending = ".overrideController",
        .no_parent = "this override names no controller",
        .missing_parent =
            "the controller that this one overrides is not to be found as text; '--project FOLDER' says where to look",
        .read_id = read_guid,
        .read_override = read_override,
        .read_base = read_controller};
    import_machines(job, &unity);
}

const import_format unity_format = {.name = "a Unity controller",
                                    .recognise = is_from_unity,
                                    .read = read_controllers,
                                    .uses = USES_FPS | USES_PROJECT};
