#include "source.h"

#include "base/utf8.h"
#include "common/console.h"
#include "scenario_keys.h"

enum { LANDMARK_SPACING = 1024 };

source_file source_of(const char *path, const char *text, size_t size) {
    source_file it = {path, text, size, {0}};
    const size_t count = size / LANDMARK_SPACING + 1;
    ag_place *landmarks = AG_APPEND(console_memory(), &it.landmarks, ag_place, count), place = AG_FIRST_PLACE;
    for (uint32_t i = 0; landmarks && i < count; i++) {
        ag_place_advance(&place, text, size, i * LANDMARK_SPACING);
        landmarks[i] = place;
    }
    return it;
}

void source_free(source_file *it) { ag_array_free(console_memory(), &it->landmarks); }

static ag_place landmark(const source_file *it, uint32_t index) {
    return index < it->landmarks.count ? AG_ITEMS(it->landmarks, ag_place)[index] : AG_FIRST_PLACE;
}

ag_place place_at(const source_file *it, uint32_t offset) {
    ag_place place = landmark(it, offset / LANDMARK_SPACING);
    ag_place_advance(&place, it->text, it->size, offset);
    return place;
}

static bool is_before(ag_place place, uint32_t line, uint32_t column) {
    return place.line < line || (place.line == line && place.column < column);
}

uint32_t offset_at(const source_file *it, uint32_t line, uint32_t column) {
    if (!line) return AG_NOWHERE;
    uint32_t low = 0, high = it->landmarks.count;
    while (low + 1 < high) {
        const uint32_t middle = (low + high) / 2;
        *(is_before(landmark(it, middle), line, column) ? &low : &high) = middle;
    }
    ag_place place = landmark(it, low);
    while (place.offset < it->size && (is_before(place, line, column) || ag_utf8_continues(it->text[place.offset])))
        ag_place_advance(&place, it->text, it->size, place.offset + 1);
    return place.offset;
}

ag_document parse_quietly(const char *bytes, size_t size) {
    ag_reporter unheard = ag_reporter_start(console_memory());
    const ag_document document = ag_json_parse(&unheard, bytes, size, MOST_SCENARIO_DEPTH);
    ag_reporter_finish(&unheard, "", "", 0, NULL);
    return document;
}
