#include "base/maths.h"
#include "cocos.h"

/* A variable's name, or else a number. */
typedef struct side {
    const char *name;
    double number;
} side;

static side read_side(cocos_object condition, const char *key) {
    if (!cJSON_IsObject(member_of(condition.json, key))) return (side){"", number_in(condition, key, 0)};
    const cocos_object bindable = object_at(condition, key);
    return (side){text_in(bindable, "variable"), number_in(bindable, "value", 0)};
}

static unsigned turned_round(unsigned relation) {
    return (relation & AG_EQUAL) | (relation & AG_LESS ? AG_GREATER : 0) | (relation & AG_GREATER ? AG_LESS : 0);
}

static void compare(machine *it, machine_transition *transition, origin of, side left, unsigned relation, side right) {
    if (!*left.name && !*right.name) {
        transition->never |= !relation_holds(relation, left.number, right.number);
    } else if (!*left.name) {
        compare(it, transition, of, right, turned_round(relation), left);
    } else if (!*right.name) {
        const machine_test test = {
            .left = use_variable(it, of, left.name, AG_TYPE_FLOAT), .relation = relation, .number = right.number};
        add_test(it, transition, test, false);
    } else {
        machine_test test = {.left = use_number(it, of, left.name, true), .relation = relation};
        test.right = use_number(it, of, right.name, true);
        add_test(it, transition, test, false);
    }
}

/* The cycles that the source has played are what an exit time and a window test. */
static bool limit_time(machine_transition *transition, unsigned relation, double cycles) {
    const bool has_time = transition->from->kind == AG_NODE_PLAIN || transition->from->kind == AG_NODE_ANY;
    if (!has_time || (relation & AG_LESS) == (relation & AG_GREATER ? AG_LESS : 0)) return false;
    if (plays_backwards(transition->from)) {
        relation = turned_round(relation);
        cycles = -cycles;
    }
    if (relation & AG_GREATER)
        transition->exit_time = ag_max(transition->exit_time, ag_max(cycles, 0));
    else
        transition->until = ag_max(transition->until < 0 ? cycles : ag_min(transition->until, cycles), 0);
    return true;
}

static bool read_binary(machine *it, cocos_object condition, machine_transition *transition, origin of) {
    static const unsigned relations[] = {AG_EQUAL,           AG_LESS | AG_GREATER, AG_LESS,
                                         AG_LESS | AG_EQUAL, AG_GREATER,           AG_GREATER | AG_EQUAL};
    const unsigned relation = relations[choice_in(condition, "operator", AG_COUNT(relations))];
    const cocos_object binding = object_at(condition, "lhsBinding");
    side left = read_side(condition, "lhs");
    const side right = read_side(condition, "rhs");
    if (is_a(binding, "TCVariableBinding")) {
        left.name = text_in(binding, "variableName");
    } else if (binding.json) {
        if (is_a(binding, "TCStateMotionTimeBinding") && limit_time(transition, relation, right.number)) return true;
        lose(it, of, "it is left out, since a condition cannot test a %.255s in that way", type_of(binding));
        return false;
    }
    compare(it, transition, of, left, relation, right);
    return true;
}

bool read_cocos_condition(machine *it, cocos_object condition, machine_transition *transition) {
    const origin of = origin_of_object(condition, transition->origin.what);
    if (!condition.json) return true;
    if (is_a(condition, "BinaryCondition")) return read_binary(it, condition, transition, of);
    const bool is_trigger = is_a(condition, "TriggerCondition");
    if (!is_trigger && !is_a(condition, "UnaryCondition")) return refuse_type(condition, "a condition");
    const cocos_object operand = object_at(condition, "operand");
    const char *name = is_trigger ? text_in(condition, "trigger") : text_in(operand, "variable");
    const bool is_negated = !is_trigger && choice_in(condition, "operator", 2) == 1;
    if (!*name) {
        transition->never |= flag_in(operand, "value", false) == is_negated;
        return true;
    }
    const machine_test test = {.left = use_variable(it, of, name, is_trigger ? AG_TYPE_TRIGGER : AG_TYPE_BOOL),
                               .relation = is_negated ? AG_EQUAL : AG_LESS | AG_GREATER};
    add_test(it, transition, test, true);
    return true;
}
