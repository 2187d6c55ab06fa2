/* Reads the `variables` of a graph, and gives each its cells in an instance. */
#include "load/variables.h"
#include "base/maths.h"
#include "load/units.h"

#include <float.h>

/* The type of a variable whose declaration was wrong. Its uses give no further error. */
enum { TYPE_BROKEN = AG_TYPE_TRIGGER + 1 };

static const char *const type_phrases[] = {"a float", "an int", "a bool", "a trigger"};

static ag_cell to_cell(unsigned type, double number) {
    return type == AG_TYPE_FLOAT ? (ag_cell){.number = (float)number} : (ag_cell){.whole = (int32_t)number};
}

/* Reads a `value`, `min` or `max`. Floats are rounded here, so that they compare as they will later. */
static double read_number(ag_loader *loader, const cJSON *value, unsigned type, const char *what, double fallback) {
    if (!value || !ag_check_number(loader->reporter, value, type == AG_TYPE_INT ? AG_WHOLE : AG_ANY_NUMBER, what))
        return fallback;
    return type == AG_TYPE_INT ? value->valuedouble : (double)(float)value->valuedouble;
}

static double read_range(ag_loader *loader, const ag_fields *fields, ag_variable_def *variable) {
    const unsigned type = variable->type;
    const bool whole = type == AG_TYPE_INT;
    const cJSON *max_value = fields->values[AG_VARIABLE_MAX];
    const double min =
        read_number(loader, fields->values[AG_VARIABLE_MIN], type, "'min'", whole ? INT32_MIN : (double)-FLT_MAX);
    const double max = read_number(loader, max_value, type, "'max'", whole ? INT32_MAX : (double)FLT_MAX);
    if (max < min)
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, max_value, "'max' must not be below 'min', which is %s",
                       ag_format_double(ag_number_or(fields->values[AG_VARIABLE_MIN], min)).text);
    variable->min = to_cell(type, min);
    variable->max = to_cell(type, max);
    variable->has_denormal_limit = !whole && (ag_is_denormal(variable->min.bits) || ag_is_denormal(variable->max.bits));
    return ag_clamp(read_number(loader, fields->values[AG_VARIABLE_VALUE], type, "'value'", 0), min, max);
}

static void refuse_key(ag_loader *loader, const cJSON *member, unsigned type) {
    if (!member) return;
    ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_KEY, ag_json_key_offset(member), "%s has no key '%s'",
                type_phrases[type], member->string);
}

/* Reads the keys that depend on the type, and returns the variable's first value. */
static double read_details(ag_loader *loader, const ag_fields *fields, ag_variable_def *variable) {
    const unsigned type = variable->type;
    const cJSON *damping = fields->values[AG_VARIABLE_DAMPING], *lifetime = fields->values[AG_VARIABLE_LIFETIME];
    if (type != AG_TYPE_FLOAT) refuse_key(loader, damping, type);
    if (type != AG_TYPE_TRIGGER) refuse_key(loader, lifetime, type);
    if (type == AG_TYPE_TRIGGER) ag_check_lifetime(loader, lifetime);
    variable->damping = ag_number_or(damping, 0);
    variable->lifetime = ag_number_or(lifetime, lifetime ? (double)INFINITY : 0);
    if (ag_is_numeric(type)) return read_range(loader, fields, variable);

    refuse_key(loader, fields->values[AG_VARIABLE_MIN], type);
    refuse_key(loader, fields->values[AG_VARIABLE_MAX], type);
    variable->max.whole = 1;
    const cJSON *value = fields->values[AG_VARIABLE_VALUE];
    return value && ag_check_type(loader->reporter, value, AG_JSON_BOOL, "'value'") && cJSON_IsTrue(value);
}

/* Fills `fields` as if a short form were the long one, and returns the type. */
static unsigned read_declaration(ag_loader *loader, const cJSON *value, ag_fields *fields) {
    static const char *const type_names[] = {"float|number", "int|integer", "bool|boolean"};
    static const char *const cures[] = {"its first value, such as 0", "{ type: 'int' }",
                                        "its first value, true or false"};
    for (unsigned type = 0; cJSON_IsString(value) && type < AG_TYPE_TRIGGER; type++) {
        if (!ag_is_listed(value->valuestring, type_names[type])) continue;
        ag_diagnose_at(loader, AG_CODE_WRONG_TYPE, value, "'%s' alone does not declare %s: write %s",
                       value->valuestring, type_phrases[type], cures[type]);
        return TYPE_BROKEN;
    }
    if (!ag_check_value(loader->reporter, value, &ag_variable_form, "a variable")) return TYPE_BROKEN;
    if (cJSON_IsString(value)) return AG_TYPE_TRIGGER;
    if (!cJSON_IsObject(value)) {
        fields->values[AG_VARIABLE_VALUE] = value;
        return cJSON_IsNumber(value) ? AG_TYPE_FLOAT : AG_TYPE_BOOL;
    }
    ag_read_fields(loader->reporter, value, &ag_variable_keys, fields);
    return ag_word_or(fields->values[AG_VARIABLE_TYPE], ag_type_words, TYPE_BROKEN);
}

