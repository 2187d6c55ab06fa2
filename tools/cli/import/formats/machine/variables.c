/* A machine's variables: declaring those that the file lacks, and writing them. */
#include "import/formats/naming.h"
#include "write.h"

static const char *const type_names[] = {"a float", "an int", "a bool", "a trigger"};

static origin origin_of_variable(place at, const char *engine_name) {
    return (origin){at, job_printf(job_at(at), "parameter '%.255s'", engine_name)};
}

void warn_of_variable_type(place at, const char *engine_name) {
    part_lost(origin_of_variable(at, engine_name), "it is no float, int, bool or trigger, and is left out");
}

static machine_variable *add_variable(state_machine *machine, place at, const char *engine_name, ag_type type) {
    machine_variable *variable = JOB_NEW(machine->job, machine_variable, 1);
    *variable = (machine_variable){
        .origin = origin_of_variable(at, engine_name), .engine_name = engine_name, .type = type, .waits = true};
    LIST_ADD(machine->variables, variable);
    return variable;
}

machine_variable *declare_variable(state_machine *machine, place at, const char *engine_name, ag_type type) {
    const machine_variable *first = map_find(&machine->variables_by_name, engine_name);
    if (!first)
        return *map_slot(machine->job, &machine->variables_by_name, engine_name) =
                   add_variable(machine, at, engine_name, type);
    part_lost((origin){at, first->origin.what}, "it is declared again, and only the first counts");
    return NULL;
}

machine_variable *use_variable(state_machine *machine, origin user, const char *engine_name, ag_type type) {
    machine_variable *known = map_find(&machine->variables_by_name, engine_name);
    if (known) return known;
    part_changed(user, "the parameter '%.255s' is not declared, so it is added as %s", engine_name, type_names[type]);
    return declare_variable(machine, user.at, engine_name, type);
}

machine_variable *use_number(state_machine *machine, origin user, const char *engine_name, bool may_be_int) {
    machine_variable *known = use_variable(machine, user, engine_name, AG_TYPE_FLOAT);
    if (known->type == AG_TYPE_FLOAT || (known->type == AG_TYPE_INT && may_be_int)) return known;
    if (known->as_float) return known->as_float;
    known->as_float =
        add_variable(machine, user.at, job_printf(machine->job, "%.230s as float", engine_name), AG_TYPE_FLOAT);
    known->as_float->value = known->value;
    part_changed(user, "'%.255s' is %s, where a float is needed, so '%s' is added for that", engine_name,
                 type_names[known->type], known->as_float->engine_name);
    return known->as_float;
}

machine_variable *use_constant(state_machine *machine, origin user, double value) {
    const char *name = job_printf(machine->job, "constant %s", ag_format_float((float)value).text);
    machine_variable *known = map_find(&machine->constants_by_name, name);
    if (known) return known;
    part_changed(user, "a blend is steered by variables alone, so '%s' is added", name);
    known = add_variable(machine, user.at, name, AG_TYPE_FLOAT);
    known->value = value;
    known->is_constant = true;
    return *map_slot(machine->job, &machine->constants_by_name, name) = known;
}

static void write_variable(import_job *job, cJSON *all, const machine_variable *variable) {
    const bool is_trigger = variable->type == AG_TYPE_TRIGGER;
    if (variable->type == AG_TYPE_FLOAT) {
        put_float(all, variable->name, variable->value);
    } else if (variable->type == AG_TYPE_BOOL) {
        put_bool(all, variable->name, variable->value != 0);
    } else if (is_trigger && !variable->waits && variable->value == 0) {
        put_text(all, variable->name, "trigger");
    } else {
        cJSON *keys = put_object(all, variable->name);
        put_text(keys, "type", is_trigger ? "trigger" : "int");
        if (variable->value != 0)
            put(keys, "value", is_trigger ? new_bool(job, true) : new_number(job, trunc(variable->value)));
        if (is_trigger && variable->waits) put_text(keys, "lifetime", "forever");
    }
    with_origin(all->child->prev, &variable->origin);
}

cJSON *write_variables(const state_machine *machine) {
    scope_namer names = {.kind = NAME_OF_VARIABLE};
    FOR_EACH (machine_variable, variable, machine->variables) reserve_name(machine->job, &names, variable->engine_name);
    cJSON *all = new_object(machine->job);
    FOR_EACH (machine_variable, variable, machine->variables) {
        const char *reason;
        variable->name = take_name(machine->job, &names, variable->engine_name, &reason);
        if (reason) part_changed(variable->origin, "it is called '%s', since %s", variable->name, reason);
        write_variable(machine->job, all, variable);
    }
    return all;
}
