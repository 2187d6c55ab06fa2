/* Writes the result of `diff` as lines for people, or as diagnostics for the formats that programs read. */
#include "report.h"

#include "common/diagnostics.h"

const char *headline_of(const diff_report *report) {
    const uint32_t count = report->change_count;
    if (!count) return LASTING_TEXT("No changes. %s", report->play.verdict);
    return LASTING_TEXT("%u change%s. %s", (unsigned)count, plural(count), report->play.verdict);
}

const char *const *explanation_of(const diff_report *report) {
    enum { MOST_LINES = 5 };
    const behaviour *play = &report->play;
    const char **lines = NEW_ITEMS(const char *, MOST_LINES + 1), **end = lines;
    if (play->inputs) {
        *end++ = LASTING_TEXT("input: %s", play->inputs);
        *end++ = LASTING_TEXT("old: %s", play->old_result);
        *end++ = LASTING_TEXT("new: %s", play->new_result);
    }
    if (play->note) *end++ = play->note;
    if (play->likeness != AG_DIFFERENT && (report->old->has_losses || report->new->has_losses))
        *end++ = "What an import loses is not compared: 'animgraph validate' lists it.";
    if (report->scenario) *end = LASTING_TEXT("scenario: %s", report->scenario);
    return lines;
}

static ag_diagnostic note_at(const graph_version *version, uint32_t offset, const char *code, const char *message) {
    ag_diagnostic note = make_diagnostic(AG_SEVERITY_NOTE, code, version->paths.name, "%s", message);
    if (offset != AG_NOWHERE) place_in_version(&note, version, offset);
    return note;
}

static ag_diagnostic note_of(const diff_report *report, const graph_change *change, bool is_in_old) {
    return note_at(is_in_old ? report->old : report->new, (is_in_old ? change->old : change->new)->offset,
                   change_words[change->kind], sentence_of(change));
}

void add_text_report(command_results *results, const diff_report *report) {
    static const text_style styles[] = {[CHANGE_ADDED] = STYLE_SUCCESS,
                                        [CHANGE_REMOVED] = STYLE_ERROR,
                                        [CHANGE_CHANGED] = STYLE_WARNING,
                                        [CHANGE_RENAMED] = STYLE_NOTE,
                                        [CHANGE_REORDERED] = STYLE_NOTE};
    for (uint32_t i = 0; i < report->change_count; i++) {
        const graph_change *change = &report->changes[i];
        const ag_diagnostic note = note_of(report, change, change->kind == CHANGE_REMOVED);
        ag_text label = console_text();
        add_place(&label, &note);
        ag_text_printf(&label, ": %s", note.code);
        results_print(results, styles[change->kind], ag_text_string(&label), "%s", note.message + strlen(note.code));
        ag_text_free(&label);
    }
    results_print(results, STYLE_BOLD, headline_of(report), "%s", "");
    for (const char *const *line = explanation_of(report); *line; line++)
        results_print(results, STYLE_PLAIN, "", "  %s", *line);
}

/* A pull request shows the new file, so even a removal is placed there, with a note on where it was. */
static void add_change(command_results *results, const diff_report *report, const graph_change *change) {
    ag_diagnostic note = note_of(report, change, report->new->is_absent);
    const ag_diagnostic earlier = note_at(report->old, change->old->offset, note.code, "it was here");
    if (change->kind != CHANGE_ADDED && !report->old->is_absent && !report->new->is_absent) note.related = &earlier;
    results_add(results, &note);
}

static void add_verdict(command_results *results, const diff_report *report) {
    if (report->play.likeness == AG_PROVED_ALIKE) return;
    const bool differs = report->play.likeness == AG_DIFFERENT;
    const char *message = report->play.verdict;
    const char *const *lines = explanation_of(report);
    for (size_t i = 0; lines[i]; i++) message = LASTING_TEXT("%s%s%s", message, i ? " | " : " ", lines[i]);
    const char *code = differs ? "plays-differently" : ag_code_name(AG_CODE_NOT_CHECKED);
    ag_diagnostic verdict =
        note_at(shown_version(report), differs ? report->play.new_place : AG_NOWHERE, code, message);
    verdict.severity = differs ? AG_SEVERITY_ERROR : AG_SEVERITY_WARNING;
    results_add(results, &verdict);
}

void add_diagnostics_of(command_results *results, const diff_report *report) {
    static const char *const verdicts[] = {
        [AG_PROVED_ALIKE] = "alike", [AG_NOT_REFUTED] = "not-refuted", [AG_DIFFERENT] = "different"};
    for (uint32_t i = 0; i < report->change_count; i++) add_change(results, report, &report->changes[i]);
    add_verdict(results, report);
    results->verdict = verdicts[report->play.likeness];
    results_print(results, STYLE_PLAIN, "", "%s", headline_of(report));
}
