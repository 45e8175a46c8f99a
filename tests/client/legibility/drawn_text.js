// Notes each text and rectangle that Flutter hands to CanvasKit, and where it lands, as `drawnText.frame`.
// It changes nothing that is drawn. Flutter records pictures, then plays them onto the screen's canvas.

window.drawnText = { kit: null, frame: [], frames: 0 };
{
  const recordings = new WeakMap(); // A recorder, its canvas or its picture, to the marks made in it.
  const paragraphs = new WeakMap(); // A builder or its paragraph, to its words and their size.
  const blurred = new WeakSet(); // The paints of shadows.
  const copies = new FinalizationRegistry((paragraph) => paragraph.delete());

  function after(owner, method, note) {
    const original = owner[method];
    owner[method] = function (...given) {
      const result = original.apply(this, given);
      note(this, result, ...given);
      return result;
    };
  }

  // A matrix is 3 by 3, row after row, and a box is its left, top, right and bottom.
  const shift = (x, y) => [1, 0, x, 0, 1, y, 0, 0, 1];
  const multiply = (a, b) =>
    b.map((_, at) => [0, 1, 2].reduce((sum, k) => sum + a[at - (at % 3) + k] * b[3 * k + (at % 3)], 0));
  function mapBox(matrix, [left, top, right, bottom]) {
    const corners = [left, right].flatMap((x) => [top, bottom].map((y) => [x, y]));
    const along = (row) => corners.map(([x, y]) => matrix[row] * x + matrix[row + 1] * y + matrix[row + 2]);
    const [xs, ys] = [along(0), along(3)];
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  }
  drawnText.mapBox = mapBox;

  function watch(kit) {
    drawnText.kit = kit;

    // Each canvas's clips, as boxes, with the depth of `save` at which each was made.
    const clipStacks = new WeakMap();
    const clipsOf = (canvas) => clipStacks.get(canvas) ?? clipStacks.set(canvas, []).get(canvas);
    const clip = (canvas, box, operation) => {
      if (operation === kit.ClipOp.Difference) return;
      clipsOf(canvas).push({ depth: canvas.getSaveCount(), box: mapBox(canvas.getTotalMatrix(), box) });
    };
    const unclip = (canvas) => {
      const clips = clipsOf(canvas);
      while (clips.length && clips.at(-1).depth > canvas.getSaveCount()) clips.pop();
    };
    const place = (canvas, marks) => {
      const [matrix, clips] = [canvas.getTotalMatrix(), clipsOf(canvas).map(({ box }) => box)];
      recordings.get(canvas)?.push(
        ...marks.map((mark) => ({
          ...mark,
          matrix: multiply(matrix, mark.matrix),
          clips: [...clips, ...mark.clips.map((box) => mapBox(matrix, box))],
        })),
      );
    };
    const fill = (canvas, edges, paint) => {
      if (blurred.has(paint)) return;
      const colour = [...paint.getColor()];
      place(canvas, [{ fill: { edges: [...edges].slice(0, 4), colour }, matrix: shift(0, 0), clips: [] }]);
    };

    const [builder, canvas] = [kit.ParagraphBuilder.prototype, kit.Canvas.prototype];
    const about = (key) => paragraphs.get(key) ?? paragraphs.set(key, { words: "", size: 0 }).get(key);
    after(builder, "addText", (self, _, words) => (about(self).words += words));
    for (const method of ["pushStyle", "pushPaintStyle"]) {
      after(builder, method, (self, _, { fontSize }) => (about(self).size = fontSize ?? about(self).size));
    }
    after(builder, "build", (self, paragraph) => paragraphs.set(paragraph, about(self)));

    after(kit.PictureRecorder.prototype, "beginRecording", (self, its) => {
      recordings.set(its, recordings.set(self, []).get(self));
    });
    after(kit.PictureRecorder.prototype, "finishRecordingAsPicture", (self, picture) => {
      recordings.set(picture, recordings.get(self));
    });
    after(kit.Paint.prototype, "setMaskFilter", (self, _, blur) => blurred[blur ? "add" : "delete"](self));
    after(canvas, "clipRect", (self, _, box, operation) => clip(self, box, operation));
    after(canvas, "clipRRect", (self, _, box, operation) => clip(self, box, operation));
    after(canvas, "clipPath", (self, _, path, operation) => clip(self, path.getBounds(), operation));
    after(canvas, "restore", unclip);
    after(canvas, "restoreToCount", unclip);
    after(canvas, "drawRect", (self, _, box, paint) => fill(self, box, paint));
    after(canvas, "drawRRect", (self, _, box, paint) => fill(self, box, paint));
    after(canvas, "drawPicture", (self, _, picture) => place(self, recordings.get(picture) ?? []));
    after(canvas, "drawParagraph", (self, _, paragraph, x, y) => {
      if (!recordings.has(self)) return;
      // Flutter may free a paragraph while a picture still shows it, so this keeps a handle of its own.
      const text = { ...about(paragraph), paragraph: paragraph.clone() };
      copies.register(text, text.paragraph);
      place(self, [{ text, matrix: shift(x, y), clips: [] }]);
    });

    after(kit, "MakeSWCanvasSurface", (_, screen) => {
      let marks = [];
      after(screen, "getCanvas", (_, its) => recordings.set(its, marks));
      after(screen, "flush", () => {
        drawnText.frame = marks.splice(0);
        drawnText.frames += 1;
      });
    });
  }

  Object.defineProperty(window, "flutterCanvasKit", {
    get: () => drawnText.kit ?? undefined,
    set: (kit) => kit === drawnText.kit || watch(kit),
  });
}
