/* Checks that a file can be read: its version, and the extensions that it requires. */
#include "gltf/reader.h"

#include <string.h>

/* A later 2.x promises to read as 2.0 does, unless its minVersion says otherwise. */
static void check_version(ag_gltf *file, const cJSON *asset) {
    const cJSON *version = ag_gltf_require(file, asset, "version", AG_JSON_TEXT | AG_JSON_NUMBER);
    const cJSON *min_version = ag_gltf_get(file, asset, "minVersion", AG_JSON_TEXT);
    if (!version) return;
    const ag_number_text number = ag_format_double(version->valuedouble);
    const char *text = cJSON_IsString(version) ? version->valuestring : number.text;
    if (text[0] != '2' || (text[1] && text[1] != '.'))
        ag_gltf_report(file, AG_CODE_UNSUPPORTED_VERSION, version, " says that this is glTF %s: export it as glTF 2.0",
                       text);
    if (min_version && strcmp(min_version->valuestring, "2.0") != 0)
        ag_gltf_report(file, AG_CODE_UNSUPPORTED_VERSION, min_version,
                       " asks for a reader of glTF %s, and this one reads 2.0", min_version->valuestring);
}

void ag_gltf_read_asset(ag_gltf *file) {
    const cJSON *root = file->document.root, *asset = ag_gltf_get(file, root, "asset", AG_JSON_OBJECT);
    if (cJSON_IsObject(ag_gltf_peek(file, root, "buffers")))
        ag_gltf_report(file, AG_CODE_UNSUPPORTED_VERSION, root, " is glTF 1.0: export it as glTF 2.0");
    if (!asset) ag_gltf_report(file, AG_CODE_UNKNOWN_FORMAT, root, " is JSON, but not glTF: it has no 'asset'");
    check_version(file, asset);
    const cJSON *required = ag_gltf_get(file, root, "extensionsRequired", AG_JSON_LIST);
    AG_GLTF_EACH (file, name, required)
        if (ag_gltf_typed(file, name, AG_JSON_TEXT) && strcmp(name->valuestring, "KHR_animation_pointer") != 0 &&
            !ag_gltf_is_meshopt(name->valuestring))
            ag_names_claim(file->reporter->memory, &file->required, 0, name->valuestring, 0);
}

bool ag_gltf_check_extensions(ag_gltf *file, const cJSON *object) {
    const cJSON *extensions = ag_gltf_get(file, object, "extensions", AG_JSON_OBJECT);
    AG_GLTF_EACH (file, extension, extensions)
        if (ag_names_find(&file->required, 0, extension->string) != AG_NONE)
            ag_gltf_report(file, AG_CODE_UNSUPPORTED_EXTENSION, object,
                           " needs the extension %s, which animgraph cannot read: export the model without it",
                           extension->string);
    return !ag_gltf_failed(file);
}
