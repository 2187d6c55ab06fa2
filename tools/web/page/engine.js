// Wraps the WebAssembly module of tools/web/module. Every weight, time and reason on the page comes from it.

/** These are in the order of ag_event_kind. */
const EVENT_KINDS = ['clip', 'finish', 'leave', 'enter', 'open', 'close'];
const WASI_BAD_DESCRIPTOR = 8;

/** @param {string} text */
function fromBase64(text) {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return bytes;
}

/**
 * Returns the arguments of view_play, which view_record_play takes too.
 * @param {PlayRequest} it
 */
function playArguments(it) {
    return [it.node, it.clip, it.fade, it.offset, it.speed, +it.restart, +it.force, +it.inertial];
}

/** Reads one of the lists that module/numbers.c writes, from its start. */
class NumberReader {
    /** @param {Float64Array} numbers */
    constructor(numbers) {
        this.numbers = numbers;
        this.at = 0;
    }

    next() {
        return this.numbers[this.at++];
    }

    box() {
        return { x: this.next(), y: this.next(), width: this.next(), height: this.next() };
    }

    /**
     * @template T
     * @param {() => T} read
     */
    list(read) {
        return Array.from({ length: this.next() }, read);
    }
}

export class Engine {
    /**
     * @param {WebAssembly.Instance} instance
     * @param {PageData} data
     */
    constructor(instance, data) {
        this.memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
        this.call = /** @type {Record<string, (...numbers: number[]) => number>} */ (instance.exports);
        /** @type {Map<number, string>} The texts of events, by their addresses. */
        this.eventTexts = new Map();
        this.call._initialize();
        for (const file of data.files) {
            const bytes = fromBase64(file.bytes);
            this.callWithBuffers((path, at) => this.call.view_add_file(path, at, bytes.length), file.path, bytes);
        }
        const { model } = data;
        const modelErrors = model &&
            this.callWithBuffers(this.call.view_load_model, JSON.stringify(model.values), fromBase64(model.floats));
        const errors = modelErrors || this.callWithBuffers(this.call.view_load, data.graph);
        if (errors) throw new Error(errors);
        /** @type {Graph} */
        this.graph = JSON.parse(this.text(this.call.view_describe()));
    }

    /** @param {PageData} data */
    static async start(data) {
        const compiled = await WebAssembly.compile(fromBase64(data.module));
        // The C library looks for open folders as it starts. Every system call fails, so it finds none.
        const system = WebAssembly.Module.imports(compiled).map(it => [it.name, () => WASI_BAD_DESCRIPTOR]);
        const imports = { wasi_snapshot_preview1: Object.fromEntries(system) };
        return new Engine(await WebAssembly.instantiate(compiled, imports), data);
    }

    /**
     * @param {number} address
     * @param {Uint8Array} bytes
     */
    write(address, bytes) {
        new Uint8Array(this.memory.buffer).set(bytes, address >>> 0);
    }

    /**
     * Copies texts or bytes into the module, calls a function with their addresses, and returns the text that it gives.
     * @param {(...addresses: number[]) => number} call
     * @param {Array<string | Uint8Array>} values
     */
    callWithBuffers(call, ...values) {
        const addresses = values.map(value => {
            const bytes = typeof value === 'string' ? new TextEncoder().encode(value) : value;
            const address = this.call.view_allocate(bytes.length);
            this.write(address, bytes);
            return address;
        });
        const result = this.text(call(...addresses));
        for (const address of addresses) this.call.view_release(address);
        return result;
    }

