/* Splits a joint's name into words, drops those that say nothing, and looks up what remains. So "DEF-upper_arm.L",
 * "Bip01 L UpperArm" and "leftUpperArm" all come to "upperarm" and a side. */
#include "model/joint_words.h"

#include "base/text.h"

#include <string.h>

/* In bytes. A longer name stands for no part. */
enum { LONGEST_JOINT_NAME = 127 };

static const char *const spellings[AG_WORD_COUNT] = {
    [AG_WORD_ROOT] = "root|reference",
    [AG_WORD_PELVIS] = "hips|pelvis",
    [AG_WORD_HIP] = "hip",
    [AG_WORD_SPINE] = "spine|chest|upperchest|torso|abdomen|waist|ribcage|lowerback|upperback",
    [AG_WORD_NECK] = "neck",
    [AG_WORD_HEAD] = "head",
    [AG_WORD_CLAVICLE] = "clavicle|collar",
    [AG_WORD_SHOULDER] = "shoulder|shldr",
    [AG_WORD_ARM] = "arm",
    [AG_WORD_UPPER_ARM] = "upperarm|uparm|armupper|humerus",
    [AG_WORD_LOWER_ARM] = "lowerarm|forearm|armlower|elbow|radius",
    [AG_WORD_WRIST] = "wrist",
    [AG_WORD_HAND] = "hand",
    [AG_WORD_LEG] = "leg",
    [AG_WORD_UPPER_LEG] = "upperleg|upleg|legupper|thigh|femur",
    [AG_WORD_LOWER_LEG] = "lowerleg|leglower|shin|calf|knee|tibia",
    [AG_WORD_ANKLE] = "ankle",
    [AG_WORD_FOOT] = "foot",
    [AG_WORD_TOES] = "toe|toes|toebase|ball",
    [AG_WORD_THUMB] = "thumb|handthumb|thumbfinger|thumbmetacarpal",
    [AG_WORD_INDEX] = "index|handindex|indexfinger",
    [AG_WORD_MIDDLE] = "middle|mid|handmiddle|middlefinger",
    [AG_WORD_RING] = "ring|handring|ringfinger",
    [AG_WORD_LITTLE] = "little|pinky|handpinky|littlefinger|pinkyfinger",
};
static const char helper_words[] = "twist|roll|ik|fk|pole|target|ctrl|control|mch|tweak|helper|assimp|end|leaf|nub|tip";
static const char empty_words[] =
    "def|bip|joint|jnt|bone|bn|bind|skin|base|bend|proximal|intermediate|distal|b|c|f|j|m";

typedef struct name_words {
    char letters[LONGEST_JOINT_NAME + 1]; /* of the words that were kept, in lower case, with nothing between */
    uint8_t starts[LONGEST_JOINT_NAME];
    size_t length, count;
    ag_side side;
    bool is_helper;
} name_words;

const char *ag_without_namespace(const char *name) {
    static const char mixamo[] = "mixamorig";
    for (const char *at = name; *at; at++)
        if ((*at == ':' || *at == '|') && at[1]) name = at + 1;
    size_t length = 0;
    while (mixamo[length] && ag_lower_case(name[length]) == mixamo[length]) length++;
    if (mixamo[length]) return name;
    length += strspn(name + length, "0123456789_");
    return name[length] ? name + length : name;
}

/* A word ends before anything but a letter, and where capitals start another: "upperArm", "LThigh". */
static size_t word_length(const char *at) {
    size_t length = 1;
    while (ag_is_lower(at[length]) ||
           (ag_is_upper(at[length]) && ag_is_upper(at[length - 1]) && !ag_is_lower(at[length + 1])))
        length++;
    return length;
}

static ag_joint_word look_up(const char *letters) {
    for (size_t word = 0; word < AG_WORD_COUNT; word++)
        if (spellings[word] && ag_is_listed(letters, spellings[word])) return (ag_joint_word)word;
    return AG_WORD_NONE;
}

/* A side may be a word of its own, or the start of one, as in "lefthand" and "lfemur". */
static void take_side(name_words *words, char *word) {
    static const char *const sides[] = {"left", "right", "l", "r"};
    for (size_t i = 0; i < AG_COUNT(sides); i++) {
        const size_t length = strlen(sides[i]);
        if (strncmp(word, sides[i], length) != 0 || (length == 1 && word[1] && !look_up(word + 1))) continue;
        words->side = i % 2 ? AG_SIDE_RIGHT : AG_SIDE_LEFT;
        memmove(word, word + length, strlen(word + length) + 1);
        return;
    }
}

static void add_word(name_words *words, const char *at, size_t length) {
    char *word = words->letters + words->length;
    for (size_t i = 0; i < length; i++) word[i] = (char)ag_lower_case(at[i]);
    word[length] = '\0';
    take_side(words, word);
    if (!*word || ag_is_listed(word, empty_words)) {
        *word = '\0';
        return;
    }
    words->is_helper |= ag_is_listed(word, helper_words);
    words->starts[words->count++] = (uint8_t)words->length;
    words->length += strlen(word);
}

ag_name_reading ag_read_joint_name(const char *name) {
    name_words words = {.side = AG_SIDE_NONE};
    name = ag_without_namespace(name);
    if (strlen(name) > LONGEST_JOINT_NAME) return (ag_name_reading){AG_WORD_NONE, AG_SIDE_NONE, 0};
    const char *after_last_word = name;
    for (const char *at = name; *at;) {
        const size_t length = ag_is_letter(*at) ? word_length(at) : 0, count = words.count;
        if (length) add_word(&words, at, length);
        at += length ? length : 1;
        if (words.count > count) after_last_word = at;
    }
    if (words.is_helper) return (ag_name_reading){AG_WORD_HELPER, words.side, 0};
    for (uint32_t i = 0; i < words.count; i++) {
        const char *rest = words.letters + words.starts[i];
        ag_joint_word word = look_up(rest);
        /* Biped numbers its fingers from the thumb: "Finger0", "Finger01", "Finger1". */
        if (!strcmp(rest, "finger") && *after_last_word >= '0' && *after_last_word <= '4')
            word = (ag_joint_word)(AG_WORD_THUMB + (*after_last_word - '0'));
        if (word) return (ag_name_reading){word, words.side, i};
    }
    return (ag_name_reading){AG_WORD_NONE, words.side, 0};
}
