/* Finds the part that each name in a value stands for, so that a renamed part does not change all that name it. A
 * condition also loses its spacing, its needless parentheses and the spelling of its numbers. */
#include "outline.h"

#include "base/condition_tokens.h"

/* Appends pieces to a value. */
typedef struct piece_writer {
    const graph_outline *outline;
    text_piece **end;
} piece_writer;

static text_piece *add_piece(piece_writer *writer, const char *text, graph_part *target) {
    text_piece *piece = NEW_ITEMS(text_piece, 1);
    *piece = (text_piece){text, target, NULL};
    *writer->end = piece;
    writer->end = &piece->next;
    return piece;
}

static graph_part *declared(const graph_outline *outline, unsigned root_key, const char *name) {
    if (root_key == AG_ROOT_LAYERS && !strcmp(name, outline->root->name)) return outline->root;
    return part_named(outline, part_at(outline->root, key_name(&ag_root_keys, root_key)), name);
}

static graph_part *add_name(piece_writer *writer, unsigned root_key, const char *name) {
    return add_piece(writer, name, declared(writer->outline, root_key, name))->target;
}

/* The built-in nodes name no part, even where the file lists them. */
static void add_path(piece_writer *writer, const graph_part *scope, const char *path) {
    for (;; path++) {
        const char *name = LASTING_TEXT("%.*s", (int)strcspn(path, "/"), path);
        graph_part *node = part_named(writer->outline, part_at(scope, key_name(&ag_root_keys, AG_KEY_NODES)), name);
        scope = add_piece(writer, name, ag_is_listed(name, "entry|exit|any") ? NULL : node)->target;
        path += strcspn(path, "/");
        if (!*path) return;
    }
}

/* ---- Conditions ---- */

typedef struct condition_reader {
    piece_writer *writer;
    ag_token token; /* the next one */
    const char *end;
} condition_reader;

/* How tightly an expression holds together. */
typedef enum binding { BINDS_AS_OR, BINDS_AS_AND, BINDS_AS_COMPARISON, BINDS_AS_NAME } binding;

static ag_token take_token(condition_reader *reader) {
    const ag_token token = reader->token;
    reader->token = ag_read_token(token.end, reader->end);
    return token;
}

static const char *spelling_of(ag_token token) {
    if (token.kind == AG_TOKEN_NUMBER) return LASTING_TEXT("%s", ag_format_double(token.number + 0.0).text);
    const int quotes = token.kind == AG_TOKEN_QUOTED_NAME;
    return LASTING_TEXT("%.*s", (int)(token.end - token.start) - 2 * quotes, token.start + quotes);
}

/* Also takes the comma or the parenthesis after it. */
static const char *take_argument(condition_reader *reader, bool *is_last) {
    const char *argument = "";
    for (;;) {
        const ag_token token = take_token(reader);
        *is_last = token.kind == AG_TOKEN_CLOSE || token.kind == AG_TOKEN_END;
        if (*is_last || *token.start == ',') return argument;
        argument = LASTING_TEXT("%s%s", argument, spelling_of(token));
    }
}

static void read_call(condition_reader *reader, ag_token function) {
    const bool takes_layer = ag_token_is(&function, "in") || ag_token_is(&function, "tagged");
    const bool takes_variables = ag_token_is(&function, "abs") || ag_token_is(&function, "length");
    add_piece(reader->writer, LASTING_TEXT("%s(", spelling_of(function)), NULL);
    take_token(reader);
    const graph_part *layer = NULL;
    for (bool is_last = false; !is_last;) {
        const char *argument = take_argument(reader, &is_last);
        if (takes_variables)
            add_name(reader->writer, AG_ROOT_VARIABLES, argument);
        else if (takes_layer && !layer)
            layer = add_name(reader->writer, AG_ROOT_LAYERS, argument);
        else if (ag_token_is(&function, "in"))
            add_path(reader->writer, layer, argument);
        else
            add_piece(reader->writer, argument, NULL);
    }
    add_piece(reader->writer, ")", NULL);
}

static binding read_expression(condition_reader *reader);

