/* Takes the frames' names apart, and numbers the layers that they name. The format of a name is the user's choice, so
 * each part is searched for and cut out. */
#include "atlas/aseprite.h"
#include "base/graph_limits.h"

#include <string.h>

#define SEPARATORS " _-.:#/()"

/* A longer number is not a frame's. This keeps one within 32 bits, even with a tag's first frame added. */
enum { MOST_DIGITS = 9 };

typedef struct text_span {
    const char *start, *end;
} text_span;

static text_span span_of(const char *text) { return (text_span){text, text + strlen(text)}; }
static size_t span_size(text_span span) { return (size_t)(span.end - span.start); }

static bool is_letter(char c) { return ag_is_letter(c) || (unsigned char)c >= 0x80; }

static bool has_letter(const char *text) {
    while (*text && !is_letter(*text)) text++;
    return *text != '\0';
}

/* Leaves a space in the part's place, so that the digits on either side do not join. */
static void cut_out(char *text, text_span part) {
    char *start = text + (part.start - text);
    memmove(start + 1, part.end, strlen(part.end) + 1);
    *start = ' ';
}

/* The last place where `word` stands in `text` and is no part of a longer word, or NULL. A word without letters would
 * be mistaken for the frame's number, so it needs a '#' before it. */
static const char *find_word(const char *text, const char *word) {
    const char *found = NULL;
    const bool needs_mark = !has_letter(word);
    for (const char *at = text; *word && (at = strstr(at, word)); at++) {
        const char *end = at + strlen(word);
        const bool is_marked = at > text && at[-1] == '#';
        if ((at > text && is_letter(at[-1])) || is_letter(*end)) continue;
        if (!needs_mark || (is_marked && !ag_is_digit(*end))) found = at;
        if (found == at && is_marked) break;
    }
    return found;
}

/* Finds the tag that the text names, and cuts it out. A name after '#' wins, and then the longest. */
static aseprite_tag *cut_tag(const aseprite_timeline *timeline, char *text) {
    aseprite_tag *best = NULL;
    text_span best_part = {text, text};
    bool best_is_marked = false;
    for (aseprite_tag *each = timeline->tags; each < timeline->tags + timeline->tag_count; each++) {
        const char *at = find_word(text, each->name);
        if (!at) continue;
        const text_span part = {at, at + strlen(each->name)};
        const bool is_marked = at > text && at[-1] == '#';
        if (is_marked == best_is_marked ? span_size(part) <= span_size(best_part) : best_is_marked) continue;
        best = each;
        best_part = part;
        best_is_marked = is_marked;
    }
    if (best) cut_out(text, best_part);
    return best;
}

/* Cuts out and returns the longest listed layer that the text names, or returns "". */
static const char *cut_listed_layer(const cJSON *layers, char *text, bool in_brackets) {
    const char *best = "", *best_at = NULL;
    const cJSON *layer;
    cJSON_ArrayForEach (layer, layers) {
        const char *name = ag_text_of(layer, "name");
        if (strlen(name) <= strlen(best)) continue;
        const char *at = in_brackets ? strstr(text, name) : find_word(text, name);
        while (in_brackets && at && !(at > text && at[-1] == '(' && at[strlen(name)] == ')')) at = strstr(at + 1, name);
        if (!at) continue;
        best = name;
        best_at = at;
    }
    if (best_at) cut_out(text, (text_span){best_at, best_at + strlen(best)});
    return best;
}

/* Without a list of layers, only the default form " (layer)" can be recognised. */
static const char *cut_unlisted_layer(ag_atlas *atlas, char *text) {
    const char *open = strstr(text, " ("), *close = open ? strrchr(open, ')') : NULL;
    if (!close) return "";
    const char *name = ag_atlas_copy(atlas, open + 2, (size_t)(close - open) - 2);
    cut_out(text, (text_span){open, close + 1});
    return name ? name : "";
}

/* The span is empty if there are none. */
static text_span last_digits(text_span text) {
    while (span_size(text) && !ag_is_digit(text.end[-1])) text.end--;
    text_span digits = {text.end, text.end};
    while (digits.start > text.start && ag_is_digit(digits.start[-1])) digits.start--;
    return digits;
}

static uint32_t number_of(text_span digits) {
    if (!span_size(digits) || span_size(digits) > MOST_DIGITS) return AG_NONE;
    uint32_t number = 0;
    for (const char *at = digits.start; at < digits.end; at++) number = number * 10 + (uint32_t)(*at - '0');
    return number;
}

/* The last number of a name may be the frame's duration, or part of a title that all share, as in "0_hero2". */
static bool last_number_counts_frames(const aseprite_timeline *timeline, char *const *texts) {
    const uint32_t first = number_of(last_digits(span_of(texts[0])));
    bool are_equal = true, are_durations = true;
    for (uint32_t i = 0; i < timeline->cel_count; i++) {
        const uint32_t number = number_of(last_digits(span_of(texts[i])));
        are_equal &= number == first;
        are_durations &= number / 1000.0 == timeline->cels[i].frame->seconds;
    }
    return !are_equal && !are_durations;
}

static uint32_t cut_number(char *text, bool is_last) {
    text_span digits = last_digits(span_of(text));
    if (!is_last) digits = last_digits((text_span){text, digits.start});
    const uint32_t number = number_of(digits);
    if (number != AG_NONE) cut_out(text, digits);
    return number;
}

static const char *without_separators(char *text) {
    size_t size = strlen(text);
    while (size && strchr(SEPARATORS, text[size - 1])) text[--size] = '\0';
    return text + strspn(text, SEPARATORS);
}

