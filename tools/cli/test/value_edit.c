/* Every item is written with a comma after it. Closing takes the last one away again, unless the file had it. */
#include "value_edit.h"

#include "common/console.h"
#include "json/write.h"

#include <string.h>

/* ---- Reading the old text, which has been parsed and so is well formed ---- */

static bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }
static bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }
static bool is_quote(char byte) { return byte == '"' || byte == '\''; }

/* Returns NUL where the copying stops. */
static char byte_at(const value_edit *edit, uint32_t at) {
    return (char)(at < edit->end ? edit->document->text[at] : 0);
}

static uint32_t skip_blanks(const value_edit *edit, uint32_t at) {
    while (is_blank(byte_at(edit, at))) at++;
    return at;
}

static uint32_t skip_line_end(const value_edit *edit, uint32_t at) {
    at += byte_at(edit, at) == '\r';
    return at + (byte_at(edit, at) == '\n');
}

/* Skips blanks and comments, up to the end of the line at most. */
static uint32_t skip_on_line(const value_edit *edit, uint32_t at) {
    for (at = skip_blanks(edit, at); byte_at(edit, at) == '/'; at = skip_blanks(edit, at)) {
        if (byte_at(edit, at + 1) == '/') {
            while (at < edit->end && !is_line_end(byte_at(edit, at))) at++;
        } else {
            at += 2;
            while (at < edit->end && !(byte_at(edit, at) == '*' && byte_at(edit, at + 1) == '/')) at++;
            at += 2;
        }
    }
    return at;
}

static uint32_t skip_space(const value_edit *edit, uint32_t at) {
    for (at = skip_on_line(edit, at); is_line_end(byte_at(edit, at));) at = skip_on_line(edit, at + 1);
    return at;
}

static uint32_t skip_key(const value_edit *edit, uint32_t at) {
    const char quote = byte_at(edit, at);
    if (!is_quote(quote)) {
        while (!strchr(" \t\r\n/:", byte_at(edit, at))) at++;
        return at;
    }
    for (at++; byte_at(edit, at) != quote; at++) at += byte_at(edit, at) == '\\';
    return at + 1;
}

/* Returns the offset of the comma that follows an item, or AG_NONE. */
static uint32_t find_comma(const value_edit *edit, const cJSON *item) {
    const uint32_t at = skip_space(edit, ag_json_end(item));
    return byte_at(edit, at) == ',' ? at : AG_NONE;
}

/* Returns the offset of the line end before an item, or AG_NONE if something else comes first on its line. */
static uint32_t find_line_start(const value_edit *edit, const cJSON *item) {
    uint32_t at = ag_json_key_offset(item) - 1;
    while (is_blank(byte_at(edit, at))) at--;
    if (!is_line_end(byte_at(edit, at))) return AG_NONE;
    return at - (byte_at(edit, at) == '\n' && byte_at(edit, at - 1) == '\r');
}

/* Returns the quote of the first string within a value, or NUL if it has none. */
static char first_quote(const ag_document *document, const cJSON *value) {
    if (cJSON_IsString(value)) return document->text[ag_json_offset(value)];
    char quote = 0;
    for (const cJSON *item = value->child; item && !quote; item = item->next) quote = first_quote(document, item);
    return quote;
}

/* Returns the quote for a new string: that of a string nearby, or of the value's key, or the file's. */
static char choose_quote(const value_edit *edit) {
    const char nearby = first_quote(edit->document, edit->value),
               of_key = edit->document->text[ag_json_key_offset(edit->value)];
    if (nearby) return nearby;
    if (is_quote(of_key)) return of_key;
    return edit->quote;
}

/* ---- Writing ---- */

static void copy_to(value_edit *edit, uint32_t offset) {
    if (offset <= edit->at) return;
    ag_text_append(&edit->result, edit->document->text + edit->at, offset - edit->at);
    edit->at = offset;
}

static char last_written(const value_edit *edit) {
    return (char)(edit->result.bytes.count ? ag_text_string(&edit->result)[edit->result.bytes.count - 1] : 0);
}

static void trim_blanks(value_edit *edit) {
    while (is_blank(last_written(edit))) ag_text_truncate(&edit->result, edit->result.bytes.count - 1);
}

static void write_quoted(ag_text *text, const char *string, char quote) {
    ag_text strict = console_text();
    ag_json_write_string(&strict, string);
    const char *bytes = ag_text_string(&strict);
    ag_text_append(text, &quote, 1);
    for (uint32_t at = 1; at + 1 < strict.bytes.count; at++) {
        if (bytes[at] == '\'' && quote == '\'') ag_text_add(text, "\\");
        ag_text_append(text, bytes + at, 1);
    }
    ag_text_append(text, &quote, 1);
    ag_text_free(&strict);
}

char usual_quote(const ag_document *document) { return first_quote(document, document->root) == '"' ? '"' : '\''; }

value_edit edit_start(const ag_document *document, const cJSON *value, char quote) {
    return (value_edit){document,       value, ag_json_offset(value), ag_json_end(value),
                        console_text(), quote, .last_comma = AG_NONE};
}

ag_text edit_finish(value_edit *edit) {
    copy_to(edit, ag_json_end(edit->value));
    return edit->result;
}

void edit_replace(value_edit *edit, const cJSON *old, const char *json) {
    copy_to(edit, ag_json_offset(old));
    ag_text_add(&edit->result, json);
    edit->at = ag_json_end(old);
}

void edit_replace_string(value_edit *edit, const cJSON *old, const char *string) {
    edit_replace(edit, old, "");
    write_quoted(&edit->result, string, first_quote(edit->document, old));
}

/* ---- Items ---- */

static bool has_brackets(const value_edit *edit) { return !cJSON_IsString(edit->value); }

