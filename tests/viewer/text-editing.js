// Types in the page's text panel, as a user does.

async function showText(view) {
    if (await view.page.isHidden('#text')) await view.click('#show-text');
}

/** Selects the first occurrence of a text, with the panel's own search. */
async function selectText(view, text) {
    const { keyboard } = view.page;
    await showText(view);
    await view.page.focus('.cm-content');
    await keyboard.press('Control+Home');
    await keyboard.press('Control+f');
    await keyboard.insertText(text);
    for (const key of ['End', 'Enter', 'Escape']) await keyboard.press(key);
}

async function replaceText(view, old, text) {
    await selectText(view, old);
    await view.page.keyboard.insertText(text);
    await view.settle();
}

/** Returns the lines that the panel shows, which for a short text are all. */
async function shownText(view) {
    await showText(view);
    return view.text('.cm-line');
}

module.exports = { replaceText, selectText, showText, shownText };
