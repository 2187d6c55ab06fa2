// In the mode Play, a click on a node plays it. In the mode Edit it selects the node, and drags change the graph.

export function isEditing() {
    return document.body.classList.contains('editing');
}

/**
 * @param {Session} session
 * @param {boolean} isOn
 */
export function setEditing(session, isOn) {
    document.body.classList.toggle('editing', isOn);
    session.change({});
}