/* graph/variables.h says what the cells hold. */
static void add_cells(ag_loader *loader, ag_variable_def *variable, double value) {
    const bool damped = variable->damping > 0, whole = variable->type == AG_TYPE_INT;
    variable->cell = (uint16_t)loader->first_values.count;
    variable->set_cell = (uint16_t)(variable->cell + damped);
    ag_cell *cells = ag_add_first_values(loader, variable->lifetime > 0 ? 3 : damped || whole ? 2 : 1);
    if (!cells) return;
    cells[0] = to_cell(variable->type, value);
    if (damped || whole) cells[1].number = (float)value;
}

static void load_variable(ag_loader *loader, const cJSON *member) {
    const uint32_t place = ag_json_key_offset(member), id = loader->variables.count;
    if (!ag_within_limit(loader, place, id + 1, AG_MAX_VARIABLES, "variables")) return;
    ag_variable_def *variable = ag_check_name(loader, place, member->string) ? ag_add_variables(loader, 1) : NULL;
    if (!variable) return;
    ag_fields fields = {0};
    variable->type = (uint8_t)read_declaration(loader, member, &fields);
    variable->metadata = ag_read_metadata(loader, &fields, place);
    variable->metadata.name = ag_add_name(loader, AG_SPACE_VARIABLES, member->string, id);
    add_cells(loader, variable, variable->type == TYPE_BROKEN ? 0 : read_details(loader, &fields, variable));
}

static ag_span list_variables(ag_loader *loader, bool triggers) {
    const uint32_t first = loader->indices.count;
    for (uint32_t i = 0; i < loader->variables.count; i++) {
        const ag_variable_def *variable = &ag_loaded_variables(loader)[i];
        if (triggers ? variable->type == AG_TYPE_TRIGGER : variable->damping > 0) ag_add_index(loader, i);
    }
    return (ag_span){first, loader->indices.count - first};
}

void ag_load_variables(ag_loader *loader, const cJSON *variables) {
    AG_ASSERT(loader->first_values.count == AG_CELL_OF_ONE);
    AG_PUSH(loader->memory, &loader->first_values, (ag_cell){.number = 1});
    AG_EACH (loader, member, variables) load_variable(loader, member);
    loader->header.damped = list_variables(loader, false);
    loader->header.triggers = list_variables(loader, true);
}

uint32_t ag_use_variable(ag_loader *loader, const cJSON *at, const char *name) {
    const uint32_t id = ag_names_find(&loader->names, AG_SPACE_VARIABLES, name);
    if (id != AG_NONE) {
        ag_loaded_variables(loader)[id].used = true;
        return ag_loaded_variables(loader)[id].type == TYPE_BROKEN ? AG_NONE : id;
    }
    if (loader->variables_broken || !ag_is_first_error(loader, AG_SPACE_VARIABLES, name)) return AG_NONE;
    ag_suggestion suggestion = {.wanted = name};
    ag_suggest_names(loader, &loader->names, AG_SPACE_VARIABLES, "", &suggestion);
    ag_diagnose_at(loader, AG_CODE_UNKNOWN_VARIABLE, at, "there is no variable '%s'%s", name, suggestion.text);
    return AG_NONE;
}

void ag_relate_type(ag_loader *loader, uint32_t variable) {
    const ag_variable_def *def = &ag_loaded_variables(loader)[variable];
    ag_relate(loader->reporter, def->metadata.place, "this declares '%s' as %s",
              ag_loaded_text(loader, def->metadata.name), type_phrases[def->type]);
}

uint32_t ag_use_number(ag_loader *loader, const cJSON *name, bool may_be_int, const char *need) {
    const uint32_t id = ag_use_variable(loader, name, name->valuestring);
    if (id == AG_NONE) return AG_NONE;
    const unsigned type = ag_loaded_variables(loader)[id].type;
    if (type == AG_TYPE_FLOAT || (type == AG_TYPE_INT && may_be_int)) return id;
    if (!ag_is_first_error(loader, AG_SPACE_VARIABLES, name->valuestring)) return AG_NONE;
    ag_diagnose_at(loader, AG_CODE_WRONG_TYPE, name, "%s, but '%s' is %s", need, name->valuestring, type_phrases[type]);
    ag_relate_type(loader, id);
    return AG_NONE;
}

uint16_t ag_use_float(ag_loader *loader, const cJSON *name, const char *need, uint16_t *cell) {
    const uint32_t id = name && cJSON_IsString(name) ? ag_use_number(loader, name, false, need) : AG_NONE;
    if (id == AG_NONE) return AG_NO_ID;
    if (cell) *cell = ag_loaded_variables(loader)[id].cell;
    return (uint16_t)id;
}
