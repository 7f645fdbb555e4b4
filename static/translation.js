// Keeps a translated page alive. A translator swaps text nodes for its own, while Yew goes on using the old ones. So
// those go back in, emptied. When Yew next changes one, its element is restored, to be translated afresh.

/** @type {WeakMap<Node, { originals: Map<Text, string>, standIns: Set<ChildNode> }>} */
const translated = new WeakMap();

/**
 * Yew makes no font elements, and never swaps nodes in one step.
 * @param {MutationRecord} record
 * @returns {boolean}
 */
function isTranslation({ addedNodes, removedNodes }) {
  const swapsText = addedNodes.length > 0 && [...removedNodes].some((node) => node instanceof Text);
  return swapsText || [...addedNodes].some((node) => node.nodeName === "FONT");
}

/**
 * @param {MutationRecord} record
 * @returns {void}
 */
function keepOriginals({ target, addedNodes, removedNodes, nextSibling }) {
  const own = translated.get(target) ?? { originals: new Map(), standIns: new Set() };
  translated.set(target, own);
  for (const node of addedNodes)
    if (!(node instanceof HTMLElement) || node.nodeName === "FONT") own.standIns.add(/** @type {ChildNode} */ (node));
  for (const node of removedNodes) {
    if (!(node instanceof Text) || node.parentNode || own.standIns.has(node)) continue;
    own.originals.set(node, own.originals.get(node) ?? node.data);
    node.data = "";
    target.insertBefore(node, nextSibling?.parentNode === target ? nextSibling : null);
  }
}

/**
 * @param {Node} element
 * @param {Set<Node>} rewritten
 * @returns {void}
 */
function restore(element, rewritten) {
  const own = translated.get(element);
  translated.delete(element);
  own?.standIns.forEach((node) => node.remove());
  own?.originals.forEach((text, node) => rewritten.has(node) || (node.data = text));
}

const watcher = new MutationObserver((records) => {
  const foreign = new Set(records.filter(isTranslation).map(({ target }) => target));
  const rewritten = new Set(records.map(({ target }) => target));
  for (const record of records.reverse()) {
    const { target, removedNodes } = record;
    const element = record.type === "childList" ? target : target.parentNode;
    if (record.type === "childList" && foreign.has(target)) keepOriginals(record);
    else if (element && (target instanceof Text || removedNodes.length > 0)) restore(element, rewritten);
  }
  watcher.takeRecords();
});
watcher.observe(document.body, { childList: true, characterData: true, subtree: true });
