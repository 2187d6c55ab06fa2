/* Reads the graph's `ik`, and checks its chains against the model if there is one. */
#include "load/ik.h"

#include "load/clips.h"
#include "load/variables.h"
#include "model/hierarchy.h"
#include "pose/turns.h"

#include <stdio.h>
#include <string.h>

enum { LIMB_JOINTS = 3, NO_LIMIT_DEGREES = 180 };

/* ---- Numbers ---- */

static ag_ik_number constant(double value) { return (ag_ik_number){.factor = (float)value, .cell = AG_CELL_OF_ONE}; }

/* `value` is NULL, a number or a text. `key` is the one that holds it. */
static ag_ik_number read_number(ag_loader *loader, const cJSON *value, const char *key, double fallback) {
    if (!cJSON_IsString(value)) return constant(ag_number_or(value, fallback));
    char need[64];
    snprintf(need, sizeof need, "'%s' takes a number or a float variable", key);
    ag_ik_number number = constant(1);
    number.variable = ag_use_float(loader, value, need, &number.cell);
    return number;
}

/* Returns whether the list is given and has the right form. */
static bool read_vector(ag_loader *loader, const cJSON *list, ag_ik_number vector[3]) {
    if (!list) return false;
    if (ag_json_count(list) != 3)
        return ag_diagnose_at(loader, AG_CODE_WRONG_TYPE, list, "'%s' must be a list of x, y and z, but has %u items%s",
                              list->string, (unsigned)ag_json_count(list), ag_list_hint(list, 3));
    char what[32];
    snprintf(what, sizeof what, "each item of '%s'", list->string);
    bool is_sound = true;
    for (const cJSON *item = list->child; item; item = item->next, vector++) {
        if (ag_check_value(loader->reporter, item, &ag_ik_number_form, what))
            *vector = read_number(loader, item, list->string, 0);
        else
            is_sound = false;
    }
    return is_sound;
}

static void read_direction(ag_loader *loader, const cJSON *list, ag_ik_number vector[3]) {
    if (read_vector(loader, list, vector) && vector[0].factor == 0 && vector[1].factor == 0 && vector[2].factor == 0)
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, list, "'%s' needs a direction, such as [0, 1, 0]", list->string);
}

/* ---- Joints ---- */

/* A joint of a chain. */
typedef struct named_joint {
    const cJSON *name; /* NULL if it is missing or wrong */
    ag_joint id;       /* AG_NONE then too, and without a model */
} named_joint;

static named_joint read_joint(ag_loader *loader, const cJSON *name) {
    if (!name || !ag_check_type(loader->reporter, name, AG_JSON_TEXT, "a joint's name") ||
        !ag_check_name(loader, ag_json_offset(name), name->valuestring))
        return (named_joint){NULL, AG_NONE};
    const uint32_t text = ag_store_text(loader, name->valuestring);
    AG_PUSH(loader->memory, &loader->ik_joints, text);
    return (named_joint){name, ag_check_joint(loader, ag_json_offset(name), name->valuestring, false)};
}

static void check_below(ag_loader *loader, named_joint joint, named_joint above, const char *cure) {
    if (!joint.name || !above.name) return;
    const bool has_ids = joint.id != AG_NONE && above.id != AG_NONE;
    if (has_ids ? !ag_lies_below(loader->model, joint.id, above.id)
                : !strcmp(joint.name->valuestring, above.name->valuestring))
        ag_diagnose_at(loader, AG_CODE_BAD_CHAIN, joint.name, "the joint '%s' does not lie below '%s': %s",
                       joint.name->valuestring, above.name->valuestring, cure);
}

/* In model space. */
static ag_vec rest_position(const ag_model *model, ag_joint joint) {
    ag_vec position = ag_vec3(0, 0, 0);
    for (; joint != AG_NONE; joint = model->joints[joint].parent) {
        const ag_transform *rest = &model->joints[joint].rest;
        position = ag_turned(ag_quad_load(rest->rotation), ag_quad_mul(position, ag_vec3_of(rest->scale)));
        position = ag_quad_add(position, ag_vec3_of(rest->translation));
    }
    return position;
}

/* A hand or foot may hang on an ancestor of its limb. But so do the head and the other limbs, and naming one of those
 * is a mistake. They differ in that they lie nearer to the limb's first joint than to its middle one. */
static bool is_loose_end(const ag_model *model, ag_joint first, ag_joint middle, ag_joint end) {
    if (first == AG_NONE || middle == AG_NONE || end == AG_NONE || !ag_can_end_limb(model, first, middle, end))
        return false;
    const ag_vec place = rest_position(model, end);
    return ag_square(ag_quad_sub(place, rest_position(model, middle))) <
           ag_square(ag_quad_sub(place, rest_position(model, first)));
}

/* Returns its first joint. */
static named_joint read_limb(ag_loader *loader, const cJSON *list) {
    static const char order[] = "list the shoulder or hip, then the elbow or knee, and then the hand or foot";
    if (list && ag_json_count(list) != LIMB_JOINTS) {
        ag_diagnose_at(loader, AG_CODE_BAD_CHAIN, list, "a limb needs 3 joints, not %u: %s",
                       (unsigned)ag_json_count(list), order);
        list = NULL;
    }
    if (!list) return read_joint(loader, NULL);
    const named_joint first = read_joint(loader, list->child), middle = read_joint(loader, list->child->next),
                      end = read_joint(loader, list->child->next->next);
    const uint32_t errors = loader->reporter->errors;
    check_below(loader, middle, first, order);
    if (loader->reporter->errors == errors && !is_loose_end(loader->model, first.id, middle.id, end.id))
        check_below(loader, end, middle, order);
    return first;
}

