/* Looks up the name and the severity of a diagnostic code. */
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

static ag_code find_code(const char *name, size_t length) {
    unsigned code = 0;
    while (code < AG_CODE_COUNT && (strncmp(codes[code].name, name, length) != 0 || codes[code].name[length])) code++;
    return (ag_code)code;
}

ag_code ag_find_code(const char *name) { return find_code(name, strlen(name)); }

ag_code ag_find_warning(const char *name, size_t length) {
    const ag_code code = find_code(name, length);
    return code < AG_CODE_COUNT && codes[code].severity == AG_SEVERITY_WARNING ? code : AG_CODE_COUNT;
}
