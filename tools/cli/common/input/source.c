/* Finds places in a text, and decodes and parses text without reporting errors. */
#include "source.h"

#include "base/utf8.h"
#include "common/console.h"
#include "common/scenario/scenario_keys.h"

enum { BYTES_PER_CHECKPOINT = 1024 };

source_file source_of(const char *path, const char *text, size_t size) {
    source_file file = {path, text, size, {0}};
    const size_t count = size / BYTES_PER_CHECKPOINT + 1;
    ag_place *checkpoints = AG_APPEND(console_memory(), &file.checkpoints, ag_place, count), place = AG_FIRST_PLACE;
    for (uint32_t i = 0; checkpoints && i < count; i++) {
        ag_place_advance(&place, text, size, i * BYTES_PER_CHECKPOINT);
        checkpoints[i] = place;
    }
    return file;
}

void source_free(source_file *file) { ag_array_free(console_memory(), &file->checkpoints); }

static ag_place checkpoint(const source_file *file, uint32_t index) {
    return index < file->checkpoints.count ? AG_ITEMS(file->checkpoints, ag_place)[index] : AG_FIRST_PLACE;
}

ag_place place_at(const source_file *file, uint32_t offset) {
    ag_place place = checkpoint(file, offset / BYTES_PER_CHECKPOINT);
    ag_place_advance(&place, file->text, file->size, offset);
    return place;
}

static bool is_before(ag_place place, uint32_t line, uint32_t column) {
    return place.line < line || (place.line == line && place.column < column);
}

uint32_t offset_at(const source_file *file, uint32_t line, uint32_t column) {
    if (!line) return AG_NOWHERE;
    uint32_t low = 0, high = file->checkpoints.count;
    while (low + 1 < high) {
        const uint32_t middle = (low + high) / 2;
        *(is_before(checkpoint(file, middle), line, column) ? &low : &high) = middle;
    }
    ag_place place = checkpoint(file, low);
    while (place.offset < file->size && (is_before(place, line, column) || ag_utf8_continues(file->text[place.offset])))
        ag_place_advance(&place, file->text, file->size, place.offset + 1);
    return place.offset;
}

ag_text decode_quietly(const ag_text *bytes) {
    ag_reporter discarded = ag_reporter_start(console_memory());
    ag_document decoded = {.text = ""};
    ag_text text = console_text();
    ag_json_decode_any_size(&discarded, &decoded, ag_text_string(bytes), bytes->bytes.count);
    ag_text_append(&text, decoded.text, decoded.size);
    ag_document_free(console_memory(), &decoded);
    ag_reporter_finish(&discarded, "", "", 0, NULL);
    return text;
}

ag_document parse_quietly(const char *bytes, size_t size) {
    ag_reporter discarded = ag_reporter_start(console_memory());
    const ag_document document = ag_json_parse(&discarded, bytes, size, MOST_SCENARIO_DEPTH);
    ag_reporter_finish(&discarded, "", "", 0, NULL);
    return document;
}
