// Says why the page did not start, or has stopped. This cannot be in Rust, since the wasm may be what failed.

/** A module whose one function returns a SIMD vector. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

const isSupported =
  typeof WebAssembly === "object" && typeof Worker === "function" && WebAssembly.validate(new Uint8Array(SIMD_PROBE));

// Safari 16.4 to 16.6 accept SIMD, but can compute wrong values with it. Every browser with Safari's engine names Apple
// as its vendor, and that engine gained the regular expressions' v flag in Safari 17.
const hasFaultySimd = navigator.vendor.startsWith("Apple") && !("unicodeSets" in RegExp.prototype);
// Without this the page would start, and draw over the explanation.
if (hasFaultySimd) Reflect.deleteProperty(globalThis, "WebAssembly");

/** @returns {string | undefined} */
function knownObstacle() {
  if (!isSupported)
    return (
      "This browser lacks WebAssembly SIMD or web workers, which the page trains with. " +
      "It needs Safari 17, or a current Chrome, Edge or Firefox."
    );
  if (hasFaultySimd)
    return (
      "Safari 16 can compute wrong values with WebAssembly SIMD, which the page trains with. " +
      "It needs Safari 17 or iOS 17, or a current Chrome, Edge or Firefox on a computer."
    );
  if (location.protocol === "file:")
    return "Browsers do not run this page from a file. Put its folder on any web server, and open it from there.";
  if (origin === "null") return "This frame's sandbox stops the page. It needs allow-same-origin beside allow-scripts.";
  return undefined;
}

/** @returns {void} */
function explain() {
  const message = document.querySelector("#loading p");
  if (!message) return;
  document.getElementById("loading")?.setAttribute("data-status", "error");
  message.setAttribute("role", "alert");
  message.textContent = knownObstacle() ?? "The page failed to load. Check the connection, and reload.";
}

/** @returns {void} */
function explainOnceParsed() {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", explain);
  else explain();
}

if (knownObstacle()) explainOnceParsed();
addEventListener("unhandledrejection", explainOnceParsed);
addEventListener("error", (event) => event.target instanceof HTMLLinkElement || explainOnceParsed(), true);

/**
 * Replaces the page after a fault in its wasm, which can do nothing more.
 * @param {Error} fault
 * @param {boolean} isFromWasm
 * @returns {void}
 */
function reportCrash(fault, isFromWasm) {
  if (!isFromWasm || document.querySelector("#loading, #crash")) return;
  document.body.innerHTML = `<main id="crash" data-status="error">
    <p role="alert">The page has hit a fault of its own. The address still holds your settings.</p>
    <button type="button" class="primary">Reload</button><small></small></main>`;
  document.querySelector("small")?.append(fault.message);
  document.querySelector("button")?.addEventListener("click", () => location.reload());
}

addEventListener("error", ({ error }) => reportCrash(error, error?.stack?.includes("wasm")));
addEventListener("unhandledrejection", ({ reason }) => reportCrash(reason, reason?.name === "RuntimeError"));