    /** @param {number} address */
    text(address) {
        const bytes = new Uint8Array(this.memory.buffer, address >>> 0);
        return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /** @param {number} address of a text in the graph, or 0 */
    eventText(address) {
        if (address && !this.eventTexts.has(address)) this.eventTexts.set(address, this.text(address));
        return this.eventTexts.get(address) || null;
    }

    /** @param {number} address */
    numbers(address) {
        const numbers = new Float64Array(this.memory.buffer, address >>> 0);
        return new NumberReader(numbers.subarray(1, 1 + numbers[0]));
    }

    /** @param {Input} input */
    applyInput(input) {
        if ('variable' in input) this.call.view_set(input.variable, input.value);
        else if ('variant' in input) this.call.view_set_variant(input.variant, input.fade);
        else if ('stop' in input) this.call.view_stop(input.stop, input.fade);
        else this.call.view_play(...playArguments(input));
    }

    /** @param {number} seed */
    setSeed(seed) {
        this.call.view_set_seed(seed);
    }

    /**
     * Returns the clip that a variant plays in place of another, or -1 for -1.
     * @param {number} variant
     * @param {number} clip
     */
    variantClip(variant, clip) {
        return this.call.view_variant_clip(variant, clip);
    }

    /** @param {?number} dt seconds, or null to get the samples without advancing */
    update(dt) {
        if (dt === null) this.call.view_resample();
        else this.call.view_update(dt);
    }

    /**
     * Plays the steps on a new instance with the same seed, and returns them as a scenario. The text is empty if
     * that is too large.
     * @param {PlayedStep[]} steps
     * @param {string} graph as JSON: a path, or the graph itself
     */
    record(steps, graph) {
        for (const { inputs, dt, count } of steps) {
            for (const it of inputs) {
                if ('variable' in it) this.call.view_record_set(it.variable, it.value);
                else if ('variant' in it) this.call.view_record_variant(it.variant, it.fade);
                else if ('stop' in it) this.call.view_record_stop(it.stop, it.fade);
                else this.call.view_record_play(...playArguments(it));
            }
            this.call.view_record_updates(dt, count);
        }
        return this.callWithBuffers(this.call.view_record_finish, graph);
    }

    snapshot() {
        return new Uint8Array(this.memory.buffer, this.call.view_state() >>> 0, this.call.view_state_size()).slice();
    }

    /** @param {Uint8Array} snapshot */
    restore(snapshot) {
        this.write(this.call.view_state(), snapshot);
    }

    /** @returns {Output} */
    output() {
        const it = this.numbers(this.call.view_output());
        const playback = () => ({
            node: it.next(), weight: it.next(), position: it.next(), loops: !!it.next(),
            option: it.next(), slotClip: it.next(), speed: it.next(),
        });
        const payload = (/** @type {string} */ name) => ({ name, value: it.next(), text: this.eventText(it.next()) });
        const layer = () => ({
            node: it.next(), weight: it.next(), fade: it.next(),
            playbacks: it.list(playback), windows: it.list(() => payload(this.graph.events[it.next()])),
        });
        const sample = () =>
            ({ layer: it.next(), clip: it.next(), weight: it.next(), time: it.next(), mirror: !!it.next() });
        const event = () => {
            const place = { layer: it.next(), kind: EVENT_KINDS[it.next()], time: it.next() };
            const [name, node] = [it.next(), it.next()];
            return { ...place, ...payload(name < 0 ? this.graph.nodes[node].path : this.graph.events[name]) };
        };
        return {
            layers: it.list(layer),
            samples: it.list(sample),
            events: it.list(event),
            trace: it.list(() => ({ layer: it.next(), transition: it.next(), from: it.next() })),
            overflow: it.next(),
            variant: it.next(),
        };
    }

    variables() {
        const it = this.numbers(this.call.view_variables());
        return it.list(() => ({ value: it.next(), target: it.next() }));
    }

    /**
     * Returns the sprite of each layer that has one, or what a piece of equipment has for it.
     * @param {number} equipment a sheet, or -1
     */
    sprites(equipment = -1) {
        const it = this.numbers(this.call.view_sprites(equipment));
        const slice = () => ({ rect: it.box(), hasPoint: !!it.next(), point: { x: it.next(), y: it.next() } });
        return it.list(() => ({
            clip: it.next(), sheet: it.next(), frame: it.next(), opacity: it.next(),
            flipX: !!it.next(), flipY: !!it.next(), rotated: !!it.next(),
            source: it.box(), target: it.box(), uv: it.box(), slices: it.list(slice),
        })).filter(sprite => sprite.clip >= 0);
    }

    /** Returns each joint's position, with the character moved by its root motion so far. */
    joints() {
        const it = this.numbers(this.call.view_joints());
        return it.list(() => [it.next(), it.next(), it.next()]);
    }

    /**
     * @param {number} layer
     * @returns {Candidate[]}
     */
    candidates(layer) {
        return JSON.parse(this.text(this.call.view_candidates(layer)));
    }

    /**
     * @param {number} transition
     * @returns {Test[]}
     */
    tests(transition) {
        return JSON.parse(this.text(this.call.view_tests(transition)));
    }

    /**
     * Returns the weights of a 2D tree's motions at the middle of each cell of an area, row by row from the top.
     * @param {number} node
     * @param {number} tree
     * @param {Box} area
     * @param {number} cells
     */
    weights(node, tree, area, cells) {
        const [across, down] = [area.width / cells, -area.height / cells];
        const [left, top] = [area.x + across / 2, area.y + area.height + down / 2];
        return this.numbers(this.call.view_weights(node, tree, cells, left, top, across, down)).numbers.slice();
    }
}
