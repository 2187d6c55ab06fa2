/* Random edits of one line, against random play. */
#include "compare/rivals.h"
#include "support/trial_assert.h"

#include <ctype.h>
#include <string.h>

/* ---- Edits ---- */

static buffer spliced(const buffer *text, size_t at, size_t length, const char *replacement) {
    buffer edited = {0};
    buffer_printf(&edited, "%.*s%s%s", (int)at, text->bytes, replacement, text->bytes + at + length);
    return edited;
}

static size_t line_length(const char *line) { return strcspn(line, "\n") + (strchr(line, '\n') != NULL); }

/* Removes the line, or moves it behind the next one. */
static buffer edit_line(const buffer *text, size_t at, bool swaps) {
    while (at && text->bytes[at - 1] != '\n') at--;
    const char *line = text->bytes + at, *next = line + line_length(line);
    buffer both = {0};
    buffer_printf(&both, "%.*s%.*s", (int)line_length(next), next, swaps ? (int)line_length(line) : 0, line);
    const buffer edited = spliced(text, at, line_length(line) + line_length(next), both.bytes);
    buffer_free(&both);
    return edited;
}

static buffer edit_number(const buffer *text, size_t at, dice *random) {
    while (text->bytes[at] && !(isdigit((unsigned char)text->bytes[at]) && at && strchr(" [-", text->bytes[at - 1])))
        at++;
    char *end, digits[32];
    const double number = strtod(text->bytes + at, &end);
    const double others[] = {0, number * 2, number / 2, number + 1, number + 0.01, number * 0.95};
    snprintf(digits, sizeof digits, "%g", ROLL_ONE_OF(random, others));
    return spliced(text, at, (size_t)(end - text->bytes) - at, digits);
}

static buffer edit_word(const buffer *text, size_t at, dice *random) {
    static const char *const swaps[][2] = {{" < ", " <= "},
                                           {" <= ", " < "},
                                           {" > ", " >= "},
                                           {" >= ", " > "},
                                           {" == ", " != "},
                                           {" && ", " || "},
                                           {" || ", " && "},
                                           {"!", ""},
                                           {"true", "false"},
                                           {"false", "true"},
                                           {"'n0'", "'n1'"},
                                           {"'idle'", "'run'"},
                                           {"'move'", "'rest'"},
                                           {"'ready'", "'busy'"},
                                           {"'left'", "'right'"},
                                           {"'slash'", "'backslash'"},
                                           {"duration:", "curve: 'smooth', duration:"},
                                           {"duration:", "interruptible: false, duration:"},
                                           {"duration:", "interruptible: 'any', duration:"},
                                           {"duration:", "cancels: false, duration:"},
                                           {"duration:", "cancels: true, duration:"},
                                           {"duration:", "sync: true, duration:"},
                                           {"duration:", "offset: 0, duration:"},
                                           {"duration:", "self: true, duration:"},
                                           {"duration:", "inertial: true, duration:"},
                                           {"duration:", "until: 0.9, duration:"},
                                           {"duration:", "relativeDuration: true, duration:"},
                                           {"exitTime:", "everyLoop: true, exitTime:"},
                                           {"motion:", "priority: 1, motion:"},
                                           {"motion:", "speed: -1, motion:"},
                                           {"motion:", "events: 'all', motion:"},
                                           {"'trigger'", "{ type: 'trigger', lifetime: 0.1 }"}};
    const char *const *swap = ROLL_ONE_OF(random, swaps), *found = strstr(text->bytes + at, swap[0]);
    return found ? spliced(text, (size_t)(found - text->bytes), strlen(swap[0]), swap[1]) : spliced(text, 0, 0, "");
}

/* Edits the trial's text until the result loads. Returns that graph, and its text in `edited`. */
static ag_graph *load_edited(trial *running, buffer *edited, const ag_load_options *options) {
    for (;; buffer_free(edited)) {
        const size_t at = roll_below(&running->random, running->text.size);
        const unsigned kind = roll_below(&running->random, 8);
        *edited = kind < 3   ? edit_line(&running->text, at, kind > 0)
                  : kind < 5 ? edit_number(&running->text, at, &running->random)
                             : edit_word(&running->text, at, &running->random);
        const bool is_edit = strcmp(edited->bytes, running->text.bytes) != 0;
        ag_graph *graph = is_edit ? ag_graph_load_memory(edited->bytes, edited->size, options, NULL) : NULL;
        if (graph) return graph;
    }
}