static void read_chain(ag_loader *loader, const cJSON *list) {
    if (list && !list->child) ag_diagnose_at(loader, AG_CODE_BAD_CHAIN, list, "an aim needs at least one joint");
    if (!list ||
        !ag_within_limit(loader, ag_json_offset(list), ag_json_count(list), AG_MAX_AIM_JOINTS, "joints in an aim"))
        return;
    named_joint above = {NULL, AG_NONE};
    AG_EACH (loader, name, list) {
        const named_joint joint = read_joint(loader, name);
        check_below(loader, joint, above, "list them from the top down, and end with the one that aims");
        above = joint;
    }
}

/* ---- Solvers ---- */

static void read_two_bone(ag_loader *loader, const ag_fields *fields, ag_ik_def *def) {
    read_limb(loader, fields->values[AG_TWO_BONE_JOINTS]);
    read_vector(loader, fields->values[AG_TWO_BONE_TARGET], def->target);
    def->has_pole = read_vector(loader, fields->values[AG_TWO_BONE_POLE], def->pole);
}

static void read_aim(ag_loader *loader, const ag_fields *fields, ag_ik_def *def) {
    read_chain(loader, fields->values[AG_AIM_JOINTS]);
    read_vector(loader, fields->values[AG_AIM_TARGET], def->target);
    read_direction(loader, fields->values[AG_AIM_AXIS], def->axis);
    def->is_level = ag_bool_or(fields->values[AG_AIM_LEVEL], false);
    def->limit = read_number(loader, fields->values[AG_AIM_LIMIT], "limit", NO_LIMIT_DEGREES);
}

static void read_leg(ag_loader *loader, const cJSON *value, named_joint pelvis) {
    ag_fields fields;
    if (!ag_read_fields(loader->reporter, value, &ag_leg_keys, &fields)) return;
    check_below(loader, read_limb(loader, fields.values[AG_LEG_JOINTS]), pelvis, "every leg must hang on the 'pelvis'");
    ag_leg_def leg = {.ground = read_number(loader, fields.values[AG_LEG_GROUND], "ground", 0)};
    read_direction(loader, fields.values[AG_LEG_NORMAL], leg.normal);
    AG_PUSH(loader->memory, &loader->ik_legs, leg);
}

static void read_feet(ag_loader *loader, const ag_fields *fields, ag_ik_def *def) {
    const named_joint pelvis = read_joint(loader, fields->values[AG_FEET_PELVIS]);
    const cJSON *legs = fields->values[AG_FEET_LEGS];
    read_direction(loader, fields->values[AG_FEET_UP], def->up);
    if (legs && !legs->child) ag_diagnose_at(loader, AG_CODE_BAD_CHAIN, legs, "'legs' needs at least one leg");
    if (!legs || !ag_within_limit(loader, ag_json_offset(legs), ag_json_count(legs), AG_MAX_LEGS, "legs")) return;
    AG_EACH (loader, leg, legs) read_leg(loader, leg, pelvis);
}

/* In the order of ag_ik_type. */
static const struct {
    const ag_key_table *keys;
    void (*read)(ag_loader *loader, const ag_fields *fields, ag_ik_def *def);
} types[] = {{&ag_two_bone_keys, read_two_bone}, {&ag_aim_keys, read_aim}, {&ag_feet_keys, read_feet}};

/* The type says which keys the item may have. Returns AG_NONE after an error. */
static unsigned read_type(ag_loader *loader, const cJSON *item) {
    if (!ag_check_type(loader->reporter, item, AG_JSON_OBJECT, "an item of 'ik'")) return AG_NONE;
    const ag_key *type_key = &ag_aim_keys.keys[AG_IK_TYPE];
    const cJSON *type = cJSON_GetObjectItemCaseSensitive(item, "type");
    if (!type) ag_diagnose_at(loader, AG_CODE_MISSING_KEY, item, "an item of 'ik' needs 'type': %s", type_key->help);
    if (!type || !ag_check_value(loader->reporter, type, type_key, "'type'")) return AG_NONE;
    return ag_word_or(type, type_key->words, AG_NONE);
}

static void load_item(ag_loader *loader, const cJSON *item) {
    const unsigned type = read_type(loader, item);
    ag_fields fields;
    if (type == AG_NONE || !ag_read_fields(loader->reporter, item, types[type].keys, &fields)) return;
    ag_ik_def *def = ag_add_iks(loader, 1);
    if (!def) return;
    *def = (ag_ik_def){.type = (ag_ik_type)type, .metadata = ag_read_metadata(loader, &fields, ag_json_offset(item))};
    def->weight = read_number(loader, fields.values[AG_IK_WEIGHT], "weight", 1);
    const uint32_t first_joint = loader->ik_joints.count, first_leg = loader->ik_legs.count;
    types[type].read(loader, &fields, def);
    def->joints = (ag_span){first_joint, loader->ik_joints.count - first_joint};
    def->legs = (ag_span){first_leg, loader->ik_legs.count - first_leg};
}

void ag_load_ik(ag_loader *loader, const cJSON *list) {
    if (!list || !ag_within_limit(loader, ag_json_offset(list), ag_json_count(list), AG_MAX_IKS, "items in 'ik'"))
        return;
    AG_EACH (loader, item, list) load_item(loader, item);
}
