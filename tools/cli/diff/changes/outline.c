/* Builds the outline of a graph that has loaded, so every value has a form that its key allows. */
#include "outline.h"

#include "common/graph_info.h"
#include "common/input/source.h"

static const ag_key root_form = {.name = "base", .types = AG_JSON_OBJECT};

/* A list of the tree's or the random motion's own has one of these for each motion. Here they go with their motions. */
static const ag_key threshold_form = {.name = "threshold", .types = AG_JSON_ANYTHING};
static const ag_key weight_form = {.name = "weight", .types = AG_JSON_NUMBER, .fallback = "1"};

graph_part *part_at(const graph_part *object, const char *key) {
    FOR_PARTS (member, object)
        if (!strcmp(member->name, key)) return member;
    return NULL;
}

graph_part *part_named(const graph_outline *outline, const graph_part *map, const char *name) {
    const uint32_t serial = map ? ag_names_find(&outline->members, map->serial, name) : AG_NONE;
    return serial < outline->parts.count ? AG_ITEMS(outline->parts, graph_part *)[serial] : NULL;
}

const graph_part *layer_of(const graph_part *part) {
    while (part->parent && part->table != &ag_layer_keys) part = part->parent;
    return part;
}

/* It has its parent's offset, until it is given its own. */
static graph_part *new_part(graph_outline *outline, graph_part *parent, const ag_key *form, const cJSON *written) {
    graph_part *part = NEW_ITEMS(graph_part, 1);
    *part = (graph_part){.form = form,
                         .name = form->name,
                         .written = written,
                         .parent = parent,
                         .serial = outline->parts.count,
                         .offset = parent ? parent->offset : 0,
                         .transition = AG_NONE,
                         .is_old = outline->is_old};
    CONSOLE_PUSH(&outline->parts, graph_part *, part);
    return part;
}

static void attach(graph_outline *outline, graph_part *part) {
    graph_part *parent = part->parent;
    *(parent->last ? &parent->last->next : &parent->first) = part;
    parent->last = part;
    part->index = parent->count++;
    if (parent->kind == PART_MAP)
        ag_names_claim(console_memory(), &outline->members, parent->serial, part->name, part->serial);
}

static void fill(graph_outline *outline, graph_part *part);

static graph_part *add_child(graph_outline *outline, graph_part *parent, const ag_key *form, const cJSON *written) {
    graph_part *child = new_part(outline, parent, form, written);
    fill(outline, child);
    attach(outline, child);
    return child;
}

/* ---- Objects ---- */

static bool are_alike(const graph_part *a, const graph_part *b) {
    if (a->kind != b->kind || a->count != b->count) return false;
    if (a->kind == PART_VALUE) return !strcmp(a->pieces->text, b->pieces->text);
    for (a = a->first, b = b->first; a; a = a->next, b = b->next)
        if (!are_alike(a, b)) return false;
    return true;
}

static bool has_default(graph_outline *outline, const graph_part *member) {
    if (member->kind != PART_VALUE && !member->count) return !may_be_empty(outline, member->parent, member->form);
    const cJSON *usual = default_of(outline, member->parent, member->form);
    if (!usual) return false;
    graph_part *unwritten = new_part(outline, member->parent, member->form, usual);
    fill(outline, unwritten);
    return are_alike(member, unwritten);
}

static void add_member(graph_outline *outline, graph_part *object, const ag_key *key, const cJSON *value,
                       uint32_t offset) {
    graph_part *member = new_part(outline, object, key, value);
    member->offset = offset;
    fill(outline, member);
    if (!has_default(outline, member)) attach(outline, member);
}

static void give(graph_outline *outline, graph_part *object, unsigned key, const cJSON *value) {
    add_member(outline, object, &object->table->keys[key], value, object->offset);
}

static const ag_key *find_key(const ag_key_table *table, const char *name) {
    for (size_t i = 0; i < table->count; i++)
        if (!strcmp(table->keys[i].name, name)) return &table->keys[i];
    return NULL;
}

static bool follows_table(const cJSON *object, const ag_key_table *table) {
    for (const cJSON *member = object->child; member; member = member->next)
        if (!find_key(table, member->string)) return false;
    for (unsigned key = 0; key < table->count; key++)
        if (table->keys[key].required && !written_at(object, table, key)) return false;
    return true;
}

