// How long links take to train: beside the peers, for every preset, and as each size grows.

import { execFileSync } from "node:child_process";
import { wasmMegabytes } from "../tests/browser/support/lab.js";
import { median, ms, presetLinks, repeat, timeLink } from "./measure.js";

const CURVES = "#/curves?preset=oh-yun-1";
const HEATMAPS = "#/heatmaps?preset=chen-2";

const presetOf = (link) => link.split(/[=&]/)[1];

function timePeer(name, settings = {}, script = "peers") {
  const env = { ...process.env, PYTHONPATH: "tests/oracle", ...settings };
  return JSON.parse(execFileSync("python", ["-B", `benches/${script}.py`, name], { env, encoding: "utf8" }));
}

export async function* peers(open) {
  // JAX's time varies twofold between processes, and one thread (NPROC) can beat several. Its best counts.
  const jax = [{}, {}, {}, {}, { NPROC: "1" }].map((settings) => timePeer("jax", settings));
  const torch = [timePeer("torch")];
  jax.push(timePeer("jax", {}, "photo_peers"));
  torch.push(timePeer("torch", {}, "photo_peers"));
  const page = await open();
  yield ["Experiment", "This page", "JAX", "PyTorch"];
  for (const [view, link] of [
    ["curves", CURVES],
    ["heatmaps", HEATMAPS],
    ["mixup", "#/curves?preset=mixup"],
    ["photos", "#/curves?preset=photos"],
  ]) {
    const own = median((await timeLink(page, link, view === "photos" ? 4 : 8)).slice(1));
    const beside = (trials) => {
      const best = Math.min(...trials.map((trial) => trial[view] ?? Infinity));
      if (best === Infinity) return "";
      return `${best.toPrecision(3) * 1} s (${((1000 * best) / own).toPrecision(2) * 1}×)`;
    };
    yield [`\`${presetOf(link)}\``, ms(own), beside(jax), beside(torch)];
  }
}

export async function* presets(open) {
  const page = await open();
  yield ["Preset", "Time", "Wasm memory so far"];
  for (const link of await presetLinks(page)) {
    yield [
      `\`${presetOf(link)}\``,
      ms(median(await timeLink(page, link, link.includes("photos") ? 1 : 3))),
      `${(await wasmMegabytes(page)).toFixed(0)} MB`,
    ];
  }
}

export async function* growth(open) {
  const page = await open();
  const cases = [
    [
      CURVES,
      [
        "",
        "n=3000",
        "m=10",
        "steps=50000",
        "runs=10",
        "test_points=20000",
        "batch=30",
        "batch=3",
        "patches=8",
        "beta=0&r=0",
        "methods=cutout-sam,cutmix-sam",
        "n=30",
      ],
    ],
    [
      // A fifth of the rows, so that the largest cases end in seconds.
      `${HEATMAPS}&y=d:1000:20000:4`,
      [
        "",
        "n=200",
        "m=100",
        "steps=1000",
        "runs=100",
        "x=mu:0:10:210",
        "test_points=10000",
        "batch=2",
        "methods=cutout,cutmix&patches=4",
      ],
    ],
  ];
  yield ["Preset", "Change", "Time", "Against none"];
  for (const [link, changes] of cases) {
    let base;
    for (const change of changes) {
      const time = median(await timeLink(page, `${link}&${change}`, change ? 1 : 5));
      base ??= time;
      yield [`\`${presetOf(link)}\``, change ? `\`${change}\`` : "none", ms(time), `${(time / base).toFixed(1)}×`];
    }
  }
  // The same noise per patch in both, so that only the dimension differs. They take turns, so that drift hits both.
  const scaled = `${CURVES}&sigma_d=11.2/sqrt(d)&sigma_b=6.7/sqrt(d)`;
  for (const link of [scaled, CURVES]) {
    const pairs = await repeat(7, async () => [
      ...(await timeLink(page, `${link}&d=2000`, 1)),
      ...(await timeLink(page, `${link}&d=1e9`, 1)),
    ]);
    const [small, large] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
    yield [
      "`oh-yun-1`",
      `\`d=1e9\`, with ${link === scaled ? "σ ∝ 1/√d" : "σ unchanged"}`,
      ms(large),
      `${(large / small).toFixed(2)}×`,
    ];
  }
}
