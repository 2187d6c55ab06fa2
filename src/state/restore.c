/* Brings a saved state into an instance, whose graph may have been edited since. */
#include "base/float_mode.h"
#include "base/maths.h"
#include "base/report.h"
#include "eval/playback.h"
#include "eval/variables.h"
#include "state/read.h"

typedef struct restore_job {
    ag_instance *instance;
    const ag_graph *graph;
    ag_reporter *reporter; /* NULL if the caller wants no report; nothing is allocated then */
} restore_job;

static void AG_PRINTF(2, 3) report_dropped(const restore_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (job->reporter) ag_vdiagnose(job->reporter, AG_CODE_STATE_DROPPED, AG_NOWHERE, format, arguments);
    va_end(arguments);
}

/* ---- The variant and the variables ---- */

/* A variant that is gone gives way to the graph's own clips. */
static uint16_t find_variant_number(const restore_job *job, const char *name) {
    const ag_variant id = *name ? ag_find_variant(job->graph, name) : AG_NONE;
    if (*name && id == AG_NONE) report_dropped(job, "the variant '%s' is gone", name);
    return id == AG_NONE ? 0 : (uint16_t)(id + 1);
}

/* The instance's own variant takes over the weight of those that can no longer fade out. */
static void restore_instance(const restore_job *job, const ag_saved_instance *saved) {
    ag_instance_record record = saved->record;
    ag_variant_fade *fade = &record.fade;
    record.variant_number = find_variant_number(job, saved->variant);
    fade->count = 0;
    for (uint32_t i = 0; i < saved->record.fade.count; i++) {
        fade->weights[fade->count] = saved->record.fade.weights[i];
        fade->variant_numbers[fade->count++] = find_variant_number(job, saved->fading_variants[i]);
        if (!ag_instance_fits(job->graph, &record)) fade->count--;
    }
    if (!fade->count) *fade = (ag_variant_fade){0};
    /* This is for the layers that stay in their entries. */
    if (record.variant_number) ag_set_variant(job->instance, record.variant_number - 1, 0);
    ag_put_instance(job->instance, &record);
}

/* A float may have become an int, or an int a float. */
static void restore_number(const restore_job *job, ag_variable id, const ag_saved_variable *saved) {
    const bool was_float = saved->type == AG_TYPE_FLOAT;
    const double value = was_float ? (double)saved->record.value.number : (double)saved->record.value.whole;
    const double target = was_float ? (double)saved->record.target.number : value;
    if (ag_variable_at(job->graph, id)->type == AG_TYPE_INT) {
        ag_set_int(job->instance, id, (int32_t)ag_clamp(floor(target + 0.5), INT32_MIN, INT32_MAX));
        return;
    }
    ag_snap_float(job->instance, id, (float)value);
    ag_set_float(job->instance, id, (float)target);
}

static void restore_variable(const restore_job *job, const ag_saved_variable *saved) {
    const ag_variable id = ag_find_variable(job->graph, saved->name);
    const ag_variable_def *variable = id == AG_NONE ? NULL : ag_variable_at(job->graph, id);
    if (!variable) {
        report_dropped(job, "the variable '%s' is gone", saved->name);
    } else if (ag_is_numeric(variable->type) && ag_is_numeric(saved->type)) {
        restore_number(job, id, saved);
    } else if (variable->type != saved->type) {
        report_dropped(job, "the variable '%s' has another type, so it starts anew", saved->name);
    } else {
        const ag_variable_record record = {.value = saved->record.value,
                                           .left = ag_min(saved->record.left, variable->lifetime)};
        ag_put_variable(job->instance, id, &record);
    }
}

/* ---- Playbacks ---- */

static void remove_playback(ag_saved_layer *saved, uint32_t index) {
    ag_layer_record *record = &saved->record;
    record->count--;
    for (uint32_t i = index; i < record->count; i++) {
        record->playbacks[i] = record->playbacks[i + 1];
        saved->playbacks[i] = saved->playbacks[i + 1];
    }
    if (record->current > index) {
        record->current--;
    } else if (record->current == index) {
        record->current = record->count ? record->count - 1 : 0;
        record->waited = 0;
    }
}