/* Solvers have keys in common, so their `type` chooses. Its words are in the order of the tables. */
static const ag_key_table *table_of(const ag_key *form, const cJSON *object) {
    if (form->tables[0] == &ag_two_bone_keys)
        return form->tables[ag_word_or(written_at(object, &ag_two_bone_keys, AG_IK_TYPE),
                                       ag_two_bone_keys.keys[AG_IK_TYPE].words, 0)];
    for (size_t i = 0; i < AG_COUNT(form->tables) && form->tables[i]; i++)
        if (follows_table(object, form->tables[i])) return form->tables[i];
    return NULL;
}

static void add_implied(graph_outline *outline, graph_part *scope, const char *from, const char *to, uint32_t offset,
                        ag_transition id) {
    const ag_key *key = &scope->table->keys[AG_KEY_TRANSITIONS];
    graph_part *list = part_at(scope, key->name);
    if (!list) list = add_child(outline, scope, key, literal(outline, "[]"));
    graph_part *added = new_part(outline, list, key->items, literal(outline, "{}"));
    added->kind = PART_OBJECT;
    added->table = &ag_transition_keys;
    added->offset = offset;
    added->transition = id;
    added->is_implied = true;
    attach(outline, added);
    give(outline, added, AG_TRANSITION_FROM, json_text_of(from));
    give(outline, added, AG_TRANSITION_TO, json_text_of(to));
    if (transition_info(outline->graph, id).exit_time >= 0)
        give(outline, added, AG_TRANSITION_EXIT_TIME, literal(outline, "1"));
}

static ag_transition transition_at(const graph_outline *outline, uint32_t offset) {
    return ag_names_find(&outline->transitions, offset, "");
}

/* The loader gives a `next` the place of its key, and the way from an unlisted entry that of the first node. */
static void add_implied_transitions(graph_outline *outline, graph_part *scope) {
    FOR_PARTS (node, part_at(scope, key_name(scope->table, AG_KEY_NODES))) {
        const ag_transition start = transition_at(outline, node->offset);
        if (start != AG_NONE) add_implied(outline, scope, "entry", node->name, node->offset, start);
        const cJSON *next = written_at(node->written, &ag_plain_keys, AG_PLAIN_NEXT);
        const uint32_t offset = next ? ag_json_key_offset(next) : 0;
        if (next) add_implied(outline, scope, node->name, next->valuestring, offset, transition_at(outline, offset));
    }
}

static void deal_out(graph_outline *outline, const graph_part *object, unsigned motions, unsigned list,
                     const ag_key *form) {
    const cJSON *values = written_at(object->written, object->table, list), *value = values ? values->child : NULL;
    for (graph_part *motion = part_at(object, key_name(object->table, motions))->first; motion && value;
         motion = motion->next, value = value->next)
        add_member(outline, motion, form, value, ag_json_offset(value));
}

/* Whether the outline has this key's value in another place. */
static bool is_kept_elsewhere(const ag_key *key) {
    return key == &ag_plain_keys.keys[AG_PLAIN_NEXT] || key == &ag_tree_keys.keys[AG_TREE_THRESHOLDS] ||
           key == &ag_random_keys.keys[AG_RANDOM_WEIGHTS] || key == &ag_layer_keys.keys[AG_LAYER_NAME];
}

static void fill_object(graph_outline *outline, graph_part *object, const ag_key_table *table) {
    object->kind = PART_OBJECT;
    object->table = table;
    for (unsigned key = 0; key < table->count; key++) {
        const cJSON *value = written_at(object->written, table, key);
        if (value && !is_kept_elsewhere(&table->keys[key]))
            add_member(outline, object, &table->keys[key], value, ag_json_key_offset(value));
    }
    if (is_scope(object)) add_implied_transitions(outline, object);
    if (is_transition(object)) object->transition = transition_at(outline, object->offset);
    if (table == &ag_tree_keys) deal_out(outline, object, AG_TREE_MOTIONS, AG_TREE_THRESHOLDS, &threshold_form);
    if (table == &ag_random_keys) deal_out(outline, object, AG_RANDOM_OPTIONS, AG_RANDOM_WEIGHTS, &weight_form);
}

/* ---- Maps and lists ---- */

