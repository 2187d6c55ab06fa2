/* A value for a variable of any type, as a scenario's `set` gives it. */
#ifndef CLI_ASSIGNMENT_H
#define CLI_ASSIGNMENT_H

#include <animgraph/debug.h>

typedef struct assignment {
    double value; /* 0 or 1 for bools and triggers */
    ag_variable variable;
    ag_type type;
} assignment;

/* All that these calls could refuse has been checked before. */
static inline void make_assignment(ag_instance *instance, const assignment *it) {
    switch (it->type) {
    case AG_TYPE_FLOAT: ag_set_float(instance, it->variable, (float)it->value); break;
    case AG_TYPE_INT: ag_set_int(instance, it->variable, (int32_t)it->value); break;
    case AG_TYPE_BOOL: ag_set_bool(instance, it->variable, it->value != 0); break;
    case AG_TYPE_TRIGGER: (it->value != 0 ? ag_fire : ag_clear_trigger)(instance, it->variable); break;
    }
}

#endif