/* A node that has lost the option or the clip plays on with its first motion, so that its transitions still lead on. */
static uint32_t find_choice(const restore_job *job, const char *layer, ag_node node, const ag_saved_choice *saved) {
    const uint32_t choice = ag_find_saved_choice(job->graph, node, saved);
    if (choice != AG_NONE) return choice;
    report_dropped(job, "layer '%s' was playing the clip '%s' in '%s', which no longer has it", layer, saved->clip,
                   saved->path);
    return ag_graph_nodes(job->graph)[node].choices.first;
}

static void find_choices(const restore_job *job, ag_layer layer, ag_saved_layer *saved) {
    for (uint32_t i = saved->record.count; i-- > 0;) {
        const ag_saved_choice *choice = &saved->playbacks[i].choice;
        const ag_node node = ag_find_node(job->graph, layer, choice->path);
        if (node != AG_NONE && ag_can_be_current(&ag_graph_nodes(job->graph)[node])) {
            saved->record.playbacks[i].choice = find_choice(job, saved->name, node, choice);
            continue;
        }
        report_dropped(job, "layer '%s' was playing '%s', which is %s", saved->name, choice->path,
                       node == AG_NONE ? "gone" : "no longer a node that plays");
        remove_playback(saved, i);
    }
}

static void fit_to_max_playbacks(const restore_job *job, ag_saved_layer *saved) {
    const ag_layer_record *record = &saved->record;
    while (record->count > job->graph->max_playbacks) {
        uint32_t lightest = record->current == 0;
        for (uint32_t i = 0; i < record->count; i++)
            if (i != record->current && record->playbacks[i].weight < record->playbacks[lightest].weight) lightest = i;
        report_dropped(job, "layer '%s' has no room for '%s', which was fading out", saved->name,
                       saved->playbacks[lightest].choice.path);
        remove_playback(saved, lightest);
    }
}

/* An edit may have turned a node into a loop, a one-shot or a driven node. A driven playback is put straight where its
 * variable says, so that it reports no events on the way. The exception is a move that the game had made just before
 * saving, whose events are still to be reported. */
static void fit_to_nodes(const restore_job *job, ag_saved_layer *saved) {
    const uint32_t variant = job->instance->variant_number;
    for (uint32_t i = 0; i < saved->record.count; i++) {
        ag_playback_record *playback = &saved->record.playbacks[i];
        const ag_choice_def *choice =
            &ag_graph_choices(job->graph)[ag_choice_in_variant(job->graph, playback->choice, variant)];
        ag_fit_playback(job->graph, variant, i == saved->record.current, playback);
        if (ag_is_driven(choice) && !saved->playbacks[i].will_jump)
            playback->position = ag_driven_position(job->graph, choice, job->instance->cells);
    }
}

/* The remaining playbacks take over the weight of those that were dropped. */
static void normalize_weights(ag_layer_record *record) {
    float sum = 0;
    for (uint32_t i = 0; i < record->count; i++) sum += record->playbacks[i].weight;
    for (uint32_t i = 0; i < record->count; i++)
        record->playbacks[i].weight = sum > 0 ? record->playbacks[i].weight / sum : (float)(i == record->current);
}

static void end_fade(ag_layer_record *record) {
    record->elapsed = record->duration = 0;
    record->interruptible = AG_INTERRUPTED_BY_ALL;
    record->smooth = false;
}

/* Gives the layer the playback that a new instance has, with a new id. */
static void go_back_to_entry(const restore_job *job, ag_layer id, ag_saved_layer *saved) {
    const ag_node_def *entry = &ag_graph_nodes(job->graph)[ag_graph_layers(job->graph)[id].entry];
    saved->record.count = 1;
    saved->record.playbacks[0] = (ag_playback_record){.weight = 1,
                                                      .speed = 1,
                                                      .id = job->instance->next_playback++,
                                                      .choice = entry->choices.first,
                                                      .flags = AG_PLAYBACK_UNSTARTED};
    saved->playbacks[0] = (ag_saved_playback){.index = AG_NONE, .will_jump = true};
}