static void add_named(graph_outline *outline, graph_part *map, const ag_key *form, const char *name, const cJSON *value,
                      uint32_t offset) {
    graph_part *member = new_part(outline, map, form, value);
    member->name = name;
    member->offset = offset;
    fill(outline, member);
    attach(outline, member);
}

static void fill_map(graph_outline *outline, graph_part *map) {
    map->kind = PART_MAP;
    for (const cJSON *member = map->written->child; member; member = member->next)
        add_named(outline, map, map->form->members, member->string, member, ag_json_key_offset(member));
}

/* Layers have names and an order. */
static void fill_layers(graph_outline *outline, graph_part *layers) {
    layers->kind = PART_MAP;
    layers->is_ordered = true;
    for (const cJSON *layer = layers->written->child; layer; layer = layer->next)
        add_named(outline, layers, layers->form->items, written_at(layer, &ag_layer_keys, AG_LAYER_NAME)->valuestring,
                  layer, ag_json_offset(layer));
}

static void start_list(graph_part *list) {
    static const char sets[] = "allow|tags|from|exclude|markers|rules|never|reachable|reaches|play";
    list->kind = PART_LIST;
    list->is_ordered = !list->form->name || !ag_is_listed(list->form->name, sets);
}

static void fill_list(graph_outline *outline, graph_part *list) {
    start_list(list);
    for (const cJSON *value = list->written->child; value; value = value->next) {
        graph_part *item = new_part(outline, list, list->form->items, value);
        item->offset = ag_json_offset(value);
        fill(outline, item);
        attach(outline, item);
    }
}

/* ---- Short forms. Each function returns false if the part does not have its form ---- */

static bool fill_short_variable(graph_outline *outline, graph_part *variable) {
    const cJSON *value = variable->written;
    if (variable->form != &ag_variable_form || cJSON_IsObject(value)) return false;
    const ag_type type = cJSON_IsString(value) ? AG_TYPE_TRIGGER : cJSON_IsBool(value) ? AG_TYPE_BOOL : AG_TYPE_FLOAT;
    variable->kind = PART_OBJECT;
    variable->table = &ag_variable_keys;
    give(outline, variable, AG_VARIABLE_TYPE, json_text_of(ag_type_words[type]));
    if (type != AG_TYPE_TRIGGER) give(outline, variable, AG_VARIABLE_VALUE, value);
    return true;
}

/* A lone value that stands for an object with one key, as 'walk' does for { clip: 'walk' }. */
static bool fill_short_object(graph_outline *outline, graph_part *object) {
    static const struct {
        const ag_key_table *table;
        unsigned key;
    } forms[] = {{&ag_clip_keys, AG_CLIP_DURATION},
                 {&ag_clip_motion_keys, AG_CLIP_MOTION_CLIP},
                 {&ag_animation_file_keys, AG_ANIMATION_FILE_FILE},
                 {&ag_rect_keys, AG_RECT_RECT}};
    for (size_t i = 0; i < AG_COUNT(forms) && !cJSON_IsObject(object->written); i++) {
        if (object->form->tables[0] != forms[i].table) continue;
        object->kind = PART_OBJECT;
        object->table = forms[i].table;
        give(outline, object, forms[i].key, object->written);
        return true;
    }
    return false;
}

/* A clip's `root: false` leaves out each part of the motion, and `root: true` changes none. */
static bool fill_short_root(graph_outline *outline, graph_part *root) {
    if (!is_key(root, &ag_clip_keys, AG_CLIP_ROOT) || !cJSON_IsBool(root->written)) return false;
    root->kind = PART_OBJECT;
    root->table = &ag_clip_root_keys;
    for (unsigned key = 0; key < root->table->count && cJSON_IsFalse(root->written); key++)
        give(outline, root, key, root->written);
    return true;
}

static bool fill_short_mask(graph_outline *outline, graph_part *mask) {
    if (!is_key(mask, &ag_layer_keys, AG_LAYER_MASK) || !cJSON_IsArray(mask->written)) return false;
    mask->kind = PART_MAP;
    for (const cJSON *joint = mask->written->child; joint; joint = joint->next)
        add_named(outline, mask, mask->form->members, joint->valuestring, literal(outline, "1"), mask->offset);
    return true;
}

