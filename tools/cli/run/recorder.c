#include "recorder.h"

#include "common/console.h"
#include "common/json_writer.h"
#include "common/tidy_json.h"

/* A recorded step takes more than 64 bytes, so more would not fit in a file that can be read. */
enum { MOST_STEPS = AG_MAX_FILE_BYTES / 64 };

/* The updates from `start` up to `end`. The first piece has the step's inputs. */
static void add_piece(ag_array *pieces, const step *whole, uint32_t start, uint32_t end) {
    step *added = AG_APPEND(console_memory(), pieces, step, 1);
    if (!added) return;
    *added = start ? (step){.dt = whole->dt, .play = AG_NONE} : *whole;
    added->update_count = end - start;
    added->number = pieces->count;
}

static void split_step(player *it, const step *whole, ag_array *pieces) {
    uint32_t done = 0;
    player_begin_step(it, whole);
    while (pieces->count < MOST_STEPS && player_update(it)) {
        size_t count;
        ag_events(it->output, 0, &count);
        if (!count) continue;
        if (it->updates_done - 1 > done) add_piece(pieces, whole, done, it->updates_done - 1);
        add_piece(pieces, whole, it->updates_done - 1, it->updates_done);
        done = it->updates_done;
    }
    if (done < whole->update_count || !done) add_piece(pieces, whole, done, whole->update_count);
}

static ag_array split_at_events(const ag_graph *graph, const scenario *script) {
    ag_array pieces = {0};
    player it;
    const bool started = player_start(&it, graph, false);
    for (uint32_t i = 0; started && i < script->step_count; i++) split_step(&it, &script->steps[i], &pieces);
    player_free(&it);
    return pieces;
}

void add_recorded_steps(ag_text *json, const ag_graph *graph, const scenario *script, bool splits) {
    ag_array pieces = splits ? split_at_events(graph, script) : (ag_array){0};
    const step *steps = splits ? pieces.items : script->steps;
    const uint32_t count = splits ? pieces.count : script->step_count;
    player it;
    const bool started = player_start(&it, graph, false);
    json_open_list(json, "steps");
    for (uint32_t i = 0; started && i < count && json->bytes.count <= AG_MAX_FILE_BYTES; i++) {
        player_begin_step(&it, &steps[i]);
        add_recorded_step(json, &it);
    }
    json_close_list(json);
    player_free(&it);
    ag_array_free(console_memory(), &pieces);
}

ag_text finish_recording(const ag_text *json) {
    ag_text tidy = console_text();
    add_tidied_text(&tidy, json);
    if (tidy.bytes.count > AG_MAX_FILE_BYTES) ag_text_free(&tidy);
    return tidy;
}