static void fit_playbacks(const restore_job *job, ag_layer id, ag_saved_layer *saved) {
    ag_layer_record *record = &saved->record;
    const uint32_t count = record->count;
    find_choices(job, id, saved);
    /* A fade ends if the other nodes are gone from the graph. If they are dropped only for lack of room, it runs on, so
     * that it holds back the same transitions. */
    if (record->count < count && record->count <= 1) end_fade(record);
    fit_to_max_playbacks(job, saved);
    if (record->count < count) normalize_weights(record);
    if (!record->count) go_back_to_entry(job, id, saved);
    fit_to_nodes(job, saved);
}

/* ---- Windows ---- */

static bool add_window(const restore_job *job, ag_layer_instance *layer, uint32_t index, uint32_t window) {
    if (index >= layer->count) return false;
    ag_open_windows *open = ag_edit_open_windows(job->graph, layer, index);
    if (!ag_can_open(job->graph, open->windows, open->count, window)) return false;
    open->windows[open->count++] = window;
    return true;
}

/* Finds a playback that will report the window's `close`: its own, a dropped one with the same id, or else any other.
 * `home` is the index of the playback that stands for its own, or AG_NONE. Returns false if none has room. */
static bool keep_window(const restore_job *job, ag_layer id, uint32_t playback_id, uint32_t *home, uint32_t window) {
    ag_layer_instance *layer = ag_edit_layer(job->instance, id);
    if (add_window(job, layer, *home, window)) return true;
    if (layer->count < job->graph->max_playbacks) {
        *home = layer->count;
        ag_put_dropped_playback(job->instance, id, playback_id);
        return add_window(job, layer, *home, window);
    }
    for (uint32_t i = 0; i < layer->count; i++) {
        if (!add_window(job, layer, i, window)) continue;
        /* The game has not seen an unstarted entry's id, so that can be the one that it knows the window by. */
        if (layer->playbacks[i].flags & AG_PLAYBACK_UNSTARTED) layer->playbacks[i].id = playback_id;
        return true;
    }
    return false;
}

/* `id` is AG_NONE if the layer is gone. */
static void restore_windows(const restore_job *job, ag_layer id, ag_saved_layer *saved) {
    uint32_t homes[AG_MAX_PLAYBACKS];
    for (uint32_t i = 0; i < AG_MAX_PLAYBACKS; i++) homes[i] = AG_NONE;
    for (uint32_t i = 0; i < saved->record.count; i++)
        if (saved->playbacks[i].index != AG_NONE) homes[saved->playbacks[i].index] = i;
    for (uint32_t left = saved->windows.count; left; left--) {
        const ag_saved_open_window open = ag_read_saved_window(&saved->windows.items);
        const uint32_t window = id == AG_NONE ? AG_NONE : ag_find_saved_window(job->graph, &open.window);
        if (window != AG_NONE && keep_window(job, id, open.playback_id, &homes[open.playback_index], window)) continue;
        report_dropped(job, "layer '%s' had the window '%s' open, which gets no 'close' since %s", saved->name,
                       open.window.name,
                       id == AG_NONE       ? "the layer is gone"
                       : window == AG_NONE ? "no clip has it any longer"
                                           : "no playback has room for it");
    }
}

/* ---- Layers ---- */

static void fit_request(const restore_job *job, ag_layer layer, ag_saved_layer *saved) {
    ag_request_record *request = &saved->record.request;
    const ag_saved_choice *requested = &saved->requested;
    const ag_node node = ag_find_node(job->graph, layer, requested->path);
    const bool is_plain = node != AG_NONE && ag_graph_nodes(job->graph)[node].kind == AG_NODE_PLAIN;
    const bool is_exit = node == ag_graph_layers(job->graph)[layer].entry + (ag_node)AG_EXIT_AFTER_ENTRY;
    request->choice = is_plain || is_exit ? ag_find_saved_choice(job->graph, node, requested) : AG_NONE;
    if (request->choice != AG_NONE && ag_can_be_requested(job->graph, request->choice)) return;
    if (is_plain && *requested->clip)
        report_dropped(job, "layer '%s' was asked to play the clip '%s' in '%s', which no longer has it", saved->name,
                       requested->clip, requested->path);
    else
        report_dropped(job, "layer '%s' was asked to play '%s', which %s", saved->name, requested->path,
                       is_plain ? "now needs a clip" : "is no longer a plain node");
    *request = (ag_request_record){0};
}