void edit_open(value_edit *edit) {
    edit->quote = choose_quote(edit);
    if (!has_brackets(edit)) {
        ag_text_add(&edit->result, "[");
        return;
    }
    copy_to(edit, edit->at + 1);
    edit->end--;
    const cJSON *first = edit->value->child;
    for (const cJSON *item = first; item; item = item->next)
        if (find_line_start(edit, item) == AG_NONE) return;
    if (!first) return;
    edit->line_start = edit->document->text + find_line_start(edit, first);
    edit->line_start_size = ag_json_key_offset(first) - find_line_start(edit, first);
}

static void write_comma(value_edit *edit) {
    edit->last_comma = edit->result.bytes.count;
    ag_text_add(&edit->result, ",");
}

void edit_keep(value_edit *edit, const cJSON *item) {
    const uint32_t comma = find_comma(edit, item);
    copy_to(edit, comma == AG_NONE ? ag_json_end(item) : comma);
    write_comma(edit);
    edit->at += comma != AG_NONE;
}

/* Leaves out the text from `start` to `end`, with the blanks that would be left over, or its whole line if it is alone
 * on that. The closing bracket keeps the blanks before it. */
static void cut(value_edit *edit, uint32_t start, uint32_t end) {
    copy_to(edit, start);
    edit->at = skip_blanks(edit, end);
    const char next = byte_at(edit, edit->at);
    if (next && !is_line_end(next)) return;
    trim_blanks(edit);
    if (!next) edit->at = end;
    if (next && is_line_end(last_written(edit))) edit->at = skip_line_end(edit, edit->at);
}

/* Cuts token by token, so that a comment between two of them stays. */
void edit_remove(value_edit *edit, const cJSON *item) {
    if (cJSON_IsObject(edit->value)) {
        const uint32_t key_end = skip_key(edit, ag_json_key_offset(item)), colon = skip_space(edit, key_end);
        cut(edit, ag_json_key_offset(item), key_end);
        cut(edit, colon, colon + 1);
    }
    cut(edit, ag_json_offset(item), ag_json_end(item));
    const uint32_t comma = find_comma(edit, item);
    if (comma != AG_NONE) cut(edit, comma, comma + 1);
}

/* Starts a line for a new item. A comment at the end of the present line stays there. */
static void start_line(value_edit *edit) {
    const uint32_t rest = skip_on_line(edit, edit->at);
    const bool is_at_line_start = is_line_end(last_written(edit));
    const uint32_t skipped = is_at_line_start ? (uint32_t)strspn(edit->line_start, "\r\n") : 0;
    if (!is_at_line_start && is_line_end(byte_at(edit, rest))) copy_to(edit, rest);
    ag_text_append(&edit->result, edit->line_start + skipped, edit->line_start_size - skipped);
}

/* Whether a blank follows the opening bracket. An empty object gets one. */
static bool is_padded(const value_edit *edit) {
    if (!edit->value->child) return cJSON_IsObject(edit->value);
    return is_blank(byte_at(edit, ag_json_offset(edit->value) + 1));
}

static void add_item(value_edit *edit, ag_text *item) {
    const char last = last_written(edit);
    const bool is_first = edit->result.bytes.count == 1;
    if (edit->line_start)
        start_line(edit);
    else if (is_first ? is_padded(edit) : !is_blank(last))
        ag_text_add(&edit->result, " ");
    ag_text_append(&edit->result, ag_text_string(item), item->bytes.count);
    ag_text_free(item);
    write_comma(edit);
    const char next = byte_at(edit, edit->at);
    if (edit->line_start && is_line_end(last))
        ag_text_append(&edit->result, edit->line_start, strspn(edit->line_start, "\r\n"));
    else if (next && !is_blank(next) && !is_line_end(next))
        ag_text_add(&edit->result, " ");
}

void edit_add_string(value_edit *edit, const char *string) {
    ag_text item = console_text();
    write_quoted(&item, string, edit->quote);
    add_item(edit, &item);
}

static bool needs_quotes(const char *key) {
    for (const char *at = key; *at; at++)
        if (!ag_is_letter(*at) && *at != '_' && !(at > key && ag_is_digit(*at))) return true;
    return !*key;
}

/* Keys are quoted as the value's own key is, so that strict JSON stays strict. */
void edit_add_member(value_edit *edit, const char *key, const char *json) {
    ag_text item = console_text();
    if (needs_quotes(key) || is_quote(edit->document->text[ag_json_key_offset(edit->value)]))
        write_quoted(&item, key, edit->quote);
    else
        ag_text_add(&item, key);
    ag_text_printf(&item, ": %s", json);
    add_item(edit, &item);
}

static void remove_last_comma(value_edit *edit) {
    char *bytes = edit->result.bytes.items;
    if (edit->last_comma >= edit->result.bytes.count) return;
    memmove(bytes + edit->last_comma, bytes + edit->last_comma + 1, edit->result.bytes.count - edit->last_comma - 1);
    ag_text_truncate(&edit->result, edit->result.bytes.count - 1);
}

void edit_close(value_edit *edit) {
    const cJSON *first = edit->value->child;
    const bool has_items = edit->last_comma != AG_NONE;
    if (!first || find_comma(edit, first->prev) == AG_NONE) remove_last_comma(edit); /* `prev` wraps to the last */
    copy_to(edit, edit->end);
    const char *written = ag_text_string(&edit->result);
    if (*written && !written[1 + strspn(written + 1, " \t\r\n")]) ag_text_truncate(&edit->result, 1);
    if (has_items && !first && cJSON_IsObject(edit->value) && !is_blank(last_written(edit)))
        ag_text_add(&edit->result, " ");
    if (!has_brackets(edit)) ag_text_add(&edit->result, "]");
}