/* Reads on from an opening parenthesis, and keeps the pair only if the meaning depends on it. */
static binding read_group(condition_reader *reader, ag_token_kind before) {
    text_piece *opening = add_piece(reader->writer, "(", NULL);
    const binding inner = read_expression(reader);
    const bool is_beside_and = before == AG_TOKEN_AND || reader->token.kind == AG_TOKEN_AND;
    const bool is_needed = before == AG_TOKEN_NOT ? inner != BINDS_AS_NAME : inner == BINDS_AS_OR && is_beside_and;
    if (is_needed)
        add_piece(reader->writer, ")", NULL);
    else
        opening->text = NULL;
    return is_needed ? BINDS_AS_NAME : inner;
}

static binding read_item(condition_reader *reader, ag_token token, ag_token_kind before) {
    if (token.kind == AG_TOKEN_OPEN) return read_group(reader, before);
    const bool is_bool = ag_token_is(&token, "true") || ag_token_is(&token, "false");
    if (token.kind == AG_TOKEN_NAME && reader->token.kind == AG_TOKEN_OPEN)
        read_call(reader, token);
    else if (token.kind == AG_TOKEN_QUOTED_NAME || (token.kind == AG_TOKEN_NAME && !is_bool))
        add_name(reader->writer, AG_ROOT_VARIABLES, spelling_of(token));
    else
        add_piece(reader->writer, spelling_of(token), NULL);
    if (token.kind == AG_TOKEN_OR) return BINDS_AS_OR;
    if (token.kind == AG_TOKEN_AND) return BINDS_AS_AND;
    return token.kind == AG_TOKEN_RELATION ? BINDS_AS_COMPARISON : BINDS_AS_NAME;
}

/* Reads up to the end, or past a closing parenthesis. */
static binding read_expression(condition_reader *reader) {
    binding loosest = BINDS_AS_NAME;
    for (ag_token_kind before = AG_TOKEN_OPEN;;) {
        const ag_token token = take_token(reader);
        if (token.kind == AG_TOKEN_END || token.kind == AG_TOKEN_CLOSE) return loosest;
        const binding own = read_item(reader, token, before);
        if (own < loosest) loosest = own;
        before = token.kind;
    }
}

static void add_condition(piece_writer *writer, const char *text) {
    const char *end = text + strlen(text);
    read_expression(&(condition_reader){writer, ag_read_token(text, end), end});
}

/* ---- Which keys hold names ---- */

/* A transition's paths start in the scope that lists it, and a rule's in its layer. */
static const graph_part *scope_for(const graph_outline *outline, const graph_part *object) {
    const graph_part *layer = part_at(object, "layer");
    if (layer) return declared(outline, AG_ROOT_LAYERS, layer->written->valuestring);
    while (!is_scope(object)) object = object->parent;
    return object;
}

static void link_value(const graph_outline *outline, graph_part *value) {
    static const struct {
        const char *keys;
        unsigned root_key;
    } names[] = {
        {"argument|speedMultiplier|position|weight|facing|target|pole|axis|limit|up|ground|normal", AG_ROOT_VARIABLES},
        {"clip|variants", AG_ROOT_CLIPS},
        {"sheet|follows", AG_ROOT_SHEETS},
        {"layer", AG_ROOT_LAYERS}};
    const graph_part *member = value;
    while (member->parent->kind != PART_OBJECT) member = member->parent;
    if (is_key(member, &ag_sheet_keys, AG_SHEET_LAYER)) return; /* a layer of the drawing */
    const char *text = value->written->valuestring;
    piece_writer writer = {outline, &value->pieces};
    if (ag_is_listed(member->name, "when|while")) add_condition(&writer, text);
    if (ag_is_listed(member->name, "from|to|never|reachable|reaches|play"))
        add_path(&writer, scope_for(outline, member->parent), text);
    for (size_t i = 0; i < AG_COUNT(names); i++)
        if (ag_is_listed(member->name, names[i].keys)) add_name(&writer, names[i].root_key, text);
    if (is_key(member, &ag_root_keys, AG_ROOT_VARIANTS))
        value->named_after = declared(outline, AG_ROOT_CLIPS, value->name);
}

static void link_part(const graph_outline *outline, graph_part *part) {
    if (part->kind == PART_VALUE && cJSON_IsString(part->written)) link_value(outline, part);
    FOR_PARTS (child, part) link_part(outline, child);
}

void link_references(graph_outline *outline) { link_part(outline, outline->root); }
