/* Creating and copying characters. */
#include "character/character.h"

#include <string.h>

/* Fills in the header of a new character. Returns false if the arguments are bad. */
static bool plan_character(ag_character *character, const ag_rig *rig, const ag_character_options *options) {
    static const ag_character_options defaults = {0};
    if (!options) options = &defaults;
    if (!rig || (options->workspace && options->workspace->rig != rig)) return false;
    const size_t workspace_size = options->workspace ? 0 : ag_workspace_size(rig, &options->output);
    if (!options->workspace && !workspace_size) return false;

    const bool has_offsets = rig->model && !options->no_inertialization;
    const uint32_t past_updates = has_offsets ? AG_VELOCITY_POSES : rig->model != NULL;
    *character = (ag_character){.rig = rig, .shared_workspace = options->workspace, .history.capacity = past_updates};
    uint64_t used = ag_character_header_size() + (uint64_t)rig->graph->instance_size;
    character->samples_at = ag_add_part(&used, past_updates * rig->graph->max_samples * sizeof(ag_sample));
    for (size_t kind = 0; has_offsets && kind < AG_OFFSETS_KINDS; kind++)
        character->offsets_at[kind] = ag_add_part(&used, ag_offsets_size(rig->model));
    if (workspace_size) character->workspace_at = ag_add_part(&used, workspace_size);
    character->size = (size_t)used;
    return character->size == used;
}

size_t ag_character_size(const ag_rig *rig, const ag_character_options *options) {
    ag_character planned;
    return plan_character(&planned, rig, options) ? planned.size : 0;
}

ag_character *ag_character_init(void *memory, size_t size, const ag_rig *rig, const ag_character_options *options) {
    ag_character planned;
    if (!memory || (uintptr_t)memory % AG_ALIGNMENT || !plan_character(&planned, rig, options) || size < planned.size)
        return NULL;
    ag_character *character = memset(memory, 0, planned.workspace_at ? planned.workspace_at : planned.size);
    *character = planned;
    ag_instance_init(ag_edit_instance(character), rig->graph->instance_size, rig->graph);
    if (planned.workspace_at)
        ag_workspace_init((char *)memory + planned.workspace_at, planned.size - planned.workspace_at, rig,
                          options ? &options->output : NULL);
    return character;
}

ag_character *ag_character_create(const ag_rig *rig, const ag_character_options *options) {
    const size_t size = ag_character_size(rig, options);
    if (!size) return NULL;
    ag_memory memory = ag_graph_memory(rig->graph);
    void *block = ag_allocate(&memory, size);
    ag_character *character = ag_character_init(block, size, rig, options);
    if (!character) ag_release(&memory, block, size);
    return character;
}

void ag_character_destroy(ag_character *character) {
    if (!character) return;
    const ag_memory memory = ag_graph_memory(character->rig->graph);
    ag_release(&memory, character, character->size);
}

ag_instance *ag_character_instance(ag_character *character) { return character ? ag_edit_instance(character) : NULL; }
const ag_rig *ag_character_rig(const ag_character *character) { return character ? character->rig : NULL; }

ag_status ag_character_set_workspace(ag_character *character, ag_workspace *workspace) {
    if (!character || (!workspace && !character->workspace_at)) return AG_ERROR_ARGUMENT;
    if (workspace && workspace->rig != character->rig) return AG_ERROR_WRONG_GRAPH;
    character->shared_workspace = workspace;
    return AG_OK;
}

ag_workspace *ag_workspace_of(ag_character *character) {
    ag_workspace *workspace = character->shared_workspace;
    if (!workspace) workspace = (void *)((char *)character + character->workspace_at);
    ag_settle_workspace(workspace);
    return workspace;
}

static void end_offsets(ag_character *character, ag_offsets_kind kind) {
    ag_offsets *offsets = ag_edit_offsets(character, kind);
    if (offsets) *offsets = (ag_offsets){0};
}

void ag_forget_past(ag_character *character) {
    character->history = (ag_history){.capacity = character->history.capacity};
    end_offsets(character, AG_TRANSITION_OFFSETS);
    end_offsets(character, AG_SMOOTHING_OFFSETS);
}

ag_status ag_character_reset(ag_character *character) {
    if (!character) return AG_ERROR_ARGUMENT;
    ag_forget_past(character);
    return ag_instance_reset(ag_edit_instance(character));
}

void ag_copy_offsets(ag_character *to, const ag_character *from, ag_offsets_kind kind) {
    const ag_offsets *running = ag_running_offsets(from, kind);
    ag_offsets *offsets = ag_edit_offsets(to, kind);
    if (running && offsets)
        memcpy(offsets, running, ag_offsets_size(to->rig->model));
    else
        end_offsets(to, kind);
}

static void copy_history(ag_character *to, const ag_character *from) {
    ag_history *history = &to->history;
    history->count = from->history.count < history->capacity ? from->history.count : history->capacity;
    for (uint32_t age = 0; age < history->count; age++) {
        history->updates[age] = from->history.updates[age];
        memcpy(ag_edit_past_samples(to, age), ag_read_past_samples(from, age),
               history->updates[age].sample_count * sizeof(ag_sample));
    }
}

ag_status ag_character_copy(ag_character *to, const ag_character *from) {
    if (!to || !from) return AG_ERROR_ARGUMENT;
    if (to->rig != from->rig) return AG_ERROR_WRONG_GRAPH;
    if (to == from) return AG_OK;
    copy_history(to, from);
    ag_copy_offsets(to, from, AG_TRANSITION_OFFSETS);
    ag_copy_offsets(to, from, AG_SMOOTHING_OFFSETS);
    return ag_instance_copy(ag_edit_instance(to), ag_read_instance(from));
}
