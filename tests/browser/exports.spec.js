// Figures as SVG and PNG, and the run as JSON.

import { crc32 } from "node:zlib";
import { expect, test } from "./support/fixtures.js";

/** Opens a file as a browser would, and gives its width and its number of colours. */
async function inspect([base64, type]) {
  const image = Object.assign(new Image(), { src: `data:${type};base64,${base64}` });
  await image.decode();
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
  const colours = new Set();
  for (let index = 0; index < pixels.length; index++) {
    if (pixels[index] !== pixels[index - 1]) colours.add(pixels[index]);
  }
  return { width: image.width, colours: colours.size };
}

for (const link of ["#/curves?methods=erm,cutmix-sam&steps=200&runs=2", "#/heatmaps?runs=1&diff=sam,erm"]) {
  test(`every figure of ${link} opens as SVG and PNG, with its legend`, async ({ lab, page }) => {
    await lab.open(link);
    const lead = await lab.save(link.includes("heatmaps") ? "map" : "features");
    expect(lead.toString()).toMatch(/\n(Step|Dimension d)\n/);
    for await (const names of lab.sections())
      for (const name of names) {
        const svg = await lab.save(name);
        const png = await lab.save(name, "Save as PNG");
        const vector = await page.evaluate(inspect, [svg.toString("base64"), "image/svg+xml"]);
        const raster = await page.evaluate(inspect, [png.toString("base64"), "image/png"]);
        expect(raster.width).toBe(3 * vector.width);
        expect(Math.min(vector.colours, raster.colours)).toBeGreaterThan(50);
        for (const entry of await page.locator(`[data-figure=${name}] .legend li`).allTextContents())
          expect(svg.toString()).toContain(entry.replaceAll("'", "&apos;"));
        expect(svg.toString()).not.toMatch(/NaN|inf/);
      }
  });
}

test("the JSON's link gives the same run again", async ({ lab }) => {
  await lab.open("#/curves?preset=chen-3&seed=4&%3Cb%3E=%3Ci%3E");
  const [text, rows] = [await lab.otherFormat(/^JSON/), await lab.rows()];
  const run = JSON.parse(text);
  expect(run).toMatchObject({
    version: expect.stringMatching(/^\d+\.\d+\.\d+$/),
    settings: { batch: 10, seed: 4 },
    columns: Object.keys(rows[0]),
  });
  expect(run.rows.map((row) => row[3])).toEqual(rows.map((row) => Number(row.mean)));
  await lab.open(new URL(run.link).hash);
  expect(await lab.otherFormat(/^JSON/)).toBe(text);
});

test("a PNG for a paper is 5.5 inches wide", async ({ lab, page }) => {
  await lab.open("#/curves?steps=100");
  const png = await lab.save("errors", /^PNG at a paper/);
  const { width, colours } = await page.evaluate(inspect, [png.toString("base64"), "image/png"]);
  expect(colours).toBeGreaterThan(50);

  // The chunk holds its name, the pixels to a unit across and down, the unit, and a checksum.
  const start = png.indexOf("pHYs");
  expect(start).toBeGreaterThan(0);
  expect(start).toBeLessThan(png.indexOf("IDAT"));
  const pixelsPerMetre = png.readUInt32BE(start + 4);
  expect(width / pixelsPerMetre / 0.0254).toBeCloseTo(5.5, 3);
  expect(png.readUInt32BE(start + 8)).toBe(pixelsPerMetre);
  expect(png[start + 12]).toBe(1);
  expect(png.readUInt32BE(start + 13)).toBe(crc32(png.subarray(start, start + 13)));
});