/* The first line of the edited text that has changed, up to the end of the text. */
static const char *changed_line(const buffer *text, const buffer *edited) {
    size_t at = 0;
    while (text->bytes[at] == edited->bytes[at]) at++;
    while (at && edited->bytes[at - 1] != '\n') at--;
    return edited->bytes + at;
}

/* ---- The checks ---- */

typedef struct tally {
    unsigned of_likeness[AG_DIFFERENT + 1];
    unsigned missed; /* differences that only random play found */
} tally;

/* A replay here sees only samples, sprites, events and tags, and so no mask. */
static void check_edit(trial *running, const ag_load_options *options, uint32_t budget, tally *counts) {
    buffer edited;
    ag_graph *graph = load_edited(running, &edited, options);
    ag_comparison *found = ag_compare_graphs(running->graph, graph, &(ag_compare_options){.budget = budget});
    const char *line = changed_line(&running->text, &edited);
    const int shown = (int)(line_length(line) + line_length(line + line_length(line)));
    counts->of_likeness[found->likeness]++;
    if (found->likeness == AG_PROVED_ALIKE) {
        assert_trial(running, !random_play_differs(running->graph, graph, &running->random, 1500, true),
                     "random play refutes the proof for:\n%.*s", shown, line);
    } else if (found->likeness == AG_NOT_REFUTED) {
        const bool is_missed = random_play_differs(running->graph, graph, &running->random, 6000, false);
        if (is_missed) cr_log_warn("ANIMGRAPH_SEED=%u misses a difference at:\n%.*s", running->seed, shown, line);
        counts->missed += is_missed;
    } else if (!found->is_beyond_samples && !strstr(found->results[1], "mask")) {
        assert_trial(running, replay_differs(running->graph, graph, &found->inputs),
                     "'%s' and '%s' do not replay for:\n%.*s", found->results[0], found->results[1], shown, line);
    }
    ag_comparison_destroy(found);
    ag_graph_destroy(graph);
    buffer_free(&edited);
}

static void log_tally(const tally *counts) {
    cr_log_info("%u proved, %u not refuted, %u different; %u missed", counts->of_likeness[AG_PROVED_ALIKE],
                counts->of_likeness[AG_NOT_REFUTED], counts->of_likeness[AG_DIFFERENT], counts->missed);
}

Test(random_edits, of_the_shipped_graphs_differ_whenever_random_play_does) {
    static const char *const paths[] = {"graphs/hero.json", "graphs/platformer.json", "graphs/hero.json",
                                        "graphs/locomotion.json", "graphs/sprite-hero.json"};
    tally counts = {0};
    for (unsigned seed = first_seed(); seed < end_costly_seed(24); seed++) {
        trial running = {.seed = seed, .random = {seed}, .text = buffer_from_file(paths[seed % COUNT(paths)])};
        const ag_load_options options = {.skip_checks = true};
        trial_load(&running, &options);
        check_edit(&running, &options, 0, &counts);
        trial_end(&running);
    }
    log_tally(&counts);
    cr_expect_eq(counts.missed, 0);
}

/* The budget is small, so that the test is quick. A few differences may then be missed, but none may be wrong. */
Test(random_edits, of_random_graphs_get_no_wrong_verdict) {
    tally counts = {0};
    for (unsigned seed = first_seed(); seed < end_costly_seed(40); seed++) {
        trial running = {.seed = seed, .random = {seed}};
        const unsigned features = WITH_EVERYTHING & (seed % 3 ? (unsigned)roll(&running.random) : ~0U);
        const ag_load_options options = {.skip_checks = true};
        running.text = random_graph(&running.random, features);
        trial_load(&running, &options);
        check_edit(&running, &options, 2, &counts);
        trial_end(&running);
    }
    log_tally(&counts);
    cr_expect_leq(counts.missed, 1 + counts.of_likeness[AG_DIFFERENT] / 10);
}
