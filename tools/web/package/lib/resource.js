// Frees what a graph, a character or a crowd holds in the module: on request, or after the object is collected.
import { allocate, allocated, c } from './wasm.js';

/** It must not refer to its Resource, which could then never be collected. */
class Holdings {
    /** @param {?Holdings} owner */
    constructor(owner) {
        this.owner = owner;
        /** @type {Set<Holdings>} */
        this.dependants = new Set();
        /** @type {Map<number, (address: number) => unknown>} Each address, with the function that frees it. */
        this.blocks = new Map();
        this.isFreed = false;
        if (owner) owner.dependants.add(this);
    }

    free() {
        for (const dependant of this.dependants) dependant.free();
        for (const [address, destroy] of [...this.blocks].reverse()) destroy(address);
        this.blocks.clear();
        this.isFreed = true;
        if (this.owner) this.owner.dependants.delete(this);
        collected.unregister(this);
    }
}

/** @type {FinalizationRegistry<Holdings>} */
const collected = new FinalizationRegistry(holdings => holdings.free());

export class Resource {
    /**
     * @param {string} kind names it in messages
     * @param {?Resource} owner frees this one too when it is freed
     */
    constructor(kind, owner) {
        if (owner) owner.check();
        this.kind = kind;
        this.owner = owner;
        /** @type {Holdings} */
        this.holdings = new Holdings(owner && owner.holdings);
        collected.register(this, this.holdings, this.holdings);
    }

    /**
     * Takes over what a function has just created.
     * @param {number} address
     * @param {(address: number) => unknown} destroy
     */
    hold(address, destroy) {
        this.holdings.blocks.set(allocated(address), destroy);
        return address;
    }

    /**
     * Runs a step of setting up. If that throws, what is held already is freed at once, since it may be large.
     * @template T
     * @param {() => T} step
     */
    freeIfFailing(step) {
        try {
            return step();
        } catch (failure) {
            this.free();
            throw failure;
        }
    }

    /** @param {number} size */
    allocate(size) {
        return this.hold(allocate(size), c.free);
    }

    check() {
        if (!this.holdings.isFreed) return;
        const withOwner = this.owner && this.owner.holdings.isFreed ? `, and so has its ${this.owner.kind}` : '';
        throw new Error(`this ${this.kind} has been freed${withOwner}`);
    }

    free() {
        this.holdings.free();
    }
}
