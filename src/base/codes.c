#include "base/codes.h"

#include <string.h>

#define CODE_ROW(id, name, severity) {name, AG_SEVERITY_##severity},
static const struct {
    const char *name;
    ag_severity severity;
} codes[] = {AG_CODES(CODE_ROW)};

#define WORD_OF_ERROR(name)
#define WORD_OF_WARNING(name) name,
#define WORD(id, name, severity) WORD_OF_##severity(name)
const char *const ag_warning_words[] = {AG_CODES(WORD) NULL};

const char *ag_code_name(ag_code code) { return codes[code].name; }
ag_severity ag_code_severity(ag_code code) { return codes[code].severity; }

ag_code ag_find_warning(const char *name, size_t length) {
    for (unsigned code = 0; code < AG_CODE_COUNT; code++)
        if (codes[code].severity == AG_SEVERITY_WARNING && strlen(codes[code].name) == length &&
            !memcmp(codes[code].name, name, length))
            return (ag_code)code;
    return AG_CODE_COUNT;
}

ag_code ag_find_code(const char *name) {
    unsigned code = 0;
    while (code < AG_CODE_COUNT && strcmp(ag_code_name((ag_code)code), name) != 0) code++;
    return (ag_code)code;
}