/* A range stays as it is if its frames depend on a sheet. */
static void add_frames(graph_outline *outline, graph_part *frames, const cJSON *item) {
    const cJSON *length = written_at(item, &ag_range_keys, AG_RANGE_LENGTH);
    if (!cJSON_IsNumber(length) || written_at(item, &ag_range_keys, AG_RANGE_SHEET)) {
        add_child(outline, frames, &ag_frame_form, item);
        return;
    }
    const double start = ag_number_or(written_at(item, &ag_range_keys, AG_RANGE_START), 0);
    const double step = ag_number_or(written_at(item, &ag_range_keys, AG_RANGE_STEP), 1);
    for (uint32_t i = 0; i < length->valuedouble && i < AG_MAX_SPRITE_FRAMES; i++)
        add_child(outline, frames, &ag_frame_form, json_number_of(start + i * step));
}

static bool fill_frames(graph_outline *outline, graph_part *frames) {
    if (frames->form->items != &ag_frame_form) return false;
    start_list(frames);
    for (const cJSON *item = ag_first_of(frames->written); item; item = ag_next_of(frames->written, item))
        add_frames(outline, frames, item);
    return true;
}

static bool fill_equal_durations(graph_outline *outline, graph_part *list) {
    const cJSON *first = list->written->child;
    if (!is_key(list, &ag_clip_keys, AG_CLIP_FRAME_DURATION) || !first) return false;
    for (const cJSON *item = first; item; item = item->next)
        if (item->valuedouble != first->valuedouble) return false;
    start_list(list);
    add_child(outline, list, list->form->items, first);
    return true;
}

/* A lone item stands for a list of it. If the list has a fixed length, as [x, y] has, it stands for each item. */
static bool fill_short_list(graph_outline *outline, graph_part *list) {
    const ag_key *item = list->form->items;
    if (!item || cJSON_IsArray(list->written) || !(item->types & list->written->type)) return false;
    start_list(list);
    do add_child(outline, list, item, list->written);
    while (list->count < list->form->length);
    return true;
}

/* ---- Any part ---- */

static void fill(graph_outline *outline, graph_part *part) {
    static bool (*const short_forms[])(graph_outline *, graph_part *) = {
        fill_short_variable, fill_short_object,    fill_short_root, fill_short_mask,
        fill_frames,         fill_equal_durations, fill_short_list};
    for (size_t i = 0; i < AG_COUNT(short_forms); i++)
        if (short_forms[i](outline, part)) return;
    const ag_key_table *table = cJSON_IsObject(part->written) ? table_of(part->form, part->written) : NULL;
    if (table) {
        fill_object(outline, part, table);
    } else if (cJSON_IsObject(part->written) && part->form->members) {
        fill_map(outline, part);
    } else if (cJSON_IsArray(part->written) && part->form->items) {
        (is_key(part, &ag_root_keys, AG_ROOT_LAYERS) ? fill_layers : fill_list)(outline, part);
    } else {
        part->pieces = NEW_ITEMS(text_piece, 1);
        part->pieces->text = canonical_text(part->written);
    }
}

void outline_graph(graph_outline *outline, const ag_graph *graph, const char *text, size_t size, bool is_old) {
    *outline = (graph_outline){.graph = graph, .document = parse_quietly(text, size), .is_old = is_old};
    for (ag_transition id = 0; id < ag_transition_count(graph); id++)
        ag_names_claim(console_memory(), &outline->transitions, transition_info(graph, id).place, "", id);
    note_inheritance(outline);
    exit_if_out_of_memory();
    outline->root = new_part(outline, NULL, &root_form, outline->document.root);
    outline->root->offset = ag_json_offset(outline->document.root);
    fill_object(outline, outline->root, &ag_root_keys);
    link_references(outline);
}

void outline_free(graph_outline *outline) {
    for (uint32_t i = 0; i < outline->literals.count; i++)
        ag_document_free(console_memory(), &AG_ITEMS(outline->literals, ag_document)[i]);
    ag_array_free(console_memory(), &outline->literals);
    ag_array_free(console_memory(), &outline->parts);
    ag_names_free(console_memory(), &outline->literal_ids);
    ag_names_free(console_memory(), &outline->replacements);
    ag_names_free(console_memory(), &outline->transitions);
    ag_names_free(console_memory(), &outline->members);
    ag_document_free(console_memory(), &outline->document);
}
