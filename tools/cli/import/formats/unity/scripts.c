/* Behaviours are C#, so all that can be kept of one is its name and its settings. */
#include "import/formats/naming.h"
#include "unity.h"

#include <string.h>

enum { DEEPEST_SETTING = 8 };

static cJSON *copy_setting(import_job *job, const cJSON *value, uint32_t depth, bool is_id) {
    double number;
    if (cJSON_IsString(value)) {
        const bool is_number = !is_id && span_number(span_of(value->valuestring), &number) &&
                               !strcmp(ag_format_double(number).text, value->valuestring);
        return is_number ? new_number(job, number) : new_text(job, value->valuestring);
    }
    cJSON *copy = cJSON_IsArray(value) ? new_list(job) : new_object(job);
    ag_names seen = {0};
    for (const cJSON *item = value->child; item && depth < DEEPEST_SETTING; item = item->next) {
        const char *key = item->string;
        if (key && !ag_names_claim(&job->memory, &seen, 0, key, 0)) continue;
        put(job, copy, key,
            copy_setting(job, item, depth + 1, key && (!strcmp(key, "guid") || !strcmp(key, "fileID"))));
    }
    ag_names_free(&job->memory, &seen);
    return copy;
}

static bool is_unitys_own(const char *key) {
    static const char *const keys[] = {"m_ObjectHideFlags",
                                       "m_CorrespondingSourceObject",
                                       "m_PrefabInstance",
                                       "m_PrefabAsset",
                                       "m_PrefabParentObject",
                                       "m_PrefabInternal",
                                       "m_GameObject",
                                       "m_Enabled",
                                       "m_EditorHideFlags",
                                       "m_Script",
                                       "m_Name",
                                       "m_EditorClassIdentifier"};
    for (size_t i = 0; i < AG_COUNT(keys); i++)
        if (!strcmp(key, keys[i])) return true;
    return false;
}

static cJSON *settings_of(import_job *job, const cJSON *fields) {
    cJSON *all = copy_setting(job, fields, 0, false), *settings = new_object(job);
    for (cJSON *item = all->child, *next; item; item = next) {
        next = item->next;
        if (!is_unitys_own(item->string)) put(job, settings, item->string, cJSON_DetachItemViaPointer(all, item));
    }
    return settings;
}

void keep_scripts(unity_reader *reader, unity_value references, machine_node *node) {
    import_job *job = reader->job;
    FOR_ITEMS (reference, references) {
        const unity_object *object = follow_to(reader, reference, CLASS_SCRIPT);
        if (!object)
            lose(reader->machine, (origin){place_of_value(reference), node->origin.what},
                 "one of its scripts is not in the file");
        if (!object || !job_spend(job, object->at, object->size / 16)) continue;
        const unity_value script = field_of(object->fields, "m_Script");
        const char *path = find_asset(reader, text_at(script, "guid"))->path;
        const bool has_name = path && strlen(path) > 3 && !strcmp(path + strlen(path) - 3, ".cs");
        const char *name = has_name ? stem_of(job, path) : key_of(script);
        keep_script(reader->machine, node, place_of_value(reference), name, settings_of(job, object->fields.json));
    }
}
