/* Writes JSON without any white space. */
#include "json/write.h"

#include "base/utf8.h"

#include <math.h>
#include <string.h>

void ag_json_write_string(ag_text *text, const char *string) {
    ag_text_add(text, "\"");
    for (size_t left = strlen(string), length; left; string += length, left -= length) {
        uint32_t character;
        length = ag_utf8_decode(string, left, &character);
        if (!length) {
            ag_text_add(text, "\\ufffd");
            length = 1;
        } else if (character == '"' || character == '\\' || character == '\n') {
            ag_text_printf(text, "\\%c", character == '\n' ? 'n' : (char)character);
        } else if (character < ' ' || (character >= 0x7F && character < 0xA0)) {
            ag_text_printf(text, "\\u%04x", (unsigned)character);
        } else {
            ag_text_append(text, string, length);
        }
    }
    ag_text_add(text, "\"");
}

void ag_json_write_number(ag_text *text, double number) {
    if (isinf(number))
        ag_text_add(text, number < 0 ? "-1e999" : "1e999");
    else
        ag_text_add(text, ag_format_double(number).text);
}

static void write_items(ag_text *text, const cJSON *container) {
    const bool is_object = cJSON_IsObject(container);
    ag_text_add(text, is_object ? "{" : "[");
    for (const cJSON *item = container->child; item; item = item->next) {
        if (is_object) {
            ag_json_write_string(text, item->string);
            ag_text_add(text, ":");
        }
        ag_json_write(text, item);
        if (item->next) ag_text_add(text, ",");
    }
    ag_text_add(text, is_object ? "}" : "]");
}

void ag_json_write(ag_text *text, const cJSON *value) {
    if (cJSON_IsString(value))
        ag_json_write_string(text, value->valuestring);
    else if (cJSON_IsNumber(value))
        ag_json_write_number(text, value->valuedouble);
    else if (cJSON_IsArray(value) || cJSON_IsObject(value))
        write_items(text, value);
    else
        ag_text_add(text, cJSON_IsNull(value) ? "null" : cJSON_IsTrue(value) ? "true" : "false");
}
