/* Both engines give each asset an id, in a .meta file beside it. */
#include "import.h"
#include "spans.h"
#include "tree.h"

#include <string.h>

static bool add_guid(ag_text *id, span rest) {
    for (span line, key; take_line(&rest, &line) && !memchr(line.start, '{', span_size(line));) {
        if (!take_until(&line, ':', &key) || !span_is(key, "guid")) continue;
        const bool is_quoted = span_size(line) > 1 && (*line.start == '"' || *line.start == '\'');
        ag_text_append(id, line.start + is_quoted, span_size(line) - (is_quoted ? 2 : 0));
        return true;
    }
    return false;
}

void add_asset_id(ag_text *id, const char *bytes, size_t size) {
    if (add_guid(id, (span){bytes, bytes + size})) return;
    ag_reporter unheard = ag_reporter_start(id->memory);
    ag_document document = ag_json_parse_with_repeats(&unheard, bytes, size, AG_MAX_JSON_DEPTH);
    const char *uuid = cJSON_GetStringValue(member_of(document.root, "uuid"));
    if (uuid) ag_text_add(id, uuid);
    ag_document_free(id->memory, &document);
    ag_reporter_finish(&unheard, "", "", 0, NULL);
}
