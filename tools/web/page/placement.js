// Adds up root motion, so that the character can be shown where it has walked to.

/**
 * Quaternions are x, y, z, w.
 * @param {number[]} a
 * @param {number[]} b
 */
function product([ax, ay, az, aw], [bx, by, bz, bw]) {
    return [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ];
}

/** Where all root motion so far has taken the character. It never changes, so a snapshot may hold it. */
export class Placement {
    constructor(position = [0, 0, 0], rotation = [0, 0, 0, 1]) {
        this.position = position;
        this.rotation = rotation;
    }

    /** @param {number[]} point along the character's own axes */
    place(point) {
        const [x, y, z, w] = this.rotation;
        const turned = product(product(this.rotation, [...point, 0]), [-x, -y, -z, w]);
        return this.position.map((it, axis) => it + turned[axis]);
    }

    /** @param {import('../package/index.js').RootMotion} motion */
    after({ translation, rotation: { x, y, z, w } }) {
        const turned = product(this.rotation, [x, y, z, w]);
        const length = Math.hypot(...turned);
        return new Placement(this.place([translation.x, translation.y, translation.z]), turned.map(it => it / length));
    }
}
