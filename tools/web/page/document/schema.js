// Looks up what the schema, which `animgraph schema` prints, says of a place in a graph.

/**
 * Resolves references and alternatives. Each form keeps the description and the default of what led to it.
 * @param {any} schema
 * @param {any} form
 * @returns {any[]}
 */
function resolve(schema, form) {
    const { $ref, anyOf, ...own } = form;
    const inner = $ref ? [schema.definitions[$ref.split('/').pop()]] : anyOf;
    return inner ? inner.flatMap((/** @type {any} */ it) => resolve(schema, { ...it, ...own })) : [form];
}

/**
 * @param {any} form
 * @param {string | number} step
 */
function formInside({ items, properties = {}, additionalProperties }, step) {
    if (typeof step === 'number') return items;
    return Object.keys(properties).includes(step) ? properties[step] : additionalProperties;
}

/**
 * Returns the forms that the value at a path may have.
 * @param {any} schema
 * @param {Path} path
 * @returns {any[]}
 */
export function formsAt(schema, path) {
    let forms = resolve(schema, schema);
    for (const step of path) {
        const inside = new Set(forms.map(form => formInside(form, step)).filter(it => it));
        forms = [...inside].flatMap(form => resolve(schema, form));
    }
    return forms;
}