static frame_label read_ending(text_span stem) {
    const text_span digits = last_digits(stem);
    frame_label parsed = {.layer = "", .has_extension = ag_is_listed_in_any_case(stem.end, ".aseprite|.ase")};
    parsed.is_default =
        parsed.has_extension && digits.end == stem.end && digits.start > stem.start && digits.start[-1] == ' ';
    return parsed;
}

/* With several sprites, what looks like a layer may be part of a title, as in "slime (red)". */
static bool seems_one_sprite(const aseprite_timeline *timeline) {
    for (uint32_t i = 1; i < timeline->tag_count; i++) {
        const aseprite_tag *previous = &timeline->tags[i - 1], *next = &timeline->tags[i];
        if (previous->next_same_name == next && previous->from == next->from) return false;
    }
    return ag_tags_are_in_one_order(timeline);
}

static bool read_labels(aseprite_timeline *timeline, bool finds_tags) {
    const cJSON *layers = ag_member_of(timeline->page->info, "layers");
    const bool has_list = cJSON_IsArray(layers) && layers->child, is_one_sprite = seems_one_sprite(timeline);
    bool has_default = false;
    char **texts = AG_ATLAS_NEW(timeline->atlas, char *, timeline->cel_count);
    if (!texts) return false;
    for (uint32_t i = 0; i < timeline->cel_count; i++) {
        const char *name = timeline->cels[i].frame->name;
        const text_span stem = {name, name + ag_length_without_extension(name)};
        frame_label *own = &timeline->cels[i].label;
        *own = read_ending(stem);
        has_default |= own->is_default;
        texts[i] = ag_atlas_copy(timeline->atlas, name, span_size(stem));
        if (!texts[i]) return false;
        if (has_list)
            own->layer = cut_listed_layer(layers, texts[i], true);
        else if (is_one_sprite && own->has_extension)
            own->layer = cut_unlisted_layer(timeline->atlas, texts[i]);
        if (finds_tags) own->tag = cut_tag(timeline, texts[i]);
        if (has_list && !*own->layer && !own->is_default && is_one_sprite)
            own->layer = cut_listed_layer(layers, texts[i], false);
    }
    /* Among default names, one without a number is that of a sprite with a single frame, as in "bat2.aseprite". */
    const bool is_last = has_default || last_number_counts_frames(timeline, texts);
    for (uint32_t i = 0; i < timeline->cel_count; i++) {
        frame_label *own = &timeline->cels[i].label;
        own->number = has_default && own->has_extension && !own->is_default ? AG_NONE : cut_number(texts[i], is_last);
        own->title = without_separators(texts[i]);
    }
    return true;
}

/* The name spaces for the layers that some cel names, and for those that have their index. */
enum { SPACE_NAMED, SPACE_NUMBERED };

static void add_layer(aseprite_timeline *timeline, ag_names *names, const char *name) {
    if (ag_names_claim(timeline->atlas->memory, names, SPACE_NUMBERED, name, timeline->page->layers.count))
        ag_array_extend(timeline->atlas->memory, &timeline->page->layers, (const void *)&name, sizeof name, 1);
}

/* Aseprite writes a tag's layers from the bottom up. */
static bool cels_follow_layers(const aseprite_timeline *timeline) {
    for (const aseprite_cel *each = timeline->cels + 1; each < timeline->cels + timeline->cel_count; each++)
        if (each->layer < each[-1].layer && each->label.tag == each[-1].label.tag &&
            !strcmp(each->label.title, each[-1].label.title))
            return false;
    return true;
}

bool ag_label_cels(aseprite_timeline *timeline, bool finds_tags) {
    if (ag_atlas_stopped(timeline->atlas) || !read_labels(timeline, finds_tags)) return false;
    ag_names names = {0};
    timeline->page->layers.count = 0;
    for (uint32_t i = 0; i < timeline->cel_count; i++)
        ag_names_claim(timeline->atlas->memory, &names, SPACE_NAMED, timeline->cels[i].label.layer, 0);
    const cJSON *layers = ag_typed_member(timeline->page->at.file, timeline->page->info, "layers", AG_JSON_LIST),
                *layer;
    cJSON_ArrayForEach (layer, layers)
        if (ag_names_find(&names, SPACE_NAMED, ag_text_of(layer, "name")) != AG_NONE)
            add_layer(timeline, &names, ag_text_of(layer, "name"));
    const bool are_listed = timeline->page->layers.count > 0;
    for (uint32_t i = 0; i < timeline->cel_count; i++) {
        add_layer(timeline, &names, timeline->cels[i].label.layer);
        timeline->cels[i].layer = ag_names_find(&names, SPACE_NUMBERED, timeline->cels[i].label.layer);
    }
    ag_names_free(timeline->atlas->memory, &names);
    if (ag_atlas_stopped(timeline->atlas)) return false;
    if (timeline->page->layers.count > AG_MAX_LAYERS)
        return ag_atlas_refuse(timeline->atlas, AG_CODE_LIMIT, timeline->page->at, "the limit is %d layers",
                               AG_MAX_LAYERS);
    if (are_listed || timeline->page->layers.count == 1 || (!timeline->page->is_sorted && cels_follow_layers(timeline)))
        return true;
    return ag_atlas_refuse(
        timeline->atlas, AG_CODE_MISSING_KEY, timeline->cels->frame->at,
        "the file does not tell which layer lies above which; export it as an Array, with Layers under Meta "
        "(--format json-array --list-layers)");
}