/* An option that is gone cannot be repeated, so nothing is lost with it. */
static void restore_last_options(const restore_job *job, ag_layer layer, ag_saved_list options) {
    for (; options.count; options.count--) {
        const ag_saved_choice saved = ag_read_saved_choice(&options.items);
        const ag_node node = ag_find_node(job->graph, layer, saved.path);
        const ag_node_def *def = node == AG_NONE ? NULL : &ag_graph_nodes(job->graph)[node];
        if (!def || def->last_option_cell == AG_NO_ID) continue;
        const uint32_t choice = ag_find_saved_choice(job->graph, node, &saved);
        if (choice != AG_NONE) job->instance->cells[def->last_option_cell].bits = choice - def->choices.first + 1;
    }
}

/* Returns the layer's id, or AG_NONE. */
static ag_layer restore_layer(const restore_job *job, ag_saved_layer *saved) {
    const ag_layer id = ag_find_layer(job->graph, saved->name);
    if (id == AG_NONE) {
        report_dropped(job, "the layer '%s' is gone", saved->name);
    } else {
        if (saved->record.request.flags) fit_request(job, id, saved);
        fit_playbacks(job, id, saved);
        ag_put_layer(job->instance, id, &saved->record);
        restore_last_options(job, id, saved->last_options);
    }
    restore_windows(job, id, saved);
    return id;
}

static void restore(const restore_job *job, ag_state_reader *reader) {
    ag_instance_reset(job->instance);
    const ag_saved_instance whole = ag_read_saved_instance(reader);
    restore_instance(job, &whole);
    for (uint32_t left = ag_read_count(reader); left; left--) {
        const ag_saved_variable saved = ag_read_saved_variable(reader);
        restore_variable(job, &saved);
    }
    bool is_restored[AG_MAX_LAYERS] = {0};
    for (uint32_t left = ag_read_count(reader); left; left--) {
        ag_saved_layer saved;
        ag_read_saved_layer(reader, &saved);
        const ag_layer id = restore_layer(job, &saved);
        if (id != AG_NONE) is_restored[id] = true;
    }
    /* A new layer stays in its entry, whose playback needs an id that no saved one has. */
    for (uint32_t i = 0; i < job->graph->layers.count; i++)
        if (!is_restored[i]) ag_edit_layer(job->instance, i)->playbacks[0].id = job->instance->next_playback++;
}

void ag_report_refusal(const ag_graph *graph, const char *why, ag_report **report) {
    if (!report) return;
    ag_memory memory = ag_graph_memory(graph);
    ag_reporter reporter = ag_reporter_start(&memory);
    ag_diagnose(&reporter, AG_CODE_BAD_STATE, AG_NOWHERE, "the state is refused: %s", why);
    ag_reporter_finish(&reporter, "<state>", "", 0, report);
}

static void restore_and_report(ag_instance *instance, ag_state_reader *reader, ag_report **report) {
    ag_memory memory = ag_graph_memory(instance->of.graph);
    ag_reporter reporter = ag_reporter_start(&memory);
    restore(&(restore_job){instance, instance->of.graph, report ? &reporter : NULL}, reader);
    ag_reporter_finish(&reporter, "<state>", "", 0, report);
}

ag_status ag_instance_restore(ag_instance *instance, const void *state, size_t size, ag_report **report) {
    if (report) *report = NULL;
    if (!instance || (!state && size)) return AG_ERROR_ARGUMENT;
    const ag_float_mode host = ag_enter_float_mode();
    ag_state_reader reader;
    const char *why;
    const ag_status status = ag_open_state(&reader, state ? state : "", size, &why);
    if (status)
        ag_report_refusal(instance->of.graph, why, report);
    else
        restore_and_report(instance, &reader, report);
    ag_leave_float_mode(host);
    return status;
}
