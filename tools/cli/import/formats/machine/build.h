/* What an importer calls to fill in a machine. These repair what the format would refuse, with a warning. */
#ifndef IMPORT_MACHINE_BUILD_H
#define IMPORT_MACHINE_BUILD_H

#include "base/condition_tokens.h"
#include "base/maths.h"
#include "files.h"

/* A time, an offset or a speed below this counts as 0. Editors leave such values where a handle was dragged back. */
#define NEGLIGIBLE 1e-6

/* Both engines number a transition's interruption source like this. */
enum { BY_NONE, BY_SOURCE, BY_DESTINATION, BY_SOURCE_FIRST, BY_DESTINATION_FIRST, BY_COUNT };

/* parts.c. A warning about a part starts with its origin's `what`. */
void warn_of_part(ag_code code, origin of, const char *format, ...) AG_PRINTF(3, 4);
#define part_lost(...) warn_of_part(AG_CODE_NOT_IMPORTED, __VA_ARGS__)
#define part_changed(...) warn_of_part(AG_CODE_ADJUSTED, __VA_ARGS__)
machine_layer *add_layer(state_machine *machine, place at, const char *engine_name);
/* Reports an error, and returns NULL, if sub-graphs are nested too deep. */
machine_node *add_node(machine_node *parent, ag_node_kind kind, place at, const char *engine_name);
/* `to` may be NULL until the transition is added to its layer. */
machine_transition *new_transition(place at, machine_node *from, machine_node *to);
void add_transition(machine_layer *layer, machine_transition *transition);
/* Brings the transition's offset into [0, 1). `loops` says whether its destination does. */
void fit_offset(machine_transition *transition, bool loops);
/* `why` follows the word "since" in the warning. */
void leave_transition_out(machine_transition *transition, const char *why);
/* Warns if the engine lets others from its source interrupt it. Call it once its source has all its transitions. */
void warn_of_interruption(const machine_transition *transition);
/* Puts a script's name and settings into the node's `meta`. */
void keep_script(machine_node *node, place at, const char *name, const cJSON *settings);
/* Walks the nodes below `top`, parents first. Start with `node` equal to `top`. Returns NULL after the last. */
machine_node *next_node(const machine_node *top, const machine_node *node);
/* Whether a sub-graph around the node has a transition from any. */
bool is_under_any(const machine_node *node);

/* variables.c. Returns NULL, with a warning, if the name is declared already. */
machine_variable *declare_variable(state_machine *machine, place at, const char *engine_name, ag_type type);
void warn_of_variable_type(place at, const char *engine_name);
/* These add a variable, with a warning, if there is none that can serve. */
machine_variable *use_variable(state_machine *machine, origin user, const char *engine_name, ag_type type);
machine_variable *use_number(state_machine *machine, origin user, const char *engine_name, bool may_be_int);
machine_variable *use_constant(state_machine *machine, origin user, double value);

/* conditions.c. `as_flag` says that the engine tests the variable as a bool or a trigger. */
void add_term(machine_transition *to, machine_term term, bool as_flag);
void copy_terms(machine_transition *to, const machine_transition *from);
/* The copy has terms of its own and no special cases, and is in no list. */
machine_transition *copy_transition(const machine_transition *original);
/* Returns a copy without the terms that hold whenever those of `given` do. */
machine_transition *without_implied_terms(const machine_transition *original, const machine_transition *given);
/* Keeps `to` from holding whenever `of` does. Returns false if that would need a negated trigger. */
bool add_negation(machine_transition *to, const machine_transition *of);
bool relation_holds(unsigned relation, double left, double right);
bool has_trigger(const machine_transition *transition);
/* Returns false only if one of them never holds, or two of their terms rule each other out. */
bool may_hold_together(const machine_transition *one, const machine_transition *other);

/* routes.c. A route is kept as a transition with two things set: `to`, which is a plain node or the layer's exit, and
 * the terms under which the hops lead there. Apart from triggers, the terms of two routes rule each other out. */
typedef struct machine_routes {
    LIST_OF(machine_transition) all;
    bool may_be_closed; /* for some values of the variables, none of the routes holds */
} machine_routes;
/* Finds the routes that are possible while the transition's own terms hold. One to a plain node has just one. */
machine_routes find_routes(const machine_transition *transition);
/* Returns a copy of `general` that also has the terms of `when`, and is tried just before it. */
machine_transition *add_special_case(machine_transition *general, const machine_transition *when);
/* While a sub-graph is current, a graph skips a transition from any to it, but the engines take that transition. This
 * adds special cases so that it is taken from every state except the one that it leads to. */
void lead_back_into_sub_graph(machine_transition *transition, const machine_routes *routes);

/* clips.c. `id` is the engine's, and `path` that of the clip's file or NULL. Until the importer finds the clip's own
 * name, it is named after its file, or else `stand_in`. */
machine_clip *add_machine_clip(state_machine *machine, origin user, const char *id, const char *path,
                               const char *stand_in);
/* Returns the name that the state's next clip gets if its own is not found. */
const char *name_stand_in(machine_node *state, bool is_in_tree);
/* Makes a clip of unknown length loop in 1 s, and notes the engine's id in its `meta`. */
void make_stand_in(machine_clip *clip, const char *id);
/* `id_word` is what the engine calls an asset's id. */
void warn_of_missing_asset(origin user, const char *id_word, const char *id);
/* `text` is "" if the event has none. */
void add_event(machine_clip *clip, const char *name, double seconds, double value, const char *text);
/* Puts the arguments of the event that was added last into the clip's `meta`. */
void keep_arguments(machine_clip *clip, const char *event, cJSON *arguments);
/* Notes that an additive layer plays `clip`. `reference` is the clip that its `reference_id` names, or else itself. */
void note_reference(machine_layer *layer, const machine_clip *clip, const machine_clip *reference);

/* motions.c */
machine_motion *new_motion(origin of);
/* Reports an error, and returns false, if a tree may not lie this far below a node. */
bool check_tree_depth(origin of, uint32_t depth);
/* Call it once a tree has its children. The tree may end up empty. A direct tree keeps an empty child only if that has
 * a `weight`. */
void repair_tree(state_machine *machine, machine_motion *tree);
/* Whether the motion is the stand-in pose that repair_tree puts in the place of an empty one. */
bool is_empty_slot(const state_machine *machine, const machine_motion *motion);
/* The copy shares the original's children. */
machine_motion *copy_motion(const machine_motion *original);
void set_motion(machine_node *node, machine_motion *motion);

/* masks.c. A joint that is not listed is on. */
typedef struct masked_path {
    const char *path; /* of a joint, such as "Hips/Spine" */
    bool is_on;
} masked_path;
void set_mask(machine_layer *layer, origin of, const masked_path *paths, uint32_t count);
void note_missing_mask(machine_layer *layer, origin of, const char *id);

#endif
